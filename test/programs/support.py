"""What the tests of the programs share."""
import csv
import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("CRN_BUILD", ROOT / "build"))
PROGRAMS = {path.stem for path in ROOT.glob("examples/**/*.cc") if "\nmain(" in path.read_text()}
SANITIZED = re.search(r"^CRN_SANITIZE:BOOL=(1|ON|YES|TRUE|Y)$",
                      (BUILD / "CMakeCache.txt").read_text(), re.I | re.M)


def program(name):
    return str(BUILD / "bin" / name)


def read_csv(path):
    with open(path, newline="") as file:
        return list(csv.DictReader(file))


class ProgramTest(unittest.TestCase):
    """Each test runs in its own scratch folder, self.folder."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def call(self, name, *flags, **options):
        return subprocess.run([program(name), *map(str, flags)], cwd=self.folder, text=True,
                              capture_output=True, **options)

    def succeed(self, name, *flags):
        result = self.call(name, *flags)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def summary(self, name, *flags, out="out"):
        self.succeed(name, *flags, f"--out={out}")
        return read_csv(self.folder / out / "summary.csv")[0]

    def refuse(self, name, flags, words, **options):
        """The program must exit with status 2 and one line that holds the words."""
        result = self.call(name, *flags, **options)
        self.assertEqual(result.returncode, 2, (flags, result.stderr))
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertIn(words, result.stderr)
