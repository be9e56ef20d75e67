// SPDX-License-Identifier: GPL-2.0-only

#include "ns3/crn-fixed-agents.h"

#include "../base/crn-compat.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(FixedKeyAgent);

TypeId
FixedKeyAgent::GetTypeId()
{
    static TypeId tid =
        TypeId("ns3::crn::FixedKeyAgent")
            .SetParent<Agent>()
            .SetGroupName("Crn")
            .AddConstructor<FixedKeyAgent>()
            .AddAttribute("Key",
                          "The key length",
                          EnumValue(AES256),
                          EnumAccessor(&FixedKeyAgent::m_key),
                          MakeEnumChecker(AES128, "aes128", AES192, "aes192", AES256, "aes256"));
    return tid;
}

Action
FixedKeyAgent::Choose(const Situation&)
{
    return m_key;
}

bool
FixedKeyAgent::CanPay(const Situation& situation) const
{
    return situation.Affords(m_key);
}

NS_OBJECT_ENSURE_REGISTERED(MyopicAgent);

TypeId
MyopicAgent::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::MyopicAgent")
                            .SetParent<Agent>()
                            .SetGroupName("Crn")
                            .AddConstructor<MyopicAgent>();
    return tid;
}

Action
MyopicAgent::Choose(const Situation& situation)
{
    Action longest = SILENT;
    for (Action key : KEY_LENGTHS)
    {
        longest = situation.Affords(key) ? key : longest;
    }
    return longest;
}
} // namespace ns3::crn
