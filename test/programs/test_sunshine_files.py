"""crn-fit on files of sunshine whose answers were worked out separately."""
import unittest

from support import ROOT, ProgramTest, read_csv

DOWNLOADS = ROOT.parent / "shared" / "data"


class MisreadTest(ProgramTest):
    def write(self, top, cells, below=""):
        rows = "".join(f"2024-06-01 {hour:02}:00,{cell}\n" for hour, cell in enumerate(cells))
        (self.folder / "sun.csv").write_text(f"{top}\n{rows}{below}")

    def read(self, *table, flags=()):
        self.write(*table)
        row = self.summary("crn-fit", "--solarFile=sun.csv", *flags)
        return int(row["missing"]), round(float(row["irradiation_wh_m2"]), 3)

    def test_a_row_cut_in_its_value_is_missing(self):
        self.assertEqual(self.read("time,GHI,temp", ["10,20", "8", "30,2", "40,20"]), (1, 80))
        self.assertEqual(self.read("time,GHI,note", ["10", "8", "30,wiped", "40"]), (0, 88))

    def test_nines_beside_darkness_are_missing(self):
        self.assertEqual(self.read("time,GHI", [0, 999.9, 999.9, 0, 50, 999.9, 70]), (3, 120))
        self.assertEqual(self.read("time,GHI", [0, 500, 999.9, 500]), (0, 1999.9))

    def test_a_second_table_in_another_unit_is_passed_over(self):
        below = "\ntime,GHI (kW/m2)\n2024-06-02 00:00,1\n2024-06-02 01:00,1\n"
        self.assertEqual(self.read("time,GHI", [10, 20], below), (0, 30))

    def test_joined_downloads_must_agree_on_their_unit(self):
        more = "\ntime,GHI\n2024-06-01 02:00,0.5\n2024-06-01 03:00,1\n"
        for top, other, total in (("# units: W/m2", "# units: kW/m2", 31.5),
                                  ("# GHI (mW/cm2)", "# GHI (W/m2)", 315)):
            table = f"{top}\ntime,GHI", [10, 20]
            self.write(*table, other + more)
            self.refuse("crn-fit", ["--solarFile=sun.csv"], other)
            self.assertEqual(self.read(*table, f"# restarted\n{top}{more}"), (0, total))

    def test_no_default_is_assumed_against_a_stated_unit(self):
        tables = [(top, [10, 20]) for top in (
            "time,GHI W/ft2", "time,ghi_w_ft2", "time,GHI cal/cm2", "# units: mW/cm2\ntime,GHI",
            "# Unit = suns\ntime,GHI", "# all in kJ/m2\ntime,GHI", "# GHI in lux\ntime,GHI")]
        for table in *tables, ("time,GHI,unit", ["10,W/m2", "20,mW/cm2"]):
            self.write(*table)
            self.refuse("crn-fit", ["--solarFile=sun.csv"], "--solarUnit")
            self.assertEqual(self.read(*table, flags=["--solarUnit=mW/cm2"]), (0, 300))
        self.assertEqual(self.read("# 5 kW roof\n# units: W/m2\ntime,GHI,unit",
                                   ["10,W/m2", "20,W/m2"]), (0, 30))


@unittest.skipUnless(DOWNLOADS.is_dir(), "the downloads are not here")
class SunshineFilesTest(ProgramTest):
    def test_downloads(self):
        for name, *counts, irradiation in (
                ("midc_20181014.txt", 1440, 60, 0, 3090.30),
                ("nsrdb_psm3_2017.csv", 17520, 1800, 0, 1748852),
                ("tmy3_723170TYA.csv", 8760, 3600, 0, 1566203),
                ("pvgis_tmy.csv", 8760, 3600, 0, 1435861),
                ("nasa_power_hourly.csv", 12384, 3600, 3624, 1894224.3),
                ("midc_bms_ghi_20220120.csv", 1440, 60, 0, 3376.64),
                ("cams_radiation_1min_verbose.csv", 4, 60, 0, 54.2993),
                ("pvwatts_8760_rackmount.csv", 8760, 3600, 0, 1930893.574)):
            row = self.summary("crn-fit", f"--solarFile={DOWNLOADS / 'solar' / name}")
            self.assertEqual([int(row[column]) for column in ("rows", "step_s", "missing")], counts)
            self.assertAlmostEqual(float(row["irradiation_wh_m2"]), irradiation,
                                   delta=min(0.05, 2e-6 * irradiation), msg=name)

    def test_awkward_layouts(self):
        folder = DOWNLOADS / "awkward"
        answers = [row for row in read_csv(folder / "answers.csv") if "--solar" in row["flags"]]
        self.assertGreaterEqual(len(answers), 21)
        for answer in answers:
            with self.subTest(answer["file"]):
                (self.folder / answer["file"]).write_bytes((folder / answer["file"]).read_bytes())
                flags, settled_by = answer["flags"].split(), answer["settled_by"].split()
                if answer["column"] == "exit_status":
                    self.refuse("crn-fit", flags, "--solarUnit")
                    continue
                tries = [flags + settled_by]
                if settled_by and self.call("crn-fit", *flags).returncode:
                    self.refuse("crn-fit", flags, settled_by[0].split("=")[0])
                elif settled_by:
                    tries.append(flags)
                for tried in tries:
                    value = float(self.summary("crn-fit", *tried)[answer["column"]])
                    self.assertAlmostEqual(value / float(answer["value"]), 1, places=6)


if __name__ == "__main__":
    unittest.main()
