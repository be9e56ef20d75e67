// SPDX-License-Identifier: GPL-2.0-only

#include "crn-test.h"

#include "ns3/crn-random-stream.h"

#include "ns3/random-variable-stream.h"
#include "ns3/rng-stream.h"

#include <random>

namespace ns3::crn::test
{
namespace
{
void
TheNumbersAreThoseOfNs3(Case& t)
{
    std::mt19937_64 chooser(1);
    int differences = 0;
    for (int trial = 0; trial < 200; ++trial)
    {
        auto seed = static_cast<uint32_t>(trial == 0 ? Generator::M2 - 1
                                                     : 1 + chooser() % (Generator::M2 - 1));
        uint64_t stream = trial == 0 ? UINT64_MAX : chooser() >> trial % 64;
        uint64_t run = trial == 0 ? UINT64_MAX : chooser() >> chooser() % 64;
        Generator ours(seed, stream, run);
        RngStream theirs(seed, stream, run);
        for (int draw = 0; draw < 2000; ++draw)
        {
            differences += ours.Uniform() != theirs.RandU01();
        }
    }
    t.Equal(differences, 0, "numbers that differ");
    t.Refuses([] { Generator(0, 1, 1).Uniform(); }, "RngSeed=0");
}

void
AStreamIsThatOfAUniformRandomVariable(Case& t)
{
    RngSeedManager::SetSeed(12);
    RngSeedManager::SetRun(34);
    RandomStream ours;
    ours.SetStream(56);
    auto theirs = CreateObject<UniformRandomVariable>();
    theirs->SetStream(56);
    for (int draw = 0; draw < 10; ++draw)
    {
        t.Equal(ours.Uniform(), theirs->GetValue(), "a draw");
    }
}

Suite g_suite("crn-random",
              {{"the numbers are those of ns-3", TheNumbersAreThoseOfNs3},
               {"a stream is that of a UniformRandomVariable",
                AStreamIsThatOfAUniformRandomVariable}});
} // namespace
} // namespace ns3::crn::test
