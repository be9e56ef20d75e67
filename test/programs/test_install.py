"""cmake --install and the Debian package, used from outside the checkout."""
import re
import shutil
import subprocess
import textwrap
import unittest

from support import BUILD, PROGRAMS, ROOT, SANITIZED, ProgramTest, read_csv

FLAGS = ["--slots=2000", "--fusion=half", "--agent=aes256"]


def from_manual(language):
    """The manual's outside project is the one that we build."""
    page = (ROOT / "doc" / "crn-installation.rst").read_text()
    return textwrap.dedent(re.search(rf"code-block:: {language}\n((?:   .*\n|\n)+)", page)[1])


@unittest.skipIf(SANITIZED, "an outside program cannot link a sanitized library")
class InstallTest(ProgramTest):
    def command(self, *words):
        result = subprocess.run(words, cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def check_prefix(self, prefix):
        self.assertEqual({path.name for path in (prefix / "bin").iterdir()}, PROGRAMS)
        self.assertEqual((prefix / "share" / "crn" / "crn.lua").read_text(),
                         (ROOT / "utils" / "wireshark" / "crn.lua").read_text())
        for path in [*prefix.rglob("*.h"), *prefix.rglob("*.cmake")]:
            for folder in ROOT, BUILD:
                self.assertNotRegex(path.read_text(), f'[";]{re.escape(str(folder))}/', path)

        network = prefix / "bin" / "crn-network"
        self.assertRegex(self.command("ldd", network), rf"libcrn\S* => {re.escape(str(prefix))}/")
        self.command(network, *FLAGS, "--out=installed")
        summary = self.summary("crn-network", *FLAGS)
        self.assertEqual(read_csv(self.folder / "installed" / "summary.csv"), [summary])

        (self.folder / "CMakeLists.txt").write_text(from_manual("cmake"))
        (self.folder / "study.cc").write_text(from_manual("cpp"))
        self.command("cmake", "-S.", "-Bbuild", "-GNinja", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.assertIn("-DNS3_LOG_ENABLE", self.command("cmake", "--build", "build", "--verbose"))
        self.assertAlmostEqual(float(self.command("build/study")), float(summary["pd"]), places=5)

    def test_moved_prefix(self):
        self.command("cmake", "--install", BUILD, "--prefix", self.folder / "first")
        self.check_prefix((self.folder / "first").rename(self.folder / "moved here"))

    def test_every_module_has_its_variable(self):
        self.command("cmake", "--install", BUILD, "--prefix", self.folder / "prefix")
        (self.folder / "CMakeLists.txt").write_text(
            from_manual("cmake") + "target_link_libraries(study ${libpoint-to-point} ${libaodv})\n")
        (self.folder / "study.cc").write_text(
            '#include "ns3/aodv-helper.h"\n#include "ns3/point-to-point-helper.h"\n'
            "int main() { ns3::AodvHelper routing; ns3::PointToPointHelper link; }\n")
        self.command("cmake", "-S.", "-Bbuild", "-GNinja",
                     f"-DCMAKE_PREFIX_PATH={self.folder}/prefix")
        self.command("cmake", "--build", "build")
        self.command("build/study")

    def test_a_sweep_runs_with_the_library_inside_the_program(self):
        """As in a static ns-3 build."""
        objects = re.findall(r"^build (\S*/(?:crn|crn-sweep)\.dir/\S*\.cc\.o):",
                             (BUILD / "build.ninja").read_text(), re.M)
        libraries = re.findall(r"=> (\S*lib(?:ns3|nettle|z\.)\S*)",
                               self.command("ldd", BUILD / "lib/libcrn.so"))
        (self.folder / "bin").mkdir()
        self.command("c++", *(BUILD / name for name in objects), *libraries, "-obin/sweep")
        flags = [*FLAGS, "--runs=2", "--engine=slot", "--out=out"]
        self.command("env", f"PATH={self.folder}/bin", "sweep", *flags)
        self.command("bin/sweep", *flags)

    @unittest.skipUnless(shutil.which("dpkg-shlibdeps"), "dpkg-dev is not installed")
    def test_debian_package(self):
        self.command("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.folder)
        package, = self.folder.glob("crn_*.deb")
        depends = self.command("dpkg-deb", "--field", package, "Depends")
        for needed in r"libns3\.\d+", r"libnettle\d+", "libns3-dev":
            self.assertRegex(depends, needed)
        self.command("dpkg-deb", "--extract", package, "unpacked")
        self.check_prefix(self.folder / "unpacked" / "usr")


if __name__ == "__main__":
    unittest.main()
