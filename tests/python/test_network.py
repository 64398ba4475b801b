"""network, targets and wrapping, from Python and the command."""

import pickle

import numpy as np
import pandas as pd
import pyogrio
import pytest
import rasterio
from skimage.graph import MCP_Geometric

import gridreach as gr
from support import WITH_GIS, answer, corpus, error, output

COSTS = np.random.default_rng(3).uniform(1, 9, (50, 70))
PATCHES = np.zeros(COSTS.shape, int)
PATCHES[2:6, 3:9], PATCHES[40:44, 10:12], PATCHES[20:25, 60:66] = 7, 2, 30
PLACE = {"transform": (500_000, 10, 0, 0, 0, -10), "crs": 32633}


def costs_from(cells, costs=COSTS):
    return MCP_Geometric(costs, sampling=(10, 10)).find_costs(np.argwhere(cells))[0]


def test_links_matrix_corridors_and_pickles():
    fields = [costs_from(number == PATCHES) for number in (2, 7, 30)]
    matrix = np.array([[field[number == PATCHES].min() for number in (2, 7, 30)] for field in fields])
    extra = np.min([fields[i] + fields[j] - matrix[i, j] for i, j in [(0, 1), (0, 2), (1, 2)]], axis=0)
    first = gr.network(gr.Map(COSTS, **PLACE), PATCHES, max_extra=200)
    for found in (first, pickle.loads(pickle.dumps(first))):
        assert (found.sources, found.numbers, found.per) == (3, [2, 7, 30], "m")
        assert [(link["from"], link["to"]) for link in found.links] == [(2, 7), (2, 30), (7, 30)]
        np.testing.assert_allclose(found.matrix(), matrix, rtol=1e-12)
        np.testing.assert_allclose(found.corridors, np.where(extra <= 200, extra, np.inf), atol=1e-8)
        assert [PATCHES[found.path(30, 2)[end]] for end in (0, -1)] == [30, 2]
        frame = found.to_geopandas()
        np.testing.assert_allclose(frame.length, frame["length"])
        assert frame.crs.to_epsg() == 32633
    with pytest.raises(ValueError, match="no link"):
        first.path(2, 3)


def test_the_command_writes_lines_and_corridors(tmp_path):
    found = gr.network(gr.Map(COSTS, **PLACE), PATCHES, max_extra=200)
    for name, cells in [("costs.tif", COSTS), ("patches.tif", PATCHES.astype("i2"))]:
        place = rasterio.Affine.from_gdal(*PLACE["transform"])
        with rasterio.open(tmp_path / name, "w", "GTiff", 70, 50, 1, "EPSG:32633", place, cells.dtype) as file:
            file.write(cells, 1)
    words = ["network", "costs.tif", "--sources", "patches.tif", "--max-extra", 200]
    for table in ("a.gpkg", "a.geojson", "a.csv"):
        printed = answer(*words, "--table", table, "-o", "a.tif", "-o", "a.html", command=WITH_GIS, cwd=tmp_path)
        assert printed["links"] == found.links
        lines = pyogrio.read_dataframe(tmp_path / table).to_crs(32633)
        np.testing.assert_allclose(lines.length, [link["length"] for link in found.links], rtol=1e-6)
    with rasterio.open(tmp_path / "a.tif") as file:
        extra = file.read(1, masked=True)
    assert np.array_equal(extra.mask, np.isinf(found.corridors))
    assert "gridreach[gis]" in error(*words, "--table", "b.gpkg", cwd=tmp_path)
    assert "2 of them in the minimum spanning tree" in output(*words, "--show", cwd=tmp_path)


def test_a_route_and_a_corridor_end_at_the_cheapest_target():
    ground, start, goals = gr.Map(COSTS, **PLACE), PATCHES == 7, (PATCHES == 2) | (PATCHES == 30)
    there, back = costs_from(start), costs_from(goals)
    route, found = gr.route(ground, start, goals), gr.cost(ground, start)
    assert [route.cost, found.to_dict(to=goals)["cost"]] == pytest.approx([there[goals].min()] * 2)
    assert (start[route.path[0]], goals[route.path[-1]], goals[found.path(goals)[-1]]) == (True, True, True)
    np.testing.assert_allclose(route.table()["cost"], there[tuple(np.transpose(route.path))])
    np.testing.assert_allclose(found.corridor(goals), there + back - route.cost, atol=1e-8)
    assert pickle.loads(pickle.dumps(route)).table()["cost"][-1] == route.cost


def test_sources_by_a_field_and_snapped(tmp_path):
    shore = gr.Map.from_costs([[-1, -1, 1, 2, -1]], **PLACE)
    sites = pd.DataFrame({"x": [500_005, 500_048, 500_025], "y": -5, "site": [9, 4, 12]})
    sites.to_csv(tmp_path / "sites.csv", index=False)
    for given in (sites, tmp_path / "sites.csv"):
        with pytest.raises(gr.InputError, match=r"2 sources have no open cell: line 2 .*line 3 .*snap="):
            gr.cost(shore, given, id="site")
        with pytest.raises(gr.InputError, match="no cell within 15 m is open"):
            gr.cost(shore, given, id="site", snap=15)
        assert gr.cost(shore, given, id="site", snap=20).nearest.tolist() == [[0, 0, 9, 4, 0]]
        with pytest.raises(gr.InputError, match="its fields are x, y, site"):
            gr.cost(shore, given, id="name", snap=20)
    assert gr.route(shore, (0, 0), (0, 4), snap=20).path == [(0, 2), (0, 3)]
    assert gr.cost(shore, (0, 0), snap=20).path((0, 4)) == [(0, 2), (0, 3)]


@pytest.mark.parametrize("wrap", ["rows", "cols", "both"])
@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("seed", range(4))
def test_wrapping_equals_a_tiled_map(wrap, connectivity, seed):
    rng = np.random.default_rng(seed)
    shape = tuple(rng.integers(2, 45, 2))
    costs = np.where(rng.random(shape) < 0.2, -1, rng.uniform(1, 5, shape))
    start, end = (0, 0), (shape[0] - 1, shape[1] * 2 // 3)
    costs[start] = costs[end] = 1
    copies = np.array([7 if wrap in (axis, "both") else 1 for axis in ("rows", "cols")])
    corners = ["any", "one", "none", "any"][seed]
    rules = {"connectivity": connectivity, "corners": corners}
    tiled, ground = gr.Map.from_costs(np.tile(costs, copies)), gr.Map.from_costs(costs)
    middle = tuple((copies // 2 * shape).tolist())

    def folded(grid):
        return np.where(grid < 0, np.inf, grid).reshape(copies[0], shape[0], copies[1], shape[1]).min(axis=(0, 2))

    least, steps = folded(gr.cost(tiled, middle, **rules).cost), folded(gr.spread(tiled, middle, **rules).distance)
    assert np.array_equal(gr.cost(ground, start, wrap=wrap, **rules).cost, least)
    assert np.array_equal(gr.spread(ground, start, wrap=wrap, **rules).distance, np.where(steps < np.inf, steps, -1))
    assert (gr.route(ground, start, end, wrap=wrap, **rules).cost or np.inf) == least[end]
    assert (gr.route(ground, start, end, wrap=wrap, by="steps", **rules).steps or np.inf) == steps[end]
    assert gr.network(ground, [start, end], wrap=wrap, **rules).matrix()[0, 1] == pytest.approx(least[end])


def test_linkage_mappers_demonstration(tmp_path):
    (resistances,), (cores,) = corpus("rasters/linkage/*.tif"), corpus("rasters/linkage/*.shp")
    words = ["--sources", cores, "--table", "links.gpkg", "-o", "corridors.tif"]
    output("network", resistances, *words, command=WITH_GIS, cwd=tmp_path)
    costs = pyogrio.read_dataframe(tmp_path / "links.gpkg").set_index(["from", "to"])["cost"].round(1)
    known = {(1, 2): 120021.4, (2, 3): 49648.7, (3, 5): 24714.6, (5, 6): 13845.6, (4, 5): 35447.9, (1, 5): 71431.5}
    assert costs.to_dict().items() >= known.items()
