"""check on many files, from Python."""

import pickle

import pytest

import gridreach as gr
from support import ROOT

EXAMPLES = ROOT / "examples"


def write(folder, **texts):
    for name, text in texts.items():
        (folder / name).write_text(text)
    return [folder / name for name in texts]


@pytest.mark.parametrize("threads", [1, 3])
def test_maps_come_in_order_and_one_that_fails_stops_no_other(tmp_path, threads):
    files = write(tmp_path, good="@.!", bad="@?!", shut="@#!", trap="!A.a@.A.")
    found = gr.check_files(files, tmp_path / "all.html", spend="all", threads=threads)
    assert [one.file for one in found] == list(map(str, files))
    assert [one.error or one.check.verdict for one in found if one is not found[1]] == ["always", "never", "softlock"]
    assert "line 1" in found[1].error
    assert list(map(bool, found)) == [True, False, False, False]
    assert "trap: softlock: opening the door at 0,6" in repr(found)
    assert "softlock" in (tmp_path / "all.html").read_text()
    summary = str(gr.check(gr.load(files[3]), spend="all"))
    assert str(pickle.loads(pickle.dumps(found))[3].check) == summary.removeprefix(f"{files[3].parent}/")


def test_the_levels_of_one_file():
    found = gr.check_files(EXAMPLES / "tomb.ldtk", legend=EXAMPLES / "tomb.toml")
    assert [one.level for one in found] == ["Porch", "Crypt"]


def test_a_start_and_a_goal_for_all(tmp_path):
    found = gr.check_files(write(tmp_path, a="...", b=".#."), start=(0, 0), to=(0, 2))
    assert [one.check.verdict for one in found] == ["always", "never"]


def test_no_file_is_no_pass():
    with pytest.raises(ValueError, match="no file"):
        gr.check_files([])


@pytest.mark.parametrize("threads", [1, 2])
def test_progress_can_cancel(tmp_path, threads):
    def give_up(stage, done):
        raise LookupError(stage)

    row = "." * 3000 + "\n"
    files = write(tmp_path, a="@" + row[1:] + row * 3000 + "!" + row[1:]) * 50
    with pytest.raises(LookupError, match="checking"):
        gr.check_files(files, progress=give_up, threads=threads)
