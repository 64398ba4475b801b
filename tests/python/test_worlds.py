"""Maps that are joined by warps, by a Tiled world, or as the levels of an LDtk project."""

import json
import pickle
import shutil

import pytest

import gridreach as gr
from levels import entity, ldtk, ldtk_level, objects, thing, tmx
from support import ROOT, corpus, run, upgraded

WARP = 'class = "Warp", is = "link", map = "{map}", at = "{at}", to = "{to}", one_way = true, forced = true'
MILL = ROOT / "examples" / "mill"


def room(*things):
    return tmx(objects(*things), shape=(1, 4))


def places(level):
    return {part["name"]: part["at"] for part in level.maps}


def test_maps_lie_below_in_the_order_met(project):
    project.write("b.tmx", room(thing("Start", 0), thing("Warp", 3, map="deep\\c.tmx", to="hatch")))
    project.write(
        "deep/c.tmx", room(thing("Spot", 1, name="hatch"), thing("Goal", 2), thing("Warp", 3, map="../a", at="0,0"))
    )
    level = project.read(room(thing("Start", 0), thing("Warp", 3, map="b", at="0, 1")), WARP, name="a.tmx")
    assert (places(level), level.starts, project.warnings) == ({"a": (0, 0), "b": (2, 0), "c": (4, 0)}, [(0, 0)], [])
    assert level.void.all(axis=1).tolist() == [False, True, False, True, False]
    assert gr.route(level).path[-3:] == [(2, 3), (4, 1), (4, 2)]
    assert gr.route(level, "b:0,2", "c.tmx:0,0").steps == 3
    assert gr.spread(level, ["c:0,0"], steps=1).reached == 2
    assert gr.regions(level).to_dict()["maps"][2] == {"name": "c", "at": [4, 0], "rows": 1, "cols": 4}
    assert pickle.loads(pickle.dumps(level)).maps == level.maps
    for position, words in [
        ("d:0,0", "its maps are a, b, c"),
        ("b:1,0", "off the map b"),
        ("b:1", "write map:row,col"),
    ]:
        with pytest.raises(ValueError, match=words):
            gr.route(level, position)


@pytest.mark.parametrize(
    ("warp", "words"),
    [
        (
            {"map": "celar", "at": "0,0"},
            "0,0 in 'celar', and there is no such map; did you mean 'cellar'?",
        ),
        ({"map": "cellar", "at": "0,1"}, "0,1 in 'cellar', which is inside a wall"),
        ({"map": "cellar", "at": "1,0"}, "1,0 in 'cellar', which is off that map"),
        ({"map": "cellar", "at": "0,0.5"}, "which is not a row and a column"),
        (
            {"map": "cellar", "to": "hacth"},
            "no object there has that id or name; did you mean 'hatch'?",
        ),
        ({"map": "cellar"}, "'cellar', but does not say where in it"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*a link is broken")
def test_a_warp_that_leads_nowhere(project, warp, words):
    project.write("cellar.tmx", room(thing("Wall", 1), thing("Spot", 2, name="hatch")))

    def level(goal):
        return room(thing("Start", 0), thing("Goal", goal), thing("Warp", 2, name="stairs", **warp))

    beyond = project.read(level(3), WARP, name="a.tmx")
    for found in (gr.check(beyond), gr.check(pickle.loads(pickle.dumps(beyond)))):
        assert found.verdict == "never"
        assert "Warp 'stairs' [id 3, x 32, y 0] leads to " in found.reason
        assert words in found.reason
    assert not gr.route(beyond)
    assert project.verdict(level(3), WARP + ', broken = "ignore"', name="a.tmx") == "always"

    found = gr.check(project.read(level(3), WARP.replace(", forced = true", ""), name="a.tmx"))
    assert (found.verdict, words in found.reason) == ("softlock", True)
    with pytest.warns(gr.MapWarning, match="a link is broken"):
        assert gr.check(project.read(level(1), WARP, name="a.tmx")).verdict == "always"


@pytest.mark.parametrize(
    ("warp", "words"), [({"row": "0"}, "not a row and a column"), ({"to": "3"}, "the link itself")]
)
def test_a_warp_with_half_a_place_or_that_leads_to_itself(project, warp, words):
    rule = WARP.replace("{at}", "{row},{col}")
    found = gr.check(project.read(room(thing("Start", 0), thing("Goal", 3), thing("Warp", 1, **warp)), rule))
    assert (found.verdict, words in found.reason) == ("never", True)


def test_a_broken_map_is_an_error_that_names_it(project):
    project.write("b.tmx", "<map")
    with pytest.raises(gr.InputError, match=r"b\.tmx"):
        project.read(room(thing("Warp", 3, map="b", at="0,0")), WARP, name="a.tmx")


def test_captures_keep_together_and_a_broken_script_is_named(project):
    rule = 'match = { "act*" = "go {map},{x},{y}" }, is = "link", map = "{map}", at = "{y},{x}", one_way = true'
    project.write("b.tmx", room())
    project.write("c.tmx", room())
    events = room(thing("Event", 0, act1="go b,1,0", act2="go c,2,0"), thing("Event", 1, act1="go b,1"))
    assert "[id 2, x 16, y 0] begins like a link" in project.refusal(events, rule, name="a.tmx")
    level = project.read(events, rule + ', broken = "ignore"', 'class = "Event", is = "ignore"', name="a.tmx")
    assert [link["to"] for link in level.links] == [(2, 1), (4, 2)]


def test_names_are_shared_and_ids_are_not(project):
    fields = [
        WARP,
        'class = "Key", is = "key", key = "{key}", opens = "{opens}"',
        'class = "Door", is = "door", key = "{key}"',
    ]
    first = room(
        thing("Key", 1, opens="2"), thing("Door", 2), thing("Warp", 3, map="b", at="0,0"), thing("Key", 0, key="red")
    )
    project.write("b.tmx", room(thing("Key", 3, opens="2"), thing("Door", 2), thing("Door", 1, key="red")))
    level = project.read(first, *fields, name="a.tmx")
    assert ([door["keys"] for door in level.doors], project.warnings) == ([["Key#1"], ["Key#b/1"], ["red"]], [])
    assert gr.route(level, "a:0,0", "b:0,1")
    assert not gr.route(level, "a:0,0", "b:0,3")


def test_two_files_of_one_name(project):
    project.write("sub/a.tmx", room())
    assert list(places(project.read(room(thing("Warp", 3, map="sub/a", at="0,0")), WARP, name="a.tmx"))) == [
        "a",
        "sub/a",
    ]


def test_no_data_does_not_open_the_gaps_between_maps(project):
    project.write("b.tmx", room())
    project.read(room(thing("Warp", 3, map="b", at="0,0")), WARP, name="a.tmx")
    level = gr.load(project.folder / "a.tmx", legend=project.write("only.toml", f"rule = [{{{WARP}}}]"), unknown="open")
    assert level.void[1].all()


def test_a_tiled_world(project):
    project.write("west.tmx", room(thing("Start", 0), thing("Warp", 1, map="cave", at="0,0")))
    project.write("cave.tmx", room())
    project.write("x1_y0.tmx", room(thing("Goal", 3)))
    project.write("x1_y2.tmx", room())
    pattern = {"regexp": r"x(\d+)_y(\d+)\.tmx", "multiplierX": 64, "multiplierY": 16, "offsetX": -64, "offsetY": 32}
    world = json.dumps({"maps": [{"fileName": "west.tmx", "x": -64, "y": 32}], "patterns": [pattern], "type": "world"})
    level = project.read(world, WARP.replace(", forced = true", ""), name="all.world")
    assert (places(level), project.warnings) == ({"west": (0, 0), "x1_y0": (0, 4), "x1_y2": (2, 4), "cave": (4, 0)}, [])
    assert gr.route(level).steps == 7
    assert 'class = "Warp"' in gr.draft_legend(project.folder / "all.world")


def world_of(*places):
    return json.dumps({"type": "world", "maps": [{"fileName": f"{name}.tmx", "x": x} for name, x in places]})


def test_maps_that_are_less_than_a_tile_apart(project):
    project.write("a.tmx", room())
    project.write("b.tmx", room())
    assert "a and b are less than a tile apart" in project.refusal(world_of(("a", 0), ("b", 70)))


@pytest.mark.parametrize("order", [1, -1])
def test_where_maps_overlap_a_closed_cell_wins(project, order):
    project.write("a.tmx", room(thing("Wall", 2), thing("Grass", 3)))
    project.write("b.tmx", room(thing("Wall", 1)))
    level = project.read(world_of(*[("a", 0), ("b", 32)][::order]), 'class = "Grass", is = "floor"')
    assert level.open.tolist() == [[1, 1, 0, 0, 1, 1]]


@pytest.mark.parametrize(
    ("world", "words"),
    [
        ({"maps": []}, "names no map"),
        ({"maps": [{"fileName": "gone.tmx"}]}, "there is no file"),
        ({"maps": [{"fileName": "level"}]}, "is not a single map"),
        ({"maps": [{"fileName": "a.tmx"}, {"fileName": "fine.tmx", "x": 64}]}, "a world needs one size"),
        (
            {"maps": [{"fileName": "a.tmx"}, {"fileName": "b.tmx", "x": 1e9}, {"fileName": "c.tmx", "y": 1e6}]},
            "at most 268435456",
        ),
        ({"patterns": [{"regexp": "(("}]}, "not a regular expression"),
        ({"patterns": [{"regexp": "a"}]}, "must capture two numbers"),
    ],
)
def test_a_world_that_cannot_be_read(project, world, words):
    project.write("a.tmx", room())
    project.write("b.tmx", room())
    project.write("c.tmx", room())
    project.write("fine.tmx", room().replace('tilewidth="16"', 'tilewidth="8"'))
    with pytest.raises(gr.InputError, match=words):
        project.read(json.dumps(world))


def floors(stairs):
    ground = ldtk_level([[0, 0, 0]], entity("Start", 0), stairs, name="Ground")
    upper = ldtk_level([[0, 0, 0]], entity("Spot", 0, iid="top"), entity("Goal", 2), name="Upper") | {"worldDepth": 1}
    return ldtk(ground, upper, ldtk_level([[0]], name="Apart") | {"worldDepth": 2})


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"to": {"entityIid": "top"}}, 'to = "{to}"'),
        ({"map": "Upper", "to": "top"}, 'map = "{map}", to = "{to}"'),
        ({"map": "Upper"}, 'map = "{map}", at = "0,0"'),
    ],
)
def test_depths_are_joined_only_by_a_link(project, fields, rule):
    with pytest.raises(gr.InputError, match="do not make one map"):
        project.read(floors(entity("Stairs", 2, **fields)), f'class = "Stairs", is = "link", {rule}')
    given = {"path": project.folder / "level", "legend": project.folder / "legend.toml"}
    joined, apart = gr.load_levels(**given)
    assert (places(joined), places(apart)) == ({"Ground": (0, 0), "Upper": (2, 0)}, {"Apart": (0, 0)})
    assert gr.route(joined).steps == 5
    assert gr.check(gr.load(**given, level="Ground"), can_return=True).verdict == "always"


@pytest.mark.parametrize(("forced", "verdict"), [("true", "never"), ("false", "always")])
def test_a_link_that_is_cut_is_no_loss_but_may_block_the_way(project, forced, verdict):
    def level(col):
        things = entity("Start", 1), entity("Stairs", col, to={"entityIid": "top"}), entity("Goal", 3)
        upper = ldtk_level([[0]], entity("Spot", 0, iid="top"), name="Upper") | {"worldDepth": 1}
        project.read(
            ldtk(ldtk_level([[0] * 4], *things), upper),
            f'class = "Stairs", is = "link", to = "{{to}}", forced = {forced}',
        )
        return gr.load(project.folder / "level", legend=project.folder / "legend.toml", level="A")

    assert [gr.check(level(col)).verdict for col in (0, 2)] == ["always", verdict]


def test_a_level_that_lost_its_goal_is_not_checked_for_something_else(project):
    level = project.read(room(thing("Start", 0), thing("Coin", 2)), 'class = "Coin", is = "item"')
    for question in (gr.check, gr.route):
        with pytest.raises(gr.InputError, match="no goal"):
            question(pickle.loads(pickle.dumps(level)))
        assert question(level, collect="items")
        assert question(level, to=(0, 3))
    assert gr.check(level, can_return=True)


def test_the_fix_in_the_guide_mends_the_mill(tmp_path):
    shutil.copytree(MILL, tmp_path, dirs_exist_ok=True)
    loft = (MILL / "loft.tmx").read_text()
    chute = loft[loft.index('name="chute"') :]
    swapped = chute.replace('"row"', '"@"').replace('"col"', '"row"').replace('"@"', '"col"')
    (tmp_path / "loft.tmx").write_text(loft.replace(chute, swapped))
    for flags in ([], ["--can-return"]):
        assert (
            run("check", tmp_path / "yard.tmx", "--legend", tmp_path / "mill.toml", "--strict", *flags).returncode == 0
        )


@pytest.mark.filterwarnings("ignore::gridreach.MapWarning")
def test_tuxemon(tmp_path):
    (old,) = corpus("levels/tuxemon/legend.toml")
    with pytest.raises(gr.InputError, match="No rule matches") as raised:
        gr.load(old.parent / "maps" / "spyder_flower_city.tmx", legend=old)
    assert str(raised.value).count("\n") < 40
    legend = tmp_path / "legend.toml"
    legend.write_text(upgraded(old.read_text()))
    before, after, whole = (
        gr.load(old.parent / part / "spyder_flower_city.tmx", legend=legend) for part in ("before", "after", "maps")
    )
    assert [place["at"] for place in gr.check(before, (28, 10), can_return=True).stranded] == [(25, 7)]
    assert gr.check(after, (28, 10), can_return=True).verdict == "always"
    assert [gr.route(level, (28, 10), (4, 39)).steps for level in (before, after)] == [53, 53]
    assert 90 < len(whole.maps) <= 115


def test_a_warp_that_says_nowhere_may_be_the_far_end_of_another(project):
    level = room(thing("Start", 0), thing("Warp", 1, to="end"), thing("Warp", 2, name="end"), thing("Goal", 3))
    assert (project.verdict(level, WARP), project.warnings) == ("always", [])


def test_a_file_with_no_extension_is_the_last_choice(project):
    project.write("b", "notes")
    project.write("b.tmx", room(thing("Goal", 1)))
    assert project.read(room(thing("Start", 0), thing("Warp", 1, map="b", at="0,0")), WARP, name="a.tmx").goals == [
        (2, 1)
    ]


def test_a_map_may_be_placed_twice(project):
    project.write("a.tmx", room(thing("Start", 0)))
    project.write("b.tmx", room())
    project.write("c.tmx", room(thing("Goal", 3)))
    level = project.read(world_of(("a", 0), ("b", 64), ("b", 128), ("c", 192)), name="all.world")
    assert (gr.route(level).steps, list(places(level)), project.warnings) == (15, ["a", "b", "b-2", "c"], [])
