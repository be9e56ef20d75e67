// SPDX-License-Identifier: GPL-2.0-only

#include "crn-figure.h"

#include "ns3/crn-error.h"
#include "ns3/crn-experiment.h"
#include "ns3/crn-network-options.h"

#include "ns3/double.h"
#include "ns3/rng-seed-manager.h"
#include "ns3/uinteger.h"

namespace ns3::crn
{
namespace
{
constexpr double HARVEST = 4;
constexpr const char* REWARD = "reward_per_slot";

std::vector<Row>
CountHarvests(const std::string& series, uint32_t minimum, uint64_t slots)
{
    constexpr size_t SHOWN_PACKETS = 19;
    auto harvest = CreateObjectWithAttributes<TransformedPoissonHarvest>("Mean",
                                                                         DoubleValue(8),
                                                                         "Minimum",
                                                                         UintegerValue(minimum));
    harvest->Configure(0, 0);
    harvest->GetRandom().SetStream(0);
    std::vector<double> counts(SHOWN_PACKETS + 1);
    for (uint64_t slot = 0; slot < slots; ++slot)
    {
        ++counts[std::min<size_t>(harvest->Next(), SHOWN_PACKETS)];
    }
    const std::vector<double> theory = harvest->GetDistribution();
    std::vector<Row> rows(SHOWN_PACKETS);
    for (size_t packets = 0; packets < rows.size(); ++packets)
    {
        rows[packets].Set("series", series).Set("harvest_packets", packets);
        rows[packets]
            .Set("probability", counts[packets] / slots)
            .Set("probability_theory", theory.at(packets));
    }
    return rows;
}

FigureRecipe
Figure3(const StudySize& size)
{
    const uint64_t slots = size.Scale(100000);
    auto data = std::make_shared<Dataset>();
    std::vector<std::string> labels;
    for (uint32_t minimum = 0; minimum <= 4; ++minimum)
    {
        labels.push_back(minimum == 0 ? "Poisson" : Concat("Minimum ", minimum));
        for (uint32_t run = 0; run < size.runs; ++run)
        {
            data->jobs.emplace_back([=, series = labels.back()] {
                RngSeedManager::SetRun(RngSeedManager::GetRun() + run);
                return CountHarvests(series, minimum, slots);
            });
        }
    }
    auto make = [=] {
        Plot plot("Harvest in a slot (packets)", "Probability");
        Claim claim("The transformed distribution puts more weight near the mean than Poisson's.",
                    "The ratio of their probabilities",
                    1);
        auto nearMean = [&](const std::string& series) {
            return data->Get(series, "harvest_packets", "probability").Pool(7, 9);
        };
        for (const std::string& series : labels)
        {
            data->Draw(plot, series, "harvest_packets", "probability");
            if (series != labels[0])
            {
                claim.Along(nearMean(series) / nearMean(labels[0]), series);
            }
        }
        return Figure{{plot},
                      {claim},
                      Concat(size.runs, " runs of ", slots, " slots, at a mean of 8 packets.")};
    };
    return {{1, 3},
            "The transformed Poisson harvest",
            {1, Concat("Points: ", size.runs, " runs, 95% intervals. Solid lines: theory.")},
            {data},
            make};
}

/// Agents' rewards in consecutive windows, from their first slot on.
class Learning
{
  public:
    Learning(const StudySize& size,
             double window,
             uint32_t windows,
             std::vector<std::pair<const char*, const char*>> agents)
        : m_runs(size.runs),
          m_window(size.Scale(window)),
          m_windows(windows),
          m_agents(std::move(agents))
    {
        for (auto [label, agent] : m_agents)
        {
            for (uint32_t run = 0; run < size.runs; ++run)
            {
                m_data->jobs.emplace_back(
                    [series = label,
                     flags = size.GetArguments(run, GetAgentScenario(agent, HARVEST)),
                     slots = m_window,
                     windows] { return Follow(series, flags, slots, windows); });
            }
        }
    }

    /// The mean over these windows, counted from 1.
    Curve Get(const char* agent, double first, double last) const
    {
        return m_data->Get(agent, "slot", REWARD)
            .Pool(first * m_window - m_window + 1, last * m_window);
    }

    FigureRecipe Recipe(const FigureId& id,
                        const char* title,
                        std::vector<Claim> (*judge)(const Learning&)) const
    {
        auto make = [*this, judge] {
            Plot plot("Slot", Concat("Reward per slot, over ", m_window, " slots"));
            for (const auto& agent : m_agents)
            {
                m_data->Draw(plot, agent.first, "slot", REWARD);
            }
            const Row bound = Row().Set("reward_bound", GetEnergyBound(HARVEST));
            plot.Add("Energy bound",
                     Plot::LINE,
                     {Row(bound).Set("slot", 0), Row(bound).Set("slot", m_window * m_windows)},
                     "slot",
                     "reward_bound");
            return Figure{{plot},
                          judge(*this),
                          Concat(m_runs,
                                 " runs of one SU, with Pd 0.9, Pf 0.1 and a mean harvest of ",
                                 HARVEST,
                                 " packets. TLAC starts from a trained source. The bound is the "
                                 "long-run reward if all energy left after sensing went into the "
                                 "best-paying key and no frame were lost.")};
        };
        return {id,
                title,
                {1, Concat("Means of ", m_runs, " runs, with 95% intervals.")},
                {m_data},
                make};
    }

  private:
    static std::vector<Row> Follow(const char* series,
                                   const Arguments& flags,
                                   uint64_t slots,
                                   uint32_t windows)
    {
        Experiment experiment = NetworkOptions(flags).MakeExperiment();
        std::vector<Row> rows;
        for (uint32_t window = 1; window <= windows; ++window)
        {
            rows.emplace_back()
                .Set("series", series)
                .Set("slot", window * slots)
                .Set(REWARD, experiment.Run(slots).GetRewardPerSlot());
        }
        return rows;
    }

    uint32_t m_runs;
    uint64_t m_window;
    uint32_t m_windows;
    std::vector<std::pair<const char*, const char*>> m_agents; ///< Label and name
    std::shared_ptr<Dataset> m_data = std::make_shared<Dataset>();
};

std::vector<Claim>
JudgeFigure13(const Learning& l)
{
    return {Claim("The reward rises markedly in the first 10,000 slots.",
                  "The later reward over the earlier",
                  1.05)
                .Along(l.Get("TLAC", 6, 10) / l.Get("TLAC", 1, 2)),
            Claim("After 20,000 slots it is about 0.91.", "The reward", 0.86, 0.96)
                .Along(l.Get("TLAC", 21, 30))};
}

std::vector<Claim>
JudgeOurs(const Learning& l)
{
    const Curve early = l.Get("Adaptive (ours)", 2, 10);
    return {Claim("After its first window, the adaptive agent is within 5% of the optimal one.",
                  "The ratio of their rewards",
                  0.95)
                .Along(early / l.Get("Optimal (ours)", 2, 10)),
            Claim("With no source to transfer from, it then earns more than TLAC.",
                  "The ratio of their rewards",
                  1)
                .Along(early / l.Get("TLAC", 2, 10))};
}
} // namespace

std::vector<FigureRecipe>
ListLearningFigures(const StudySize& size)
{
    return {
        Figure3(size),
        Learning(size, 1000, 30, {{"TLAC", "tlac"}, {"Without transfer", "ac"}})
            .Recipe({1, 13}, "How TLAC converges", JudgeFigure13),
        Learning(size,
                 300,
                 20,
                 {{"TLAC", "tlac"}, {"Adaptive (ours)", "adaptive"}, {"Optimal (ours)", "optimal"}})
            .Recipe("ours-learning", "How fast the adaptive agent learns", JudgeOurs)};
}
} // namespace ns3::crn
