// SPDX-License-Identifier: GPL-2.0-only

#ifndef CRN_FIXED_AGENTS_H
#define CRN_FIXED_AGENTS_H

#include "ns3/crn-agent.h"

namespace ns3::crn
{
/// Sends under one key length whenever it can.
class FixedKeyAgent : public Agent
{
  public:
    static TypeId GetTypeId();

    Action Choose(const Situation& situation) override;
    bool CanPay(const Situation& situation) const override;

  private:
    Action m_key;
};

/// Sends under the longest key that it can afford, whenever it can.
class MyopicAgent : public Agent
{
  public:
    static TypeId GetTypeId();

    Action Choose(const Situation& situation) override;
};
} // namespace ns3::crn

#endif // CRN_FIXED_AGENTS_H
