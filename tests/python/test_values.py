"""What a raster's numbers mean when no option says so, in every front."""

import json
import pickle

import dask.array as da
import numpy as np
import pytest

import gridreach as gr
import gridreach.dask
from support import error, run

REFUSED = None
FAR = np.inf
# A row of values; the cost from its first cell to its last; its regions as a file, and as an array.
CASES = [
    ([True, True, True], 2, 1, 1),
    ([1, 1, 1], 2, 1, 1),
    ([1, 0, 1], FAR, 2, 2),
    ([255, 0, 255], FAR, 2, 2),
    ([255, 255, 255], 510, 1, 1),
    ([7, 0, 7], REFUSED, 2, 2),
    ([7, 7, 7], 14, 1, 1),
    ([1, 900, 1], 901, REFUSED, 1),
    ([0.5, 2, 0.5], 2.5, REFUSED, 1),
    ([1, 0, 5], REFUSED, REFUSED, 2),
    ([1, -1, 1], FAR, REFUSED, REFUSED),
    ([2, np.inf, 1], FAR, REFUSED, REFUSED),
    ([1, -9999, 0], REFUSED, REFUSED, REFUSED),
    ([2, np.nan, 2], FAR, 2, 2),
]


def or_refused(ask):
    try:
        return ask()
    except gr.InputError:
        return REFUSED


@pytest.mark.parametrize(("row", "cost", "of_file", "of_array"), CASES, ids=str)
@pytest.mark.parametrize("rows", [1, 40_000])  # in the tall one, the first rows say nothing about the last
def test_the_table_of_values(tmp_path, row, cost, of_file, of_array, rows):
    array = np.array([row])
    if rows > 1:
        array = np.concatenate([np.tile([row[0], np.nan, np.nan], (rows, 1)), array])
    start, end = (len(array) - 1, 0), (len(array) - 1, 2)
    np.save(tmp_path / "a.npy", array)
    level, loaded = gr.Map(array), gr.load(tmp_path / "a.npy")
    for given in (array, array.tolist(), level, loaded, pickle.loads(pickle.dumps(loaded))):
        assert or_refused(lambda given=given: gr.cost(given, start).cost[end]) == cost
        assert or_refused(lambda given=given: gr.route(given, start, end).cost or FAR) == cost
    for given in (array, level):
        assert or_refused(lambda given=given: gr.regions(given).count) == of_array
    assert or_refused(lambda: int(gr.dask.regions(da.from_array(array, (9999, 2))).count)) == of_array
    assert or_refused(lambda: gr.regions(loaded).count) == of_file
    assert or_refused(lambda: gr.regions_of_file(tmp_path / "a.npy", memory=2**16).count) == of_file
    assert json.loads(run("regions", tmp_path / "a.npy", "--json").stdout or "{}").get("count") == of_file


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "i4", "u8", "i8", "f4", "f8"])
@pytest.mark.parametrize("seed", range(12))
def test_one_odd_cell_anywhere_in_a_mask_is_seen(dtype, seed):
    rng = np.random.default_rng(seed)
    mask = (rng.random((40, rng.integers(1, 200))) < [0.5, 1][seed % 2]).astype(dtype)
    mask[0, 0] = 1
    at = tuple(rng.integers(1 if side > 1 else 0, side) for side in mask.shape)
    for odd in [0, 2, 127] + [-1] * (dtype[0] != "u") + [np.nan, np.inf, -0.0] * (dtype[0] == "f"):
        cells = mask.copy()
        cells[at] = odd
        is_mask, has_zero = not (odd > 1 or odd < 0), (cells == 0).any()
        level = gr.Map(cells)
        assert np.array_equal(level.open, (cells > 0) & np.isfinite(cells))
        assert np.array_equal(level.void, np.isnan(cells))
        assert (level.costs is not None) == (not is_mask and not has_zero)
        assert (or_refused(lambda level=level: gr.cost(level, (0, 0))) is REFUSED) == (not is_mask and has_zero)
        assert (or_refused(lambda cells=cells: gr.regions(cells)) is REFUSED) == (odd < 0 or odd == np.inf)


def test_an_option_settles_it():
    costs = [[1, 0, 5]]
    assert [gr.cost(costs, (0, 0), values=values).cost[0, 2] for values in ("costs", "open")] == [3, FAR]
    assert gr.regions(gr.parse("1,0,5", values="open")).count == 2


def test_open_cells_of_several_values_may_be_costs():
    assert "--values costs" in error("cost", "-", "--open", ">0", "--from", "0,0", stdin="1,5,0")
    assert gr.route(gr.parse("1,5,0", open=">0"), (0, 0), (0, 1)).cost == 1
    assert gr.cost(gr.parse("5,5,0", open=">0"), (0, 0)).greatest == 1


def test_in_allowed_a_positive_number_allows(tmp_path):
    wall, allowed = np.array([[1, 0, 1, 0, 1, 0, 1]]), np.array([[0, -9999, 0, 3, 0, 0.5, 0]])
    np.save(tmp_path / "wall.npy", wall)
    np.save(tmp_path / "allowed.npy", allowed)
    for top in (
        gr.breach(wall, allowed=allowed).top(),
        gr.breach(wall, allowed=gr.load(tmp_path / "allowed.npy")).top(),
        gr.dask.breach(wall, allowed=allowed).top().compute(),
        gr.breach_of_file(tmp_path / "wall.npy", allowed=tmp_path / "allowed.npy").top,
    ):
        assert [wall["at"] for wall in top] == [(0, 3), (0, 5)]


def test_a_list_of_values_that_is_not_complete_says_so(tmp_path):
    cells = np.tile(np.uint8([21, 22]), (40, 1))
    cells[-1] = 95
    np.save(tmp_path / "cover.npy", cells)
    message = error("regions", tmp_path / "cover.npy")
    assert "(21, 22, 95)" in message or "(such as 21, 22)" in message
    np.save(tmp_path / "image.npy", np.arange(100, 200).reshape(10, 10))
    assert "as in --open '>1" in error("regions", tmp_path / "image.npy")
