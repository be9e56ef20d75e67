"""A short form of the search over random settings."""
import subprocess
import sys
import unittest

from support import ROOT, SANITIZED, ProgramTest


class Search(ProgramTest):
    def test_no_scheme_loses_to_a_simpler_one(self):
        settings = 1 if SANITIZED else 8
        result = subprocess.run([sys.executable, ROOT / "test/search.py", f"--settings={settings}"],
                                text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertIn(f"Misses in {settings} settings", result.stdout)

    def test_a_sleeper_wakes_where_idle_decisions_are_rare(self):
        flags = ("--engine=slot --sus=7 --samples=1000 --snr=-7.7 --fusion=weighted --reportBits=3 "
                 "--fading=rayleigh --liars=3 --liarKind=busy --capacity=400 --slots=50000").split()
        fixed, planned = (
            int(self.summary("crn-network", *flags, *agent, out=f"out{len(agent)}")["frames_acked"])
            for agent in (["--agent=aes256"], ["--agent=optimal", "--maySleep"]))
        self.assertGreater(planned, 0.97 * fixed - 4.5 * fixed**0.5)


if __name__ == "__main__":
    unittest.main()
