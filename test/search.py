#!/usr/bin/python3
"""Looks among random settings for a clever scheme that loses to a simple one, or a wrong theory.

Needs a built crn-network. Prints each miss with its flags, and exits 1 if there is one.
"""
import argparse
import math
import random
import statistics
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import DEVNULL, run

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(__file__).resolve().parent / "programs"))
from support import program, read_csv  # noqa: E402

FIXED = ("aes128", "aes192", "aes256", "myopic")
PLANNERS = ("optimal", "adaptive")
SHARE = 0.97  # of the best fixed policy's reward
SLOTS, WARMUP = 10000, 3000
RUNS, STUDENT = 10, 4.30  # one chance in 1,000, one-sided, with 9 degrees of freedom
SIGMAS = 4.5


def draw(rng):
    """The flags of one network."""
    sus = rng.choice((1, 2, 3, 5, 7, 10, 10, 15, 20))
    samples = rng.choice((50, 300, 300, 1000))
    snr = rng.uniform(-14, -4) - 5 * math.log10(samples / 300)
    spread = rng.choice((0, 0, 4))
    flags = dict(
        sus=sus, samples=samples,
        snr=",".join(f"{snr + rng.uniform(-spread, spread):.1f}"
                     for _ in range(sus if spread else 1)),
        fusion=rng.choice(("k-of-n", "k-of-n", "chair-varshney", "hmm", "half", "or", "weighted")),
        transmitters=rng.choice((1, rng.randint(1, sus), sus)),
        harvestMean=rng.choice((2, 3, 4, 6, 10, 20)), capacity=rng.choice((60, 100, 160, 400)),
        puSwitch=rng.choice((0.02, 0.1, 0.2, 0.2, 0.4)), engine="slot")
    if flags["fusion"] == "weighted" or rng.random() < 0.2:
        flags["reportBits"] = 3
    if rng.random() < 0.2:
        flags["fading"] = "rayleigh"
    if sus > 2 and rng.random() < 0.35:
        flags.update(liars=rng.randint(1, (sus - 1) // 2),
                     liarKind=rng.choice(("invert", "busy", "idle")))
    if rng.random() < 0.3:
        flags.update(channels=rng.randint(2, 4), channelPolicy=rng.choice(
            ("highest-belief", "highest-belief", "random", "round-robin")))
    if rng.random() < 0.2:
        flags.update(engine="packet", controlLoss=rng.choice((0, 0.1, 0.3)),
                     dataLoss=rng.choice((0, 0.1, 0.3)))
    if rng.random() < 0.35:
        flags["maySleep"] = "true"
    return flags


def spell(flags):
    return [f"--{name}={value}" for name, value in flags.items()]


def simulate(flags, number, **changes):
    """The row of summary.csv."""
    flags = {**flags, "slots": SLOTS, "warmup": WARMUP, "RngRun": number, **changes}
    if flags["agent"] not in PLANNERS:
        flags.pop("maySleep", None)
    with tempfile.TemporaryDirectory() as out:
        run([program("crn-network"), f"--out={out}", *spell(flags)], check=True, stdout=DEVNULL)
        return read_csv(f"{out}/summary.csv")[0]


def measure(column, flags, numbers, **changes):
    return [float(simulate(flags, number, **changes)[column] or "nan") for number in numbers]


def exceeds(larger, smaller):
    """True where paired runs show a difference beyond their own scatter."""
    gaps = [a - b for a, b in zip(larger, smaller) if not math.isnan(a - b)]
    return (len(gaps) == RUNS
            and statistics.mean(gaps) > STUDENT * statistics.stdev(gaps) / math.sqrt(RUNS))


def check_agents(flags, first, fresh):
    """One run finds the suspects, and fresh runs judge them."""
    rewards = {agent: measure("reward_per_slot", flags, [first], agent=agent)[0]
               for agent in FIXED + PLANNERS}
    best = max(FIXED, key=rewards.get)
    suspects = [agent for agent in PLANNERS if rewards[agent] < SHARE * rewards[best]]
    fixed = measure("reward_per_slot", flags, fresh, agent=best) if suspects else []
    for agent in suspects:
        own = measure("reward_per_slot", flags, fresh, agent=agent)
        if exceeds([SHARE * reward for reward in fixed], own):
            yield f"{agent} earns {sum(own) / RUNS:.4f}, and {best} {sum(fixed) / RUNS:.4f}"


def check_hmm(flags, first, fresh):
    def errors(numbers):
        return [measure("pe", flags, numbers, agent="aes256", fusion=rule)
                for rule in ("hmm", "k-of-n")]

    hmm, votes = errors([first])
    if hmm[0] > votes[0] + math.sqrt(4 * votes[0] / SLOTS):
        hmm, votes = errors(fresh)
        if exceeds(hmm, votes):
            yield f"hmm errs {sum(hmm) / RUNS:.4f}, and k-of-n {sum(votes) / RUNS:.4f}"


def check_theory(flags, first, _):
    row = simulate(flags, first, agent="aes256")
    if not row["pe_theory"]:
        return
    tolerances = {}
    for column, trials in (("pd", int(row["busy_slots"])), ("pf", int(row["idle_slots"]))):
        p = float(row[column + "_theory"])
        # The second term covers rare events, whose counts are far from Gaussian.
        tolerances[column] = SIGMAS * (math.sqrt(p * (1 - p) / trials) + 1 / trials)
    tolerances["pe"] = math.hypot(*tolerances.values())
    for column, tolerance in tolerances.items():
        if abs(float(row[column]) - float(row[column + "_theory"])) > tolerance:
            yield f"{column} is {row[column]}, and its theory {row[column + '_theory']}"


CHECKS = dict(agents=check_agents, hmm=check_hmm, theory=check_theory)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--settings", type=int, default=200, help="how many to draw")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--workers", type=int, default=1, help="simulations at a time")
    parser.add_argument("--checks", nargs="+", choices=CHECKS, default=list(CHECKS))
    options = parser.parse_args()
    if options.settings < 1 or options.workers < 1:
        parser.error("--settings and --workers must be at least 1")

    def search(index):
        rng = random.Random(f"{options.seed} {index}")
        flags = draw(rng)
        first = rng.randrange(1, 10**6)
        fresh = range(first + 1, first + 1 + RUNS)
        return [(check, f"{miss}: {' '.join(spell(flags))}")
                for check in options.checks for miss in CHECKS[check](flags, first, fresh)]

    counts = dict.fromkeys(options.checks, 0)
    with ThreadPoolExecutor(options.workers) as pool:
        for misses in pool.map(search, range(options.settings)):
            for check, miss in misses:
                counts[check] += 1
                print("MISS", miss, flush=True)
    print(f"Misses in {options.settings} settings:",
          ", ".join(f"{check} {count}" for check, count in counts.items()))
    return any(counts.values())


if __name__ == "__main__":
    sys.exit(main())
