"""cost, --sources and --pairs from the command line."""

import json

import numpy as np
import pytest
import rasterio
from PIL import Image

from support import SAVED_AS, answer, corpus, error, output, run

COSTS = np.array([[1, 1, 1, 1], [1, -1, 9, -9999], [0.5, -1, -1, 2]])
LEAST = np.array([[0, 1, 2, 3], [1, np.inf, 7, np.inf], [1.75, np.inf, np.inf, np.inf]])
FLAT = ["--per", "cell", "--connectivity", 4]


def write_tiff(path, values, crs="EPSG:32633", west=500000):
    place = rasterio.Affine(10, 0, west, 0, -10, 60)
    with rasterio.open(path, "w", "GTiff", *values.shape[::-1], 1, crs, place, values.dtype, -9999) as file:
        file.write(values, 1)
    return path


@pytest.fixture
def ground(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return [write_tiff(tmp_path / "ground.tif", COSTS), "--values", "costs", *FLAT]


def test_outputs_keep_their_place(ground, tmp_path):
    found = answer("cost", *ground, "--from", "0,0", "--to", "1,2", "-o", "a.tif", "-o", "a.npy", "-o", "a.csv")
    assert (found["reached"], found["greatest"], found["cost"], found["xy"][-1]) == (7, 7, 7, [500025, 45])
    assert np.array_equal(np.load("a.npy"), LEAST)
    assert np.array_equal(np.loadtxt("a.csv", delimiter=","), LEAST)
    assert "a.npy has no position and no coordinate system" in output("cost", *ground, "--from", "0,0", "-o", "a.npy")
    output("cost", write_tiff("no-system.tif", COSTS, None), *ground[1:], "--from", "0,0", "-o", "a.asc")
    for name in ["a.tif", "a.asc"]:
        with rasterio.open(name) as file:
            values = file.read(1, masked=True)
            assert (file.transform[:6], file.dtypes) == ((10, 0, 500000, 0, -10, 60), ("float64",))
        assert np.array_equal(values.mask, np.isinf(LEAST))
        assert np.array_equal(values.filled(np.inf), LEAST)


def test_write_nearest_and_corridor(ground):
    output("cost", *ground, "--from", "0,3", "--from", "2,0", "--write", "nearest", "-o", "a.npy", "-o", "a.png")
    assert np.load("a.npy").tolist() == [[2, 1, 1, 1], [2, 0, 1, 0], [2, 0, 0, 0]]
    output("cost", *ground, "--from", "0,0", "--to", "0,3", "--write", "corridor", "-o", "a.npy", "-o", "a.html")
    assert np.load("a.npy")[:2, :3].tolist() == [[0, 0, 0], [2, np.inf, 10]]
    assert "name it with --to" in error("cost", *ground, "--from", "0,0", "--write", "corridor")
    assert run("cost", *ground, "--from", "0,0", "--to", "2,3").returncode == 1
    assert answer("cost", *ground, "--from", "0,0", "--max-cost", "1")["reached"] == 3


@pytest.mark.parametrize(
    "table",
    [
        "0,3\n2,0\n",
        "0 3\n2 0\n",
        "lon,lat,x,y\n15,47,500035,55\n15,47,500005,35\n",
        '"row" "col"\n"1" 0 3\n"2" 2 0\n',
        "Survey of 2020\nname;Col;Row\nmill;3;0\nford;0;2\n",
        '"","X","Y"\n"1",500035,55\n"2",500001.5,31\n',
        "# row col\n0.0 3.0\n2e0 0\n",
    ],
)
@pytest.mark.parametrize("saved_as", ["crlf", "bom", "utf-16", "blank lines around"])
def test_a_table_of_sources(ground, tmp_path, table, saved_as):
    (tmp_path / "points.csv").write_bytes(SAVED_AS[saved_as](table))
    output("cost", *ground, "--sources", "points.csv", "--write", "nearest", "-o", "a.npy")
    assert np.load("a.npy")[0].tolist() == [2, 1, 1, 1]


def test_a_raster_of_sources(ground, tmp_path):
    numbers = np.int16([[0, 0, 0, 40], [0, 0, 0, -9999], [7, 0, 0, 0]])
    np.savetxt("numbers.csv", numbers.clip(0), "%d", ",")
    for file in [write_tiff(tmp_path / "numbers.tif", numbers), "numbers.csv"]:
        output("cost", *ground, "--sources", file, "--from", "2,3", "--write", "nearest", "-o", "a.npy")
        assert np.load("a.npy")[[0, 0, 2], [0, 1, 3]].tolist() == [7, 40, 41]
        assert answer("spread", *ground, "--sources", file)["farthest"] == 2
    assert "would be overwritten" in error("cost", *ground, "--sources", "numbers.tif", "-o", "numbers.tif")


def test_sources_that_do_not_fit(ground, tmp_path):
    one = np.eye(3, 4, dtype="i2") * [1, 0, 0, 0]
    (tmp_path / "wall.csv").write_text("row,col\n0,0\n1,1\n")
    (tmp_path / "off.csv").write_text("x,y\n0,0\n")
    for file, words in [
        (write_tiff(tmp_path / "a.tif", one[:2]), "a.tif: it is 2 x 4 and the map 3 x 4"),
        (write_tiff(tmp_path / "b.tif", one, west=500005), "0,0 is at 500010,55 and the map's at 500005,55"),
        (write_tiff(tmp_path / "c.tif", one, "EPSG:32634"), "it is in EPSG:32634 and the map in EPSG:32633"),
        (write_tiff(tmp_path / "d.tif", -one), "0,0 of the sources is -1"),
        (write_tiff(tmp_path / "e.tif", 0 * one), "there is no source in it"),
        (write_tiff(tmp_path / "f.tif", np.eye(3, 4) * [0, 1, 0, 0]), "source 1,1 is inside a wall"),
        ("wall.csv", "wall.csv: line 3: "),
        ("off.csv", "is off the map"),
    ]:
        assert words in error("cost", *ground, "--sources", file)


def test_sources_that_may_be_misread(ground, tmp_path):
    assert "counts up like a header" in error("cost", *ground, "--sources", "-", stdin="0,1\n2,0\n")
    assert "a header that names row and col" in error("cost", *ground, "--sources", "-", stdin="1 500005 55\n")
    assert "are in degrees" in error("cost", *ground, "--sources", "-", stdin="lon,lat\n15,47\n")
    picture = Image.fromarray(np.uint8([[1, 0, 0, 0], [0] * 4, [0] * 4]), "P")
    picture.putpalette([0, 0, 0, 200, 30, 30])
    picture.save(tmp_path / "a.png")
    output("cost", *ground, "--sources", "a.png", "--write", "nearest", "-o", "a.npy")
    assert np.load("a.npy").max() == 1  # its index, and not its brightness


def test_what_costs_cannot_be_read_from_or_trusted_for(ground, tmp_path):
    assert "give its costs in a legend" in error("cost", "-", "--values", "costs", stdin="@.#")
    assert "--values costs" in error("cost", "-", "--from", "0,0", stdin="5,0,1")
    assert "taken as costs" in output("cost", ground[0], "--from", "0,0")
    with rasterio.open(ground[0], "r+") as file:
        file.scales = [0.1]
    assert answer("cost", *ground, "--from", "0,0")["greatest"] == pytest.approx(0.7)


@pytest.mark.parametrize(("corners", "steps"), [("any", [1, 1]), ("one", [1, None]), ("none", [2, None])])
def test_corners(corners, steps):
    for text, expected in zip(["@#\n.!", "@#\n#!"], steps, strict=True):
        flags = ["-", "--connectivity", 8, "--corners", corners, "--json"]
        assert json.loads(run("route", *flags, stdin=text).stdout)["steps"] == expected
        assert json.loads(run("spread", *flags, stdin=text).stdout)["farthest"] == (expected or 0)


def test_pairs_go_on_past_one_without_a_route(ground, tmp_path):
    (tmp_path / "pairs.csv").write_text("id,to_row,to_col,from_row,from_col\na,2,3,0,0\nb,1,1,0,0\nc,1,2,0,0\n")
    done = run("route", *ground, "--pairs", "pairs.csv", "--json")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["from"], line["to"], line["status"], line["steps"], line["cost"]) for line in lines] == [
        ([0, 0], [2, 3], "none", None, None),
        ([0, 0], [1, 1], "none", None, None),
        ([0, 0], [1, 2], "found", 3, 7),
    ]
    assert (done.returncode, "the goal 1,1 is inside a wall" in done.stderr) == (1, True)
    assert run("route", *ground, "--pairs", "pairs.csv", "--strict").returncode == 2
    assert output("route", *ground, "--pairs", "-", stdin="0,0,0,1") == "0,0 to 0,1: found, 1 step, cost 1\n"
    assert "leave out --to" in error("route", *ground, "--pairs", "pairs.csv", "--to", "0,0")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0,0,0,1\n0,0,1\n", "line 2 has 3 fields, and it needs 4"),
        ("0,0,0,1\n0,0,x,1\n", "line 2, column 5: 'x' is not a number"),
        ("0,0,0,1.5\n", "'1.5' is not a whole number"),
        ("#N/A,0,0,1\n0,0,0,1\n", "'#N/A' is not a number"),
        ("0,0,0,1\nfrom_row,from_col,to_row,to_col\n", "lies above the header"),
        ("0,0,,1\n", "a number is missing"),
        ("0,0,9,1\n", "line 1: row 9, column 1 is off the map"),
        ("a,b,c,d\n0,0,0,1\n", "must name the columns from_row, from_col, to_row, to_col"),
        ("\n", "there is no pair"),
        ("version 1\n0\ta.map\t4\t3\t0\t0\t1\n", "line 2 has 7 fields"),
        ("version 1\n0\ta.map\t3\t4\t0\t0\t1\t0\t1\n", "is for a map of 4 rows and 3 columns"),
    ],
)
def test_a_malformed_pair(ground, text, words):
    assert words in error("route", *ground, "--pairs", "-", stdin=text)


def test_every_length_of_the_scenarios():
    for scenario in corpus("levels/movingai/*.scen"):
        lines = output("route", scenario.with_suffix(""), "--pairs", scenario, "--json").splitlines()
        expected = np.loadtxt(scenario, skiprows=1, usecols=8)
        np.testing.assert_allclose([json.loads(line)["cost"] for line in lines], expected, rtol=1e-5)
