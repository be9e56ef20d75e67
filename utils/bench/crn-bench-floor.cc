// SPDX-License-Identifier: GPL-2.0-only

// The least a packet-level model can do on ns-3: K+3 frames and 2K random draws per slot.
#include "ns3/core-module.h"
#include "ns3/network-module.h"

#include <cstdio>
#include <ctime>

using namespace ns3;

namespace
{
struct FrameHeader : Header
{
    uint32_t value = 0;

    static TypeId GetTypeId()
    {
        static TypeId tid = TypeId("FrameHeader").SetParent<Header>();
        return tid;
    }

    TypeId GetInstanceTypeId() const override
    {
        return GetTypeId();
    }

    uint32_t GetSerializedSize() const override
    {
        return 4;
    }

    void Print(std::ostream& os) const override
    {
        os << value;
    }

    void Serialize(Buffer::Iterator i) const override
    {
        i.WriteHtonU32(value);
    }

    uint32_t Deserialize(Buffer::Iterator i) override
    {
        value = i.ReadNtohU32();
        return 4;
    }
};

uint32_t g_sus = 10;
uint64_t g_left, g_checksum;
Ptr<NormalRandomVariable> g_normal;
Ptr<UniformRandomVariable> g_uniform;

void StartSlot();

void
Receive(Ptr<Packet> p, bool last)
{
    FrameHeader h;
    p->RemoveHeader(h);
    g_checksum += h.value;
    if (last && --g_left > 0)
    {
        StartSlot();
    }
}

void
StartSlot()
{
    for (uint32_t i = 0; i < g_sus + 3; ++i)
    {
        FrameHeader h;
        if (i < g_sus)
        {
            h.value = (g_normal->GetValue() > 1.28155) + (g_uniform->GetValue() < 0.5);
        }
        auto p = Create<Packet>(i == g_sus + 1 ? 16 : 0);
        p->AddHeader(h);
        Simulator::ScheduleWithContext(i,
                                       TimeStep(200000ULL * (i + 1)),
                                       &Receive,
                                       p,
                                       i == g_sus + 2);
    }
}
} // namespace

int
main(int argc, char* argv[])
{
    uint64_t slots = 100000;
    std::string scheduler = "Map";
    CommandLine cmd;
    cmd.AddValue("sus", "Number of secondary users", g_sus);
    cmd.AddValue("slots", "Number of slots", slots);
    cmd.AddValue("scheduler", "Map, Heap, PriorityQueue or Calendar", scheduler);
    cmd.Parse(argc, argv);
    NS_ABORT_MSG_IF(slots == 0, "need at least one slot");

    Simulator::SetScheduler(ObjectFactory("ns3::" + scheduler + "Scheduler"));
    g_normal = CreateObject<NormalRandomVariable>();
    g_uniform = CreateObject<UniformRandomVariable>();
    g_left = slots;
    Simulator::ScheduleNow(&StartSlot);
    std::clock_t start = std::clock();
    Simulator::Run();
    double cpu = double(std::clock() - start) / CLOCKS_PER_SEC;
    std::printf(
        "sus=%u scheduler=%s slots=%lu checksum=%lu events=%lu cpu_s=%.3f slots_per_s=%.2f\n",
        g_sus,
        scheduler.c_str(),
        slots,
        g_checksum,
        Simulator::GetEventCount(),
        cpu,
        slots / cpu);
    Simulator::Destroy();
}
