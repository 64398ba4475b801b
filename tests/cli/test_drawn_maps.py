"""Text that is drawn in another alphabet than ours is refused, and an ordinary level is not."""

import json

import pytest

from support import answer, error, run


def verdict(text, *flags):
    return json.loads(run("check", "-", "--json", *flags, stdin=text).stdout)["verdict"]


@pytest.mark.parametrize(
    "question", [["regions"], ["breach"], ["spread", "--from", "1,1"], ["route", "--from", "1,1", "--to", "1,1"]]
)
def test_letters_that_cannot_be_keys_and_doors(question):
    assert "whole border is the letter X" in error(*question, "-", "--have", "all", stdin="XXXXX\nX.X@X\nXXXXX")
    assert "capital letters (E, S)" in error(*question, "-", stdin="S..#\n#..E")
    for text, flags in [("S..#\n#..E", ["--have", "all"]), ("S..#\n#..k", []), ("S..#\n#.@E", [])]:
        assert answer(*question, "-", *flags, stdin=text)["rows"] == 2


def test_a_door_with_no_key_stays_shut():
    assert verdict("#@.A.!#") == "never"


def test_sokoban():
    assert "Sokoban" in error("check", "-", stdin="######\n#@ $.#\n######")
    assert "Sokoban" in error("check", "-", stdin="; 1\n######\n#+ $ #\n######")
    for text in ["#@ $ #", "#@.$#", "#@ $.!", "#@ $..#", "#@ $.a"]:
        assert verdict(text) == "always"


def test_short_rows():
    assert verdict("@ #\n#\n##!") == "always"  # an editor took the spaces from the end of the second line
    assert "line 2 is short" in error("check", "-", stdin="@.#\n#\n##!")
    assert [verdict(f"@{floor}#\n#\n##!", "--unknown", "wall") for floor in ". "] == ["never"] * 2
    assert answer("breach", "-", stdin="###\n#\n###\n")["walls"] == 7


@pytest.mark.parametrize(("name", "words"), [("A", "did you mean 'a'"), ("z", "so that changes nothing")])
@pytest.mark.parametrize("flag", ["--have", "--spend"])
def test_a_name_that_the_map_lacks(flag, name, words):
    done = run("check", "-", flag, name, "--json", stdin="#@aA!#")
    assert (done.returncode, words in done.stderr) == (2 if name == "A" else 0, True)
    assert name == "A" or words in json.loads(done.stdout)["warnings"][0]


@pytest.mark.parametrize(
    ("words", "flag"),
    [
        ("regions --open 0", "--open"),
        ("regions --band 2", "no band 2"),
        ("regions --level 2", "no level '2'"),
        ("regions --header yes", "--header"),
        ("choke --from 0,0", "--from"),
        ("regions --spend a", "--spend"),
        ("spread --top 3", "--top"),
        ("check --each-level", "--each-level"),
        ("check --can-return --to 0,1", "--to"),
        ("join --radius 1", "--radius"),
    ],
)
def test_an_option_that_would_be_dropped(words, flag):
    assert flag in error(*words.split(), "-", stdin="@.a#!")


def test_a_verdict_says_what_it_was_about():
    assert "Objective: reach a goal. Assumed: keys are kept" in run("check", "-", stdin="@aA!").stdout
    assert answer("check", "-", stdin="@$")["objective"] == "collect all items"


def test_a_title_is_not_a_row_of_keys_and_doors():
    assert "line 1 looks like a title" in error("check", "-", stdin="Level\n#@.!#\n#####\n")
