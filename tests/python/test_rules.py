"""Conditions, switches and forced links, from Python and from a legend. The C++ tests hold them against every state."""

import pickle

import numpy as np
import pytest

import gridreach as gr
from levels import corridor, thing
from support import rules

LEVER = 'class = "Lever", is = "switch", toggles = "{toggles}"'
GATE = 'class = "Gate", is = "door", needs = "{needs}", unless = "{unless}", split = ","'
COIN = 'class = "Coin", is = "key", key = "coin"'


def with_every_rule():
    level = gr.parse("@......\n.......")
    level.add_goals((1, 6)).add_goals((0, 6), needs={"coin": 2}, unless="ice").add_items((1, 0), needs="lit")
    level.add_keys("coin", [(0, 1), (1, 1)]).add_keys("ice", (1, 2), takes="coin", again=True, unless="lit")
    level.add_switches(["lit"], (0, 2), touch=True, takes="ice").add_switches("lit", (1, 3), forced=True, needs="ice")
    return level.add_doors(None, [(0, 4), (1, 4)], needs="lit").add_links((1, 5), (0, 0), forced=True, one_way=True)


def test_marks_list_the_rules_that_are_set():
    level = with_every_rule()
    assert level.keys[0] == {"name": "coin", "cells": [(0, 1)], "touch": False, "label": ""}
    assert level.keys[2].items() >= {"takes": ["coin"], "again": True, "unless": ["lit"]}.items()
    assert level.switches[0] == {"toggles": ["lit"], "cells": [(0, 2)], "touch": True, "label": "", "takes": ["ice"]}
    assert level.links == [{"at": (1, 5), "to": (0, 0), "one_way": True, "forced": True}]


def test_a_pickle_keeps_every_rule():
    level = with_every_rule()
    copy = pickle.loads(pickle.dumps(level))
    for kind in ("goals", "items", "keys", "doors", "links", "switches"):
        assert getattr(copy, kind) == getattr(level, kind)
    assert gr.route(copy).steps == gr.route(level).steps == 7  # and 6 if the nearer goal did not need both coins
    assert str(pickle.loads(pickle.dumps(gr.check(level, can_return=True)))) == str(gr.check(level, can_return=True))


def test_a_result_that_ran_out_of_time_is_the_same_after_a_pickle():
    found = pickle.loads(pickle.dumps(gr.check(with_every_rule(), time_limit=0)))
    assert (found.verdict, found.stopped_by) == ("unknown", "time")
    assert "the time ran out before the search could be sure; raise time_limit=\n" in str(found)


def test_a_flip_that_loses():
    level = gr.parse("@..!").add_switches("shut", (0, 1), unless="shut").add_doors([], (0, 2), unless="shut")
    found = gr.check(level)
    assert found.trap == {"path": [(0, 0), (0, 1)], "losing_step": 1, "flips": [{"step": 1, "at": (0, 1)}]}
    assert found.reason == "flipping the switch at 0,1 cannot be undone, and then the level cannot be finished"
    assert "Trap: from 0,0, right 1, flip 0,1, to 0,1." in str(found)


def test_a_key_that_takes_another():
    found = gr.check(gr.parse(".@aA!").add_keys("ice", (0, 0), takes="a"))
    assert found.reason.startswith("the step to 0,0 picks up 'ice', which takes away 'a', and then")


@pytest.mark.parametrize(
    ("add", "words"),
    [
        (
            lambda level: level.add_doors(None, (0, 2), needs="coin*2"),
            "the door at 0,2 needs coin*2, and the map has too few",
        ),
        (
            lambda level: level.set((0, 2), "void").add_links((0, 1), (0, 3), needs="x"),
            "the link at 0,1 needs x, which is not on the map",
        ),
    ],
)
def test_what_is_never_held_is_named(add, words):
    level = add(gr.parse("@..!").add_keys("coin", (0, 1)))
    assert gr.check(level).reason == f"the goal at 0,3 cannot be reached: {words}"
    assert gr.keys(level).locked[0]["needs"] == [words.split()[5].rstrip(",")]


def test_a_goal_whose_needs_are_not_met():
    assert (
        gr.check(gr.parse("@.").add_goals((0, 1), needs="gem")).reason
        == "the goal at 0,1 (which needs gem) is out of reach"
    )


@pytest.mark.parametrize("needs", ["coin*0", "coin*", "coin*x", "*3", ""])
def test_a_bad_condition_changes_nothing(needs):
    level = gr.Map(np.ones((1, 3)))
    with pytest.raises(ValueError, match=r"coin\*3"):
        level.add_items([(0, 0), (0, 1)], needs=needs)
    assert level.items == []


def test_marks_are_added_whole_or_not_at_all():
    level = gr.Map(np.ones((1, 3)))
    for add in (
        lambda: level.add_keys(["a", ""], [(0, 0), (0, 1)]),
        lambda: level.add_doors("a", [(0, 0), (0, 9)]),
        lambda: level.add_links([(0, 0), (0, 1)], [(0, 2), (0, 9)]),
    ):
        with pytest.raises(ValueError, match=r"empty|off the map"):
            add()
    assert level.keys == level.doors == level.links == []


def test_a_switch_and_a_count_in_a_legend(project):
    things = [
        thing("Lever", 1, toggles="lit"),
        thing("Coin", 2),
        thing("Coin", 3),
        thing("Gate", 4, needs="lit, coin*2"),
    ]
    found = gr.check(project.read(corridor(*things), LEVER, GATE, COIN))
    assert (found.verdict, found.needed_keys, project.warnings) == ("always", ["coin", "lit"], [])
    assert project.verdict(corridor(*things[:2], things[3]), LEVER, GATE, COIN) == "never"


@pytest.mark.parametrize("field", ["needs", "unless"])
def test_a_name_that_nothing_gives(project, field):
    level = corridor(thing("Lever", 1, toggles="light"), thing("Gate", 4, **{field: "ligth"}))
    words = project.refusal(level, LEVER, GATE)
    assert f"'ligth', in the '{field}' of Gate [id 4, x 64, y 0] (did you mean 'light'?)" in words
    assert gr.check(project.read(level, LEVER, GATE), have="ligth").verdict == (
        "always" if field == "needs" else "never"
    )


def test_a_switch_and_its_door_may_point_at_each_other(project):
    by_switch = corridor(thing("Lever", 1, door=("object", 4)), thing("Gate", 4))
    level = project.read(by_switch, 'class = "Lever", is = "switch", opens = "{door}"', 'class = "Gate", is = "door"')
    assert [step["action"] for step in gr.check(level).walkthrough] == ["flip", "open"]
    by_door = corridor(thing("Lever", 1, toggles="lit"), thing("Gate", 4, needs=("object", 3)))
    assert project.read(by_door, LEVER, GATE).doors[0]["needs"] == ["lit"]


def test_each_end_of_a_pair_of_links_has_its_own_condition(project):
    level = corridor(thing("Wall", 3), thing("Pad", 1), thing("Pad", 5, needs="gem"))
    legend = 'class = "Pad", is = "link", needs = "{needs}"', 'class = "Gem", is = "key", key = "gem"'
    found = gr.check(project.read(level, *legend), can_return=True)
    assert [place["at"] for place in found.stranded] == [(0, 5)]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ('is = "wall", needs = "a"', "'needs' is for a goal, an item, a key, a door"),
        ('is = "door", needs = "a*0"', "has no count from 1"),
        ('is = "switch"', "this switch changes nothing"),
        ('is = "item", again = true', "'again' is for a key"),
        ('is = "link", map = "cellar"', "names a map and no place in it"),
        ('is = "link", at = [1, 2]', "'at' takes one text"),
        ('is = "door", needs = "{n}"', r"Thing \[id 3.*has no count from 1"),
        ('is = "key", takes = "a*2"', "has a count"),
    ],
)
def test_rules_that_make_no_sense(project, fields, words):
    with pytest.raises(gr.InputError, match=words):
        project.read(corridor(thing("Thing", 2, n="a*b")), legend=rules(f'class = "Thing", {fields}'))


def test_never_names_the_door_that_a_key_shuts():
    level = gr.parse("@a...!").add_door([], [(0, 3)], unless=["a"])
    assert "the door at 0,3 is shut while 'a' is held" in gr.check(level).reason


def test_never_blames_no_door_that_would_not_help():
    assert gr.check(gr.parse("aB.@.A#!")).reason.endswith("walls or one-way moves are in the way")
    assert "the door at 0,5 needs a" in gr.check(gr.parse("aB.@.A.!")).reason
    assert "the link at 0,1 needs gem" in gr.check(gr.parse("@.#.!").add_links((0, 1), (0, 3), needs="gem")).reason


@pytest.mark.parametrize("keys", [None, [], "a"])
def test_a_door_takes_its_conditions_from_an_array_of_names(keys):
    level = gr.parse("@..").add_doors(keys, (0, 1), needs=np.array(["x", "y"]), unless=np.array(["u", "v"]))
    assert (level.doors[0]["needs"], level.doors[0]["unless"]) == (["x", "y"], ["u", "v"])
