"""Costs, lengths and areas on the ground, against pyproj."""

import pickle

import dask.array as da
import numpy as np
import pytest
import rasterio
from scipy import ndimage
from skimage.graph import MCP_Geometric

import gridreach as gr
from geodesic import WGS84, geodesic_areas, geodesic_costs, in_degrees
from support import WITH_GIS, answer, corpus, output

# Each has a shape, a transform in GDAL's order, a system, and whether it goes round the globe.
GLOBES = {
    "fine": ((70, 90), (-17.5, 1 / 120, 0, 16.7, 0, -1 / 120), 4326, False),
    "oblong": ((40, 35), (10, 0.5, 0, 70, 0, -0.125), 4326, False),
    "south-up": ((66, 40), (10, 0.25, 0, -8, 0, 0.25), 4326, False),
    "east to west": ((33, 40), (10, -0.25, 0, 50, 0, -0.25), 4326, False),
    "date line": ((40, 80), (170, 0.25, 0, -30, 0, -0.25), 4326, False),
    "north pole": ((40, 70), (0, 1, 0, 90, 0, -0.5), 4326, False),
    "whole globe": ((36, 72), (-180, 5, 0, 90, 0, -5), 4326, True),
    "0 to 360, centres on the poles": ((37, 72), (-2.5, 5, 0, 92.5, 0, -5), 4326, True),
    "web mercator": ((50, 40), (1e6, 2e4, 0, 9e6, 0, -2e4), 3857, False),
    "mercator": ((50, 40), (1e6, 3e3, 0, -5e6, 0, -2e3), 3395, False),
}
each_globe = pytest.mark.parametrize(("shape", "transform", "crs", "wraps"), GLOBES.values(), ids=GLOBES)


def random_costs(shape, seed=0):
    rng = np.random.default_rng(seed)
    costs = np.where(rng.random(shape) < 0.15, -1, rng.uniform(0.5, 9, shape))
    costs[[3, 3, -4], [1, -2, -9]] = 2
    return costs


@each_globe
@pytest.mark.parametrize("connectivity", [4, 8])
def test_costs_follow_geodesics(shape, transform, crs, wraps, connectivity):
    costs = random_costs(shape, connectivity)
    ground = gr.Map.from_costs(costs, transform=transform, crs=crs)
    expected = geodesic_costs(costs, transform, [(3, 1)], crs=crs, connectivity=connectivity, wraps=wraps)
    found = gr.cost(ground, (3, 1), connectivity=connectivity)
    np.testing.assert_allclose(found.cost, expected, rtol=1e-7)
    assert np.array_equal(gr.cost(ground, (3, 1), connectivity=connectivity, threads=2).cost, found.cost)

    ends = [(3, 1), (3, shape[1] - 2), (shape[0] - 4, shape[1] - 9)]
    links = gr.network(ground, ends, links="all", connectivity=connectivity)
    for number, end in enumerate(ends[1:], 2):
        route = gr.route(ground, ends[0], end, connectivity=connectivity)
        assert [route.cost, links.matrix()[0, number - 1]] == pytest.approx([expected[end]] * 2, rel=1e-7)
        lon, lat = in_degrees(transform, *(np.transpose(route.path) + 0.5), crs)
        assert route.length == pytest.approx(WGS84.line_length(lon, lat), rel=1e-7)


@each_globe
def test_areas_are_those_on_the_ellipsoid(shape, transform, crs, wraps, tmp_path):
    cells, place = random_costs(shape) > 4, {"transform": transform, "crs": crs}
    each = geodesic_areas(shape, transform, crs)
    found = gr.regions(gr.Map(cells, **place))
    areas = np.bincount(found.labels.ravel(), each.ravel())[1:]
    np.testing.assert_allclose(found.table()["area"], areas, rtol=1e-6)
    assert found.open_area == pytest.approx(areas.sum(), rel=1e-6)
    assert found.mesh_size == pytest.approx((areas**2).sum() / each.sum(), rel=1e-6)
    assert (found.count < ndimage.label(cells)[1]) == wraps

    start = tuple(np.argwhere(cells)[0].tolist())
    for reached in (gr.spread(gr.Map(cells, **place), start), gr.cost(gr.Map(cells, **place), start, connectivity=4)):
        assert reached.reached_area == pytest.approx(areas[0], rel=1e-6)

    assert gr.dask.regions(da.from_array(cells, (7, 16)), **place).to_dict().compute() == found.to_dict()
    found.save(tmp_path / "labels.tif")
    assert gr.regions_of_file(tmp_path / "labels.tif", open=">0", memory="1K").to_dict() == found.to_dict()


def test_the_areas_of_walls_and_chokepoints():
    transform = (10, 0.5, 0, 52, 0, -0.5)
    each = geodesic_areas((5, 1), transform)[:, 0]
    column = gr.Map([[1], [1], [0], [1], [0]], transform=transform, crs=4326)
    best = gr.breach(column).top(1)[0]
    assert best["joined_area"] == pytest.approx(each[:4].sum(), rel=1e-6)
    gain = (each[:4].sum() ** 2 - each[:2].sum() ** 2 - each[3] ** 2) / each.sum()
    assert (best["mesh_gain"], gr.join(column).mesh_gain) == pytest.approx((gain, gain), rel=1e-6)
    worst = gr.choke(column.set((2, 0), "open")).top(1)[0]
    assert (worst["at"], worst["cut_off_area"]) == ((1, 0), pytest.approx(each[0], rel=1e-6))


@pytest.mark.parametrize(
    ("crs", "metres", "per"), [(32633, 1, "m"), (2227, 1200 / 3937, "m"), (2222, 0.3048, "m"), (None, 1, "unit")]
)
def test_a_flat_system_has_costs_per_metre_and_lengths_in_its_unit(crs, metres, per):
    ground = gr.Map.from_costs([[1, 3], [1, 1]], transform=(0, 30, 0, 0, 0, -40), crs=crs)
    found = gr.route(ground, (0, 0), (1, 1))
    assert (found.cost, found.length, found.per) == (pytest.approx(50 * metres), 50, per)
    assert gr.route(ground, (0, 0), (1, 1), per="unit").cost == 50


@each_globe
def test_per_cell_is_the_flat_grid(shape, transform, crs, wraps):
    costs = random_costs(shape)
    ground = gr.Map.from_costs(costs, transform=transform, crs=crs)
    found = pickle.loads(pickle.dumps(gr.cost(ground, (3, 1), per="cell")))
    expected, _ = MCP_Geometric(costs, sampling=(abs(transform[5] / transform[1]), 1)).find_costs([(3, 1)])
    np.testing.assert_allclose(found.cost, expected, rtol=0 if abs(transform[5]) == abs(transform[1]) else 1e-13)
    assert (found.per, found.corridor((3, 1))[3, 2]) == ("cell", 2 * found.cost[3, 2])


def test_defaults_by_the_kind_of_map():
    mask, place = [[1, 0], [1, 1]], {"transform": (0, 1, 0, 0, 0, -1)}
    assert gr.route(mask, (0, 0), (1, 1)).connectivity == 4
    assert gr.route(gr.Map(mask, **place), (0, 0), (1, 1)).to_dict().items() >= {"connectivity": 8, "steps": 2}.items()
    assert gr.route(gr.Map.from_costs([[1, -1], [-1, 1]], **place), (0, 0), (1, 1)).steps == 1
    moving_ai = gr.parse("type octile\nheight 2\nwidth 2\nmap\n.@\n..\n")
    assert gr.spread(moving_ai, (0, 0), connectivity=8).farthest == 2


def test_a_map_round_the_globe():
    band = gr.Map([[1, 0, 0, 0, 0, 0, 1, 1]], transform=(-180, 45, 0, 5, 0, -10), crs=4326)
    assert (gr.regions(band).count, gr.regions(band, wrap="none").count) == (1, 2)
    assert gr.regions(band).table()["x"].tolist() == [157.5]
    assert band.position(200, 0) == band.position(-160, 0) == (0, 0)
    assert gr.route(band, (0, 0), (0, 6)).path == [(0, 0), (0, 7), (0, 6)]
    assert gr.network(band, [(0, 0), (0, 7)]).table()["wkt"].tolist() == [
        "MULTILINESTRING ((-157.5 0, -180 0), (180 0, 157.5 0))"
    ]
    for question in (gr.breach, gr.choke, gr.join, gr.keys):
        with pytest.raises(gr.InputError, match="wrap='none'"):
            question(band)
        assert question(band, wrap="none").shape == (1, 8)


@pytest.mark.parametrize("ask", [gr.breach, gr.choke, gr.join, gr.dask.breach])
def test_cells_of_very_different_areas_are_not_counted_as_equal(ask):
    cells, place = np.ones((40, 2)), {"transform": (0, 1, 0, 70, 0, -1), "crs": 4326}
    given, options = (cells, place) if ask is gr.dask.breach else (gr.Map(cells, **place), {})
    with pytest.raises(gr.InputError, match="equal-area"):
        ask(given, **options)
    assert ask(given, **options, per="cell").shape == (40, 2)


def test_a_radius_in_degrees_is_in_metres():
    cells, place = np.ones((5, 7)), {"transform": (0, 0.01, 0, 60.025, 0, -0.01), "crs": 4326}  # 558 x 1114 m
    cells[2, 3] = 0
    closed = ~gr.Map(cells, radius=1115, **place).open
    assert np.argwhere(closed).tolist() == [[1, 3], [2, 2], [2, 3], [2, 4], [3, 3]]
    with pytest.raises(ValueError, match="where you give the radius"):
        gr.cost(gr.Map(cells, radius=0.01, **place), (0, 0), per="cell")
    with pytest.raises(gr.InputError, match="equal-area"):
        gr.Map(np.ones((40, 2)), radius=1, transform=(0, 1, 0, 70, 0, -1), crs=4326)


def test_travel_times_in_senegal(tmp_path):
    (friction,), (cities,) = corpus("rasters/travel/*.tif"), corpus("rasters/travel/*.geojson")
    output("cost", friction, "--sources", cities, "-o", tmp_path / "minutes.tif", command=WITH_GIS)
    with rasterio.open(tmp_path / "minutes.tif") as file:
        minutes = file.read(1, masked=True)
    assert (round(minutes.max(), 3), round(minutes.mean(), 3), (minutes <= 60).sum()) == (1275.123, 209.978, 93087)
    route = answer("route", friction, "--from-xy", "-17.44,14.69", "--to-xy", "-13.67,13.77")
    assert round(route["cost"], 3) == 323.999
