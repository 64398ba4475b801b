"""Tables, classes, choke and join on the command line."""

import numpy as np
import pytest
import tifffile
from PIL import Image

from support import SAVED_AS, answer, error, output, warned

COVER = np.random.default_rng(1).choice(np.uint8([0, 11, 41, 42]), (83, 150), p=[0.2, 0.1, 0.5, 0.2])
GAPS = "1 1 0 0 1 1 0 1\n"


def write(path, cells, x=500):
    in_utm = (34735, "H", 12, (1, 1, 0, 2, 1024, 0, 1, 1, 3072, 0, 1, 32633))
    place = [(33550, "d", 3, (30, 20, 0)), (33922, "d", 6, (0, 0, 0, x, 900, 0)), in_utm]
    tifffile.imwrite(path, cells.astype(np.uint8), rowsperstrip=7, extratags=place)
    return path


@pytest.fixture
def cover(tmp_path):
    return write(tmp_path / "cover.tif", COVER)


@pytest.mark.parametrize(
    "words",
    [
        "regions --values classes",
        "regions --values classes --open 41,42 --connectivity 8 --wrap both",
        "regions --open 41,42 --wrap rows",
        "regions --open 41 --wrap cols --connectivity 8",
        "breach --open 41 --allowed allowed.tif --score gain",
    ],
)
@pytest.mark.parametrize("memory", ["1K", "40K", "100K"])
def test_streaming_gives_the_same(words, memory, cover, tmp_path):
    write(tmp_path / "allowed.tif", COVER == 42)
    verb, *flags = words.split()
    streamed = answer(verb, cover, *flags, "--table", "a.csv", "-o", "a.npy", "--memory", memory, cwd=tmp_path)
    assert streamed == answer(verb, cover, *flags, "--table", "b.csv", "-o", "b.npy", cwd=tmp_path)
    for kind in ("csv", "npy"):
        assert (tmp_path / f"a.{kind}").read_bytes() == (tmp_path / f"b.{kind}").read_bytes()


def test_the_table_of_a_ring(tmp_path):
    output("regions", "-", "--table", tmp_path / "ring.csv", stdin="...\n.#.\n...\n")
    assert (tmp_path / "ring.csv").read_text().splitlines() == [
        "label,value,cells,top,left,bottom,right,row,col,perimeter",
        "1,1,8,0,0,2,2,1,1,16",
    ]


def test_choke_lists_a_corridor_once():
    found = answer("choke", "-", stdin="..###..\n.......\n..###..\n")
    assert found["top"] == [{"at": [1, 3], "loss": 127, "cut_off": 7, "alternatives": 4}]


def test_join_sees_a_gap_of_two():
    found = answer("join", "-", "--max-price", "2", stdin=GAPS)
    assert (found["broken"], found["gain"], found["optimal"], found["count"]) == ([[0, 2], [0, 3]], 28, True, 2)


@pytest.mark.parametrize("saved", SAVED_AS)
def test_prices_may_be_text_as_people_save_it(saved, tmp_path):
    (tmp_path / "prices.csv").write_bytes(SAVED_AS[saved]("0,0,5,5,0,0,0.5,0\n"))
    found = answer("join", "-", "--max-price", "2", "--prices", tmp_path / "prices.csv", stdin=GAPS)
    assert (found["broken"], found["price"]) == ([[0, 6]], 0.5)


def test_a_wall_with_no_price_stays_and_is_mentioned(tmp_path):
    (tmp_path / "prices.csv").write_text("0,0,NA,1,0,0,1,0\n")
    found, warnings = warned("join", "-", "--prices", tmp_path / "prices.csv", stdin=GAPS)
    assert (found["broken"], found["count"]) == ([[0, 6]], 2)
    assert "0,2" in warnings


@pytest.mark.parametrize("verb", ["breach", "join"])
def test_a_second_raster_must_match(verb, cover, tmp_path):
    for cells, x, cause in [(COVER[1:], 500, "82 x 150"), (COVER, 530, "545")]:
        message = error(verb, cover, "--open", "41", "--allowed", write(tmp_path / "other.tif", cells > 0, x))
        assert "other.tif" in message
        assert cause in message


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("regions --table t.xlsx", ".csv, .geojson or .gpkg"),
        ("regions --table t.csv -o t.csv", "two names"),
        ("regions --wrap round", "rows"),
        ("breach --values classes", "classes"),
        ("join --within 3", "--max-price"),
        ("join --max-price -1", "--max-price"),
        ("join --prices absent.tif", "absent.tif"),
    ],
)
def test_bad_usage_is_refused_and_writes_nothing(words, cause, tmp_path):
    verb, *flags = words.split()
    assert cause in error(verb, "-", *flags, stdin=GAPS, cwd=tmp_path)
    assert list(tmp_path.iterdir()) == []


def test_no_input_is_overwritten(tmp_path):
    (tmp_path / "map.csv").write_text(GAPS)
    (tmp_path / "allowed.csv").write_text(GAPS)
    error("regions", "map.csv", "--table", "map.csv", cwd=tmp_path)
    error("join", "map.csv", "--allowed", "allowed.csv", "--table", "allowed.csv", cwd=tmp_path)
    error("breach", "map.csv", "--allowed", "allowed.csv", "-o", "allowed.csv", cwd=tmp_path)
    assert (tmp_path / "map.csv").read_text() == (tmp_path / "allowed.csv").read_text() == GAPS


@pytest.mark.parametrize("words", ["join", "breach", "breach --memory 1K"])
def test_a_mask_that_could_mean_its_opposite_is_refused(words, cover, tmp_path):
    mask = Image.fromarray((COVER == 42).astype(np.uint8))
    mask.putpalette([255, 255, 255, 0, 128, 0])
    mask.save(tmp_path / "mask.png")
    assert "its palette" in error(*words.split(), cover, "--open", "41", "--allowed", tmp_path / "mask.png")


def test_a_plan_says_how_many_of_its_walls_are_free(tmp_path):
    (tmp_path / "prices.csv").write_text("5,0,2,5\n")
    summary = output("join", "-", "--prices", tmp_path / "prices.csv", "--max-price", 2, stdin="1,0,0,1")
    assert "1 of them cost nothing" in summary
