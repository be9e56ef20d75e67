"""A short form of the search over random settings."""
import subprocess
import sys
import unittest

from support import ROOT, SANITIZED


class Search(unittest.TestCase):
    def test_no_scheme_loses_to_a_simpler_one(self):
        settings = 1 if SANITIZED else 8
        result = subprocess.run([sys.executable, ROOT / "test/search.py", f"--settings={settings}"],
                                text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        self.assertIn(f"Misses in {settings} settings", result.stdout)


if __name__ == "__main__":
    unittest.main()
