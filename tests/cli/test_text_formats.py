import numpy as np
import pytest

from support import SAVED_AS, answer, error, output, run, warned

GRID = [[1, 0, 1, 1], [0, 0, 1, 0], [1, 1, 0, 1]]
LABELS = [[1, 0, 2, 2], [0, 0, 2, 0], [3, 3, 0, 4]]


def table(separator, cell=str, before=lambda r: "", after=""):
    return "".join(before(r) + separator.join(map(cell, row)) + after + "\n" for r, row in enumerate(GRID))


@pytest.fixture
def labels(tmp_path):
    def read(content, *flags):
        output("regions", "-", "-o", tmp_path / "labels.npy", *flags, stdin=content)
        return np.load(tmp_path / "labels.npy").tolist()

    return read


@pytest.mark.parametrize("save", SAVED_AS)
@pytest.mark.parametrize("text", [".#┌─\n##│#\n..#.\n", table(""), table(","), table("\t")])
def test_however_it_was_saved(labels, text, save):
    assert labels(SAVED_AS[save](text)) == LABELS


TABLES = {
    "spaces": table("  ", before=lambda r: " "),
    "comma and space": table(", "),
    "semicolons": table(";"),
    "separator hint": "sep=;\n" + table(";"),
    "quotes": table(",", '"{}"'.format),
    "floats": table(" ", "{:.18e}".format),
    "decimal commas": table(";", "{},0".format),
    "decimal commas and tabs": table("\t", "{},0".format),
    "decimal commas and spaces": table(" ", "{},0".format),
    "quoted decimal commas": table(",", '"{},0"'.format),
    "truth values": table(",", lambda value: str(bool(value)).upper()),
    "title": "Survey 2024,,,\n,,,\n" + table(","),
    "comment": "# 3 4\n" + table(" "),
    "title over digits": "Level 1\n" + table(""),
    "header": "a,b,c,d\n" + table(","),
    "pandas": ",0,1,2,3\n" + table(",", before="{},".format),
    "R": '"V1" "V2" "V3" "V4"\n' + table(" ", before=lambda r: f'"{r + 1}" '),
    "row names": table(",", before="row {},".format),
    "empty margins": ",,,,,,\n" + table(",", before=lambda r: ",", after=",,") + ",,,,,,\n",
    "blank lines inside": table(",", after="\n"),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables(labels, name):
    assert labels(TABLES[name]) == LABELS


def test_an_empty_cell_is_void():
    for text in ["1,,1\n1,NA,0\n", "1\t\t1\n1\tnan\t0\n", "1;1;\n;1;0\n"]:
        assert answer("breach", "-", stdin=text)["walls"] == 1


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ('1\n""\n1\n', [3, 1]),
        ("TRUE\nFALSE\nTRUE\n", [3, 1]),
        ("h\n10\n0\n10\n", [3, 1]),
        ("a,b,c\n,0,1\n,1,0\n", [2, 3]),
        ("Habitat 2024\n1,0\n0,1\n", [2, 2]),
        ('"V1"\n"1",1\n"2",0\n"3",1\n', [3, 1]),
        ("0,5 0,0\n0,0 0,5\n", [2, 2]),
    ],
)
def test_narrow_tables(tmp_path, text, shape):
    (tmp_path / "a.csv").write_text(text)
    found = answer("regions", tmp_path / "a.csv")
    assert [found["rows"], found["cols"], found["count"]] == [*shape, 2]


def test_what_was_passed_over_is_said():
    assert "skipping all before line 2 and the first column" in output("regions", "-", stdin=TABLES["pandas"])


@pytest.mark.parametrize(
    ("values", "cells"), [("0", 1), ("41..43,90", 3), (">=0.5", 5), (">0.5", 4), ("<0", 1), ("-2..0.5", 3)]
)
def test_open_names_the_values(values, cells):
    assert answer("regions", "-", "--open", values, stdin="0 41 43 44 90 0.5 -2")["open_cells"] == cells


def test_several_values_are_listed():
    assert "(0, 1, 2, 7)" in error("regions", "-", stdin="0721")
    assert "the values here are 0, 1" in warned("regions", "-", "--open", 5, stdin="01")[1]
    assert "open: non-zero values" in output("regions", "-", stdin="01")


def test_a_judges_file_needs_open():
    assert "'gridreach judge', or name the open values with --open" in error("regions", "-", stdin="2 3\n010\n110\n")
    assert answer("regions", "-", "--open", 0, stdin="2 3\n010\n110\n")["largest_sizes"] == [2, 1]
    assert "gridreach judge" in error("keys", "-", stdin="1\n3 3\n***\n$*.\n***\n0\n")


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "empty"),
        ("###\n┌?#\n", "line 2, column 2: found '?'"),
        ("####\n#.1#\n", "line 2, column 3: found '1'"),
        ("###\n#\t#\n", "found a tab"),
        (b"###\n#\xff#\n", "the byte 0xFF"),
        ("1,0,1\n1,x,0\n", "line 2, column 3: found 'x'"),
        ("1,x,1\n1,0,0\n", "line 1 has text, 'x'"),
        ("#DIV/0!,0,1\n1,0,0\n", "line 1 has text, '#DIV/0!'"),
        ("#DIV/0!,0\n0,0\n1,1\n", "line 1 has text, '#DIV/0!'"),
        ("1 0 1\n1,1,1\n1,1,1\n", "line 1 has text, '1 0 1'"),
        ("-,1,1\n-,1,1\n", "has text, '-'"),
        ("?,?,?\n1,1,1\n", "has text, '?'"),
        ("0110\n011\n", "line 2 has 3 cells and line 1 has 4"),
    ],
)
def test_errors_name_the_place(content, words):
    assert words in error("regions", "-", stdin=content)


@pytest.mark.parametrize("text", ["#@┌─\n#.→A\n", TABLES["pandas"], TABLES["title"], TABLES["quoted decimal commas"]])
def test_cut_anywhere(text):
    for length in range(len(text.encode())):
        assert run("regions", "-", stdin=text.encode()[:length]).returncode in (0, 2)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", "```csv\n1,0\n0,1\n```\n", "line 1 is a Markdown fence"),
        ("a.txt", "\n```\n@.!\n```", "line 2 is a Markdown fence"),
        ("a.tmj", '// exported\n{"type": "map",\n"width": 1}', "line 1, column 1"),
    ],
)
def test_what_was_pasted_round_a_map_is_named(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    assert words in error("regions", tmp_path / name)
