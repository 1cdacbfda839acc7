"""Runs the docs' commands and scenes at a small size, and follows their links.

The environment variable RAYKILN holds the program's path.
"""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
PROGRAM = Path(os.environ["RAYKILN"])
LOCAL_MPI = (
    "--allow-run-as-root --oversubscribe --host localhost --mca pml ob1 --mca btl self,vader"
)
ATOM = "ATOM      1  N   ALA A   1       1.000   2.000   3.000  1.00  0.00           N\n"


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def commands(text):
    """Each line of a shell block, and each code span with an output, that runs raykiln."""
    lines = [line for block in blocks(text, "sh") for line in block.splitlines()]
    for line in lines + re.findall(r"`([^`\n]* -o [^`\n]*)`", text):
        found = re.match(r"(raykiln|build/raykiln|scripts/run|mpirun .* raykiln-mpi) (.*)", line)
        if not found:
            continue
        words = shlex.split(found[2], comments=True)
        if words[0] in ("render", "bench"):
            words += ["--width=24", "--spp=2"]
        if found[1].startswith("mpirun"):
            if shutil.which("mpirun") and PROGRAM.with_name("raykiln-mpi").exists():
                launcher = [*found[1].split()[:-1], *LOCAL_MPI.split()]
                yield [*launcher, PROGRAM.with_name("raykiln-mpi"), *words]
        else:
            yield [PROGRAM, *words]


def anchors(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


class Docs(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "scenes").symlink_to(ROOT / "scenes")
        (self.folder / "protein.pdb").write_text(ATOM)
        shutil.copy(ROOT / "tests/fuzz/seeds/square.gltf", self.folder / "model.glb")

    def run_here(self, command):
        return subprocess.run(command, cwd=self.folder, capture_output=True, text=True)

    def test_commands_succeed(self):
        count = 0
        for page in PAGES:
            text = page.read_text()
            for name, scene in re.findall(
                r"Save this as `(.*?)`:\s+```json\n(.*?)```", text, re.DOTALL
            ):
                (self.folder / name).write_text(scene)
            for command in commands(text):
                result = self.run_here(command)
                if "needs Open Image Denoise" in result.stderr:
                    continue
                self.assertEqual(result.returncode, 0, f"{page.name}: {command}\n{result.stderr}")
                count += 1
        self.assertGreater(count, 20)

    def test_scenes_are_valid(self):
        scenes = [scene for page in PAGES for scene in blocks(page.read_text(), "jsonc?")]
        self.assertGreater(len(scenes), 5)
        for scene in scenes:
            (self.folder / "shown.json").write_text(scene)
            result = self.run_here([PROGRAM, "check", "shown.json"])
            self.assertEqual(result.returncode, 0, scene + result.stderr)

    def test_the_tutorials_mistake_gets_its_message(self):
        text = (ROOT / "docs/first-scene.md").read_text()
        before, _, after = blocks(text, "json")[1].rpartition("radius")
        (self.folder / "second.json").write_text(before + "raduis" + after)
        self.assertIn(
            self.run_here([PROGRAM, "check", "second.json"]).stderr, blocks(text, "console")[0]
        )

    def test_the_library_page_shows_the_example_that_is_built(self):
        text = (ROOT / "docs/library.md").read_text()
        self.assertEqual(blocks(text, "cpp")[0], (ROOT / "examples/embed/helix.cpp").read_text())
        self.assertEqual(
            blocks(text, "cmake")[0], (ROOT / "examples/embed/CMakeLists.txt").read_text()
        )

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for name, anchor in re.findall(
                r"\]\((?!https?:)([^)# ]*)#?([^) ]*)\)", page.read_text()
            ):
                target = page.parent / name if name else page
                self.assertTrue(target.exists(), f"{page.name}: {name}")
                if anchor:
                    self.assertIn(anchor, anchors(target), page.name)


if __name__ == "__main__":
    unittest.main()
