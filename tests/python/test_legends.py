"""Legends themselves, on text maps and rasters."""

import io

import numpy as np
import pytest
from PIL import Image

import gridreach as gr
from support import ROOT, SAVED_AS, answered, error, output, rules


@pytest.fixture
def read(tmp_path):
    def parse(content, legend, **options):
        (tmp_path / "legend.toml").write_bytes(legend.encode() if isinstance(legend, str) else legend)
        return gr.parse(content, legend=tmp_path / "legend.toml", **options)

    return parse


def test_characters_come_before_the_defaults(read):
    legend = rules('char = ["1", "."], is = "wall"', 'char = "~", is = "void"', 'char = ">", enter = "W", exit = "E"')
    level = read("@>!1.~", legend)
    assert (level.open.tolist(), level.void.sum()) == ([[1, 1, 1, 0, 0, 0]], 1)
    assert (gr.spread(level).reached, gr.spread(level, (0, 2)).reached) == (3, 1)
    with pytest.raises(gr.InputError, match="line 1, column 5: found '%'"):
        read("1.~>%", legend)


def test_stairs_and_named_keys(read):
    legend = rules(
        'char = "<", is = "link"',
        'char = "+", is = "door", key = "a"',
        'char = "k", is = "key", key = "z", spent = true',
    )
    assert gr.route(read("@ak<#<+Z!", legend)).steps == 7


def test_values_and_colours(read):
    level = read(
        "5,0,NaN,0.5,7", 'empty = "wall"\n' + rules('value = [0, "0.1..1"], is = "floor"', 'value = 7, is = "start"')
    )
    assert (level.open.tolist(), level.void.sum()) == ([[0, 1, 0, 1, 1]], 1)
    file = io.BytesIO()
    Image.fromarray(np.uint8([[[255, 0, 0], [9, 9, 9], [0, 255, 0], [0, 0, 0]]])).save(file, "PNG")
    legend = rules(
        'color = "#ff0000", is = "start"', 'color = "#00FF00", is = "goal"', 'color = "#000000", is = "wall"'
    )
    assert gr.route(read(file.getvalue(), legend)).steps == 2
    grid = "ncols 2\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 10\n1 2"
    assert read(grid, rules('value = 2, is = "wall"')).xy((0, 1)) == (15, 5)


def test_however_it_was_saved(read):
    for save in SAVED_AS.values():
        assert not read("~", save('[[rule]]\nchar = "~"\nis = "wall"\n')).open.any()


@pytest.mark.parametrize(
    ("legend", "words"),
    [
        ('[[rule]]\nclas = "x"\nis = "wall"', "line 2: 'clas' is not a field of a rule; did you mean 'class'"),
        ('[[rule]]\n\nis = "Walls"', "line 3: 'Walls' is not a value of 'is'; did you mean 'wall'"),
        ('empty = "door"', "choose from floor, wall, void|did you mean 'floor'"),
        ("version = 3", "version = 1 or 2"),
        ('[rule]\nis = "wall"', r"\[\[rule\]\]"),
        ('[[rule]]\nchar = "a"', "gives no meaning"),
        ('[[rule]]\nis = "wall"\nspent = true', "line 3: 'spent' is for a key"),
        ('[[rule]]\nis = "key"\nkey = "{x"', "without its }"),
        ('[[rule]]\nenter = "above"', "N, E, S and W"),
        ('[[rule]]\nis = "wall"\nover = true', "line 3: 'over' is for floor"),
        ('[[rule]]\nis = "key"\nwhole = true', "line 3: 'whole' is for a door"),
        ('[[rule]]\nis = "key"\nsplit = ""', "line 3: 'split' takes"),
        ('[[rule]]\nis = "key"\nmatch = "a"', "line 3: 'match' takes a table"),
        ('[[rule]]\nis = "key"\nmatch = {a = "{x"}', "line 3: .* without a name and its }"),
        ('[[rule]]\nis = "key"\nmatch = {a = "{x}*"}', "line 3: .* straight after another"),
        ('[[rule]]\nis = "key"\nmatch = {a = "{x}", b = "{x}"}', "line 3: {x} is captured twice"),
        ('[[rule]]\ncolor = "red"\nis = "wall"', "#RRGGBB"),
        ('[[rule]]\nchar = "ab"\nis = "wall"', "not one character"),
        ("é = 1", "line 1, column 1: this is not valid TOML"),
        ("[[ = 1", "line 1, column .*not valid TOML"),
        ("[[rule]\n", "line 1, column .*not valid TOML"),
    ],
)
def test_faults_name_their_line(read, legend, words):
    with pytest.raises(gr.InputError, match=words):
        read(".", legend)


def test_doors_that_stay_shut_get_one_warning(read):
    with pytest.warns(gr.MapWarning, match="2 doors stay shut.*needs the key gold.*no key and no opener") as caught:
        read("+?", rules('char = "+", is = "door", key = "gold"', 'char = "?", is = "door"', 'char = "x", is = "wall"'))
    assert len(caught) == 1


def test_the_last_rule_ignores_no_character_and_no_value(read):
    assert read("@#!", 'rule = [{is = "ignore"}]').open.tolist() == [[1, 0, 1]]
    assert read("1,0", 'rule = [{value = 1, is = "floor"}, {value = 0, is = "wall"}, {is = "ignore"}]').open.sum() == 1
    with pytest.raises(gr.InputError, match="found '%'"):
        read("@%!", 'rule = [{is = "ignore"}]')


@pytest.mark.parametrize("name", ["tunnels.txt", "habitat.asc", "office.yaml", "office.pgm", "crypt.tmx"])
def test_a_draft_loads_once_it_is_answered(tmp_path, name):
    path = ROOT / "examples" / name
    (tmp_path / "draft.toml").write_text(answered(output("legend", path)))
    assert "open: by the legend" in output("regions", path, "--legend", tmp_path / "draft.toml")


def test_an_editors_file_needs_one():
    assert "'gridreach legend examples/crypt.tmx > legend.toml'" in error("check", "examples/crypt.tmx", cwd=ROOT)


@pytest.mark.parametrize(
    ("cells", "rule"), [("1,-9\n0,1", 'value = 0, is = "wall"'), ("1,0\n5,1", 'value = 5, is = "start"')]
)
def test_a_value_with_no_rule_is_refused_unless_it_is_evidently_floor(project, cells, rule):
    assert "no rule says whether this is open" in project.refusal(cells, name="a.csv", legend=rules(rule))
    assert project.read(cells, name="a.csv", legend='empty = "floor"\n' + rules(rule)).open[0, 1]
