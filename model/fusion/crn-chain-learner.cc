// SPDX-License-Identifier: GPL-2.0-only

#include "crn-chain-learner.h"

#include <Eigen/Core>
#include <Eigen/LU>
#include <algorithm>

namespace ns3::crn
{
namespace
{
using Vector3 = Eigen::Map<Eigen::Vector3d>;
using Matrix3 = Eigen::Map<Eigen::Matrix3d>;

constexpr double RAREST_LOGIT = 9;    // a switch in 8,000 slots
constexpr double LOGIT_PRECISION = 1; // of the prior, around the default chain
constexpr double LARGEST_LOGIT_STEP = 0.2;
constexpr double DILUTION_DAMPING = 25;
constexpr double LARGEST_DILUTION = 0.03;

double
Logit(double probability)
{
    return std::log(probability / (1 - probability));
}

double
Step(double probability, double step)
{
    double logit = Logit(probability) + std::clamp(step, -LARGEST_LOGIT_STEP, LARGEST_LOGIT_STEP);
    return 1 / (1 + std::exp(-std::clamp(logit, -RAREST_LOGIT, RAREST_LOGIT)));
}
} // namespace

double
ChainLearner::Predict(uint64_t slots)
{
    constexpr uint64_t MOST_TRACED = 16; // after a longer gap, the slope is that of its last slots
    uint64_t traced = std::min(slots, MOST_TRACED);
    m_idle = m_chain.Predict(m_idle, slots - traced);
    const auto [toBusy, toIdle] = m_chain;
    for (uint64_t slot = 0; slot < traced; ++slot)
    {
        Vector3(m_idleSlope.data()) *= 1 - toBusy - toIdle;
        m_idleSlope[0] -= m_idle * toBusy * (1 - toBusy);
        m_idleSlope[1] += (1 - m_idle) * toIdle * (1 - toIdle);
        m_idle = m_chain.Predict(m_idle);
    }
    return m_idle;
}

double
ChainLearner::Observe(double ratio, double dilutionSlope)
{
    Vector3 slope(m_idleSlope.data());
    double scale = 1 / (m_idle + (1 - m_idle) * ratio);
    double busy = (1 - m_idle) * ratio * scale;
    m_idle *= scale;

    Eigen::Vector3d score = (1 - ratio) * scale * slope;
    score[2] += busy * dilutionSlope;
    Vector3(m_score.data()) += score;
    Matrix3(m_information.data()).noalias() += score * score.transpose();

    slope *= ratio * scale * scale;
    slope[2] -= m_idle * busy * dilutionSlope;
    return m_idle;
}

double
ChainLearner::Refit(double kept)
{
    Vector3 score(m_score.data());
    Matrix3 information(m_information.data());
    const MarkovChain first;
    score[0] -=
        (1 - kept) * LOGIT_PRECISION * (Logit(m_chain.idleToBusy) - Logit(first.idleToBusy));
    score[1] -=
        (1 - kept) * LOGIT_PRECISION * (Logit(m_chain.busyToIdle) - Logit(first.busyToIdle));
    Eigen::Matrix3d curvature = information;
    curvature.diagonal() += Eigen::Vector3d(LOGIT_PRECISION, LOGIT_PRECISION, DILUTION_DAMPING);
    Eigen::Vector3d step = curvature.inverse() * score;
    score.setZero();
    information = information * kept + Eigen::Matrix3d::Constant(1e-30); // never denormal

    m_chain = {Step(m_chain.idleToBusy, step[0]), Step(m_chain.busyToIdle, step[1])};
    return std::clamp(step[2], -LARGEST_DILUTION, LARGEST_DILUTION);
}
} // namespace ns3::crn
