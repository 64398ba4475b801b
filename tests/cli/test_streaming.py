"""Rasters that are streamed give what they give in memory, and a run that is stopped leaves nothing."""

import json
import os
import pty
import resource
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
import tifffile
from PIL import Image

from support import COMMAND, answer, error, output, run, start

CELLS = np.random.default_rng(1).choice(np.uint8([0, 1, 2]), (83, 150), p=[0.3, 0.6, 0.1])
MASK = CELLS == 1
HOLES = np.where(CELLS == 2, np.nan, CELLS).astype(np.float32)
PLACED = [(33550, "d", 3, (30, 20, 0)), (33922, "d", 6, (0, 0, 0, 500, 900, 0)), (42113, "s", 0, "2")]

WRITERS = {
    "c.npy": lambda path: np.save(path, MASK),
    "fortran.npy": lambda path: np.save(path, np.asfortranarray(HOLES)),
    "strips.tif": lambda path: tifffile.imwrite(path, CELLS, rowsperstrip=7, compression="zlib", extratags=PLACED),
    "tiles.tif": lambda path: tifffile.imwrite(path, HOLES, tile=(16, 32), bigtiff=True),
    "bits.png": lambda path: Image.fromarray(MASK).save(path),
    "two dark shades.png": lambda path: Image.fromarray(MASK * np.uint8(9)).save(path),
    "three shades.pgm": lambda path: Image.fromarray(CELLS * 127).save(path),
    "bits.pbm": lambda path: Image.fromarray(MASK).save(path),
    "table.csv": lambda path: np.savetxt(path, MASK, "%d", ","),
}


def everything(folder, *words):
    """All that a run prints and writes."""
    files = [folder / f"out.{extension}" for extension in ("npy", "tif", "csv")]
    done = run(*words, *(word for file in files for word in ("-o", file)))
    assert done.returncode == 0, done.stderr
    return done.stdout, sorted(done.stderr.splitlines()), [file.read_bytes() for file in files]


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize(
    "words",
    [
        "regions --json",
        "regions --connectivity 8 --unknown open",
        "breach --json --unknown wall --have a",
        "breach --score gain --connectivity 8 --top 3",
    ],
)
def test_same_as_in_memory(tmp_path, name, words):
    WRITERS[name](tmp_path / name)
    whole = everything(tmp_path, *words.split(), tmp_path / name)
    for memory in ("1K", "40K", "100K"):  # rows one by one; strips from the file; strips from its bits
        assert everything(tmp_path, *words.split(), tmp_path / name, "--memory", memory) == whole
    assert run(*words.split(), tmp_path / name, "--memory", "1K").stdout == whole[0]


@pytest.mark.parametrize("radius", [0, 20, 65, 400, 1e9])
def test_radius(tmp_path, radius):
    cells = np.random.default_rng(2).choice(np.uint8([0, 1, 2]), (300, 2000), p=[0.0005, 0.9, 0.0995])
    tifffile.imwrite(tmp_path / "map.tif", cells, extratags=PLACED)
    words = ["breach", tmp_path / "map.tif", "--radius", radius]
    summary, *rest = everything(tmp_path, *words, "--memory", "1K")
    summary = summary.partition("This took")[0]  # under a sanitizer it passes any small allowance, and says so
    assert (summary, *rest) == everything(tmp_path, *words)


def test_a_pipe_can_be_streamed(tmp_path):
    np.save(tmp_path / "map.npy", MASK)
    piped = answer("breach", "-", "--memory", "1K", stdin=(tmp_path / "map.npy").read_bytes())
    assert piped == answer("breach", tmp_path / "map.npy")


def test_strict_stops_before_the_output(tmp_path):
    np.save(tmp_path / "map.npy", CELLS)
    done = run("regions", tmp_path / "map.npy", "--memory", "1K", "--strict", "-o", tmp_path / "out.npy")
    assert (done.returncode, done.stdout, os.listdir(tmp_path)) == (2, "", ["map.npy"])


@pytest.mark.parametrize("size", ["256", "0M", "-1G", "much", "1X", "1e99T"])
def test_bad_allowance(size):
    assert "such as 500M" in error("regions", "-", f"--memory={size}", stdin=".")


@pytest.mark.parametrize("size", ["64M", "64 MiB", "1.5gb", "100000000"])
def test_allowance_spellings(size):
    assert answer("regions", "-", "--memory", size, stdin=".#.")["count"] == 2


def all_walls(path, side):
    """A file with no blocks on disk."""
    np.lib.format.open_memmap(path, "w+", np.uint8, (side, side))
    return path


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("spread --from 0,0 -o out.npy", "spread needs at least 1.1 GiB"),
        ("keys -o out.npy", "keys needs at least 1 GiB"),
        ("route --from 0,0 --to 1,1", "only regions and breach can stream"),
        ("check --from 0,0 --to 1,1 -o out.npy", "--memory allows 100 MiB"),
        ("regions -o out.png", "a picture cannot be streamed"),
        ("breach --legend none.toml", "not streamed through a legend"),
    ],
)
def test_says_what_it_needs(tmp_path, words, cause):
    assert cause in error(*words.split(), all_walls(tmp_path / "map.npy", 16384), "--memory", "100M", cwd=tmp_path)


def test_says_what_it_needs_of_the_machine_before_reading(tmp_path):
    message = error("spread", all_walls(tmp_path / "map.npy", 2**20), "--from", "0,0", "-o", tmp_path / "out.npy")
    assert "needs at least 8.3 TiB" in message
    assert "this process can have" in message


@pytest.mark.unsanitized
@pytest.mark.parametrize("pattern", ["noise", "checkerboard"])
def test_keeps_to_the_allowance(tmp_path, pattern):
    tile = np.random.default_rng(3).random((500, 500)) < 0.65 if pattern == "noise" else np.eye(2, dtype=bool)
    np.save(tmp_path / "map.npy", np.tile(tile, (4000 // len(tile), 4000 // len(tile))))
    # A child's peak starts from its parent's size, so a small parent measures it.
    measure = (
        "import resource as r, subprocess, sys; subprocess.run(sys.argv[1:]); print(r.getrusage(r.RUSAGE_CHILDREN)[2])"
    )
    words = ["breach", tmp_path / "map.npy", "-o", tmp_path / "out.npy", "--json"]
    lines = subprocess.check_output([sys.executable, "-c", measure, COMMAND, *words, "--memory", "64M"]).splitlines()
    assert int(lines[1]) < 64 * 1024
    assert json.loads(lines[0]) == json.loads(output(*words, "--memory", "4G"))


def test_warns_of_an_allowance_that_it_cannot_keep(tmp_path):
    tifffile.imwrite(tmp_path / "map.tif", np.zeros((4096, 8192), np.uint8), tile=(4096, 8192), compression="zlib")
    assert "smaller strips or tiles" in run("regions", tmp_path / "map.tif", "--memory", "40M").stderr


@pytest.mark.parametrize("extension", ["npy", "tif"])
@pytest.mark.posix
def test_a_full_disk_leaves_nothing(tmp_path, extension):
    np.save(tmp_path / "map.npy", np.tile(MASK, (4, 4)))
    old = tmp_path / f"out.{extension}"
    old.write_text("old")
    message = error(
        "breach",
        tmp_path / "map.npy",
        "--memory",
        "1K",
        "-o",
        old,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000)),
    )
    assert "cannot be written" in message
    assert (old.read_text(), len(os.listdir(tmp_path))) == ("old", 2)


@pytest.mark.posix
def test_progress_and_ctrl_c(tmp_path):
    screen, terminal = pty.openpty()
    words = ["breach", all_walls(tmp_path / "map.npy", 2**19), "-o", tmp_path / "out.tif"]
    with start(*words, stderr=terminal) as process:
        os.close(terminal)
        shown, deadline = b"", time.monotonic() + 60
        try:
            while b" s left" not in shown and time.monotonic() < deadline:
                shown += os.read(screen, 1000)
            assert len(os.listdir(tmp_path)) == 2
        finally:
            process.send_signal(signal.SIGINT)
    os.close(screen)
    assert b"pass 1 of 2" in shown
    assert (process.returncode, os.listdir(tmp_path)) == (-signal.SIGINT, ["map.npy"])
