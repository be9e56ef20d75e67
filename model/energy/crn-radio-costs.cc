// SPDX-License-Identifier: GPL-2.0-only

#include "crn-radio-costs.h"

#include "ns3/double.h"

namespace ns3::crn
{
NS_OBJECT_ENSURE_REGISTERED(RadioCosts);

TypeId
RadioCosts::GetTypeId()
{
    static TypeId tid = TypeId("ns3::crn::RadioCosts")
                            .SetParent<CostModel>()
                            .SetGroupName("Crn")
                            .AddConstructor<RadioCosts>()
                            .AddAttribute("CircuitW",
                                          "Drawn while sending, beside the amplifier: 8.5 mA",
                                          DoubleValue(0.0255),
                                          Live(MakeDoubleAccessor(&RadioCosts::m_circuitW)),
                                          MakeDoubleChecker<double>(0, 1000))
                            .AddAttribute("AmplifierEfficiency",
                                          "Radiated over drawn power: 1 mW for 8.9 mA more",
                                          DoubleValue(0.0375),
                                          Live(MakeDoubleAccessor(&RadioCosts::m_efficiency)),
                                          MakeDoubleChecker<double>(1e-6, 1))
                            .AddAttribute("ReceiveW",
                                          "Drawn while receiving, listening or retuning: 18.8 mA",
                                          DoubleValue(0.0564),
                                          Live(MakeDoubleAccessor(&RadioCosts::m_receiveW)),
                                          MakeDoubleChecker<double>(0, 1000))
                            .AddAttribute("SenseW",
                                          "Drawn while sensing",
                                          DoubleValue(0.0564),
                                          Live(MakeDoubleAccessor(&RadioCosts::m_senseW)),
                                          MakeDoubleChecker<double>(0, 1000))
                            .AddAttribute("SleepW",
                                          "Drawn at all times: 20 uA",
                                          DoubleValue(60e-6),
                                          Live(MakeDoubleAccessor(&RadioCosts::m_sleepW)),
                                          MakeDoubleChecker<double>(0, 1000))
                            .AddAttribute("AesBlockNj",
                                          "One block of AES-128, in nJ: 14 us at 426 uA. Longer "
                                          "keys cost more by their rounds",
                                          DoubleValue(17.9),
                                          Live(MakeDoubleAccessor(&RadioCosts::m_aesBlockNj)),
                                          MakeDoubleChecker<double>(0, 1e12));
    return tid;
}

double
RadioCosts::GetNj(Activity activity, Action key, uint32_t bytes) const
{
    const RadioTimes& times = GetTimes();
    switch (activity)
    {
    case SENSE:
        return m_senseW * times.sensing * 1e9;
    case REPORT:
    case REQUEST:
        return GetSendingNj(key, {0, times.controlFrame, times.controlWatts});
    case HANDOFF:
        return GetReceivingNj(times.handoff);
    case LISTEN:
        return GetReceivingNj(times.listening);
    case SLEEP:
        return m_sleepW * times.slot * 1e9;
    case ENCRYPT: {
        const uint32_t blocks = 2 * ((bytes + 15) / 16); // CCM encrypts each, and authenticates it
        return m_aesBlockNj * blocks * SecurityLevel(key) / SecurityLevel(AES128);
    }
    default:
        return 0;
    }
}

double
RadioCosts::GetSendingNj(Action, const Emission& emission) const
{
    return (m_circuitW + emission.watts / m_efficiency) * emission.seconds * 1e9;
}

double
RadioCosts::GetReceivingNj(double seconds) const
{
    return m_receiveW * seconds * 1e9;
}
} // namespace ns3::crn
