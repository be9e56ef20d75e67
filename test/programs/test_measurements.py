"""crn-fit and crn-train, on small files."""
import gzip
import itertools
import math
import random
import unittest

from support import ProgramTest


class FitTest(ProgramTest):
    def test_fits_a_window_of_sunshine(self):
        # 100 W/m^2 on 1 cm^2 at 15% is 6 packets in 100 ms.
        (self.folder / "sun.csv").write_text(
            "time,ghi\n09:00,0\n10:00,100\n11:00,150\n12:00,-999\n13:00,900\n")
        flags = ["--solarFile=sun.csv", "--solarStart=10:00", "--windowSeconds=10800"]
        row = self.summary("crn-fit", *flags)
        for column, expected in dict(rows=5, step_s=3600, missing=1, irradiation_wh_m2=1150,
                                     fitted_slots=72000, harvest_mean_packets=7.5,
                                     harvest_variance_packets2=2.25, harvest_min_packets=6,
                                     lag1_autocorrelation=-0.5).items():
            self.assertAlmostEqual(float(row[column]), expected, msg=column)
        poisson = 36000 * sum(math.log(7.5 ** n * math.exp(-7.5) / math.factorial(n))
                              for n in (6, 9))
        self.assertAlmostEqual(float(row["log_likelihood_poisson"]), poisson, places=4)
        self.assertIn("--slotMs=100 --harvestMean=7.5 --harvestMin=6\n",
                      self.succeed("crn-fit", *flags))

    def test_reads_gzip_and_passes_over_a_power_cut(self):
        text = b"time,ghi\n09:00,10\n10:00,200\n11:00,3" + bytes(70) + b"12:00,4\n" + bytes(9)
        for data in text, gzip.compress(text[:20]) + gzip.compress(text[20:]):
            (self.folder / "sun").write_bytes(data)
            row = self.summary("crn-fit", "--solarFile=sun")
            self.assertEqual((row["irradiation_wh_m2"], row["missing"]), ("214", "1"))
        for data, words in ((gzip.compress(text)[:-9], "cut short"),
                            (gzip.compress(b"0" * 2 ** 20) * 257, "limit of 256 MiB"),
                            ("\ntime,ghi\n0,1\n1,1\n".encode("utf-16"), "UTF-16")):
            (self.folder / "sun").write_bytes(data)
            self.refuse("crn-fit", ["--solarFile=sun"], words)

    def test_fits_a_capture(self):
        (self.folder / "pu.csv").write_text("".join(
            f"2024-06-01, 12:00:0{second}, 100000000, 101000000, 1000000, 9, {db}\n"
            for second, db in enumerate([-9, -9, 5, -9, 5])))
        flags = ["--puFile=pu.csv", "--puThresholdDb=0", "--slotMs=500"]
        row = self.summary("crn-fit", *flags)
        self.assertEqual([float(row[column]) for column in
                          ("sweeps", "busy_sweeps", "p_idle_to_busy", "p_busy_to_idle")],
                         [5, 2, 2 / 3, 1])
        self.assertIn(f"IdleToBusy={2 / 6} --ns3::crn::MarkovActivity::BusyToIdle={1 / 3}\n",
                      self.succeed("crn-fit", *flags))

    def test_refuses_bad_files_and_flags(self):
        (self.folder / "empty").write_text("")
        (self.folder / "binary").write_bytes(b"PK\3\4\0\0")
        (self.folder / "sun.csv").write_text("time,ghi\n0,1\n1,1\n")
        for program, flag in ("crn-fit", "solarFile"), ("crn-fit", "puFile"), ("crn-train", "log"):
            for name, words in (("absent", "cannot read"), ("empty", "is empty"),
                                ("binary", "not plain text"), (".", "cannot read")):
                self.refuse(program, [f"--{flag}={name}", "--out=out"], words)
        self.refuse("crn-fit", [], "nothing to fit")
        self.refuse("crn-fit", ["--panelCm2=2"], "--panelCm2 needs a file")
        self.refuse("crn-fit", ["--solarFile=sun.csv", "--panelEfficiency=15"], "from 0 to 1")
        self.refuse("crn-fit", ["--solarFile=sun.csv", "--windowSeconds=3"], "at most 2")
        self.assertFalse((self.folder / "out").exists())


class TrainTest(ProgramTest):
    PDS = [0.9, 0.7, 0.3, 0.15, 0.1]
    PF = 0.1

    def write_log(self, rows, busy_share):
        draw = random.Random(1).random
        lines = ["slot,su1,su2,su3,su4,su5,busy"]
        for slot in range(rows):
            busy = draw() < busy_share
            reports = [int(draw() < (pd if busy else self.PF)) for pd in self.PDS]
            lines.append(",".join(map(str, [slot, *reports, int(busy)])))
        (self.folder / "log.csv").write_text("\n".join(lines))

    def exact(self, is_busy):
        """Pd and Pf of a rule that is told the reports and both their probabilities."""
        pd = pf = 0
        for reports in itertools.product((0, 1), repeat=len(self.PDS)):
            if_busy = math.prod(p if r else 1 - p for r, p in zip(reports, self.PDS))
            if_idle = math.prod(self.PF if r else 1 - self.PF for r in reports)
            if is_busy(reports, if_busy, if_idle):
                pd, pf = pd + if_busy, pf + if_idle
        return pd, pf

    def test_a_mostly_idle_log_gives_the_least_error(self):
        self.write_log(16000, 0.05)
        row = self.summary("crn-train", "--log=log.csv", "--holdOut=0.75", "--epochs=10")
        busy = int(row["held_out_busy_rows"])
        idle = int(row["held_out_rows"]) - busy
        for name, rule in (("", lambda r, if_busy, if_idle: if_busy > if_idle),
                           ("_or", lambda r, *_: any(r)), ("_and", lambda r, *_: all(r)),
                           ("_half", lambda r, *_: sum(r) >= 3),
                           ("_best_k", lambda r, *_: sum(r) >= 2)):
            pd, pf = self.exact(rule)
            error = math.sqrt(pd * (1 - pd) / busy + pf * (1 - pf) / idle)
            self.assertAlmostEqual(float(row["pe" + name]), pf + 1 - pd,
                                   delta=4.5 * error + 2 / busy, msg=name)
        self.assertTrue((self.folder / "out/cbcss.model").read_text().startswith("crn-model cbcss"))

    def test_prints_flags_fit_for_a_shell(self):
        self.write_log(100, 0.5)
        self.assertIn("--fusionModel='it'\\''s $x/cbcss.model' --sus=5 --reportBits=1\n",
                      self.succeed("crn-train", "--log=log.csv", "--epochs=1", "--out=it's $x"))

    def test_refuses_a_log_of_one_state(self):
        self.write_log(100, 0)
        self.refuse("crn-train", ["--log=log.csv"], "have no busy slot")


if __name__ == "__main__":
    unittest.main()
