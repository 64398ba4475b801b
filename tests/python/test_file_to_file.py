import os
import pickle

import numpy as np
import pytest

import gridreach as gr
from support import output

CELLS = np.random.default_rng(1).random((90, 200)) < 0.6


@pytest.fixture
def source(tmp_path):
    np.save(tmp_path / "map.npy", CELLS)
    return tmp_path / "map.npy"


@pytest.mark.parametrize("memory", [None, "1K", 50_000])
def test_same_as_in_memory(tmp_path, source, memory):
    regions, breach = gr.regions(CELLS, connectivity=8), gr.breach(CELLS)
    report = gr.regions_of_file(source, tmp_path / "labels.npy", memory=memory, connectivity=8)
    assert (report.to_dict(), report.count) == (regions.to_dict(), regions.count)
    assert np.array_equal(np.load(tmp_path / "labels.npy"), regions.labels)
    report = gr.breach_of_file(source, [tmp_path / "gain.npy"], memory=memory, score="gain", top=3)
    assert pickle.loads(pickle.dumps(report)).top == breach.top(3, score="gain")
    assert np.array_equal(np.load(tmp_path / "gain.npy"), breach.gain)
    assert f"{report}\n" == output("breach", source, "--score", "gain", "--top", 3)


def test_progress_can_cancel(tmp_path):
    def give_up(stage, done):
        raise KeyboardInterrupt(stage, done)

    np.lib.format.open_memmap(tmp_path / "map.npy", "w+", np.uint8, (2**18, 2**18))
    with pytest.raises(KeyboardInterrupt, match="pass 1 of 2"):
        gr.breach_of_file(tmp_path / "map.npy", tmp_path / "out.npy", progress=give_up)
    assert os.listdir(tmp_path) == ["map.npy"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"memory": 256}, "with its unit"),
        ({"memory": "1K", "connectivity": 6}, "4 or 8"),
        ({"memory": "1K", "top": -1}, "top must be 0 or more"),
        ({"memory": "1K", "radius": -1}, "a radius is a distance"),
        ({"memory": "1K", "output": "out.xyz"}, "the extension chooses"),
    ],
)
def test_misuse(source, options, cause):
    with pytest.raises(ValueError, match=cause):
        gr.regions_of_file(source, **options)


def test_never_overwrites_its_input(source):
    with pytest.raises(gr.InputError, match="this is an input"):
        gr.regions_of_file(source, source, memory="1K")
