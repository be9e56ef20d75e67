"""A model is trained for the run at hand, and a saved one is used only where it applies."""
import os
import shutil
import unittest

from support import BUILD, ROOT, ProgramTest

NETWORK, PLANNER, RULE = "crn-network", "crn-sleep-censor", "--ns3::crn::CbcssFusion::"
SENSING = ["--engine=slot", "--transmitters=0", "--warmup=1"]
BRIEF = [*SENSING, "--slots=10", RULE + "ExamplesPerSnr=20"]


def arrays(path):
    lines = map(str.split, path.read_text().splitlines()[1:-1])
    return {name: list(map(float, values)) for name, _, *values in lines}


class ModelsTest(ProgramTest):
    def test_cbcss_is_near_the_best_rule_at_any_snr(self):
        for flags in ["--snr=-20 --samples=30000", "--snr=5", "--snr=-2" + ",-20" * 9]:
            learned, best = (
                float(self.summary(NETWORK, *SENSING, *flags.split(), "--slots=20000",
                                   f"--fusion={rule}")["pe"])
                for rule in ("cbcss", "chair-varshney"))
            self.assertLess(learned, best + 0.05, flags)

    def test_the_papers_sensing_keeps_the_papers_network(self):
        stored = arrays(ROOT / "test/fixtures/v1/cbcss.model")
        for snr in -16, -10, -6:
            self.succeed(NETWORK, *SENSING, "--slots=1", "--sus=3", "--RngRun=7", f"--snr={snr}",
                         "--saveFusion=cnn")
            for term, old in zip(arrays(self.folder / "cnn")["terms"], stored["terms"]):
                self.assertAlmostEqual(term, old, delta=1e-3)

    def test_a_given_range_is_kept(self):
        self.succeed(NETWORK, *BRIEF, "--snr=5", "--sus=2", RULE + "LowestSnrDb=-16",
                     "--saveFusion=cnn")
        saved = arrays(self.folder / "cnn")
        self.assertEqual(saved["lowest_snr_db"] + saved["highest_snr_db"], [-16, -16, -6, -6])

    def test_cbcss_is_refused_for_other_sensing(self):
        self.succeed(NETWORK, *BRIEF, "--sus=2", "--saveFusion=cnn")
        load = [*SENSING, "--slots=10", "--sus=2", "--fusionModel=cnn"]
        self.succeed(NETWORK, *load, "--snr=-16,-14")
        for flag, words in [("--localPf=0.1,0.3", "local_pf = 0.1 at SU 2"),
                            ("--samples=3000", "samples = 300"), ("--snr=-20", "-16 to -6 dB"),
                            ("--snr=-16,-6", "10 dB weaker"), ("--fading=rayleigh", "fading"),
                            ("--detector=complex-gaussian", "another detector")]:
            self.refuse(NETWORK, [*load, flag], words)
            self.succeed(NETWORK, *load, flag, RULE + "AnySettings=true")

    def test_only_a_version_1_model_is_said_to_be_unchecked(self):
        self.succeed(NETWORK, *BRIEF, "--sus=3", "--saveFusion=cnn")
        old = f"--fusionModel={ROOT}/test/fixtures/v1/cbcss.model"
        for flags, lines in [([old, "--localPf=0.3"], 1), ([old, RULE + "AnySettings=true"], 0),
                             (["--fusionModel=cnn"], 0)]:
            result = self.call(NETWORK, *SENSING, "--slots=10", "--sus=3", *flags)
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertEqual(["cannot be checked" in line for line in result.stderr.splitlines()],
                             [True] * lines)

    def test_a_model_from_a_log_knows_its_false_alarms(self):
        self.succeed(NETWORK, *SENSING, "--slots=2000", "--sus=3", "--fusion=half",
                     "--localPf=0.3", "--sensingLog", "--out=log")
        printed = self.succeed("crn-train", "--log=log/sensing.csv", "--epochs=1", "--out=m")
        *flags, local_pf = printed.splitlines()[-1].split(": ")[1].split()
        self.succeed(NETWORK, *SENSING, "--slots=10", *flags, local_pf)
        self.refuse(NETWORK, [*SENSING, *flags], "idle slots")

    def test_a_policy_is_refused_at_another_discount(self):
        flags = ["--engine=slot", "--fusion=half", "--slots=10"]
        self.succeed(NETWORK, *flags, "--agent=ac", "--saveAgent=policy")
        self.refuse(NETWORK, [*flags, "--transferFrom=policy",
                              "--ns3::crn::ActorCriticAgent::Discount=0.5"], "discount = 0.9")

    def test_another_build_has_its_own_cache(self):
        flags = [*BRIEF, "--ns3::crn::Settings::ModelCache=cache"]
        self.succeed(NETWORK, *flags)
        library = shutil.copy(BUILD / "lib/libcrn.so.1", self.folder)
        for change, models in (b"", 1), (b"\0", 2):
            with open(library, "ab") as file:
                file.write(change)
            result = self.call(NETWORK, *flags, env={**os.environ, "LD_LIBRARY_PATH": self.folder})
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertEqual(len(list(self.folder.glob("cache/*.model"))), models)

    def test_the_planner_trains_on_the_snrs_at_hand(self):
        problem = ["--snr=-3,-4,-2,-5,-3", "--samples=200"]
        best = float(self.summary(PLANNER, *problem)["energy_nj"])
        hybrid = self.summary(PLANNER, *problem, "--method=hybrid", "--epochs=30")
        self.assertLess(float(hybrid["energy_nj"]), 1.1 * best)

    def test_a_loaded_planner_reports_its_own_training(self):
        self.succeed(PLANNER, "--method=hybrid", "--epochs=2", "--loss=literal", "--trainLowDb=1",
                     "--trainHighDb=20", "--TrainingRun=4", "--saveModel=net")
        load = ["--method=hybrid", "--loadModel=net"]
        row = self.summary(PLANNER, *load)
        columns = "epochs", "loss", "train_low_db", "train_high_db", "training_run"
        self.assertEqual([row[column] for column in columns], ["2", "literal", "1", "20", "4"])
        self.refuse(PLANNER, [*load, "--snr=-3,-4,-2,-5,-3"], "1 to 20 dB")


if __name__ == "__main__":
    unittest.main()
