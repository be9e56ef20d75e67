"""crn-fit on spectrum captures and crn-train on sensing logs, as tools and people write them."""
import random
import shlex
import unittest

from support import ROOT, ProgramTest, read_csv

DOWNLOADS = ROOT.parent / "shared" / "data"


def hop(second, low, high, step, samples, values):
    clock = f"{second:09.6f}" if isinstance(second, float) else f"{second:02}"
    return ", ".join([f"2023-11-05, 07:30:{clock}, {low}, {high}, {step:.2f}, {samples}",
                      *(f"{value:.2f}" for value in values)]) + "\n"


def peak_at(index, size):
    return [-12.5 if i == index else -61.25 for i in range(size)]


def rtl(second, low_mhz, busy=False):
    """2 MHz in 8 bins. The signal is 1 MHz above the low edge."""
    low = int(low_mhz * 1e6)
    return hop(second, low, low + 2000000, 250000, 96, peak_at(4 if busy else None, 9))


class CaptureTest(ProgramTest):
    def fit(self, text, band=""):
        (self.folder / "pu.csv").write_text(text)
        return self.summary("crn-fit", "--puFile=pu.csv", "--puThresholdDb=-30",
                            f"--puBandMhz={band}")

    def counts(self, text, band=""):
        row = self.fit(text, band)
        return [int(row[name]) for name in ("sweeps", "busy_sweeps", "missing_sweeps")]

    def assert_centre(self, text, hertz, step):
        band = f"{(hertz - step / 10) / 1e6}:{(hertz + step / 10) / 1e6}"
        self.assertEqual(self.counts(text, band), [1, 1, 0], (text[:80], band))

    def test_rtl_power_centres_its_fft_on_the_tuned_frequency(self):
        tuned, rate = 868000000, 2400000
        for size, crop in (8, 0), (32, 0.2), (64, 0.3), (64, 0.5), (256, 0.27), (65536, 0.2):
            step, dropped = rate / size, int(size * crop / 2)
            half = int(int(size * (1 - crop)) * step / 2)
            values = peak_at(size // 2 - 3, size)[dropped:size - dropped]
            self.assert_centre(hop(0, tuned - half, tuned + half, step, 7, values + values[-1:]),
                               tuned - 3 * step, step)
        self.assert_centre(hop(0, 50000000, 52000000, 2e6, 1, [-3, -3]), 51e6, 2e6)

    def test_soapy_power_gives_the_first_centre_and_hackrf_sweep_the_edge(self):
        self.assert_centre(hop(0, 7e7, 7.5e7, 2e5, 16384, peak_at(3, 25)), 70.6e6, 2e5)
        for second in 0, 0.25:
            self.assert_centre(hop(second, 70000000, 75000000, 2e5, 100, peak_at(3, 25)),
                               70.7e6, 2e5)

    def test_sweeps_that_share_a_stamp_share_its_interval(self):
        row = self.fit("".join(hop(i // 8 * 0.02, 915000000, 920000000, 1e6, 20, peak_at(i, 5))
                               for i in range(120)))
        self.assertEqual([float(row[name]) for name in ("sweeps", "sweep_s", "capture_s")],
                         [120, 0.0025, 0.3])

    def test_the_range_may_change(self):
        for before, after in (([144, 146], [142, 144, 146]), ([142, 144], [144, 146]),
                              ([144], [144, 146]), ([143.5, 145.5], [144, 146])):
            for first in 1, 3:
                ranges = [before] * first + [after] * 4
                text = "".join(rtl(second, low, low == 144 and second > first)
                               for second, lows in enumerate(ranges) for low in lows)
                self.assertEqual(self.counts(text, "145:145.1"), [first + 4, 3, 0], ranges)
        text = "".join(rtl(second, 144 if second < 2 else 430, True) for second in range(5))
        self.assertEqual(self.counts(text, "430:432"), [5, 3, 2])

    def test_soapy_power_hops_may_overlap(self):
        text = "".join(hop(3 * sweep + i, 9e7 + i * 5e5, 9.2e7 + i * 5e5, 5e5, 8, peak_at(sweep, 4))
                       for sweep in range(6) for i in range(3))
        self.assertEqual(self.counts(text), [6, 4, 0])

    def test_a_cut_row_leaves_its_sweep_missing(self):
        rows = [rtl(second, low, second == 4) for second in range(5) for low in (144, 146)]
        row = rows[4]
        for cut in (row[:-9] + "\n", row[:-14] + "\n", row[:-13] + row, row[:40] + "\n",
                    row[:-5] + "9 total sweeps completed\n" + row[-5:]):
            text = "".join(rows[:4] + [cut] + rows[5:])
            self.assertEqual(self.counts(text, "144:145.5"), [5, 1, 1], cut)
            self.assertEqual(self.counts(text, "146:148"), [5, 1, 0], cut)
        self.assertEqual(self.counts("".join(rows[:5])[:-5]), [3, 0, 1])

    def test_messages_are_counted(self):
        row = self.fit("Found 1 device(s):\n" + rtl(0, 144) + "Error: dropped samples.\n" * 3 +
                       rtl(1, 144, True) + "User cancel, exiting...\n")
        self.assertEqual([row[name] for name in ("sweeps", "busy_sweeps", "skipped_lines")],
                         ["2", "1", "4"])

    def test_rows_without_a_date_are_not_dropped_in_silence(self):
        text = rtl(0, 144) + rtl(1, 144)[6:]
        self.assertEqual(self.fit(text)["cut_rows"], "1")
        (self.folder / "pu.csv").write_text(text + rtl(2, 144)[6:])
        self.refuse("crn-fit", ["--puFile=pu.csv"], "pu.csv:2: this row, like most, lacks a date")


class LogTest(ProgramTest):
    def write(self, columns):
        rows = [columns, *zip(*columns.values())]
        (self.folder / "log.csv").write_text("".join(",".join(map(str, r)) + "\n" for r in rows))

    def train(self, *flags, log="log.csv"):
        printed = self.succeed("crn-train", f"--log={log}", "--epochs=1", "--out=out", *flags)
        return {**read_csv(self.folder / "out" / "summary.csv")[0], "printed": printed,
                "busy_above": printed.partition("busy above: ")[2].partition("\n")[0]}

    def assert_counting_rules(self, row, training, held_out, pf):
        """Each part is a list of (energies, busy)."""
        idle = list(zip(*(energies for energies, busy in training if not busy)))
        thresholds = [min(x for x in own if sum(y > x for y in own) <= pf * len(own))
                      for own in idle]
        self.assertEqual([float(x) for x in row["busy_above"].split(",")], thresholds)

        def score(part, least):
            alarms = [[sum(x > t for x, t in zip(energies, thresholds)) >= least
                       for energies, busy in part if busy == state] for state in (1, 0)]
            return [sum(each) / len(each) for each in alarms]

        size = len(thresholds)
        gains = {k: score(training, k)[0] - score(training, k)[1] for k in range(1, size + 1)}
        best = int(row["best_k"])
        self.assertAlmostEqual(gains[best], max(gains.values()))
        for name, least in ("or", 1), ("and", size), ("half", size / 2), ("best_k", best):
            self.assertEqual([float(row[f"{p}_{name}"]) for p in ("pd", "pf")],
                             score(held_out, least), name)

    def test_energies_are_quantised_from_idle_training_rows(self):
        draw = random.Random(1)
        truth = [int(row >= 200) for row in range(280)]
        for digits, flags, pf in (9, [], 0.1), (None, ["--localPf=0.2"], 0.2):
            columns = {name: [round(draw.gauss(floor + 6 * busy, 5), digits) for busy in truth]
                       for name, floor in (("attic", 30), ("shed", 50), ("mast", 90))}
            rows = list(zip(zip(*columns.values()), truth))
            self.write({"seen": ["2023-11-05 07:30"] * 280, **columns, "on air": truth})
            flags = [*flags, "--truth=On_Air", "--sensors=attic,shed,mast"]
            row = self.train(*flags)
            self.assert_counting_rules(row, rows[:150] + rows[200:260], rows[150:200] + rows[260:],
                                       pf)
            finer = self.train(*flags, "--reportBits=3")
            self.assertEqual([finer["report_bits"], finer["busy_above"]], ["3", row["busy_above"]])
        printed = row["printed"]
        self.assertIn("Truth: on air\n  Sensors: attic, shed, mast\n  Not used: seen\n", printed)
        self.assertIn("--sus=3 --reportBits=1 --localPf=0.2\n", printed)

    def test_a_column_unlike_the_others_needs_the_flag(self):
        draw = random.Random(2)
        truth = [row % 2 for row in range(60)]
        for value in (lambda: draw.randrange(2), lambda: draw.randint(-99, -60), draw.random):
            sensors = {name: [value() for _ in truth] for name in ("east", "west")}
            self.write({"when": ["07:30:00"] * 60, **sensors, "note": ["ok"] * 60, "pu": truth})
            self.assertEqual(self.train()["sensors"], "east, west")
            for name, values in (("gain", [draw.choice([0, 20]) for _ in truth]),
                                 ("trial", range(-60, 0)), ("senders", truth),
                                 ("temp1", [20.5] * 60), ("offset", [-3] * 60),
                                 ("site", ["roof", 1] * 30),
                                 ("SNR (dB)", [value() for _ in truth])):
                self.write({name: values, **sensors, "pu": truth})
                self.refuse("crn-train", ["--log=log.csv"], "give --sensors")
            self.assertEqual(self.train("--sensors=west,east")["sensors"], "west, east")
        for names in "east,north", "east,east", "east,pu", "east,":
            self.refuse("crn-train", ["--log=log.csv", f"--sensors={names}"], "in --sensors")
        self.refuse("crn-train", ["--log=log.csv", "--truth=absent"], "give --truth")

    def test_a_mark_of_no_report_is_no_energy(self):
        draw = random.Random(3)
        truth = [row % 2 for row in range(80)]
        for floor, mark in (-90, -1), (-90, 0), (-90, -999), (0.1, -1):
            energies = [floor + 9 * draw.random() + 4 * busy for busy in truth]
            self.write({"su1": [x if i % 3 else "" for i, x in enumerate(energies)], "busy": truth})
            expected = self.train()
            self.write({"su1": [x if i % 3 else mark for i, x in enumerate(energies)],
                        "busy": truth})
            self.refuse("crn-train", ["--log=log.csv"], f"give --missing={mark} ")
            self.assertEqual(self.train(f"--missing={mark}"), expected)
            self.assertEqual(self.train("--missing=none")["blind_slots"], "0")
        self.refuse("crn-train", ["--log=log.csv", "--missing=some"], "a number or none")

    def test_a_row_with_no_report_is_no_trial(self):
        self.write({"su1": [0, 1, ""] * 20, "su2": [0, "", ""] * 20, "busy": [0, 1, 0] * 20})
        row = self.train()
        self.assertEqual([row[name] for name in ("blind_slots", "held_out_rows", "pf_or", "pd_or")],
                         ["20", "10", "0", "1"])

    @unittest.skipUnless(DOWNLOADS.is_dir(), "the downloads are not here")
    def test_the_powder_testbed(self):
        path = DOWNLOADS / "logs" / "powder_db.csv"
        rows = [([float(x) for x in list(row.values())[1:-1]], int(row["busy"]))
                for row in read_csv(path)]
        row = self.train(log=path)
        self.assertEqual([row[name] for name in ("rows", "busy_rows", "sus")], ["835", "811", "9"])
        self.assert_counting_rules(row, rows[:626], rows[626:], 0.1)


@unittest.skipUnless(DOWNLOADS.is_dir(), "the downloads are not here")
class DownloadsTest(ProgramTest):
    def test_captures(self):
        for name, band, threshold, *expected in (
                ("rtl_890_900MHz.csv", "892.62:892.76", -23, 30, 5, 5 / 24, 1),
                ("rtl_meshtastic_906MHz.csv", "906.7:906.95", -7, 450, 156, 105 / 293, 106 / 156),
                ("hackrf_0_6GHz.csv", "2400:2484", -55, 1, 1, "", "")):
            row = self.summary("crn-fit", f"--puFile={DOWNLOADS / 'spectrum' / name}",
                               f"--puBandMhz={band}", f"--puThresholdDb={threshold}")
            self.assertEqual([row[column] for column in
                              ("sweeps", "busy_sweeps", "p_idle_to_busy", "p_busy_to_idle")],
                             list(map(str, expected)))

    def test_awkward_files(self):
        for index, case in enumerate(read_csv(DOWNLOADS / "awkward" / "answers.csv")):
            if "--solarFile" in case["flags"]:
                continue
            with self.subTest(case["file"]):
                path = str(DOWNLOADS / "awkward" / case["file"])
                flags = [flag.replace(case["file"], path) for flag in shlex.split(case["flags"])]
                if case["settled_by"]:
                    self.refuse(case["program"], flags, case["settled_by"].split("=")[0])
                    flags.append(case["settled_by"])
                row = self.summary(case["program"], *flags, out=str(index))
                self.assertAlmostEqual(float(row[case["column"]]), float(case["value"]))


if __name__ == "__main__":
    unittest.main()
