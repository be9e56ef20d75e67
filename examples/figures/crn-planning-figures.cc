// SPDX-License-Identifier: GPL-2.0-only

#include "crn-planning-trials.h"

#include "ns3/crn-error.h"

#include <array>

namespace ns3::crn
{
namespace
{
using Rows = std::vector<Row>;

constexpr std::array RULES{"OR", "AND"};
constexpr std::array SIZES{"5", "10", "15"};
constexpr const char* ENERGY_AXIS = "Energy per slot (nJ)";
constexpr const char* VALID_AXIS = "Share of cases with a valid plan";

Rows
Pick(const Rows& rows, const std::string& rule, const std::string& method)
{
    return Select(Select(rows, "rule", rule), "method", method);
}

std::string
Where(const Row& row)
{
    std::string where = Concat(row.GetText("method"),
                               ", ",
                               row.GetText("rule"),
                               ", ",
                               row.GetText("sensors"),
                               " sensors");
    return row.Has("beta")
               ? Concat(where, ", beta ", row.GetText("beta"), ", pi0 ", row.GetText("pi0"))
               : where;
}

Claim
Over(Claim claim, const std::vector<Rows>& groups, const std::string& column)
{
    for (const Rows& rows : groups)
    {
        for (const Row& row : rows)
        {
            claim.At(Where(row), GetEstimate(row, column));
        }
    }
    return claim;
}

/// Treats the two as independent, which is cautious, as they share their cases.
Estimate
Subtract(const Row& a, const Row& b, const std::string& column)
{
    const Estimate first = GetEstimate(a, column);
    const Estimate second = GetEstimate(b, column);
    return {first.mean - second.mean,
            std::hypot(first.standardError, second.standardError),
            std::min(first.count, second.count)};
}

/// A panel for each rule, with a bar for each method.
void
AddBars(Figure& figure,
        const Rows& rows,
        const std::vector<std::string>& methods,
        const char* column,
        const char* axis)
{
    for (const char* rule : RULES)
    {
        Plot& plot = figure.panels.emplace_back("Sensors", axis, Concat(rule, " rule"));
        plot.yHigh = axis == std::string(ENERGY_AXIS) ? NAN : 1;
        for (const std::string& method : methods)
        {
            plot.Add(method == "optimal" ? "optimal (ours)" : method,
                     Plot::BARS,
                     Pick(rows, rule, method),
                     "sensors",
                     column);
        }
    }
}

Figure
Figure3(const Rows& rows)
{
    Figure figure{
        {},
        {{"The training loss falls.", "Its fall from the first epoch to the last", 0},
         {"It has converged by epoch 200.", "The share of that fall that comes later", -0.05, 0.05},
         {"The network does not overfit.",
          "The test loss's rise after epoch 100, as a share of that fall,",
          -HUGE_VAL,
          0.05}},
        "The loss is the smooth one: the paper's step penalties have no gradient. Its learning "
        "rate falls to 0 at the last epoch."};
    for (const char* loss : {"training", "test"})
    {
        for (const char* rule : RULES)
        {
            Plot& plot = figure.panels.emplace_back("Epoch",
                                                    Concat("Loss on the ", loss, " set"),
                                                    Concat(rule, " rule"));
            for (const char* sensors : SIZES)
            {
                const Rows own = Select(Pick(rows, rule, "neural"), "sensors", sensors);
                const Curve curve(own, "epoch", Concat(loss, "_loss"));
                DrawCurve(plot, Concat(sensors, " sensors"), Plot::JOINED, curve);
                auto at = [](const Curve& c, double epoch) { return c.Pool(epoch, epoch); };
                if (curve.yColumn == "training_loss")
                {
                    const Curve last = at(curve, LOSS_EPOCHS);
                    auto judge = [&](size_t claim, const Curve& point) {
                        figure.claims[claim].At(Where(own[0]),
                                                Estimate::Of(point.points[0].values));
                    };
                    const Curve fall = at(curve, 1) - last;
                    const Curve test(own, "epoch", "test_loss");
                    judge(0, fall);
                    judge(1, (at(curve, 200) - last) / fall);
                    judge(2, (at(test, LOSS_EPOCHS) - at(test, 100)) / fall);
                }
            }
        }
    }
    return figure;
}

Figure
Figure4(const Rows& rows)
{
    Figure figure{
        {},
        {Over({"The network spends less than random plans.",
               "Random less neural, in nJ, where both are valid,",
               0},
              {Select(rows, "method", "random")},
              "excess_nj"),
         {"It meets the target for Qd more often.", "Its share less that of random plans", 0},
         {"It meets the target for Qf more often.", "Its share less that of random plans", 0}},
        "Energies are of the cases in which both plans are valid."};
    for (const char* rule : RULES)
    {
        const Rows neural = Pick(rows, rule, "neural");
        const Rows random = Pick(rows, rule, "random");
        figure.panels.emplace_back("Sensors", ENERGY_AXIS, Concat(rule, " rule"))
            .Add("neural", Plot::BARS, random, "sensors", "neural_energy_nj")
            .Add("random", Plot::BARS, random, "sensors", "paired_energy_nj");
        for (size_t i = 0; i < neural.size(); ++i)
        {
            figure.claims[1].At(Where(neural[i]), Subtract(neural[i], random[i], "qd_met"));
            figure.claims[2].At(Where(neural[i]), Subtract(neural[i], random[i], "qf_met"));
        }
    }
    AddBars(figure, rows, {"neural", "random"}, "qd_met", "Share of cases with Qd at least 0.9");
    AddBars(figure, rows, {"neural", "random"}, "qf_met", "Share of cases with Qf at most 0.1");
    return figure;
}

Figure
Figure5(const Rows& rows)
{
    auto of = [&](const char* method) { return Select(rows, "method", method); };
    auto five = [&](const char* method) {
        return Select(Pick(rows, "OR", method), "sensors", "5");
    };
    const char* fewer = "The network's share of valid plans less the search's";
    Figure figure{
        {},
        {Over({"The network spends less than the grid searches.",
               "Search less neural, in nJ, where both are valid,",
               0},
              {of("grid-min"), of("grid-mean"), of("grid-max")},
              "excess_nj"),
         Over({"Under OR with 5 sensors, the mean-SNR and max-SNR searches are valid more often.",
               fewer,
               -HUGE_VAL,
               0},
              {five("grid-mean"), five("grid-max")},
              "fewer_valid"),
         Over({"Under AND, the mean-SNR search is valid more often than the network.",
               fewer,
               -HUGE_VAL,
               0},
              {Pick(rows, "AND", "grid-mean")},
              "fewer_valid")},
        "A search's plan is judged on the sensors' true SNRs. Each energy is the mean of that "
        "method's valid plans."};
    const std::vector<std::string> methods{"neural", "grid-min", "grid-mean", "grid-max"};
    AddBars(figure, rows, methods, "valid", VALID_AXIS);
    AddBars(figure, rows, methods, "energy_nj", ENERGY_AXIS);
    return figure;
}

Figure
Figure6(const Rows& rows)
{
    Figure figure{{},
                  {Over({"The network spends least at every beta.",
                         "Search less neural, in nJ, where both are valid,",
                         0},
                        {Select(rows, "method", "search")},
                        "excess_nj"),
                   Over({"It always finds a plan.", "Its share of valid plans", 0.99},
                        {Select(rows, "method", "neural")},
                        "valid"),
                   {"Under OR, the search spends more as beta rises.",
                    "Its energy at 0.98 less that at 0.9, in nJ,",
                    0},
                   {"Under AND, it is valid less often as beta rises.",
                    "Its share at 0.98 less that at 0.9",
                    -HUGE_VAL,
                    0}},
                  "The search tries only the sleeping rate, at the network's thresholds and the "
                  "mean SNR. Each energy is the mean of that method's valid plans."};
    for (auto [pi0, column] :
         {std::pair{"0.2", "energy_nj"}, {"0.8", "energy_nj"}, {"0.2", "valid"}})
    {
        for (std::string rule : RULES)
        {
            const bool energy = column != std::string("valid");
            Plot& plot = figure.panels.emplace_back("Required probability of detection, beta",
                                                    energy ? ENERGY_AXIS : VALID_AXIS,
                                                    Concat(rule, " rule, idle share ", pi0));
            plot.yLow = 0;
            plot.yHigh = energy ? NAN : 1.05;
            for (std::string method : {"neural", "search"})
            {
                for (const char* sensors : SIZES)
                {
                    const Rows own =
                        Select(Select(Pick(rows, rule, method), "sensors", sensors), "pi0", pi0);
                    plot.Add(Concat(method, ", ", sensors, " sensors"),
                             Plot::JOINED,
                             own,
                             "beta",
                             column);
                    if (energy && method == "search")
                    {
                        figure.claims[rule == "OR" ? 2 : 3].At(
                            Where(own.back()),
                            Subtract(own.back(),
                                     own.front(),
                                     rule == "OR" ? "energy_nj" : "valid"));
                    }
                }
            }
        }
    }
    return figure;
}

Figure
CompareOurs(const Rows& rows)
{
    const Rows optimal = Select(rows, "method", "optimal");
    Figure figure{{},
                  {Over({"The optimal planner spends less than the network.",
                         "Optimal less neural, in nJ, where both are valid,",
                         -HUGE_VAL,
                         0},
                        {optimal},
                        "excess_nj"),
                   Over({"It has a valid plan in over 99% of the cases.", "Its share", 0.99},
                        {optimal},
                        "valid")},
                  "Each energy is the mean of that method's valid plans."};
    AddBars(figure,
            rows,
            {"neural", "grid-min", "grid-mean", "grid-max", "optimal"},
            "energy_nj",
            ENERGY_AXIS);
    return figure;
}
} // namespace

std::vector<FigureRecipe>
ListPlanningFigures(const StudySize& size)
{
    const auto planners = ComparePlanners(size);
    auto recipe = [&](const FigureId& id,
                      const char* title,
                      std::shared_ptr<Dataset> data,
                      Figure (*make)(const Rows&)) {
        const bool byRun = make == Figure3;
        const std::string method =
            Concat(CountCases(size),
                   " random cases, a fifth of them for testing. ",
                   byRun ? Concat("Each of ", size.runs, " runs has its own cases and network. ")
                         : "One network is trained for each setting, so the intervals cover the "
                           "choice of test cases but not of training. ");
        auto withMethod = [=] {
            Figure figure = make(data->rows);
            figure.method = method + figure.method;
            return figure;
        };
        return FigureRecipe{id,
                            title,
                            {2,
                             Concat("Means over ",
                                    byRun ? Concat(size.runs, " runs") : "the test cases",
                                    ", with 95% intervals.")},
                            {data},
                            withMethod};
    };
    return {recipe({2, 3}, "The planning network's loss", TraceLosses(size), Figure3),
            recipe({2, 4}, "The network against random plans", planners, Figure4),
            recipe({2, 5}, "The network against grid searches", planners, Figure5),
            recipe({2, 6}, "Energy as the detection target rises", VaryTargets(size), Figure6),
            recipe("ours-planning",
                   "The optimal planner beside the second paper's",
                   planners,
                   CompareOurs)};
}
} // namespace ns3::crn
