"""crn-fit on files of sunshine whose answers were worked out separately."""
import unittest

from support import ROOT, ProgramTest, read_csv

DOWNLOADS = ROOT.parent / "shared" / "data"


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
