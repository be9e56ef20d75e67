"""Cooperative sensing under correlated shadowing, against a Monte Carlo that shares no code."""
import math
import random
import statistics
import unittest

from support import ROOT, ProgramTest, read_csv

POSITIONS = ROOT / "examples/shadowing-positions.csv"
SIGMA_DB, POWER_DBM, SAMPLES, LOCAL_PF = 6, 26, 5, 0.02
RUNS, BUSY_SLOTS, FIELDS = 300, 10, 20000


def places(role):
    return [(float(row["x"]), float(row["y"]))
            for row in read_csv(POSITIONS) if row["role"] == role]


def mean_snr_db(metres):
    """At 600 MHz, with an exponent of 3 beyond 1 m, and 1 MHz of noise at 7 dB over thermal."""
    loss = 20 * math.log10(4 * math.pi * 600e6 / 299792458) + 30 * math.log10(metres)
    return POWER_DBM - loss - (10 * math.log10(1.380649e-23 * 290 * 1e6) + 37)


def exceeds(energy):
    """The tail of the energy of complex Gaussian samples of unit power, which is Erlang's."""
    return math.exp(-energy) * sum(energy ** k / math.factorial(k) for k in range(SAMPLES))


def find_threshold():
    low, high = 0, 100
    while high - low > 1e-9:
        middle = (low + high) / 2
        low, high = (middle, high) if exceeds(middle) > LOCAL_PF else (low, middle)
    return low


def draw_pds(correlation_m):
    """The OR rule's share of detections in many short runs, each in a field of its own."""
    sus, tower, threshold = places("su"), places("pu")[0], find_threshold()
    draw = random.Random(1)
    for _ in range(FIELDS):
        # Along a line, a Gaussian field of exponential correlation is exactly a Markov chain.
        shadow, missed = draw.gauss(0, SIGMA_DB), 1
        for last, su in zip(sus[:1] + sus, sus):
            kept = math.exp(-math.dist(last, su) / correlation_m)
            shadow = kept * shadow + math.sqrt(1 - kept ** 2) * draw.gauss(0, SIGMA_DB)
            snr = 10 ** ((mean_snr_db(math.dist(su, tower)) + shadow) / 10)
            missed *= 1 - exceeds(threshold / (1 + snr))
        yield sum(draw.random() > missed for _ in range(BUSY_SLOTS)) / BUSY_SLOTS


class ShadowingTest(ProgramTest):
    def test_the_sus_stand_in_order_on_a_line(self):
        self.assertEqual(places("su"), sorted((x, 0) for x, _ in places("su")))

    def test_one_sweep_matches_a_gaussian_field(self):
        self.succeed("crn-sweep", f"--positions={POSITIONS}", f"--primaryPowerDbm={POWER_DBM}",
                     f"--shadowingDb={SIGMA_DB}", "--vary=shadowingDistanceM=2,50,1000",
                     "--fusion=or", "--detector=complex-gaussian", f"--samples={SAMPLES}",
                     f"--localPf={LOCAL_PF}", "--transmitters=0", "--energyModel=unlimited",
                     "--puSwitch=1", f"--slots={2 * BUSY_SLOTS}", f"--runs={RUNS}", "--plot=pd",
                     "--out=a")
        rows = read_csv(self.folder / "a/means.csv")
        self.assertEqual(len(rows), 3)
        for row in rows:
            with self.subTest(row["shadowing_distance_m"]):
                pds = list(draw_pds(float(row["shadowing_distance_m"])))
                mean, spread = statistics.fmean(pds), statistics.pstdev(pds)
                error = spread / math.sqrt(RUNS)
                self.assertAlmostEqual(float(row["pd"]), mean, delta=4.5 * error)

                # The interval must count fields, not slots. Its own error follows the kurtosis.
                kurtosis = statistics.fmean(((pd - mean) / spread) ** 4 for pd in pds)
                width = float(row["pd_high"]) - float(row["pd_low"])
                self.assertAlmostEqual(width / (2 * 1.96 * error), 1,
                                       delta=4.5 * math.sqrt((kurtosis - 1) / (4 * RUNS)))

                pf = 1 - (1 - LOCAL_PF) ** len(places("su"))
                self.assertAlmostEqual(float(row["pf"]), pf,
                                       delta=4.5 * math.sqrt(pf * (1 - pf) / (RUNS * BUSY_SLOTS)))


if __name__ == "__main__":
    unittest.main()
