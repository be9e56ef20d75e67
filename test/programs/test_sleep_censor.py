"""crn-sleep-censor, as its users call it."""
import unittest

from support import ProgramTest, read_csv

NAME = "crn-sleep-censor"
NEURAL = ("--method=neural", "--epochs=5")


class SleepCensor(ProgramTest):
    def sensors(self, column):
        return [float(row[column]) for row in read_csv(self.folder / "out" / "sensors.csv")]

    def test_writes_the_reference_plan_in_the_order_given(self):
        summary = self.summary(NAME, "--snr=14.5,6,4.4,12.7,1.9", "--rule=and")
        self.assertEqual((summary["feasible"], summary["upper"]), ("1", "inf"))
        self.assertAlmostEqual(float(summary["energy_nj"]), 296.271, delta=0.3)
        self.assertGreaterEqual(float(summary["qd"]), 0.9)
        self.assertLessEqual(float(summary["qf"]), 0.1)
        self.assertEqual(self.sensors("snr_db"), [14.5, 6, 4.4, 12.7, 1.9])
        self.assertEqual(self.sensors("sleep_rate")[1:], [1] * 4)
        self.assertAlmostEqual(sum(self.sensors("energy_nj")), float(summary["energy_nj"]))

    def test_max_objective_shares_the_work(self):
        # Two sensors that never err are each awake 1 - sqrt(0.1) of the time.
        self.summary(NAME, "--snr=60,60", "--objective=max")
        for energy in self.sensors("energy_nj"):
            self.assertAlmostEqual(energy, (1 - 0.1 ** 0.5) * (190 + 278 / 2), delta=0.01)

    def test_budgets_and_distances(self):
        self.summary(NAME, "--snr=15,12,12", "--distanceM=35,140,70", "--budgetNj=100,900,900")
        self.assertEqual(self.sensors("report_nj"), [69.5, 1112, 278])
        self.summary(NAME, "--snr=15,12,12", "--distanceM=35,140,70", "--budgetNj=150,900,250")
        for energy, budget in zip(self.sensors("energy_nj"), (150, 0, 250)):
            self.assertLessEqual(energy, budget)

    def test_simulation_agrees_with_the_closed_forms(self):
        slots = 10000
        for rule in ("or", "and"):
            summary = self.summary(NAME, "--snr=2,4,3,5", "--distanceM=30,90,70,50",
                                   f"--rule={rule}", f"--simulate={slots}")
            # A slot costs from 0 to 4 x 650 nJ, and a probability is measured in half the slots.
            for column, deviation in ("energy_nj", 1300), ("qd", 0.43), ("qf", 0.43):
                self.assertAlmostEqual(float(summary["simulated_" + column]),
                                       float(summary[column]), delta=4.5 * deviation / slots ** 0.5)

    def test_no_plan_gives_the_best_qd(self):
        # One sample at 0 dB: Pd = sqrt(Pf).
        self.summary(NAME)
        result = self.call(NAME, "--snr=0", "--samples=1", "--alpha=0.09", "--out=out")
        self.assertEqual(result.returncode, 1)
        self.assertIn("best Qd", result.stdout)
        summary = read_csv(self.folder / "out" / "summary.csv")[0]
        self.assertEqual((summary["feasible"], summary["energy_nj"]), ("0", ""))
        self.assertAlmostEqual(float(summary["best_qd"]), 0.3, delta=1e-4)
        self.assertEqual(self.sensors("snr_db"), [0])
        self.assertEqual(self.call(NAME, "--rule=and", "--budgetNj=0").returncode, 1)

    def test_the_literal_loss_finds_no_plan(self):
        result = self.call(NAME, *NEURAL, "--loss=literal")
        self.assertEqual(result.returncode, 1)
        self.assertIn("--method=optimal has a plan", result.stdout)

    def test_training_repeats_and_is_saved(self):
        first = self.succeed(NAME, *NEURAL, "--RngRun=2", "--saveModel=net")
        self.assertEqual(first, self.succeed(NAME, *NEURAL, "--TrainingRun=2"))
        self.assertNotEqual(first, self.succeed(NAME, *NEURAL))
        load = ["--method=neural", "--loadModel=net"]
        self.assertEqual(first, self.succeed(NAME, *load))
        self.refuse(NAME, load + ["--snr=1,2"], "sensors = 5")
        self.refuse(NAME, load + ["--beta=0.95"], "beta = 0.9")
        self.refuse(NAME, load + ["--epochs=3"], "--loadModel skips")
        model = self.folder / "net"
        model.write_text(model.read_text()[:-500])
        self.refuse(NAME, load, "truncated")

    def test_refuses_nonsense(self):
        for flags, words in [
            ("--snr=abc", "--snr"), ("--snr=", "--snr"), ("--snr=3,61", "--snr"),
            ("--snr=" + ",".join(["1"] * 5001), "5000"),
            ("--simulate=-1", "--simulate"),
            ("--alpha=0", "--alpha"), ("--samples=-5", "--samples"), ("--rule=xor", "--rule"),
            ("--reportNj=1,2", "5 sensors"), ("--budgetNj=-1", "--budgetNj"),
            ("--reportNj=1 --distanceM=2", "one of them"), ("--saveModel=x", "--method=neural"),
            ("--method=neural --objective=max", "total energy only"),
            ("--method=neural --trainLowDb=20", "below the highest"),
            ("--method=neural --saveModel=no/such", "no/such"),
            ("--method=hybrid --snr=" + ",".join(["1"] * 101), "at most 100"),
        ]:
            self.refuse(NAME, flags.split(), words)


if __name__ == "__main__":
    unittest.main()
