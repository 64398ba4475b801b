"""Where an editor's shapes and tiles lie on the grid."""

import io
import itertools
import json
import pickle
import random
from fractions import Fraction

import numpy as np
import pytest
from PIL import Image

import gridreach as gr
from levels import closed, corridor, entity, ldtk, ldtk_level, objects, thing, tiles, tileset, tmx
from support import output

DOOR = 'class = "Door", is = "door", key = "k"'
VALUE_1 = 'value = 1, is = "wall"'


def line(points, kind="Wall", shape="polyline"):
    return f'type="{kind}" x="0" y="0"><{shape} points="{" ".join(f"{x},{y}" for x, y in points)}"/>'


def box(x, y, width, height, kind="Wall", more=""):
    return f'type="{kind}" x="{x}" y="{y}" width="{width}" height="{height}" {more}>'


def steps_of(level, connectivity=8):
    return {
        (at, tuple(to))
        for at in map(tuple, np.argwhere(level.open).tolist())
        for to in np.argwhere(gr.spread(level, at, steps=1, connectivity=connectivity).distance == 1).tolist()
    }


def lines_meet(a, b, c, d):
    def side(p, q, r):
        return np.sign((q[0] - p[0]) * (r[1] - p[1]) - (q[1] - p[1]) * (r[0] - p[0]))

    boxes_meet = all(min(a[i], b[i]) <= max(c[i], d[i]) and min(c[i], d[i]) <= max(a[i], b[i]) for i in (0, 1))
    return boxes_meet and side(a, b, c) * side(a, b, d) <= 0 and side(c, d, a) * side(c, d, b) <= 0


def centre(at):
    return 16 * at[1] + 8, 16 * at[0] + 8


def random_polyline(dice):
    return [(4 * dice.randint(-4, 24), 4 * dice.randint(-4, 20)) for _ in range(dice.randint(2, 4))]


@pytest.mark.parametrize("seed", range(60))
def test_a_fence_closes_the_steps_that_it_meets_and_no_others(project, seed):
    points = random_polyline(random.Random(seed))
    level = project.read(tmx(objects(line(points)), shape=(4, 5)))

    def is_met(a, b):
        return any(lines_meet(centre(a), centre(b), *edge) for edge in itertools.pairwise(points))

    cells = list(np.ndindex(4, 5))
    assert closed(level) == [at for at in cells if is_met(at, at)]
    neighbours = [(a, b) for a in cells for b in cells if max(abs(a[0] - b[0]), abs(a[1] - b[1])) == 1]
    assert steps_of(level) == {step for step in neighbours if not is_met(*step)}


@pytest.mark.parametrize("seed", range(40))
def test_a_slim_door_covers_the_cells_along_its_line(project, seed):
    points = random_polyline(random.Random(seed))
    cells = set()
    for (x0, y0), (x1, y1) in itertools.pairwise(points):
        parts = 2 * max(abs(x1 - x0), 1) * max(abs(y1 - y0), 1) // 4 + 2
        for share in (Fraction(2 * i + 1, 2 * parts) + Fraction(1, 10**9) for i in range(parts)):
            cells.add(((y0 + share * (y1 - y0)) // 16, (x0 + share * (x1 - x0)) // 16))
    level = project.read(tmx(objects(line(points, "Door")), shape=(4, 5)), DOOR)
    assert [at for door in level.doors for at in door["cells"]] == sorted(cells & set(np.ndindex(4, 5)))


@pytest.mark.parametrize(
    ("wall", "cells"),
    [
        (box(32, 0, 6, 48), []),
        (box(32, 0, 8, 48), []),
        (box(32, 0, 0, 48), []),
        (box(40, 0, 8, 48), [(0, 2), (1, 2), (2, 2)]),
        (box(35, 0, 48, 6, more='rotation="90"'), []),
        (box(29, -8, 6, 64) + "<ellipse/>", []),
        (box(29, 0, 6, 48) + "<capsule/>", []),
        (line([(30, 0), (34, 0), (36, 48), (31, 48)], shape="polygon"), []),
        (line([(30, 0), (34, 0), (34, 46), (80, 46), (80, 48), (30, 48)], shape="polygon"), []),
    ],
)
@pytest.mark.parametrize("connectivity", [4, 8])
def test_slim_walls_of_every_shape(project, wall, cells, connectivity):
    level = project.read(tmx(objects(wall), shape=(3, 5)))
    assert (closed(level), project.warnings) == (cells, [])
    for one in [level, pickle.loads(pickle.dumps(level))]:
        assert gr.regions(one, connectivity=connectivity).count == 2
        assert not gr.route(one, (1, 0), (1, 4), breaks=9, connectivity=connectivity)
        assert all(len(wall["region_sizes"]) < 2 for wall in gr.breach(one, connectivity=connectivity).top())


@pytest.mark.parametrize(
    ("door", "cells"),
    [
        (box(32, 0, 6, 32, "Door"), [(0, 2), (1, 2)]),
        (box(29, 0, 6, 32, "Door"), [(0, 2), (1, 2)]),
        (box(16, 14, 32, 4, "Door"), [(1, 1), (1, 2)]),
        (box(33, 1, 6, 14, "Door"), [(0, 2)]),
    ],
)
def test_slim_doors(project, door, cells):
    assert project.read(tmx(objects(door), shape=(3, 5)), DOOR).doors[0]["cells"] == cells


def test_a_wide_ellipse_does_not_leak_at_its_tips(project):
    assert gr.regions(project.read(tmx(objects(box(22, 0, 20, 112) + "<ellipse/>"), shape=(7, 5)))).count == 2


def test_a_slim_door_makes_no_hole_in_the_wall_that_it_juts_into(project):
    level = project.read(tmx(objects(box(15, 6, 18, 4, "Door"), thing("Wall", 0))), DOOR)
    assert (closed(level), level.doors[0]["cells"]) == ([(0, 0)], [(0, 1), (0, 2)])


def test_a_slanting_door_cannot_be_slipped_past(project):
    level = project.read(tmx(objects(line([(0, 0), (16, 16), (48, 48)], "Door")), shape=(3, 3)), DOOR)
    assert [gr.route(level, (0, 2), (2, 0), connectivity=8, have=have).steps for have in ([], "all")] == [None, 2]


@pytest.mark.parametrize(("x", "verdict"), [(46, "never"), (36, "always")])
def test_a_mark_stays_on_its_side_of_a_fence(project, x, verdict):
    assert project.verdict(tmx(objects(box(42, 0, 2, 16), thing("Start", 0), box(x, 8, 0, 0, "Goal")))) == verdict


@pytest.mark.parametrize(("x", "verdict"), [(42, "never"), (68, "always")])
def test_nothing_is_touched_through_a_fence(project, x, verdict):
    things = objects(box(x, 0, 2, 16), thing("Start", 0), thing("Lever", 3), thing("Wall", 3))
    level = project.read(tmx(things), 'class = "Lever", is = "item", touch = true')
    assert gr.check(level, collect="items").verdict == verdict
    assert gr.keys(level).items == (verdict == "always")


def test_a_fence_on_the_border_closes_the_way_in(project):
    level = project.read(tmx(objects(line([(0, 0), (32, 0), (32, 32), (0, 32), (0, 0)])), shape=(2, 3)))
    assert (gr.spread(level, "edge").reached, project.warnings) == (2, [])


def test_a_door_or_a_bridge_wins_its_cell_from_a_slim_wall(project):
    for kind, rule in [("Door", DOOR), ("Bridge", 'class = "Bridge", is = "floor", over = true')]:
        level = project.read(tmx(objects(box(35, 0, 10, 48), thing(kind, 2, 1)), shape=(3, 5)), rule)
        assert gr.route(level, (1, 0), (1, 4), have="all").steps == 4
    rail = project.read(tmx(objects(line([(32, 0), (32, 48)]), thing("Bridge", 2, 1)), shape=(3, 5)), rule)
    assert not gr.route(rail, (1, 0), (1, 4))


@pytest.mark.parametrize("wall", [box(54, 0, 4, 48), box(54, 0, 16, 48), line([(56, 0), (56, 48)])])
@pytest.mark.parametrize("place", [(49, 0, 3, 48), (49, 0, 5, 48), (50, 22, 0, 0), (49, 16, 3, 16)])
def test_a_door_or_a_bridge_beside_a_wall_makes_no_hole_in_it(project, wall, place):
    for kind, rule in [("Door", DOOR), ("Bridge", 'class = "Bridge", is = "floor", over = true')]:
        level = project.read(tmx(objects(box(*place, kind), wall), shape=(3, 7)), rule)
        assert not gr.route(level, (1, 0), (1, 6), have="all", connectivity=8)


@pytest.mark.parametrize("door", [(50, 16, 3, 16), (51, 20, 0, 0)])
def test_a_door_on_a_wall_need_not_hold_the_centre_of_its_cell(project, door):
    level = project.read(tmx(objects(box(*door, "Door"), box(49, 0, 10, 48)), shape=(3, 7)), DOOR)
    assert [gr.route(level, (1, 0), (1, 6), have=have).steps for have in ([], "all")] == [None, 6]


@pytest.mark.parametrize(("x", "width"), [(48, 16), (48, 4), (46, 4), (50, 2), (44, 8)])
@pytest.mark.parametrize("gate", [44, 46, 49])
def test_a_gate_that_seals_a_gap_cannot_be_squeezed_past(project, x, width, gate):
    things = objects(box(x, 0, width, 16), box(x, 32, width, 16), box(gate, 16, 3, 16, "Door"))
    level = project.read(tmx(things, shape=(3, 7)), DOOR)
    assert [gr.route(level, (1, 0), (1, 6), connectivity=8, have=have).steps for have in ([], "all")] == [None, 6]


@pytest.mark.parametrize("seed", range(150))
def test_no_sealed_gate_leaks(project, seed):
    dice = random.Random(seed)
    x, width = dice.randrange(48, 66, 2), dice.choice([2, 4, 8, 12, 16, 20, 32])
    top, height, thickness = dice.randrange(12, 40, 4), dice.choice([8, 16, 24, 32]), dice.choice([2, 4, 8, 16])
    gate = box(dice.randint(x - thickness + 1, x + width - 1), top, thickness, height, "Door")
    walls = box(x, 0, width, top), box(x, top + height, width, 80 - top - height)
    level = project.read(tmx(objects(*walls, gate), shape=(5, 9)), DOOR)
    assert not gr.route(level, (1, 0), (1, 8), connectivity=8)


def test_a_gate_in_the_open_closes_no_step(project):
    level = project.read(tmx(objects(box(44, 16, 3, 16, "Door")), shape=(3, 7)), DOOR)
    assert gr.route(level, (0, 2), (1, 3), connectivity=8).steps == 1


def test_a_radius_is_refused_beside_a_fence(project):
    project.read(tmx(objects(line([(16, 0), (16, 16)]))))
    with pytest.raises(gr.InputError, match="radius= cannot keep a distance from a thin wall"):
        gr.load(project.folder / "level", legend=project.folder / "legend.toml", radius=1)


def test_closed_steps_are_drawn(project):
    level = project.read(tmx(objects(line([(16, 0), (16, 16), (32, 16)])), shape=(2, 2)))
    picture = np.array(Image.open(io.BytesIO(gr.regions(level)._repr_png_())))
    assert picture[14 + 24, 14 + 48].tolist() == picture[14 + 48, 14 + 72].tolist() == [0x3A, 0x3F, 0x4B]
    assert picture[14 + 72, 14 + 48].tolist() != [0x3A, 0x3F, 0x4B]
    project.write("one.toml", 'rule = [{is = "wall"}]')
    assert "\n 1L2\n 1 1\n" in output("regions", "level", "--legend", "one.toml", "--show", cwd=project.folder)


TRUNK = 'type="Wall"><objectgroup><object x="16" y="32" width="16" height="16"/></objectgroup>'


@pytest.mark.parametrize(
    ("flips", "cell"), [(0, (3, 2)), (0x8, (3, 1)), (0x4, (1, 2)), (0x2, (3, 3)), (0xA, (3, 1)), (0x6, (2, 3))]
)
def test_a_large_tile_covers_what_its_shapes_do(project, flips, cell):
    ids = np.zeros((4, 5), int)
    ids[3, 1] = 1 + (flips << 28)
    assert closed(project.read(tmx(tileset(TRUNK, size=(32, 48)), tiles(ids), shape=(4, 5)))) == [cell]


@pytest.mark.parametrize(
    ("pictures", "cells"),
    [
        (tileset('type="Wall">', size=(32, 48)), [(3, 1)]),
        (tileset('type="Wall">', more='<tileoffset x="16" y="-32"/>'), [(1, 2)]),
        (tileset('type="Wall">', more='<tileoffset x="3" y="-3"/>'), [(3, 1)]),
        (tileset(TRUNK, size=(32, 48), more='<tileoffset x="16" y="0"/>'), [(3, 3)]),
        (tileset(TRUNK, size=(32, 48), attributes='tilerendersize="grid"'), [(3, 1)]),
        (tileset(TRUNK + '<image width="32" height="64"/>', size=(99, 99)), [(2, 2)]),
    ],
)
def test_tiles_and_tile_objects_lie_alike(project, pictures, cells):
    ids = np.zeros((4, 5), int)
    ids[3, 1] = 1
    assert closed(project.read(tmx(pictures, tiles(ids), shape=(4, 5)))) == cells
    size = 'width="16" height="16"' if cells == [(3, 1)] else ""
    assert closed(project.read(tmx(pictures, objects(f'gid="1" x="16" y="64" {size}>'), shape=(4, 5)))) == cells


def test_a_large_tile_in_json(project):
    trunk = {"id": 0, "type": "Wall", "objectgroup": {"objects": [{"x": 16, "y": 0, "width": 16, "height": 32}]}}
    pictures = {"firstgid": 1, "tilewidth": 32, "tileheight": 32, "tileoffset": {"x": 16, "y": 0}, "tiles": [trunk]}
    layer = {"type": "tilelayer", "width": 3, "height": 2, "data": [0, 0, 0, 1, 0, 0]}
    sides = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16, "tileheight": 16}
    assert closed(project.read(json.dumps({**sides, "tilesets": [pictures], "layers": [layer]}))) == [(0, 2), (1, 2)]


def test_a_picture_may_have_grown_since_its_tiles_were_counted(project):
    level = tmx(tileset(">", more='<image source="a.png"/>'), tiles([[0, 5]]), shape=(1, 2))
    assert closed(project.read(level, 'tile = 4, is = "wall"')) == [(0, 1)]


@pytest.mark.parametrize(
    ("offset", "shape", "cells"), [(0, 2, [0, 1]), (3, 2, [0, 1]), (32, 4, [2, 3]), (-16, 3, [0, 1])]
)
def test_an_infinite_map_holds_its_offset_chunks(project, offset, shape, cells):
    data = '<data encoding="csv"><chunk x="0" y="0" width="2" height="1">1,1</chunk></data>'
    level = project.read(tmx(tileset('type="Wall">'), f'<layer offsetx="{offset}">{data}</layer>'))
    assert (level.shape, np.flatnonzero(~level.void).tolist(), level.open.any()) == ((1, shape), cells, False)


def test_an_infinite_map_ends_at_the_box_round_its_tiles_and_objects(project):
    def level(*things):
        data = f'<data encoding="csv"><chunk x="0" y="0" width="4" height="4">0,1{",0" * 14}</chunk></data>'
        return tmx(
            tileset('type="Wall">'), f"<layer>{data}</layer>", objects(thing("Start", 0), thing("Goal", 2), *things)
        )

    assert project.verdict(level()) == "never"
    assert project.verdict(level(thing("Bush", 9, 1))) == "never"
    assert project.verdict(level(thing("Coin", 9, 1)), 'class = "Coin", is = "item"') == "always"


def test_a_mark_that_an_offset_moves_off_the_map(project):
    goal = tileset('type="Goal">') + tiles([[0, 1]], 'name="a" offsetx="16"')
    found = gr.check(project.read(tmx(goal, objects(thing("Start", 0)), shape=(1, 2))))
    assert (found.verdict, "off the map" in found.reason) == ("never", True)


@pytest.mark.parametrize("kind", ["item", "key"])
def test_a_mark_off_the_map_cannot_be_collected(project, kind):
    level = project.read(corridor(thing("Coin", 2), thing("Coin", 9)), f'class = "Coin", is = "{kind}"')
    for one in (level, pickle.loads(pickle.dumps(level))):
        assert (gr.check(one).verdict, gr.check(one, collect=f"{kind}s").verdict) == ("always", "never")
        assert not gr.route(one, collect=f"{kind}s")
    assert gr.keys(level).items_total == 2 * (kind == "item")


@pytest.mark.parametrize("offset", [-8, -7, -3, 0, 3, 7, 8])
@pytest.mark.parametrize("size", [0, 8, 16])
def test_what_stands_on_a_tile_stays_on_it(project, offset, size):
    things = [
        entity("Start", 0, size=size),
        entity("Warp", 1, size=size, to={"entityIid": "end"}, spot={"cx": 3, "cy": 1}),
    ]
    things += [entity("Spot", 3, size=size, iid="end"), entity("Goal", 3, 1, size=size)]
    level = project.read(
        ldtk(ldtk_level([[0, 0, 1, 0], [1, 1, 1, 0]], *things, offset=(offset, offset))),
        VALUE_1,
        'class = "Warp", is = "link", to = ["{to}", "{spot}"]',
    )
    assert (level.open.tolist(), project.warnings) == ([[1, 1, 0, 1], [0, 0, 0, 1]], [])
    assert (level.starts, level.goals, [link["to"] for link in level.links]) == ([(0, 0)], [(1, 3)], [(0, 3), (1, 3)])


@pytest.mark.parametrize(("at", "offset"), [(72, 0), (64, 8), (72, 8), (64, -8), (69, 0)])
def test_levels_that_lie_off_one_another(project, at, offset):
    other = ldtk_level(
        [[0, 1, 0]], entity("Start", 0, size=4), entity("Goal", 2, size=4), at=(at, 0), offset=(offset, 0), name="B"
    )
    level = project.read(ldtk(ldtk_level([[1]]), other), VALUE_1)
    ((_, col),) = level.starts
    assert (np.argwhere(level.open).tolist(), level.goals) == ([[0, col], [0, col + 2]], [(0, col + 2)])
