"""What only the Windows command does. scripts/test-packages runs these, and the tests of tests/cli, under Wine."""

import shutil
import subprocess
from pathlib import Path

import pytest

from support import ROOT, answer, error, output, run

pytestmark = pytest.mark.usefixtures("programs")

MISBEHAVES = r"""
#include <stdio.h>
#include <string.h>
#include <windows.h>
int main(int count, char** words) {
  if (!strcmp(words[1], "crash")) *(volatile int*)0 = getchar();
  while (!strcmp(words[1], "flood")) puts("yes");
  STARTUPINFOA startup = {sizeof startup};
  PROCESS_INFORMATION child;
  char line[] = "misbehaves.exe stay";
  if (strcmp(words[1], "stay")) CreateProcessA(0, line, 0, 0, 0, DETACHED_PROCESS, 0, 0, &startup, &child);
  if (strcmp(words[1], "leave")) Sleep(100000);
}
"""


@pytest.fixture(scope="module")
def programs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("풀이")
    (folder / "misbehaves.c").write_text(MISBEHAVES)
    for compiler, source in [("gcc", folder / "misbehaves.c"), ("g++", ROOT / "tests/cli/solutions/plain.cpp")]:
        standard = ["-std=c++20"] * (compiler == "g++")
        words = [f"x86_64-w64-mingw32-{compiler}-posix", "-O1", "-static", *standard, source, "-o", source.stem]
        subprocess.run(words, cwd=folder, check=True)
    return folder


def test_korean_names_in_and_out(tmp_path):
    folder = tmp_path / "지도 모음 🗺"
    shutil.copytree(ROOT / "examples" / "mill", folder)
    for file in list(folder.iterdir()):
        text = file.read_text().replace('"house"', '"집"')
        file.unlink()
        (folder / file.name.replace("house", "집").replace("mill", "범례")).write_text(text)
    done = run("check", "지도 모음 🗺\\yard.tmx", "--legend", folder / "범례.toml", "-o", "답.html", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (1, "")
    assert "집:" in done.stdout
    assert (tmp_path / "답.html").exists()
    assert "없음.txt: cannot be read: No such file" in error("regions", "없음.txt")


def test_paths_of_over_260_characters(tmp_path):
    folder = tmp_path.joinpath(*["a folder with a long name"] * 12)
    shutil.copytree(ROOT / "examples" / "mill", folder)
    done = run("check", folder / "yard.tmx", "--legend", folder / "mill.toml", "-o", folder / "trap.html")
    assert (done.returncode, done.stderr) == (1, "")
    assert "3 maps: yard, house, loft" in done.stdout
    assert (folder / "trap.html").exists()
    # Wine allows long paths to every program. Windows allows them only with this in the manifest.
    assert b">true</longPathAware>" in (ROOT / "dist/windows-x86_64/gridreach.exe").read_bytes()


def test_an_input_is_known_under_any_case_of_its_name(tmp_path):
    (tmp_path / "map.csv").write_text("1,0\n")
    error("regions", "map.csv", "-o", "MAP.CSV", cwd=tmp_path)
    assert (tmp_path / "map.csv").read_text() == "1,0\n"


def test_an_output_replaces_an_old_one(tmp_path):
    for cells in ("1,0", "0,1"):
        assert answer("regions", "-", "-o", tmp_path / "결과.csv", stdin=cells)["count"] == 1
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"0,1\n"]


def test_a_wildcard_is_expanded(tmp_path):
    for name in ("가.txt", "나.txt"):
        (tmp_path / name).write_text("@.!")
    assert output("check", "*.txt", cwd=tmp_path).count("always") == 2


def test_the_finder_accepts_and_shrinks(programs):
    right = run("judge", 1012, "--test", "plain.exe 1012", "--seed", 1, "--time-limit", 100, cwd=programs)
    assert (right.returncode, right.stdout[:13]) == (0, "No difference")
    wrong = run("judge", 2468, "--test", '".\\plain.exe" 2468 from-1', "--seed", 1, "--lang", "ko", cwd=programs)
    assert (wrong.returncode, wrong.stdout.splitlines()[0]) == (1, "틀렸습니다 (세로 2, 가로 2인 격자).")


def left_running():
    found = []
    for file in Path("/proc").glob("[0-9]*/cmdline"):
        try:
            found += [file] * (b"misbehaves.exe" in file.read_bytes())
        except OSError:
            continue
    return found


def test_how_a_run_ends_and_that_nothing_is_left(programs):
    for how, limit, headline in [
        ("crash", 20, "Crash: ended by exception 0xC0000005 (access violation)"),
        ("flood", 20, "Endless output"),
        ("hang", 1, "Time limit exceeded"),
        ("leave", 20, "Wrong answer"),
    ]:
        done = run("judge", 16946, "--test", f"misbehaves.exe {how}", "--time-limit", limit, "--seed", 1, cwd=programs)
        assert (done.returncode, done.stdout[: len(headline)]) == (1, headline)
        assert left_running() == []


def test_what_cannot_start(tmp_path):
    assert "cannot start" in error("judge", 2178, "--test", "absent.exe")
    (tmp_path / "풀이.cpp").touch()
    assert "needs g++" in error("judge", 2178, "--test", "풀이.cpp", cwd=tmp_path)
