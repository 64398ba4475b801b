"""What a release stored still opens whole. Each folder here was filled by the release that it is named after."""

import json
import pickle
from pathlib import Path

import pytest

import gridreach as gr
from released import makers, stored
from support import upgraded

EXPECTED = {
    file.parent / name: facts
    for file in Path(__file__).parent.glob("*/expected.json")
    for name, facts in json.loads(file.read_text()).items()
}


# The same calls now give other answers, or are refused. What was stored keeps the meaning that it had.
CHANGED = {
    *("cost-in-degrees", "cost-in-metres", "cost-in-metres-8", "cost-robot", "regions-globe"),
    *("route-in-degrees", "route-by-cost", "route-by-steps", "route-placed", "route-of-pairs"),
    *("check-world", "check-return", "check-fenced"),
}
# These leave things out, and open with the changelog's upgrade step.
INCOMPLETE = {"court.toml", "mill.toml", "mill.draft.toml", "tomb.draft.toml"}

pytestmark = pytest.mark.filterwarnings("ignore::gridreach.MapWarning")


def each_in(kind):
    files = [file for file in EXPECTED if file.parent.name == kind]
    assert files
    return pytest.mark.parametrize("file", files, ids=[f"{file.parent.parent.name}-{file.name}" for file in files])


@pytest.fixture(autouse=True)
def in_its_release(monkeypatch, file):
    monkeypatch.chdir(file.parent.parent)


def known_part(found, expected):
    """A later release may add fields to any record."""
    if isinstance(found, dict) and isinstance(expected, dict):
        return {name: known_part(value, expected[name]) for name, value in found.items() if name in expected}
    if isinstance(found, list) and isinstance(expected, list) and len(found) == len(expected):
        return [known_part(*pair) for pair in zip(found, expected, strict=True)]
    return found


def assert_as_stored(file, facts):
    assert known_part(facts, EXPECTED[file]) == EXPECTED[file]


def opened(file):
    """As it was stored, and as it is after this release has stored it again."""
    first = pickle.loads(file.read_bytes())
    return [first, pickle.loads(pickle.dumps(first))]


@each_in("maps")
def test_map(file):
    for level in opened(file):
        assert_as_stored(file, stored.facts_of_map(level))


@each_in("results")
def test_result(file):
    fresh = makers.RESULTS[file.stem]() if file.stem in makers.RESULTS.keys() - CHANGED else None
    for found in opened(file):
        assert_as_stored(file, stored.facts_of_result(found))
        assert fresh is None or repr(found) == repr(fresh)
        if "of-file" in file.stem:  # it holds its summary, in the words of its release
            assert str(found).startswith("levels/habitat.asc: 6 x 12")
        elif fresh is None:
            assert "{} x {}".format(*found.shape) in str(found)
            assert found._repr_png_().startswith(b"\x89PNG")
        elif file.stem != "checked-map":
            assert str(found) == str(fresh)
            assert found._repr_png_() == fresh._repr_png_()


@each_in("legends")
def test_legend(file, tmp_path):
    legend = file
    if file.name in INCOMPLETE:
        with pytest.raises(gr.InputError, match="No rule matches"):
            stored.facts_of_legend(file)
        legend = tmp_path / file.name
        legend.write_text(upgraded(file.read_text()))
    levels = stored.facts_of_legend(legend)
    for level, expected in zip(levels, EXPECTED[file], strict=True):  # what is left out is now listed in full
        listed = expected["regions"].get("left_out", [])
        level["regions"]["left_out"] = [kind for kind in level["regions"]["left_out"] if kind in listed]
    assert_as_stored(file, levels)


@each_in("outputs")
def test_output(file):
    assert_as_stored(file, stored.facts_of_output(file))
