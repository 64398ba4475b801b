import json
import resource
import struct
import zlib

import pytest

from support import corpus, error, run


@pytest.mark.parametrize(
    ("name", "flags", "figures"),
    [
        ("geotiff/example.tif", "--open 2 --connectivity 8", (2850, 428490, 214811)),
        ("geotiff/example.tif", "--open 2", (4854, 428490, 156669)),
        ("geotiff/forest_1976.tif", "--open 1", (36, 24286, 15120)),
        ("geotiff/habitat_hi_res.tif", "--open 1", (2908, 780918, 653408)),
        ("geotiff/ls250_06.tif", "--open 1 --connectivity 8", (3, 81, 74)),
        ("ros/depot.yaml", "", (115, 179481, 174677)),
        ("ros/depot.yaml", "--radius 0.22", (40, 154154, 152904)),
        ("ros/tb3_sandbox.yaml", "", (6, 7903, 7895)),
        ("ros/warehouse.yaml", "", (323, 1422292, 1421654)),
        ("ros/map.yaml", "", (4, 7939, 7936)),
        ("scans/patent.png", "", (840, 7571933, 7515395)),
        ("scans/patent.png", "--open 0 --connectivity 8", (2676, 334627, 3742)),
    ],
)
def test_known_figures(name, flags, figures):
    done = run("regions", *corpus(f"rasters/{name}"), "--json", *flags.split())
    found = json.loads(done.stdout)
    assert (found["count"], found["open_cells"], found["largest_sizes"][0]) == figures
    assert bool(done.stderr) == ("depot" in name)
    if figures[0] == 2850:
        assert found["sum_squares"] ** 0.5 == pytest.approx(221292.76, abs=0.01)


@pytest.mark.parametrize(("name", "walls"), [("forest_1976", 45434), ("habitat_hi_res", 341453)])
def test_no_data_is_never_a_wall(name, walls):
    assert json.loads(run("breach", *corpus(f"rasters/geotiff/{name}.tif"), "--json").stdout)["walls"] == walls


def test_the_other_real_files_load():
    for path in corpus("rasters/asc/*.asc") + corpus("rasters/ros/test*") + corpus("levels/movingai/*.map"):
        assert run("regions", path, *["--values", "open"] * (path.suffix == ".asc")).returncode == 0, path.name


def png_claiming(side, interlaced):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIBBBBB", side, side, 8, 0, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + chunk(header) + chunk(b"IDAT" + zlib.compress(bytes(99))) + chunk(b"IEND")


def tiff_claiming(side, *more):
    tags = sorted({256: side, 257: side, 258: 8, 259: 8, 262: 1, 273: 8, 279: 9, **dict(more)}.items())
    entries = b"".join(struct.pack("<HHII", tag, 4, 1, value) for tag, value in tags)
    return b"II*\0\x08\0\0\0" + struct.pack("<H", len(tags)) + entries + bytes(4)


@pytest.mark.unsanitized
@pytest.mark.parametrize("side", [60_000, 2_000_000_000])
@pytest.mark.parametrize(
    "claim",
    [
        lambda side: png_claiming(side, 0),
        lambda side: png_claiming(side, 1),
        tiff_claiming,
        lambda side: tiff_claiming(side, (322, side), (323, side)),
        lambda side: f"P5 {side} {side} 255\n1234",
        lambda side: f"ncols {side}\nnrows {side}\nxllcorner 0\nyllcorner 0\ncellsize 1\n1 1",
        lambda side: f"type octile\nheight {side}\nwidth {side}\nmap\n..",
    ],
)
def test_a_small_file_that_claims_a_vast_size(claim, side):
    cap = {"preexec_fn": lambda: resource.setrlimit(resource.RLIMIT_AS, (300 << 20, 300 << 20))}
    assert "standard input: " in error("regions", "-", stdin=claim(side), **cap)
