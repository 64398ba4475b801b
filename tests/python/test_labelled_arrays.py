"""An xarray or a DataFrame means the same wherever it is given, and its coordinates are compared with the map's."""

import pickle

import dask.array as da
import numpy as np
import pandas as pd
import pytest
import xarray as xr

import gridreach as gr
import gridreach.dask

FOREST = np.array([[1, 0, 1], [1, 0, 0], [1, 1, 1]])
ONE_CELL = np.array([[0, 1, 0], [0, 0, 0], [0, 0, 0]])
PLACE = (100, 10, 0, 530, 0, -10)


def grid(cells, **attrs):
    return xr.DataArray(np.array(cells), {"y": [525.0, 515, 505], "x": [105.0, 115, 125]}, attrs=attrs)


def started_at(*given):
    return np.argwhere(gr.spread(*given).distance == 0).tolist()


ORDERS = [lambda a: a, lambda a: a.sortby("y"), lambda a: a.T, lambda a: a.sortby("x", ascending=False).T]
MAPS = {
    "xarray": grid,
    "map": lambda cells: pickle.loads(pickle.dumps(gr.Map(grid(cells)))),
    "georeferenced": lambda cells: gr.Map(cells, transform=PLACE),
}


@pytest.mark.parametrize("order", ORDERS)
@pytest.mark.parametrize("kind", MAPS)
def test_a_second_array_is_laid_on_the_map_by_its_coordinates(kind, order):
    level, second = MAPS[kind](FOREST), order(grid(ONE_CELL))
    assert [wall["at"] for wall in gr.breach(level, allowed=second).top()] == [(0, 1)]
    assert gr.join(level, prices=5 - 4 * second).broken == [(0, 1)]
    floor = MAPS[kind](np.ones((3, 3)))
    assert started_at(floor, second) == started_at(floor, second > 0) == [[0, 1]]
    assert gr.cost(floor, (0, 0), per="cell", connectivity=4).corridor(second > 0)[0].tolist() == [0, 0, 2]


@pytest.mark.parametrize("order", ORDERS)
def test_and_so_on_dask_and_for_void(order):
    second = order(grid(ONE_CELL))
    for level, place in [(grid(FOREST).chunk(2), None), (FOREST, PLACE)]:
        assert gr.dask.breach(level, allowed=second.chunk(1), transform=place).top().compute()[0]["at"] == (0, 1)
        assert gr.dask.breach(level, void=second, transform=place).top().compute()[0]["at"] == (1, 2)
        assert np.array_equal(gr.Map(level, void=second, transform=place).void, ONE_CELL)


@pytest.mark.parametrize("kind", MAPS)
def test_other_coordinates_are_refused(kind):
    level, moved = MAPS[kind](FOREST), grid(ONE_CELL).assign_coords(x=[115.0, 125, 135])
    for second in (moved, gr.Map(moved)):
        with pytest.raises(gr.InputError, match=r"columns of allowed are at 115\.0 to 135\.0"):
            gr.breach(level, allowed=second)
    assert gr.breach(level, allowed=grid(ONE_CELL).assign_coords(x=np.float32([105.01, 115, 125]))).allowed_walls == 1
    assert gr.breach(level, allowed=moved.values).allowed_walls == 1


@pytest.mark.parametrize(
    "attrs", [{"scale_factor": 0.01, "add_offset": -1, "_FillValue": 77}, {"scales": (2,), "nodatavals": (77,)}]
)
def test_packed_numbers_are_decoded_everywhere(attrs):
    packed = grid(np.int16([[120, 77, 300], [150, 100, 250], [200, 400, 110]]), **attrs)
    usual = {"scale_factor": 2.0, "_FillValue": 77} if "scales" in attrs else attrs
    real = xr.decode_cf(grid(packed.values, **usual).to_dataset(name="a"))["a"].values
    assert np.allclose(gr.Map.from_costs(packed).costs, np.nan_to_num(real, nan=np.inf))
    assert np.array_equal(gr.dask.regions(packed.chunk(2), open=">0.4").labels.compute() > 0, real > 0.4)
    walls = np.zeros((3, 3))
    assert gr.breach(walls, allowed=packed).allowed_walls == (real > 0).sum()
    assert gr.dask.breach(walls, allowed=packed).to_dict().compute()["allowed_walls"] == (real > 0).sum()
    assert np.array_equal(gr.Map((packed > 150).assign_attrs(attrs)).open, packed.values > 150)


def test_axes_of_other_names_and_equal_coordinates():
    level, second = (grid(cells).assign_coords(y=[105.0, 115, 125]) for cells in (FOREST, ONE_CELL))
    assert gr.breach(level, allowed=second.rename(x="lon", y="lat").T).top()[0]["at"] == (0, 1)


def test_a_dask_array_keeps_its_mask_in_memory():
    assert gr.regions(da.ma.masked_equal(da.from_array(np.array([[1, 255, 1]])), 255)).count == 2


def test_no_data_is_no_source():
    assert started_at(np.ones((3, 3)), grid(255 - 250 * ONE_CELL, _FillValue=255)) == [[0, 1]]
    with pytest.raises(gr.InputError, match="nodata is 'none'"):
        gr.regions(grid(FOREST, nodata="none"))


def test_a_data_frame_as_a_grid():
    frame = pd.DataFrame(FOREST, list("abc"), list("pqr"))
    allowed = pd.DataFrame(ONE_CELL, list("abc"), list("pqr"))
    for second in (allowed, allowed.iloc[::-1][["q", "r", "p"]], pd.DataFrame(ONE_CELL)):
        assert gr.breach(frame, allowed=second).top()[0]["at"] == (0, 1)
    with_gap = frame.astype("Int64").mask(allowed > 0)
    assert np.array_equal(gr.Map(with_gap).void, ONE_CELL)
    assert int(gr.dask.regions(with_gap).count) == 2


def test_a_data_frame_of_positions_goes_by_its_names():
    floor = np.ones((3, 3))
    for columns in ({"col": [2], "row": [0]}, {"name": ["a,b"], "Row": [0], "Column": [2]}, {0: [0], 1: [2]}):
        assert started_at(floor, pd.DataFrame(columns)) == [[0, 2]]
    for level in (grid(floor), gr.Map(floor, transform=PLACE)):
        assert started_at(level, pd.DataFrame({"x": [128], "y": [521]})) == [[0, 2]]
    for columns in ({"x": [2], "y": [0]}, {"a": [2], "b": [0]}):
        with pytest.raises(ValueError, match=r"not georeferenced|row and col"):
            started_at(floor, pd.DataFrame(columns))


@pytest.mark.parametrize("cells", [[], [[0, 3]], [[0, 3], [2, 1], [3, 3]]])
def test_rows_and_columns_from_nonzero(cells):
    mask = np.zeros((4, 4), bool)
    mask[tuple(np.array(cells, int).reshape(-1, 2).T)] = True
    assert gr.Map(np.ones((4, 4))).add_starts(np.nonzero(mask)).starts == list(map(tuple, cells))


@pytest.mark.parametrize("given", [np.nonzero([[0, 0], [0, 1], [1, 0]]), np.array([[0, 0], [0, 0], [0, 1]])])
def test_what_may_be_positions_or_something_else_is_refused(given):
    with pytest.raises(ValueError, match="may be"):
        gr.spread(np.ones((3, 2)), given)
    assert started_at(np.ones((3, 2)), [(0, 0), (0, 0), (0, 1)]) == [[0, 0], [0, 1]]
    assert started_at(np.ones((3, 2)), np.array([[0, 0], [0, 0], [0, 7]])) == [[2, 1]]


@pytest.mark.parametrize("attrs", [{"valid_range": [1, 9]}, {"valid_min": 1, "valid_max": 9}])
def test_values_outside_the_valid_range_have_no_data(attrs):
    cells = xr.DataArray([[2, 200, 3, -5, 4]], attrs=attrs)
    assert np.array_equal(gr.Map(cells, open="<0,>=0").open, [[1, 0, 1, 0, 1]])


def test_a_row_of_a_data_frame_is_read_by_its_names():
    sites = pd.DataFrame({"col": [4], "row": [1]})
    assert gr.route(np.ones((5, 5)), (0, 0), sites.iloc[0]).path[-1] == (1, 4)
