"""Arrays as other libraries mean them, and each row of the manual's table for those libraries' users."""

import cv2
import dask.array as da
import numpy as np
import pytest
import xarray as xr
from scipy import ndimage
from skimage import graph, measure

import gridreach as gr
import gridreach.dask

MAPS = [(np.random.default_rng(seed).random((31, 44)) < 0.3 + seed / 20).astype(np.uint8) for seed in range(8)]
each_map = pytest.mark.parametrize("a", MAPS, ids=range(len(MAPS)))


@each_map
@pytest.mark.parametrize(("structure", "connectivity"), [(None, 4), (np.ones((3, 3)), 8)])
def test_scipy(a, structure, connectivity):
    labels, count = ndimage.label(a, structure)
    found = gr.regions(a, connectivity=connectivity)
    assert (found.count, found.labels.tolist()) == (count, labels.tolist())


def test_opencv_finds_the_same_regions_in_another_order():
    same_order = []
    for a in MAPS:
        count, labels, stats, _ = cv2.connectedComponentsWithStats(a)
        found = gr.regions(a, connectivity=8)
        assert found.count == count - 1 == len(set(zip(labels[a > 0], found.labels[a > 0], strict=True)))
        assert np.array_equal(stats[labels, cv2.CC_STAT_AREA] * a, found.sizes[found.labels])
        same_order.append(np.array_equal(labels, found.labels))
    assert not all(same_order)


@each_map
def test_scikit_image_labels(a):
    assert np.array_equal(measure.label(a > 0), gr.regions(a, connectivity=8).labels)


@each_map
@pytest.mark.parametrize(("fully_connected", "connectivity"), [(True, 8), (False, 4)])
def test_scikit_image_costs(a, fully_connected, connectivity):
    starts = np.argwhere(a)[[0, -1]].tolist()
    costs, _ = graph.MCP(np.where(a, 1, -1), fully_connected=fully_connected).find_costs(starts)
    steps = gr.spread(a, starts, connectivity=connectivity).distance
    assert np.array_equal(np.where(np.isinf(costs), -1, costs - 1), steps)


def count_on_dask(array, **options):
    return int(gr.dask.regions(array if hasattr(array, "dims") else da.from_array(array, 1), **options).count)


def count_here(array, **options):
    return gr.regions(gr.Map(array, **options) if options else array).count


either_way = pytest.mark.parametrize("count", [count_here, count_on_dask])


@either_way
@pytest.mark.parametrize(
    ("dtype", "fill"), [("uint8", 255), ("int16", -9999), ("float32", -9999.9), ("float32", -3.4e38)]
)
@pytest.mark.parametrize("name", ["_FillValue", "missing_value", "nodata"])
def test_xarrays_fill_value_is_void(count, dtype, fill, name):
    cells = xr.DataArray(np.array([[1, fill, 1, 1, 1]], dtype), attrs={name: fill})
    assert count(cells) == count(cells.chunk(2)) == 2
    assert count(cells, void=np.array([[0, 0, 0, 1, 0]])) == 3
    assert count(cells, unknown="open") == 1


@either_way
@pytest.mark.parametrize(
    ("dtype", "odd"),
    [("int8", -1), ("int64", -1), (">i4", -1), ("float16", -1), ("float64", np.inf), ("float32", -np.inf)],
)
def test_negative_and_infinite_values_may_be_walls(count, dtype, odd):
    cells = np.array([[1, odd, 1]], dtype)
    for given in (cells, np.array([[odd, 0, odd]], dtype)):
        with pytest.raises(gr.InputError, match="may be open, a wall or no data"):
            count(given)
    assert count(cells, open=1) == count(cells, void=cells != 1) == 2
    assert count(cells, values="open") == 1


@pytest.mark.parametrize("bound", [0.1, 0.3, 1e-7, 1e-9, 2049, 65519, -0.7])
def test_half_floats_compare_as_in_numpy(bound, tmp_path):
    cells = np.arange(2**16, dtype=np.uint16).view(np.float16).reshape(256, 256)
    np.save(tmp_path / "a.npy", cells)
    for words, mask in [("", cells == bound), (">", cells > bound), (">=", cells >= bound), ("<", cells < bound)]:
        assert np.array_equal(gr.Map(cells, open=f"{words}{bound}").open, mask)
        assert np.array_equal(gr.load(tmp_path / "a.npy", open=f"{words}{bound}").open, mask)
