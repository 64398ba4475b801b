"""The limits of time and memory, and what is said when one is met."""

import json
import re
import resource

import numpy as np
import pytest

from support import ROOT, answer, output, rules, run

MILL = [ROOT / "examples" / "mill" / "yard.tmx", "--legend", ROOT / "examples" / "mill" / "mill.toml"]


@pytest.fixture
def switchboard(tmp_path):
    """A hall of 26 switches, each with a door of its own."""
    names = "abcdefghijklmnopqrstuvwxyz"
    fields = [f'char = "{name}", is = "switch", toggles = "{name}"' for name in names]
    (tmp_path / "legend.toml").write_text(rules(*fields))
    (tmp_path / "hall.txt").write_text(f"{names}\n@{'.' * 24}!\n{names.upper()}\n")
    return [tmp_path / "hall.txt", "--legend", tmp_path / "legend.toml"]


@pytest.mark.parametrize(
    ("flags", "limit", "words"),
    [
        (["--budget", 100], "budget", "raise --budget"),
        (["--budget", 10**12, "--time-limit", 0.1], "time", "raise --time-limit"),
        (["--budget", 10**12, "--memory", "64M"], "memory", "the memory ran out"),
    ],
)
def test_unknown_says_what_ran_out(switchboard, flags, limit, words):
    done = run("check", *switchboard, *flags)
    assert done.returncode == 3
    assert words in done.stdout
    assert ("--budget" in done.stdout) == (limit == "budget")
    assert json.loads(run("check", *switchboard, *flags, "--json").stdout)["stopped_by"] == limit


@pytest.mark.parametrize("verb", ["route", "check"])
def test_the_time_may_run_out_on_reading(tmp_path, verb):
    done = run(verb, *MILL, "--from", "loft:2,2", "--time-limit", "1e-9", "-o", tmp_path / "out.png", "--json")
    assert (done.returncode, json.loads(done.stdout)["stopped_by"]) == (3, "time")
    assert list(tmp_path.iterdir()) == []


def test_the_verdict_alone():
    found = json.loads(run("check", *MILL, "--no-explain", "--json").stdout)
    assert found["verdict"] == "softlock"
    assert [found[name] for name in ("reason", "walkthrough", "trap", "needed_keys", "stopped_by")] == [None] * 5


def test_positions_in_a_world():
    assert answer("route", *MILL, "--from", "loft:2,2", "--to", "house:2,7")["path"] == [[15, 2], [15, 1], [9, 7]]
    assert "Stranded at yard:4,1: from loft:2,2," in run("check", *MILL, "--from", "loft:2,2", "--can-return").stdout
    assert "--can-return asks only about the way back" in run("check", *MILL, "--to", "2,2", "--can-return").stderr


@pytest.fixture
def checkerboard(tmp_path):
    np.save(tmp_path / "board.npy", np.indices((2400, 2400), np.int16).sum(0) % 2 == 0)
    return tmp_path / "board.npy"


@pytest.mark.unsanitized
def test_memory_that_was_passed_is_said(checkerboard):
    said = r"his took [\d.]+ [MG]iB of memory, more than the 32 MiB of --memory"
    assert re.search(said, output("keys", checkerboard, "--memory", "32M").splitlines()[-1])
    assert re.search(said, run("keys", checkerboard, "--memory", "32M", "--json").stderr)
    assert "--memory" not in output("keys", checkerboard, "--memory", "8G")
    assert "more than the 16 MiB of --memory" in output("keys", checkerboard, "--memory", "16M")


@pytest.mark.unsanitized
def test_a_refusal_gives_the_file_and_both_sizes(checkerboard):
    done = run(
        "keys", checkerboard, "--threads", 1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (64 << 20,) * 2)
    )
    assert done.returncode == 2
    assert re.search(r"board.npy: .* [\d.]+ [KM]iB .* can have 64 MiB", done.stderr)
