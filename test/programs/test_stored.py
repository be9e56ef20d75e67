"""What earlier releases wrote still opens, and gives the numbers that they gave."""
import math
import shutil
import unittest

import test_pcap
from support import ROOT, ProgramTest, read_csv

STORED = ROOT / "test" / "fixtures" / "v1"
# Version 1.0 counted blind slots in these.
SENSING_TRIALS = ("pd", "pf", "pe", "busy_slots", "idle_slots", "idle_share")
# And gave the flags' defaults as a loaded planner's.
PLANNER_TRAINING = ("epochs", "loss", "training_run")


class StoredTest(ProgramTest):
    dissect = test_pcap.PcapTest.dissect

    def setUp(self):
        super().setUp()
        shutil.copytree(STORED, self.folder, dirs_exist_ok=True)

    def assert_same_table(self, written, stored, moved=()):
        """Later releases may add columns, and other processors may round otherwise."""
        rows, old_rows = read_csv(self.folder / written), read_csv(STORED / stored)
        self.assertEqual(len(rows), len(old_rows))
        for row, old in zip(rows, old_rows):
            for column in old.keys() - {"crn_version", "ns3_version", *moved}:
                if row[column] != old[column]:
                    close = math.isclose(float(row[column]), float(old[column]), rel_tol=1e-6)
                    self.assertTrue(close, f"{column} is {row[column]}, and was {old[column]}")

    def test_models(self):
        for kind, command in [
            ("cbcss",
             "crn-network --sus=3 --snr=-9,-12,-10 --agent=myopic --slots=2000 --fusionModel"),
            ("policy",
             "crn-network --sus=3 --capacity=60 --fusion=half --slots=2000 --transferFrom"),
            ("sleep-planner", "crn-sleep-censor --snr=9,12 --method=neural --loadModel"),
        ]:
            with self.subTest(kind):
                self.succeed(*f"{command}={kind}.model --out={kind}".split())
                self.assert_same_table(f"{kind}/summary.csv", f"{kind}.csv",
                                       SENSING_TRIALS + PLANNER_TRAINING)

    def test_finished_sweep_is_gathered(self):
        for table in (self.folder / "finished").glob("*.csv"):
            table.unlink()
        self.succeed("crn-sweep", "--out=finished", "--gather")
        for table in "finished/runs.csv", "finished/means.csv":
            intervals = [name for name in read_csv(STORED / table)[0] if name.endswith("_ci95")]
            self.assert_same_table(table, table, intervals)

    def test_half_finished_sweep_resumes(self):
        self.refuse("crn-sweep", ["--out=half-finished"], "--anyBuild")
        self.assertIn("runs 4, done before 2",
                      self.succeed("crn-sweep", "--out=half-finished", "--anyBuild"))
        self.assert_same_table("half-finished/runs.csv", "finished/runs.csv", SENSING_TRIALS)
        runs = read_csv(self.folder / "half-finished/runs.csv")
        kept = [old.items() <= run.items()
                for run, old in zip(runs, read_csv(STORED / "finished/runs.csv"))]
        self.assertEqual(kept.count(True), 2)

    @unittest.skipUnless(shutil.which("tshark"), "tshark is not installed")
    def test_captures(self):
        fields = "type slot su report decision grant key_bits malformed"
        frames = [one for name in ("control", "licensed")
                  for one in self.dissect(f"capture/{name}.pcap", fields)]
        self.assertEqual([one for one in frames if one["malformed"]], [])

        def found(kind, *names):
            return [[one[name] for name in names] for one in frames if one["type"] == str(kind)]

        slots, log = (read_csv(STORED / "capture" / name) for name in ("slots.csv", "sensing.csv"))
        self.assertEqual(found(test_pcap.REPORT, "slot", "su", "report"),
                         [[row["slot"], su, row["su" + su]] for row in log for su in "12"
                          if row["su" + su]])
        self.assertEqual(found(test_pcap.DECISION, "slot", "decision", "grant"),
                         [[s["slot"], s["decision_busy"], s["grant"]] for s in slots])
        self.assertEqual(found(test_pcap.DATA, "slot", "su", "key_bits"),
                         [[s["slot"], s["grant"], s["key_bits"]]
                          for s in slots if s["key_bits"] != "0"])
        self.assertEqual(found(test_pcap.ACK, "slot"),
                         [[s["slot"]] for s in slots if s["acked"] == "1"])


if __name__ == "__main__":
    unittest.main()
