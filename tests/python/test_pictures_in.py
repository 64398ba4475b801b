"""PNG and Netpbm, against independent decoders."""

import io
import warnings

import numpy as np
import png
import pytest
from PIL import Image

import gridreach as gr
from support import corpus


def quietly(read, *args, **options):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", gr.MapWarning)
        return read(*args, **options)


def expect_shades(path, shades, white, visible):
    """Several thresholds together pin down the brightness of every pixel that differs much from the others."""
    for level in np.quantile(shades, [0.1, 0.3, 0.5, 0.7, 0.9], method="lower"):
        found = quietly(gr.load, path, open=f">{level}")
        assert np.array_equal(found.open, (shades > level) & visible), path.name
        assert np.array_equal(found.void, ~visible), path.name
    seen = np.unique(shades[visible])
    assert np.array_equal(quietly(gr.load, path).open, (shades > (seen[0] if len(seen) == 2 else white / 2)) & visible)


def luma(pixels):
    return (pixels[..., :3].astype(np.int64) @ [19595, 38470, 7471] + 32768) >> 16


def test_pngsuite():
    for path in corpus("rasters/pngsuite/*.png"):
        reader = png.Reader(bytes=path.read_bytes())
        reader.preamble()
        reader.sbit = None  # the stored values, not only their significant bits
        cols, rows, lines, info = reader.asDirect()
        pixels = np.array([list(line) for line in lines]).reshape(rows, cols, -1)
        visible = pixels[..., -1] > 0 if info["alpha"] else np.ones((rows, cols), bool)
        expect_shades(path, pixels[..., 0] if info["greyscale"] else luma(pixels), 2 ** info["bitdepth"] - 1, visible)


def test_netpbm_corpus():
    for path in corpus("rasters/netpbm/*"):
        with Image.open(path) as image:
            pixels = np.array(image).astype(np.int64)
            white = {"1": 1, "I": 65535}.get(image.mode, 255)
        if path.name == "feep.pgm":  # Pillow scales its 15 levels up
            pixels, white = pixels // 17, 15
        shades = luma(pixels) if pixels.ndim == 3 else pixels
        expect_shades(path, shades, white, np.ones(shades.shape, bool))


NETPBM = [
    b"P1 # a comment\n3 2\n010\n1 1 0",
    b"P2\r\n3 2\r\n#more\r\n9\r\n9 0 9 0 0 9\r\n",
    b"P3 3 2 1 1 1 1 0 0 0 1 1 1 0 0 0 0 0 0 1 1 1",
    b"P4\n3 2\n\x40\xc0",
    b"P5 3 2 255\n\xff\0\xff\0\0\xff",
    b"P5\r\n3 2\r\n255\r\n\xff\0\xff\0\0\xff",
    b"P5 3 2 1000\n" + np.array([1000, 255, 1000, 255, 255, 1000], ">u2").tobytes(),
    b"P6 3 2 255\n" + np.uint8([255, 0, 255, 0, 0, 255]).repeat(3).tobytes(),
]


@pytest.mark.parametrize("content", NETPBM)
def test_every_kind_of_netpbm(content):
    assert gr.parse(content).open.tolist() == [[1, 0, 1], [0, 0, 1]]


def saved(pixels, **options):
    file = io.BytesIO()
    Image.fromarray(np.uint8(pixels)).save(file, **{"format": "PNG", **options})
    return file.getvalue()


def test_the_lighter_of_two_shades_is_open():
    for dark, light in [(0, 255), (0, 1), (200, 220)]:
        assert gr.parse(saved([[dark, light, dark]])).open.tolist() == [[0, 1, 0]]
    assert gr.parse(saved([[0, 127, 128]])).open.tolist() == [[0, 0, 1]]


def test_only_a_fully_transparent_pixel_is_void():
    found = gr.parse(saved([[[255, 255, 255, 1], [9, 99, 9, 0], [0, 0, 0, 255]]]))
    assert (found.open.tolist(), found.void.tolist()) == ([[1, 0, 0]], [[0, 1, 0]])


@pytest.mark.parametrize("content", [saved(np.eye(9) * 255), *NETPBM[:1], *NETPBM[2:5], *NETPBM[6:]])
def test_cut_anywhere(content):
    for length in range(len(content)):
        if content[:length] != b"P":  # a door, on a text map
            with pytest.raises(gr.InputError):
                gr.parse(content[:length])


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (saved(np.eye(9)).replace(b"IDAT", b"IDAT\0")[:-1], "this PNG is damaged near byte"),
        (b"P2 2 1 9 1 10", "a pixel's value is 10"),
        (b"P5 2 1 9\n\1\12", "a value above 9"),
        (b"P5 0 1 9\n", "the width is 0"),
        (saved(np.eye(9), format="JPEG"), "a JPEG picture.*convert it to PNG"),
        (saved(np.eye(9), format="BMP"), "a BMP picture"),
        (saved(np.eye(9), format="GIF"), "a GIF picture"),
        (b"PK\3\4....", "a zip archive"),
        (b"\1\0\0\0\2", "unknown format"),
    ],
    ids=range(9),
)
def test_refusals(content, words):
    with pytest.raises(gr.InputError, match=words):
        gr.parse(content)
