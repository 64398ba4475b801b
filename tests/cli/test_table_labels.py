"""Which parts of a table are labels, and which are cells. Where the table does not show it, it is refused."""

import pytest

from support import answer, error


def shape(text, *flags):
    found = answer("regions", "-", "--open", ">0", *flags, stdin=text)
    return found["rows"], found["cols"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('"1,000","2,500",900\n5,500,"1,200"', "line 1, column 2: '1,000' may have a thousands separator"),
        ("900;0\n0;12,500", "line 2, column 3: '12,500'"),
        ("900 0\n0 1,000", "'1,000'"),
        ("0,5;0\n0;1.250", "'1.250'"),
        ("7,1,000\n8,2,500", "line 1, column 5: '000'"),
        ("1.000;0;5\n3;0;2.500", "'1.000'"),
        ("a,b,c\n1,#DIV/0!,#REF!\n1,0,1\n1,1,1", "line 2, column 3: found '#DIV/0!'"),
        ("name,a,b\nr1,?,-\nr2,1,0\nr3,1,1", "line 2, column 4: found '?'"),
        ("1 0 1 # top row\n1 0 1\n1 1 1", "line 1"),
        ("name,a,b\nr1,1,0\nTotal,1,0", "last row is labelled 'Total'"),
        ("name,a,Sum\nr1,1,1\nr2,0,0", "last column is labelled 'Sum'"),
        ("9007199254740993,1\n1,1", "9007199254740993"),
        (",10,20,50\n3,1,0,1\n7,1,0,1\n20,1,0,1", "is in order beside an empty corner"),
        ("1\n\n1\n", "line 2 is blank"),
    ],
)
def test_what_may_not_be_the_number_that_it_seems(text, words):
    assert words in error("regions", "-", "--open", ">0", stdin=text)


@pytest.mark.parametrize(
    ("text", "flag", "with_labels", "without"),
    [
        ("0,1,2\n1,0,1\n1,1,1", "--header", (2, 3), (3, 3)),
        ("1;2;3\n1;0;1\n1;1;1", "--header", (2, 3), (3, 3)),
        ("1,1,-,-\n1,0,1,1\n1,1,1,1", "--header", (2, 4), None),
        ("site,2019,2020\nr1,1,1\nr2,0,0", "--header", (2, 2), (3, 2)),
        ("0,1,1\n1,0,1\n2,1,1", "--index", (3, 2), (3, 3)),
        ("id,a,b\n1,0,1\n2,1,1\n3,1,1", "--index", (3, 2), (3, 3)),
        (",a,b\n2,1,0\n0,1,0\n1,0,1", "--index", (3, 2), (3, 3)),
        ("1,1,0\n-,1,0\n?,0,1", "--index", (3, 2), None),
    ],
)
def test_a_flag_settles_what_may_be_labels(text, flag, with_labels, without):
    assert f"{flag} yes or {flag} no" in error("regions", "-", "--open", ">0", stdin=text)
    assert shape(text, flag, "yes") == with_labels
    if without:
        assert shape(text, flag, "no") == without
    else:
        assert "where a number should be" in error("regions", "-", flag, "no", stdin=text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1,wall,door\n1,0,1\n1,1,1", (2, 3)),
        ("x,1,0\no,1,0\nx,0,1", (3, 2)),
        ("Elevation, metres\n310,1,1\n305,0,1\n300,0,1", (3, 3)),
        (",2019,2020,2021\n2001,1,0,1\n2002,1,0,1", (2, 3)),
        (",1,0\n1,0,1\n0,1,1", (3, 3)),
        ("key,a,b\n5,1,0\n9,0,1", (2, 3)),
        ("id,a,b\n5,1,0\n9,0,1", (2, 3)),
        ("north,south\nm,km\n1,0\n0,1", (2, 2)),
    ],
)
def test_text_is_labels_and_other_numbers_are_cells(text, expected):
    assert shape(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Habitat\n1,0,1\n1,0,1",
        "Habitat map 7 of the marsh\n1 0 1\n1 0 1",
        "Level 1\n101\n101",
        "2024 habitat map\n1 0 1\n1 0 1",
        '5" tiles\n1,0,1\n1,0,1',
        "# saved by numpy\n1 0 1\n1 0 1",
        "a,b,c\n1,0,1\n1,0,1",
        ",0,1,2\n0,1,0,1\n1,1,0,1",
        "   a  b  c\n0  1  0  1\n1  1  0  1",
        '"","V1","V2","V3"\n"1",1,0,1\n"2",1,0,1',
        'name,a,b,c\n"north\nside",1,0,1\n"say ""hi""\n\nthere",1,0,1',
        '"first\nof all",b,c\n1,0,1\n1,0,1',
        "0,125;0;1,250\n1,000;0,000;2,500",
        "1.250,0,1.000\n2.500,0,1.000",
        "001,000,001\n001,000,001",
    ],
)
def test_a_safe_reading_is_quiet(text):
    found = answer("regions", "-", "--open", ">0", stdin=text)
    assert (found["rows"], found["cols"], found["largest_sizes"]) == (2, 3, [2, 2])


@pytest.mark.parametrize(("text", "flag"), [(",,\n1,,1\n1,1,1\n", "--header"), (",1,,1\n,1,1,1\n,1,1,1\n", "--index")])
def test_an_empty_margin_of_a_table_with_gaps_may_be_cells(tmp_path, text, flag):
    (tmp_path / "a.csv").write_text(text)
    assert flag in error("regions", tmp_path / "a.csv")
    found = answer("regions", tmp_path / "a.csv", flag, "no")
    assert (found["rows"], found["cols"]) == (3, text.split()[0].count(",") + 1)
