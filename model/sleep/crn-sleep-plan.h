// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_SLEEP_PLAN_H
#define CRN_SLEEP_PLAN_H

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace ns3::crn
{
/**
 * \ingroup crn
 * The second paper's problem (Eq. 10). The defaults are its Table 2.
 */
struct SleepProblem
{
    enum Rule
    {
        OR, ///< Busy if some sensor sends 1.
        AND ///< Busy unless some sensor sends 0.
    };

    enum Objective
    {
        TOTAL, ///< The least sum of the sensors' energies.
        MAX    ///< The least energy for the sensor that spends most.
    };

    static constexpr uint32_t MAX_SENSORS = 5000;
    static constexpr uint32_t MAX_SAMPLES = 1000000;
    static constexpr double MAX_SNR_DB = 60;
    static constexpr double MAX_NJ = 1e12;
    static constexpr double MIN_PROBABILITY = 1e-6; ///< Of alpha, beta and their complements.
    static constexpr double PAPER_REPORT_NJ = 278;

    Rule rule = OR;
    std::vector<double> snrDb;
    uint32_t samples = 5;         ///< Complex samples in one sensing.
    double alpha = 0.1;           ///< The highest Qf allowed.
    double beta = 0.9;            ///< The lowest Qd allowed.
    double pi0 = 0.5;             ///< The probability that the channel is idle.
    double sensingNj = 190;       ///< For all the samples of one sensing.
    std::vector<double> reportNj; ///< One per sensor.
    std::vector<double> budgetNj; ///< Each sensor's most per slot on average; empty for no cap.
    Objective objective = TOTAL;

    /// Fails on a value out of range, or a list of the wrong length.
    void Check() const;
};

/**
 * \ingroup crn
 * The thresholds are in the paper's units: noise alone is chi-square with 2N degrees of freedom.
 */
struct SleepPlan
{
    std::vector<double> sleepRates;
    double lower = 0;                                       ///< Send 0 at or below it.
    double upper = std::numeric_limits<double>::infinity(); ///< Send 1 at or above it.
};

/// A plan's closed forms (Table 1 and Eq. 13). Energies are means per slot.
struct PlanOutcome
{
    std::vector<double> sensorNj;
    double energyNj = 0;
    double maxSensorNj = 0;
    double qd = 0;
    double qf = 0;
    double costNj = 0;  ///< The problem's objective: energyNj or maxSensorNj.
    bool valid = false; ///< Meets alpha, beta and the budgets.
};

PlanOutcome EvaluatePlan(const SleepProblem& problem, const SleepPlan& plan);

/// The energy of a report over this distance: the paper's 278 nJ at 70 m, in free space.
double ReportNjAt(double distanceM);
} // namespace ns3::crn

#endif // CRN_SLEEP_PLAN_H
