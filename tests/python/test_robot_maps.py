"""ROS and Moving AI maps, and things that have a size."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from scipy import ndimage

import gridreach as gr
from support import SAVED_AS, answer, corpus, error, output, warned

YAML = "image: map.pgm\nresolution: 0.5\norigin: [-1, 2, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"


@pytest.fixture
def ros(tmp_path):
    def make(yaml=YAML, pixels=(254, 205, 0, 100, 254, 254)):
        (tmp_path / "map.pgm").write_bytes(b"P5 3 2 255\n" + bytes(pixels))
        (tmp_path / "map.yaml").write_bytes(yaml.encode() if isinstance(yaml, str) else yaml)
        return tmp_path / "map.yaml"

    return make


def cells(level):
    return "".join(np.where(level.open, ".", np.where(level.void, "?", "#")).ravel())


def test_thresholds_negate_and_mode(ros):
    for save in SAVED_AS.values():
        assert cells(gr.load(ros(save(YAML)))) == ".?#?.."
    assert cells(gr.load(ros(YAML.replace("negate: 0", "negate: true")))) == "##.?##"
    assert cells(gr.load(ros(YAML + "mode: raw"))) == "??.#??"
    assert cells(gr.load(ros(), unknown="wall")) == ".###.."
    assert cells(gr.load(ros(), unknown="open")) == "..#..."


@pytest.mark.parametrize(
    ("old", "new", "pixels", "expected"),
    [
        ("0.65", "0.6", (101, 102, 103, 255, 0, 204), "##?.#?"),
        ("0.65", "1", (0, 1, 255, 255, 255, 255), "#?...."),
        ("0.196", "0", (255, 254, 0, 0, 0, 0), ".?####"),
        ("negate: 0", "negate: 2", (0, 255, 49, 50, 165, 166), ".#.??#"),
        ("negate: 0", "negate: yes", (0, 255, 49, 50, 165, 166), ".#.??#"),
        ("negate: 0", "mode: raw", (19, 20, 64, 65, 100, 101), ".??##?"),
    ],
)
def test_thresholds_hold_at_equality(ros, old, new, pixels, expected):
    assert cells(gr.load(ros(YAML.replace(old, new), pixels))) == expected


def test_colour_is_luma_and_raw_mode_has_no_alpha(ros, tmp_path):
    pixels = [[(255, 255, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 254), (0, 0, 0, 0)]]
    Image.fromarray(np.uint8(pixels)).save(tmp_path / "map.png")
    (tmp_path / "map.png.aux.xml").write_text("Nav2 does not read this")
    assert cells(gr.load(ros(YAML.replace("pgm", "png")))) == ".?#??"
    assert cells(gr.load(ros(YAML.replace("pgm", "png") + "mode: raw"))) == "????."


@pytest.mark.parametrize("yaw", ["-nan", "nan", ".NaN"])
def test_a_yaw_that_is_no_number(ros, yaw):
    found, words = warned("regions", ros(YAML.replace("2, 0]", f"2, {yaw}]")))
    assert found | {"warnings": []} == answer("regions", ros())
    assert "line 3: the yaw in 'origin' is nan" in words


def test_y_points_up(ros):
    level = gr.load(ros())
    assert (level.xy((1, 0)), level.position(-1, 2), level.position(0.4, 2.9)) == ((-0.75, 2.25), (1, 0), (0, 2))
    assert answer("spread", ros(), "--from-xy", "-0.25,2.25")["reached"] == 2
    turned = gr.load(ros(YAML.replace("2, 0]", f"2, {np.pi / 2}]")))
    assert turned.xy((1, 2)) == pytest.approx((-1.25, 3.25))


def test_what_the_summary_warns_of(ros):
    assert "robot of no size" in output("regions", ros())
    assert "robot of no size" not in output("regions", ros(), "--radius", 0.5)
    assert "within the radius" in error("spread", ros(), "--radius", 0.5, "--from", "1,2")
    lax = YAML.replace("0.196", "0.25")
    assert "grey 205" in warned("regions", ros(lax))[1]
    assert answer("regions", ros(lax, [254] * 6))["count"] == 1


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("map.pgm", "gone.pgm", "refers to 'gone.pgm'"),
        ("map.pgm", "map.yaml", "must be a picture"),
        ("0.5", "fine", "line 2: 'resolution' must be"),
        ("2, 0]", "2]", "line 3: 'origin' must be [x, y, yaw]"),
        ("0]", "0", "not valid YAML"),
        ("free_thresh", "free", "no 'free_thresh'"),
        ("[-1, 2, 0]", "[" * 5000, "not valid YAML"),
    ],
    ids=range(7),
)
def test_ros_faults(ros, old, new, words):
    assert words in error("regions", ros(YAML.replace(old, new)))


def test_ros_cut_anywhere(ros):
    for length in range(len(YAML) - len("0.196\n")):
        with pytest.raises(gr.InputError):
            gr.load(ros(YAML[:length]))


@given(st.integers(1, 40), st.integers(1, 200), st.floats(0, 80), st.sampled_from([1, 0.4, 3]), st.integers(0, 999))
def test_radius_equals_a_distance_transform(rows, cols, radius, height, seed):
    rng = np.random.default_rng(seed)
    values = rng.choice([0, -9999, 1], (rows, cols), p=[0.005, 0.1, 0.895])
    values[rng.integers(rows), rng.integers(cols)] = 0
    grid = f"ncols {cols}\nnrows {rows}\nxllcorner 0\nyllcorner 0\ndx 1\ndy {height}\n" + " ".join(
        map(str, values.ravel())
    )
    level = gr.parse(grid, radius=radius)
    far = ndimage.distance_transform_edt(values != 0, sampling=(height, 1)) > radius * (1 + 1e-9)
    assert np.array_equal(level.open, (values == 1) & far)
    assert np.array_equal(level.void, values == -9999)


def test_radius_is_inclusive_in_spite_of_rounding():
    grid = "ncols 5\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 0.05\n0 1 1 1 1"
    assert cells(gr.parse(grid, radius=0.15)) == "####."
    assert cells(gr.Map([[0, 1, 1]], radius=1)) == cells(gr.parse("#──", radius=1)) == "##."


MOVING_AI = "type octile\nheight 2\nwidth 3\nmap\n.T@\nGSW\n"


def test_moving_ai():
    for save in SAVED_AS.values():
        assert cells(gr.parse(save(MOVING_AI))) == ".##..."
    for length in range(len("type octile"), len(MOVING_AI) - 1):
        with pytest.raises(gr.InputError, match="line"):
            gr.parse(MOVING_AI[:length])


def test_moving_ai_water_is_entered_only_from_water():
    level = gr.parse("type octile\nheight 2\nwidth 4\nmap\n.WW.\n.WW.\n")
    assert gr.regions(level, connectivity=8).labels.tolist() == [[1, 2, 2, 3]] * 2
    assert gr.route(level, (0, 1), (1, 2), connectivity=8, corners="none").steps == 1


def test_moving_ai_scenarios():
    level = gr.load(corpus("levels/movingai/arena.map")[0])
    assert gr.regions(level).sizes.tolist() == [0, 2054]
    for line in corpus("levels/movingai/arena.map.scen")[0].read_text().splitlines()[1:]:
        *ends, length = line.split()[4:]
        x, y, to_x, to_y = map(int, ends)
        assert float(length) - 1e-3 <= gr.spread(level, (y, x)).distance[to_y, to_x] <= float(length) * 2**0.5 + 1e-3
