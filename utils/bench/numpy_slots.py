"""Tabular actor-critic for one energy-harvesting SU: equations 15-27, Table 3, no transfer."""
import argparse
import time

import numpy as np
from numpy.typing import NDArray

PD, PF, SWITCH = 0.9, 0.1, 0.2
CAPACITY, SENSE, BINS = 160, 1, 10
COST, REWARD = (0, 44, 46, 48), (0, 10, 12, 14)  # idle, AES-128, AES-192, AES-256
ETA, ALPHA_C, ALPHA_A = 0.9, 0.2, 0.1


def run(slots: int, harvest_mean: float, seed: int, myopic: bool) -> NDArray[np.int64]:
    rng = np.random.default_rng(seed)
    pu = (np.cumsum(rng.random(slots) < SWITCH) % 2).astype(bool)
    busy = rng.random(slots) < np.where(pu, PD, PF)
    harvest = 1 + rng.poisson(harvest_mean - 1, slots)
    draws = rng.random(slots)
    value = np.zeros((CAPACITY + 1, BINS))
    theta = np.zeros((CAPACITY + 1, BINS, len(COST)))
    energy, belief, rewards = CAPACITY, 0.5, []
    state = (energy, int(belief * BINS))
    for on, sensed, gain, u in zip(pu.tolist(), busy.tolist(), harvest.tolist(), draws.tolist()):
        action, choice = 0, not sensed and energy >= SENSE + COST[1]
        if choice:
            allowed = sum(energy >= SENSE + c for c in COST)
            if myopic:
                action = allowed - 1
            else:
                prefs = theta[state][:allowed]
                cdf = np.exp(prefs - prefs.max()).cumsum()
                action = int(cdf.searchsorted(u * cdf[-1]))
        if action:
            idle = 0.0 if on else 1.0  # the ACK, or its absence, reveals the channel
        else:
            if_idle, if_on = (PF, PD) if sensed else (1 - PF, 1 - PD)
            idle = belief * if_idle / (belief * if_idle + (1 - belief) * if_on)
        reward = 0 if on else REWARD[action]
        belief = idle * (1 - SWITCH) + (1 - idle) * SWITCH
        energy = min(energy + gain - SENSE - COST[action], CAPACITY)
        following = (energy, int(belief * BINS))
        delta = reward + ETA * value[following] - value[state]
        value[state] += ALPHA_C * delta
        if choice:
            theta[state + (action,)] += ALPHA_A * delta
        state = following
        rewards.append(reward)
    return np.array(rewards)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--slots", type=int, default=1_000_000)
    parser.add_argument("--harvest", type=float, default=4)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--myopic", action="store_true", help="longest affordable key instead")
    args = parser.parse_args()
    start = time.process_time()
    r = run(args.slots, args.harvest, args.seed, args.myopic)
    cpu = time.process_time() - start
    print(f"slots={len(r)} reward={r.mean():.4f} reward_last_half={r[len(r) // 2:].mean():.4f} "
          f"cpu_s={cpu:.3f} slots_per_s={len(r) / cpu:.0f}")
