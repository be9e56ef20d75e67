"""The manual builds without warnings, its commands run, and its code is code that is compiled."""
import os
import re
import subprocess
import textwrap
import unittest

from support import BUILD, ROOT, ProgramTest

PAGES = sorted(ROOT.glob("doc/*.rst"))


def blocks(page, language):
    found = re.findall(rf"^\.\. code-block:: {language}\n\n((?:(?:   .*)?\n)+)", page.read_text(),
                       re.M)
    return [textwrap.dedent(block) for block in found]


def words(text):
    return " ".join(text.split())


class ManualTest(ProgramTest):
    def run_commands(self, commands):
        for command in commands:
            with self.subTest(command):
                result = subprocess.run(
                    command.replace("./crn run ", ""), shell=True, cwd=self.folder, text=True,
                    env={**os.environ, "PATH": f"{BUILD / 'bin'}:{os.environ['PATH']}"},
                    stdin=subprocess.DEVNULL, capture_output=True)
                self.assertEqual(result.returncode, 0, result.stderr)

    def test_sphinx_has_no_warnings(self):
        result = subprocess.run(["/usr/bin/python3", "-m", "sphinx", "-q", "-W", "-n", ROOT / "doc",
                                 self.folder], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)

    def test_commands_of_the_manual_run(self):
        commands = [command for page in PAGES for block in blocks(page, "console")
                    for command in re.findall(r"^\$ (.*)", block.replace("\\\n", " "), re.M)]
        self.assertGreater(len(commands), 10)
        self.run_commands(commands)

    def test_commands_of_the_readme_run(self):
        commands = re.findall(r"^\./crn run (?!crn-figures).*", (ROOT / "README.md").read_text(),
                              re.M)
        self.assertGreater(len(commands), 2)
        self.run_commands(commands)

    def test_code_is_taken_from_the_examples(self):
        # test_install compiles the code of the page on installation.
        examples = words("".join(path.read_text() for path in ROOT.glob("examples/*.cc")))
        code = [block for page in PAGES if page.stem != "crn-installation"
                for block in blocks(page, "cpp")]
        self.assertGreater(len(code), 2)
        for block in code:
            for piece in block.split("\n...\n"):
                self.assertTrue(words(piece) in examples, piece)


if __name__ == "__main__":
    unittest.main()
