"""cost, and routes by cost, from Python; against scikit-image."""

import pickle

import numpy as np
import pytest
import rasterio
from PIL import Image
from skimage.graph import MCP_Geometric, route_through_array

import gridreach as gr
from levels import objects, thing, tiles, tileset, tmx
from support import corpus, rules


def random_costs(seed, shape=(70, 90)):
    rng = np.random.default_rng(seed)
    costs = [rng.random(shape) * 9, rng.integers(0, 3, shape), 10.0 ** rng.uniform(-6, 6, shape)][seed % 3]
    costs = np.where(rng.random(shape) < 0.2, [-1, np.inf][seed % 2], costs)
    costs[5, 6] = costs[40, 70] = 1
    return costs


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("connectivity", [4, 8])
def test_equals_scikit_image(seed, connectivity):
    costs, starts = random_costs(seed), [(5, 6), (40, 70)]
    expected, _ = MCP_Geometric(costs, fully_connected=connectivity == 8).find_costs(starts)
    found = gr.cost(gr.Map.from_costs(costs), starts, connectivity=connectivity)
    assert np.array_equal(found.cost, expected)
    assert (found.reached, found.greatest) == (np.isfinite(expected).sum(), expected[expected < np.inf].max())


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u8", "f2", "f4", "g"])
def test_any_array_is_read_as_its_numbers(dtype):
    costs = np.arange(35 * 70).reshape(35, 70) % 11
    expected = gr.cost(costs.astype(float), (3, 3), values="costs").cost
    assert np.array_equal(gr.cost(np.asfortranarray(costs.astype(dtype)), (3, 3), values="costs").cost, expected)


@pytest.mark.parametrize("threads", [1, 3])
def test_a_late_cost_that_no_float_holds_keeps_all_before_it(threads):
    costs = np.arange(40 * 128.0).reshape(40, 128)
    costs[30, 127] = 0.1
    assert np.array_equal(gr.cost(costs, (0, 0), values="costs", threads=threads)._map.costs, costs)


def test_routes_equal_scikit_images():
    costs = np.random.default_rng(1).uniform(1, 9, (70, 90))
    search = MCP_Geometric(costs)
    search.find_costs([(5, 6)])
    assert gr.cost(costs, (5, 6), connectivity=8).path((60, 80)) == search.traceback((60, 80))
    found = gr.route(costs, (5, 6), (60, 80), connectivity=8)
    assert (found.path, found.cost) == route_through_array(costs, (5, 6), (60, 80))


def test_cells_that_are_not_square(tmp_path):
    costs = random_costs(0)
    with rasterio.open(
        tmp_path / "a.tif", "w", "GTiff", 90, 70, 1, "EPSG:32633", rasterio.Affine(20, 0, 0, 0, -30, 0), "float64"
    ) as file:
        file.write(costs, 1)
    expected, _ = MCP_Geometric(costs, sampling=(30, 20)).find_costs([(5, 6)])
    level = gr.load(tmp_path / "a.tif", values="costs")
    np.testing.assert_allclose(gr.cost(level, (5, 6), connectivity=8).cost, expected, rtol=1e-12)
    route = gr.route(level, (5, 6), (40, 70), connectivity=8, breaks=0)
    assert (route.cost, route.xy[0]) == (pytest.approx(expected[40, 70], rel=1e-12), [130, -165])


def test_the_resistance_raster():
    level = gr.load(corpus("rasters/asc/resistance_TestArea1.asc")[0], values="costs", per="cell")
    found = gr.cost(level, (50, 50), connectivity=8)
    assert (round(found.cost[300, 400], 2), found.reached) == (2906.75, 167778)
    assert np.array_equal(found.cost, MCP_Geometric(level.costs).find_costs([(50, 50)])[0])
    assert gr.route(level, (50, 50), (300, 400), connectivity=8).cost == found.cost[300, 400]


def test_walls_and_void_among_costs():
    costs = np.ma.array([[2, np.nan, -3, np.inf, 7, 0]], mask=[[0, 0, 0, 0, 1, 0]])
    level = gr.Map.from_costs(costs)
    assert (level.open.tolist(), level.void.tolist()) == ([[1, 0, 0, 0, 0, 1]], [[0, 1, 0, 0, 1, 0]])
    assert gr.Map.from_costs(costs, unknown="open").costs.tolist() == [[2, 1, np.inf, np.inf, 1, 0]]
    assert gr.Map([[2, 9, -1]], values="costs", open="<5").costs.tolist() == [[2, np.inf, np.inf]]
    assert level.set((0, 2), "open").set_cost([(0, 3), (0, 5)], [0.1, 4]).costs[0, 2:].tolist() == [1, 0.1, np.inf, 4]
    assert gr.Map([[1]]).costs is None
    with pytest.raises(ValueError, match="0 or more, not -1"):
        level.set_cost((0, 0), -1)


def test_numbered_sources_nearest_and_corridor():
    level = gr.Map.from_costs([[1, 1, 1, 1, 1], [1, 1, 9, 1, 1]])
    found = gr.cost(level, np.array([[7, 0, 0, 0, 3], [0, 0, 0, 0, 0]]))
    assert found.nearest.tolist() == [[7, 7, 3, 3, 3], [7, 7, 3, 3, 3]]
    assert found.path((0, 2)) == [(0, 4), (0, 3), (0, 2)]
    assert gr.cost(level, [(0, 4), (0, 0)], max_cost=1).nearest.tolist() == [[2, 2, 0, 1, 1], [2, 0, 0, 0, 1]]
    assert gr.cost(level, (0, 0)).corridor((0, 4)).tolist() == [[0, 0, 0, 0, 0], [2, 2, 10, 2, 2]]
    assert gr.cost(level, (0, 0), max_cost=1).path((0, 4)) is None
    assert gr.spread(level, np.eye(2, 5)).distance[1].tolist() == [1, 0, 1, 2, 3]
    for sources, words in [
        (np.ones((3, 5), int), "the map has shape"),
        (np.full((2, 5), 0.5), "0,0 of the sources is 0.5"),
    ]:
        with pytest.raises(ValueError, match=words):
            gr.cost(level, sources)


@pytest.mark.parametrize("seed", range(20))
def test_patches_of_sources_equal_each_number_on_its_own(seed):
    dice = np.random.default_rng(seed)
    level = gr.Map.from_costs(dice.integers(0, 4, (40, 70)))
    numbers = np.repeat(dice.integers(1, 5, (40, 14)) * (dice.random((40, 14)) < 0.03), 5, axis=1)
    numbers[20, 28:36] = [1, 2, 3, 3, 3, 4, 2, 3]
    in_order = np.cumsum(numbers > 0).reshape(numbers.shape) * (numbers > 0)
    for given, meant in [(numbers, numbers), (numbers > 0, in_order)]:
        found = pickle.loads(pickle.dumps(gr.cost(level, given)))
        each = np.array([gr.cost(level, np.argwhere(meant == n)).cost for n in range(1, meant.max() + 1)])
        assert np.array_equal(found.cost, each.min(axis=0))
        assert np.array_equal(found.nearest, each.argmin(axis=0) + 1)
        for to in map(tuple, dice.integers(0, 40, (10, 2))):
            assert meant[found.path(to)[0]] == found.nearest[to]


@pytest.mark.parametrize("dtype", ["f4", "f8"])
def test_pickles(dtype):
    level = gr.Map.from_costs(random_costs(0).astype(dtype))
    found = gr.cost(level, [(5, 6), (40, 70)], connectivity=8, corners="one")
    again = pickle.loads(pickle.dumps(found))
    assert np.array_equal(again.cost, found.cost)
    assert np.array_equal(again.nearest, found.nearest)
    assert np.array_equal(pickle.loads(pickle.dumps(level)).costs, level.costs)
    with pytest.warns(gr.MapWarning, match="inside a wall"):
        routes = gr.routes(level, [(5, 6), (5, 6)], [(40, 70), np.argwhere(~level.open)[0]], connectivity=8)
    assert [route.status for route in routes] == ["found", "none"]
    assert [str(route) for route in pickle.loads(pickle.dumps(routes))] == [str(route) for route in routes]


def test_changing_an_array_changes_no_later_answer():
    sources = np.array([(0, 0), (0, 4)])
    found = gr.cost([[1, 1, 1, 3, 1]], sources, values="costs")
    found.path((0, 1))
    found.cost[:] *= 30
    found.nearest[:] = sources[:] = 0
    assert found.path((0, 2)) == [(0, 0), (0, 1), (0, 2)]
    assert found.corridor((0, 2)).tolist() == [[0, 0, 0, 2, 2]]


def test_routes_refuses_pairs_that_do_not_fit():
    with pytest.raises(ValueError, match="there are 2 and 1"):
        gr.routes([[1, 1]], [(0, 0), (0, 1)], [(0, 0)])
    with pytest.raises(gr.InputError, match="goal 4,4 is off the map"):
        gr.routes([[1, 1]], [(0, 0)], [(4, 4)])
    assert [route.stopped_by for route in gr.routes([[1, 1]], (0, 0), (0, 1), time_limit=0)] == ["time"]


def test_a_legend_gives_costs(tmp_path):
    (tmp_path / "legend.toml").write_text(
        rules('char = "~", cost = 5', 'char = "a", cost = 0.5', 'char = "=", is = "floor"')
    )
    level = gr.parse("@~=a!", legend=tmp_path / "legend.toml")
    assert (level.costs.tolist(), len(level.keys)) == ([[1, 5, 1, 0.5, 1]], 1)
    assert gr.route(level).cost == 7.5
    (tmp_path / "legend.toml").write_text(rules('char = "~", is = "floor"', 'char = "~", cost = 5'))
    assert gr.parse("@~", legend=tmp_path / "legend.toml").costs.tolist() == [[1, 5]]
    for rule, words in [
        ('is = "wall", cost = 2', "what can be walked on"),
        ("cost = -1", "from 0 up"),
        ("cost = inf", "from 0"),
    ]:
        (tmp_path / "legend.toml").write_text(rules(rule))
        with pytest.raises(gr.InputError, match=words):
            gr.parse("@.", legend=tmp_path / "legend.toml")


def test_the_topmost_cost_counts(project):
    ground = tileset(">") + tiles([[1, 1, 1, 1]], 'name="mud"') + tiles([[0, 1, 1, 0]], 'name="road"')
    costs = [
        'layer = "mud", is = "floor", cost = 8',
        'layer = "road", is = "floor", cost = 2',
        'class = "Bog", is = "floor", cost = "{depth}"',
    ]
    assert project.read(tmx(ground + objects(thing("Bog", 2, depth=30)), shape=(1, 4)), *costs).costs.tolist() == [
        [8, 2, 30, 8]
    ]
    with pytest.raises(gr.InputError, match=r"reads its cost from \{depth}, which is 'deep'"):
        project.read(tmx(ground + objects(thing("Bog", 2, depth="deep")), shape=(1, 4)), *costs)


def test_the_picture_has_the_scale_and_the_route(tmp_path):
    gr.cost(np.ones((3, 9)), (0, 0)).save(tmp_path / "a.png", to=(0, 8))
    pixels = np.asarray(Image.open(tmp_path / "a.png").convert("RGB")).astype(int)
    top, bottom = (pixels[14 + 48 * row + 24, 14 + 24 :: 48][:9] for row in (0, 2))
    assert top[3].tolist() == [0x00, 0x59, 0xB3]
    assert (np.diff(bottom[:, 1]) < 0).all()
