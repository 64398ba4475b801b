"""Sokoban levels and packs."""

import csv
import json

import pytest

from support import ROOT, SAVED_AS, answer, corpus, error, output, run

ROOM = "#######\n#     #\n# $ $ #\n#@ . .#\n#######\n"
STUCK = "#####\n#$ .#\n#@  #\n#####\n"
FEWEST = ["--by", "pushes"]


def wins(rows, lurd):
    """Plays the letters. Just the capitals must push."""
    walls, boxes, targets, (player,) = (
        {complex(col, row) for row, line in enumerate(rows) for col, letter in enumerate(line) if letter in letters}
        for letters in ["#", "$*", ".*+", "@+"]
    )
    for letter in lurd:
        way = {"l": -1, "r": 1, "u": -1j, "d": 1j}[letter.lower()]
        player += way
        assert player not in walls
        assert (player in boxes) == letter.isupper()
        if letter.isupper():
            assert player + way not in walls | boxes
            boxes ^= {player, player + way}
    return targets <= boxes


def solved(tmp_path, content, *words, name="level.xsb"):
    (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return answer("route", tmp_path / name, *FEWEST, *words)


def test_the_route_is_given_as_letters(tmp_path):
    found = solved(tmp_path, ROOM)
    assert wins(ROOM.split("\n"), found["lurd"])
    assert (found["pushes"], found["moves"], len(found["block_moves"])) == (4, len(found["lurd"]), 4)
    assert f"LURD: {found['lurd']}\n" in output("route", tmp_path / "level.xsb", *FEWEST)


@pytest.mark.parametrize(
    "content",
    [
        *(save(ROOM) for save in SAVED_AS.values()),
        ROOM.replace(" ", "-"),
        ROOM.replace("$", "b").replace("@", "p"),
        "7#|#5-#|#2(-$)-#|#@2(-.)#|7#\n",
        f"; A comment\nTitle: Two boxes\n\n{ROOM}Author: nobody\nSolution\nuRRdr\n",
    ],
    ids=range(len(SAVED_AS) + 4),
)
def test_a_level_reads_alike_however_it_is_written(tmp_path, content):
    assert wins(ROOM.split("\n"), solved(tmp_path, content)["lurd"])


def test_any_file_can_be_named_as_sokoban(tmp_path):
    assert solved(tmp_path, ROOM, "--format", "sokoban", name="level.txt")["pushes"] == 4


def test_a_pack_counts_its_levels_from_1_whatever_their_titles(tmp_path):
    pack = tmp_path / "pack.sok"
    pack.write_text(f"; 2\n{STUCK}\n; 1\n{ROOM}")
    assert answer("route", pack, "--level", 2, *FEWEST)["pushes"] == 4
    assert "a pack of 2 levels" in error("route", pack)
    assert "2" in error("route", pack, "--level", 3)
    lines = run("check", pack, "--winnable", "--json").stdout.splitlines()
    assert [json.loads(line)["verdict"] for line in lines] == ["never", "winnable"]
    assert [run("check", pack, "--level", 2, *more).returncode for more in ([], ["--winnable"])] == [1, 0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (ROOM.replace("@", " "), "player"),
        (ROOM.replace("# $", "#@$"), "player"),
        (ROOM.replace("#     #", "#      "), "walls"),
        (ROOM.replace("# $ $", "# $x$"), "'x'"),
        ("9999(9999#)|#@$.#\n", "cells"),
        ("#@$.#|500000#\n\n" * 40, "divide the pack"),
    ],
)
def test_a_damaged_level_is_refused(tmp_path, content, words):
    (tmp_path / "level.xsb").write_text(content)
    assert words in error("check", tmp_path / "level.xsb")


def test_rooms_on_one_corridor_add_up(tmp_path):
    room = ["#      ", "# $ $  ", "# .  $ ", "#   . .", "#      ", "### ###"]
    rows = ["#" * 57, *(row * 8 + "#" for row in room), "#@" + " " * 54 + "#", "#" * 57]
    alone = solved(tmp_path, "\n".join(row[:7] + "#" for row in rows))["pushes"]
    found = solved(tmp_path, "\n".join(rows), "--budget", 20_000)
    assert found["pushes"] == 8 * alone
    assert wins(rows, found["lurd"])


def test_the_example_pack_can_be_won():
    assert run("check", ROOT / "examples" / "storeroom.xsb", "--winnable").returncode == 0


def test_microban_takes_the_pushes_of_its_table():
    (pack,) = corpus("sokoban/microban.xsb")
    parts = ([row for row in part.split("\n") if "#" in row] for part in pack.read_text().split("\n\n"))
    levels = [rows for rows in parts if rows]
    table = list(csv.DictReader(pack.with_suffix(".tsv").read_text().splitlines(), delimiter="\t"))
    for entry in table[:90:3]:
        found = answer("route", pack, "--level", entry["level"], *FEWEST)
        assert found["pushes"] == int(entry["pushes"])
        assert wins(levels[int(entry["level"]) - 1], found["lurd"])
