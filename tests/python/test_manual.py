"""Runs the examples in the README and the manual."""

import doctest
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
import tifffile
import zarr

from support import BUILD, COMMAND, ROOT, WITH_GIS, run

ALL_PAGES = sorted([*ROOT.glob("*.md"), ROOT / "python" / "README.md", *(ROOT / "docs").rglob("*.md")])
# The reference's examples are docstrings, which test_docstrings.py runs.
PAGES = [page for page in ALL_PAGES if page.parent.name != "reference"]
NEED_GIS = ["costs.md", "analyst.md"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_page(monkeypatch, tmp_path, page):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = page.read_text()
    assert doctest.testfile(str(page), module_relative=False).failed == 0
    for block in re.findall(r"```console\n(.*?)```", text, re.DOTALL):
        for name, shown in re.findall(r"\$ cat (.*)\n((?:(?!\$ ).*\n)*)", block):
            assert (ROOT / name).read_text() == shown
        for command, shown in re.findall(r"\$ gridreach (.*)\n((?:(?!\$ ).*\n)*)", block):
            done = run(*shlex.split(command), command=WITH_GIS if page.name in NEED_GIS else [COMMAND])
            assert done.stderr + done.stdout == shown
    for command in re.findall(r"^\| `gridreach (.*?)` \|", text, re.MULTILINE):
        assert run(*shlex.split(command)).returncode == 0


def prose_of(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text())


def anchors_of(page):
    """As GitHub makes them from the headings."""
    seen = Counter()
    for heading in re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE):
        anchor = re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def test_every_link_leads_to_a_page_and_a_heading():
    linked, broken = set(), []
    for page in ALL_PAGES:
        for path, anchor in re.findall(r'(?:\]\(|<img src=")([^)#"]*)#?([^)"]*)', prose_of(page)):
            target = (page.parent / path).resolve() if path else page
            linked.add(target)
            if not target.exists() or (anchor and anchor not in anchors_of(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
    assert {*(ROOT / "docs").rglob("*.*")} - linked == set()


def blocks(language):
    return [block for page in PAGES for block in re.findall(f"```{language}\n(.*?)```", page.read_text(), re.DOTALL)]


def toml_blocks(page):
    return re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def verdict(level, legend, folder):
    (folder / "legend.toml").write_text(legend)
    return json.loads(run("check", level, "--legend", folder / "legend.toml", "--json").stdout)["verdict"]


def test_the_designers_tutorial_ends_in_a_level_that_can_be_finished(tmp_path):
    level = ROOT / "examples" / "crypt.tmx"
    answers, fix = toml_blocks("tutorials/designer.md")
    legend = answers + run("legend", level).stdout.replace('empty = "floor"', "")  # the first rule that matches applies
    assert verdict(level, legend, tmp_path) == "softlock"
    assert verdict(level, legend + fix, tmp_path) == "always"


def test_the_fix_for_the_godot_example_works(tmp_path):
    quarry = ROOT / "examples" / "quarry"
    legend = (quarry / "quarry.toml").read_text() + toml_blocks("godot.md")[0]
    assert verdict(quarry / "quarry.tscn", legend, tmp_path) == "always"


def test_examples_on_the_readers_own_files(tmp_path):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    (tmp_path / "levels").mkdir()
    shutil.copy(ROOT / "examples" / "crypt.tmx", tmp_path / "levels")
    (tmp_path / "game.toml").write_text((ROOT / "examples" / "crypt.toml").read_text().replace("spent = true", ""))
    shutil.copy(ROOT / "tests" / "cli" / "solutions" / "keys.py", tmp_path / "main.py")
    cover = np.uint8([[41, 11, 42]])
    tifffile.imwrite(tmp_path / "landcover.tif", cover)
    zarr.create_array(tmp_path / "landcover.zarr", data=cover)
    path = os.pathsep.join([str(BUILD / "bin"), os.path.dirname(sys.executable), os.environ["PATH"]])
    place = {"cwd": tmp_path, "env": {**os.environ, "PATH": path, "PYTHONPATH": str(BUILD / "python")}, "check": True}

    for line in sorted({line for block in blocks("sh") for line in block.splitlines() if line.startswith("gridreach")}):
        subprocess.run(line, shell=True, **place)
    for block in blocks("python"):
        (tmp_path / "example.py").write_text(block)
        subprocess.run([sys.executable, "example.py"], **place)
    assert tifffile.imread(tmp_path / "gain.tif").tolist() == [[0, 7, 0]]
    assert zarr.open_array(tmp_path / "labels.zarr")[:].tolist() == [[1, 0, 2]]
