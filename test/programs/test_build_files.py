"""CMake and waf must build the same files: all that there are."""
import re
import subprocess
import unittest

from support import PROGRAMS, ROOT


class BuildFilesTest(unittest.TestCase):
    def test_both_list_every_program(self):
        for name in ("CMakeLists.txt", "wscript"):
            listed = re.findall(r"crn-\w[\w-]*", (ROOT / "examples" / name).read_text())
            self.assertEqual(set(listed), PROGRAMS, name)

    def test_the_script_knows_every_program(self):
        result = subprocess.run([ROOT / "crn", "build", "crn-claim"], text=True,
                                capture_output=True)
        self.assertEqual(result.returncode, 2)
        self.assertEqual(set(result.stderr.split("there are: ")[1].split()), PROGRAMS)

    def test_model_folders_include_only_earlier_ones(self):
        order = ["base", "readers", "learning", "detector", "fusion", "sleep", "primary", "energy",
                 "agent", "protocol", "radio", "apps", "engine"]
        layer = {path.name: order.index(path.parent.name) for path in ROOT.glob("model/*/*.h")}
        for path in ROOT.glob("model/*/*.*"):
            for header in re.findall(r'#include "ns3/(crn-.*)"', path.read_text()):
                self.assertLessEqual(layer.get(header, len(order)), order.index(path.parent.name),
                                     f"{path.name} includes {header}")


if __name__ == "__main__":
    unittest.main()
