// SPDX-License-Identifier: GPL-2.0-only

#include "crn-figure.h"

#include "ns3/crn-error.h"
#include "ns3/crn-network-helper.h"

#include <map>

namespace ns3::crn
{
namespace
{
using Names = std::vector<std::string>;

constexpr double WARMUP_SLOTS = 20000; // after which the paper's agent has converged
constexpr double COUNTED_SLOTS = 50000;
constexpr std::array HARVESTS{2, 4, 6, 8, 10};
constexpr const char* HARVEST = "harvest_mean";
constexpr const char* HARVEST_AXIS = "Mean harvest (packets per slot)";
constexpr const char* REWARD = "reward_per_slot";
constexpr const char* USE = "channel_utilization";
constexpr const char* TLAC = "TLAC";
constexpr const char* MYOPIC = "Myopic";
constexpr const char* POMDP = "POMDP";
constexpr const char* OPTIMAL = "Optimal (ours)";
constexpr const char* ADAPTIVE = "Adaptive (ours)";
constexpr const char* SLEEPING = "Sleeping (ours)";

/// Every agent's runs at every harvest.
class Agents
{
  public:
    explicit Agents(const StudySize& size)
        : m_size(size)
    {
        for (auto [label, agent] : {std::pair{TLAC, "tlac"},
                                    {MYOPIC, "myopic"},
                                    {POMDP, "pomdp"},
                                    {"AES-128", "aes128"},
                                    {"AES-192", "aes192"},
                                    {"AES-256", "aes256"},
                                    {OPTIMAL, "optimal"},
                                    {ADAPTIVE, "adaptive"},
                                    {SLEEPING, "adaptive"}})
        {
            auto data = m_data[label] = std::make_shared<Dataset>();
            for (int harvest : HARVESTS)
            {
                Arguments flags = GetAgentScenario(agent, harvest);
                flags.push_back(Concat("--warmup=", size.Scale(WARMUP_SLOTS)));
                flags.push_back(Concat("--slots=", size.Scale(COUNTED_SLOTS)));
                flags.push_back(Concat("--maySleep=", label == std::string(SLEEPING)));
                data->AddRuns(size, label, flags);
            }
        }
    }

    /// Counts of frames are per 1,000 slots.
    Curve Get(const std::string& agent, const std::string& y) const
    {
        Curve curve = m_data.at(agent)->Get(agent, HARVEST, y);
        return y == REWARD || y == USE
                   ? curve
                   : curve.Scale(1000.0 / m_size.Scale(COUNTED_SLOTS), y + "_per_1000_slots");
    }

    /// The values, and beside them their ratios to the second agent's, which show small gaps.
    std::vector<Plot> Draw(const Names& agents, const std::string& y) const
    {
        Plot plot(HARVEST_AXIS,
                  y == REWARD ? "Reward per slot"
                  : y == USE  ? "Frames delivered per slot sensed idle"
                              : "Frames sent per 1,000 slots");
        plot.yLow = 0;
        Plot ratios(HARVEST_AXIS, "Ratio to " + agents[1]);
        for (const std::string& agent : agents)
        {
            DrawCurve(plot, agent, Plot::JOINED, Get(agent, y));
            DrawCurve(ratios,
                      agent,
                      Plot::JOINED,
                      (Get(agent, y) / Get(agents[1], y)).Scale(1, "ratio"));
        }
        return {plot, ratios};
    }

    /// That `agent` has more of `y` than each of the others.
    Claim Beats(const std::string& statement,
                const std::string& agent,
                const Names& others,
                const std::string& y) const
    {
        Claim claim(
            statement,
            Concat("The ratio of ", agent, " to ", others.size() == 1 ? others[0] : "each other"),
            1);
        for (const std::string& other : others)
        {
            claim.Along(Get(agent, y) / Get(other, y), others.size() == 1 ? "" : other);
        }
        return claim;
    }

    Claim Rises(const std::string& statement, const Names& agents, const std::string& y) const
    {
        Claim claim(statement, "The rise from one harvest to the next", 0);
        for (const std::string& agent : agents)
        {
            claim.Along(Get(agent, y).GetSteps(), agent);
        }
        return claim;
    }

    using Maker = Figure (*)(const Agents&, const Names&);

    FigureRecipe Recipe(const FigureId& id,
                        const char* title,
                        const Names& agents,
                        Maker make) const
    {
        FigureRecipe recipe{id,
                            title,
                            {2, Concat("Means of ", m_size.runs, " runs, with 95% intervals.")},
                            {},
                            {}};
        for (const std::string& agent : agents)
        {
            recipe.needs.push_back(m_data.at(agent));
        }
        recipe.make = [*this, agents, make] {
            Figure figure = make(*this, agents);
            figure.method =
                Concat(m_size.runs,
                       " runs at each point, of ",
                       m_size.Scale(COUNTED_SLOTS),
                       " slots after ",
                       m_size.Scale(WARMUP_SLOTS),
                       " for learning. One SU, with Pd 0.9 and Pf 0.1, and the paper's Table 3. ",
                       figure.method);
            return figure;
        };
        return recipe;
    }

  private:
    StudySize m_size;
    std::map<std::string, std::shared_ptr<Dataset>> m_data;
};

Figure
Figure14(const Agents& a, const Names& agents)
{
    return {a.Draw(agents, REWARD),
            {a.Rises("More harvest gives more reward.", agents, REWARD),
             a.Beats("TLAC earns more than myopic.", TLAC, {MYOPIC}, REWARD),
             Claim("TLAC earns a little less than POMDP.", "The ratio of TLAC to POMDP", 0.9, 1)
                 .Along(a.Get(TLAC, REWARD) / a.Get(POMDP, REWARD))},
            ""};
}

Figure
Figure15(const Agents& a, const Names& agents)
{
    return {a.Draw(agents, USE),
            {a.Rises("More harvest uses the channel better.", agents, USE),
             Claim("TLAC uses it about 2% better than myopic.",
                   "The ratio of TLAC to myopic",
                   1.01,
                   1.03)
                 .Along(a.Get(TLAC, USE) / a.Get(MYOPIC, USE)),
             a.Beats("POMDP uses it best.", POMDP, {TLAC, MYOPIC}, USE),
             Claim("TLAC almost reaches POMDP.", "The ratio of TLAC to POMDP", 0.95)
                 .Along(a.Get(TLAC, USE) / a.Get(POMDP, USE))},
            ""};
}

Figure
Figure16(const Agents& a, const Names& agents)
{
    return {a.Draw(agents, "frames_sent"),
            {a.Beats("TLAC sends more frames than myopic.", TLAC, {MYOPIC}, "frames_sent")},
            "Frames that collide count as sent."};
}

Figure
Figure17(const Agents& a, const Names& agents)
{
    Figure figure{
        {},
        {Claim("TLAC delivers 10% more frames than myopic.",
               "The ratio of TLAC to myopic",
               1.05,
               1.15)
             .Along(a.Get(TLAC, "frames_acked") / a.Get(MYOPIC, "frames_acked")),
         Claim("With more harvest, TLAC delivers more frames under the two longer keys.",
               "The rise per 1,000 slots from one harvest to the next",
               0)
             .Along((a.Get(TLAC, "frames_acked") - a.Get(TLAC, "acked_aes128")).GetSteps())},
        ""};
    for (const std::string& agent : agents)
    {
        Plot& plot =
            figure.panels.emplace_back(HARVEST_AXIS, "Frames delivered per 1,000 slots", agent);
        plot.yHigh =
            1.1 *
            a.Get(TLAC, "frames_acked").ToRows().back().GetNumber("frames_acked_per_1000_slots");
        for (int bits : {128, 192, 256})
        {
            DrawCurve(
                plot,
                Concat("AES-", bits),
                Plot::BARS,
                a.Get(agent, Concat("acked_aes", bits)).Scale(1, "frames_acked_per_1000_slots"));
        }
        DrawCurve(plot, "All keys", Plot::BARS, a.Get(agent, "frames_acked"));
    }
    return figure;
}

Figure
Figure18(const Agents& a, const Names& agents)
{
    Claim lowest("AES-128 earns least.", "The ratio of each other to AES-128", 1);
    for (const char* other : {TLAC, "AES-192", "AES-256"})
    {
        lowest.Along(a.Get(other, REWARD) / a.Get("AES-128", REWARD), other);
    }
    return {
        a.Draw(agents, REWARD),
        {a.Rises("More harvest gives more reward.", agents, REWARD),
         a.Beats("TLAC earns more than AES-128 and AES-192.", TLAC, {"AES-128", "AES-192"}, REWARD),
         a.Beats("TLAC earns more than AES-256.", TLAC, {"AES-256"}, REWARD),
         lowest},
        ""};
}

Figure
Figure19(const Agents& a, const Names& agents)
{
    return {a.Draw(agents, USE),
            {a.Beats("TLAC uses the channel better than every fixed key.",
                     TLAC,
                     {"AES-128", "AES-192", "AES-256"},
                     USE),
             a.Beats("Of the fixed keys, AES-128 uses it best.",
                     "AES-128",
                     {"AES-192", "AES-256"},
                     USE)},
            ""};
}

Figure
CompareOurs(const Agents& a, const Names& agents)
{
    return {
        a.Draw(agents, REWARD),
        {a.Beats("The adaptive agent earns more than TLAC and POMDP.",
                 ADAPTIVE,
                 {TLAC, POMDP},
                 REWARD),
         Claim("It is within 2% of the optimal agent, which is told the harvest model.",
               "The ratio of adaptive to optimal",
               0.98)
             .Along(a.Get(ADAPTIVE, REWARD) / a.Get(OPTIMAL, REWARD)),
         a.Beats("Sleeping through slots that it cannot use earns more still.",
                 SLEEPING,
                 {ADAPTIVE},
                 REWARD)},
        "The paper's SU senses in every slot; \"Sleeping\" is the adaptive agent with --maySleep."};
}
} // namespace

Arguments
GetAgentScenario(const std::string& agent, double harvestMean)
{
    return {"--sus=1",
            "--snr=-6.36965",
            "--fusion=single",
            "--agent=" + agent,
            Concat("--harvestMean=", harvestMean)};
}

double
GetEnergyBound(double harvestMean)
{
    Ptr<System> system = NetworkHelper().MakeSlotEngine(1).GetSystem();
    const SecondaryUser& su = *system->GetParts().sus[0];
    const auto costs = su.GetCosts(system->GetParts().payloadBytes);
    double bestYield = 0;
    for (Action key : KEY_LENGTHS)
    {
        bestYield = std::max(bestYield, SecurityLevel(key) / costs[key]);
    }
    return (harvestMean - su.GetMeanSensingNj() / su.GetBattery()->GetPacketNj()) * bestYield;
}

std::vector<FigureRecipe>
ListAgentFigures(const StudySize& size)
{
    const Agents a(size);
    const Names policies{TLAC, MYOPIC, POMDP};
    const Names keys{TLAC, "AES-128", "AES-192", "AES-256"};
    return {a.Recipe({1, 14}, "Reward of three policies", policies, Figure14),
            a.Recipe({1, 15}, "Channel utilisation of three policies", policies, Figure15),
            a.Recipe({1, 16}, "Frames sent under three policies", policies, Figure16),
            a.Recipe({1, 17}, "Frames delivered, by key length", {TLAC, MYOPIC}, Figure17),
            a.Recipe({1, 18}, "Reward of TLAC and of fixed keys", keys, Figure18),
            a.Recipe({1, 19}, "Channel utilisation of TLAC and of fixed keys", keys, Figure19),
            a.Recipe("ours-reward",
                     "Our agents beside the first paper's",
                     {TLAC, MYOPIC, POMDP, ADAPTIVE, OPTIMAL, SLEEPING},
                     CompareOurs)};
}
} // namespace ns3::crn
