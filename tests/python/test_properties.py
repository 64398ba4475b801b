"""Properties as Tiled shows them, and what a legend's rules read in them."""

import json
import pickle

import pytest

import gridreach as gr
from levels import BASICS, closed, corridor, entity, ldtk, ldtk_level, objects, properties, thing, tiles, tileset, tmx
from support import rules, run

DOOR = 'class = "Door", is = "door", key = "{lock.key}"'


def member(name, kind, value, custom=None):
    return {"name": name, "type": kind, "value": value} | ({"propertyType": custom} if custom else {})


TYPES = [
    {"name": "Lock", "type": "class", "members": [member("key", "string", "red"), member("by", "object", 0)]},
    {"name": "Door", "type": "class", "members": [member("lock", "class", {"key": "blue"}, "Lock")]},
    {"name": "Rock", "type": "class", "members": [member("solid", "bool", True)]},
    {"name": "Bits", "type": "enum", "storageType": "int", "valuesAsFlags": True, "values": ["up", "solid", "left"]},
    {"name": "Kind", "type": "enum", "storageType": "int", "valuesAsFlags": False, "values": ["grass", "solid"]},
    {"name": "Word", "type": "enum", "storageType": "string", "valuesAsFlags": False, "values": ["solid,ish"]},
]


@pytest.fixture
def typed(project):
    project.write("game.tiled-project", json.dumps({"propertyTypes": TYPES}))
    return project


def lock(*members, tag='property name="lock"'):
    inner = "".join(f'<property name="key" value="{value}"/>' for value in members)
    return f'<{tag} type="class" propertytype="Lock"><properties>{inner}</properties></{tag.split()[0]}>'


@pytest.mark.parametrize(
    ("own", "keys"),
    [
        ({}, ["blue"]),
        ({"lock": lock()}, ["red"]),
        ({"lock": lock("green")}, ["green"]),
        (
            {"lock": f'<property name="lock" type="list">{lock(tag="item")}{lock("tan", tag="item")}</property>'},
            ["red", "tan"],
        ),
    ],
)
@pytest.mark.parametrize("name", ["level.tmx", "maps/deep/level.tmx"])
def test_class_defaults(typed, own, keys, name):
    assert typed.read(corridor(thing("Door", 3, **own)), DOOR, name=name).doors[0]["keys"] == keys


def test_a_class_value_replaces_its_templates_whole(typed):
    typed.write(
        "door.tx",
        f'<template><object type="Door" width="16" height="16">{properties(lock=lock("tan"))}</object></template>',
    )
    doors = ['template="door.tx" x="32">', f'template="door.tx" x="48">{properties(lock=lock())}']
    assert [door["keys"] for door in typed.read(corridor(*doors), DOOR).doors] == [["tan"], ["red"]]


def test_the_nearest_project_counts_and_a_broken_one_is_named(typed):
    typed.write("maps/other.tiled-project", '{"objectTypesFile": "types.xml"}')
    typed.write(
        "maps/types.xml",
        '<objecttypes><objecttype name="Door"><property name="k" default="old"/></objecttype></objecttypes>',
    )
    level, rule = corridor(thing("Door", 3)), 'class = "Door", is = "door", key = ["{k}", "{lock.key}"]'
    assert typed.read(level, rule, name="maps/a.tmx").doors[0]["keys"] == ["old"]
    typed.write("maps/other.tiled-project", "{")
    assert "other.tiled-project: this JSON is damaged" in typed.refusal(level, rule, name="maps/a.tmx")
    assert typed.verdict(corridor(), name="maps/a.tmx") == "always"


def test_a_class_that_holds_itself(project):
    loop = {"name": "Door", "members": [member(name, "class", {}, "Door") for name in "ab"]}
    project.write("game.tiled-project", json.dumps({"propertyTypes": [loop]}))
    with pytest.raises(gr.InputError, match=r"object 3 .* contain each other"):
        project.read(corridor(thing("Door", 3)))


def test_what_only_a_missing_project_could_tell(project):
    assert ".tiled-project" in project.refusal(corridor(thing("Door", 3, lock=lock())), DOOR + ', unlocked = "floor"')
    rock = corridor(thing("Rock", 3, kind=("int", 1, "Kind")))
    assert "of the type 'Kind'" in project.refusal(rock, 'where = {kind = "solid"}, is = "wall"')
    assert (project.verdict(rock, 'where = {kind = 1}, is = "wall"'), project.warnings) == ("never", [])


@pytest.mark.parametrize(
    ("value", "wanted", "solid"),
    [
        (("int", 6, "Bits"), '"solid"', True),
        (("int", 6, "Bits"), "6", True),
        (("int", 5, "Bits"), '"solid"', False),
        (("int", 0, "Bits"), "0", True),
        (("int", 1, "Kind"), '"solid"', True),
        (("int", 0, "Kind"), '"solid"', False),
        (("string", "wet,solid", "Elsewhere"), '"solid"', True),
        (("string", "wet,solid", "Elsewhere"), '"wet,solid"', True),
        (("string", "solid,ish", "Word"), '"solid"', False),
        ("wet,solid", '"solid"', False),
    ],
)
def test_enums_and_flags(typed, value, wanted, solid):
    level = typed.read(corridor(thing("Rock", 3, flags=value)), f'where = {{flags = {wanted}}}, is = "wall"')
    assert closed(level) == [(0, 3)] * solid


@pytest.mark.parametrize("rule", ['class = "Rock"', "where = {solid = true}"])
def test_classes_of_layers_and_groups(typed, rule):
    ground = tileset(">", 'type="Rock">') + tiles([[1, 0, 0, 0, 0]], 'class="Rock"') + tiles([[0, 2, 1, 0, 0]])
    group = f'<group class="Rock">{objects(thing("", 3))}</group>'
    level = typed.read(tmx(ground, group, objects(thing("", 4)), shape=(1, 5)), rule + ', is = "wall"')
    assert closed(level) == [(0, 0), (0, 1), (0, 3)]


def test_a_things_own_class_comes_before_its_layers(project):
    ground = (
        tileset('type="Wall">', 'type="Floor">')
        + tiles([[1, 0, 0]], 'class="Floor"')
        + tiles([[0, 2, 0]], 'class="Wall"')
    )
    level = tmx(ground, objects(thing("Wall", 2), layer='class="Floor"'), shape=(1, 3))
    assert closed(project.read(level, 'class = "Floor", is = "floor"')) == [(0, 0), (0, 2)]
    assert len(closed(project.read(level, 'class = "Wall", is = "wall"', 'class = "Floor", is = "floor"'))) == 3


def test_types_of_different_uses_may_share_a_name(project):
    def door(use, key):
        return {"name": "Door", "type": "class", "useAs": [use], "members": [member("key", "string", key)]}

    types = [door("tile", "tin"), door("object", "gold"), {"name": "Door", "type": "enum", "values": []}]
    project.write("game.tiled-project", json.dumps({"propertyTypes": types}))
    assert project.read(corridor(thing("Door", 3)), 'class = "Door", is = "door", key = "{key}"').doors[0]["keys"] == [
        "gold"
    ]


def test_tile_classes_beside_those_that_have_rules(project):
    ground = tileset('type="Wall">', 'type="Moss">', 'type="Gate">') + tiles([[0, 1, 2, 2, 3, 0, 0]])
    found = gr.regions(
        project.read(
            corridor(more=ground),
        )
    )
    assert found.left_out == [{"what": "Gate", "count": 1}, {"what": "Moss", "count": 2}]
    assert 'class = "Gate", is = "?"' in project.refusal(corridor(more=ground), ignores_the_rest=False)


@pytest.mark.parametrize(
    ("name", "words"), [("2", "is also the name of Gate '2'"), ("b", "objects of several classes")]
)
def test_a_reference_with_two_meanings(project, name, words):
    level = corridor(thing("Lever", 1, to=name), thing("Gate", 2, name=name), thing("Coin", 3, name="b"))
    assert words in project.refusal(level, 'class = "Lever", is = "link", to = "{to}"')


def tmj(value, **key):
    door = {"properties": [{"name": "lock", "type": "class", "propertytype": "Lock", "value": value}]}
    placed = [("Start", {}), ("Key", key), ("Door", door), ("Goal", {})]
    each = [{"id": i + 1, "type": kind, "x": 16 * i + 8, "y": 8, **more} for i, (kind, more) in enumerate(placed)]
    sides = {"orientation": "orthogonal", "width": 4, "height": 1, "tilewidth": 16, "tileheight": 16}
    return json.dumps({**sides, "layers": [{"name": "things", "objects": each}]})


def test_references_and_lists_in_a_class_value(project):
    legend = ['class = "Door", is = "door", key = "{lock.by}"', 'class = "Key", is = "key", key = "{name}"']
    assert (project.verdict(tmj({"by": 2}), *legend), project.warnings) == ("always", [])
    assert "may point at Key 'gold'" in project.refusal(tmj({"by": 2}, name="gold"), *legend)
    listed = tmj({"by": [{"type": "object", "value": 4}, {"type": "object", "value": 2}]}, name="gold")
    assert (project.verdict(listed, *legend), project.warnings) == ("always", [])
    project.write("game.tiled-project", json.dumps({"propertyTypes": TYPES}))
    assert (project.verdict(tmj({"by": 2}, name="gold"), *legend), project.warnings) == ("always", [])


LEVER = 'class = "Lever", is = "key", opens = "{to}"'
GATE = 'class = "Gate", is = "door", unlocked = "floor"'
WARP = 'class = "Lever", is = "link", to = "{to}"'


@pytest.mark.parametrize(
    ("to", "rule", "words"),
    [
        (("object", 44), LEVER, "opens '44', and no object has that id or name; did you mean Gate 'north gate' [id 4"),
        ("North_Gate", LEVER, "did you mean Gate 'north gate'"),
        ("4, 5", LEVER, 'give its rule split = ","'),
        (("object", 2), LEVER, "opens Goal [id 2, x 96, y 0], which is no door or relay"),
    ],
)
def test_a_reference_to_nothing_of_use(project, to, rule, words):
    level = corridor(thing("Lever", 1, to=to), thing("Gate", 2, name="north gate"), thing("Gate", 3), thing("Wall", 5))
    assert words in project.refusal(level, rule, GATE)


@pytest.mark.parametrize(("to", "words"), [(99, "leads to '99', and no object"), (4, "which is inside a wall")])
def test_a_link_to_nothing_of_use(project, to, words):
    level = corridor(thing("Lever", 1, to=("object", to)), thing("Wall", 5, 1)).replace('height="1"', 'height="2"')
    found = gr.check(project.read(level, WARP))
    assert (found.verdict, words in found.reason) == ("softlock", True)


@pytest.mark.parametrize("to", ["", ("object", 0), "4;5", "lamp"])
def test_references_that_are_no_fault(project, to):
    level = corridor(thing("Lever", 1, to=to), thing("Gate", 2), thing("Gate", 3), thing("Lamp", 4, name="lamp"))
    found = project.read(level, LEVER + ', split = ";"', GATE, 'class = "Lamp", is = "ignore"')
    assert (len(found.doors), project.warnings) == (2 if to == "4;5" else 0, [])


def test_a_tile_opens_a_door(project):
    lever = tileset(f'type="Lever">{properties(to="gate")}') + tiles([[0, 0, 0, 0, 1, 0, 0]])
    assert project.verdict(corridor(thing("Gate", 2, name="gate"), more=lever), LEVER, GATE) == "never"


def test_a_point_opens_the_door_there(project):
    def level(col):
        things = entity("Start", 0), entity("Lever", 3, to={"cx": col, "cy": 0}), entity("Gate", 1), entity("Goal", 2)
        return ldtk(ldtk_level([[0] * 4], *things))

    assert (project.verdict(level(1), LEVER, GATE), project.warnings) == ("never", [])
    assert "opens the point 2,0, and no entity there" in project.refusal(level(2), LEVER, GATE)


@pytest.mark.parametrize("name", ["lockedWith", "lockdwith", "lockedwitt", "Locked_With"])
def test_a_property_that_is_nearly_there(project, name):
    legend = GATE + ', key = "{lockedwith}"', 'class = "Key", is = "key", key = "k"'
    assert f"did you mean {{{name}}}?" in project.refusal(corridor(thing("Gate", 2, **{name: "k"})), *legend)
    assert project.verdict(corridor(thing("Gate", 2, colour="k"), thing("Gate", 3, lockedwith="")), *legend) == "always"


def test_what_falls_to_the_last_rule(project):
    layers = tileset(">") + tiles([[1, 1, 1, 0, 0, 0, 0]], 'name="moss"') + tiles([[1] * 7], 'name="sky"')
    things = thing("Boss", 2), thing("Boss", 3), thing("Lamp", 4), thing("", 5), "><text>a note</text>"
    ignored = 'class = "Lamp", is = "ignore"', 'layer = "sky", is = "ignore"'
    level = project.read(corridor(*things, more=layers), *ignored)
    found = gr.check(pickle.loads(pickle.dumps(level)))
    assert found.left_out == [
        {"what": "Boss", "count": 2},
        {"what": "moss", "count": 3},
        {"what": "things", "count": 2},
    ]
    assert "Ignored by the last rule: class 'Boss' (2), layer 'moss' (3), layer 'things' (2)" in str(found)
    assert project.warnings == []


@pytest.mark.parametrize("version", ["", "version = 1\n", "version = 2\n"])
@pytest.mark.parametrize(
    ("level", "rule"),
    [
        (corridor(thing("Boss", 2)), 'class = "Boss"'),
        (corridor(thing("", 2)), 'layer = "things"'),
        (corridor(more=tileset(">") + tiles([[1] * 7], 'name="sky"')), 'layer = "sky"'),
        (ldtk(ldtk_level([[0, 2]], entity("Start", 0))), 'layer = "Ground"\nvalue = 2'),
    ],
    ids=["class", "object", "tile", "value"],
)
def test_everything_needs_a_rule(project, version, level, rule):
    tables = "".join("[[rule]]\n" + fields.replace(", ", "\n") + "\n" for fields in BASICS)
    assert f'{rule}\nis = "?"' in project.refusal(level, legend=version + tables)
    assert "{ " + rule.replace("\n", ", ") + ', is = "?" },' in project.refusal(level, legend=version + rules(*BASICS))


@pytest.mark.parametrize(
    ("rule", "counts"),
    [('class = "Mud", cost = 3', True), ("tile = 0, cost = 3", True), ('layer = "ground", cost = 3', False)],
)
def test_a_rule_with_no_meaning_counts_only_if_it_names_the_thing(project, rule, counts):
    level = project.read(corridor(more=tileset('type="Mud">') + tiles([[1] * 7])), rule)
    assert gr.regions(level).left_out == ([] if counts else [{"what": "Mud", "count": 7}])


def test_what_has_no_cells_cannot_be_a_wall_or_a_link(project):
    image = '<imagelayer name="gate" {}><image source="g.png" width="16" height="16"/></imagelayer>'
    assert gr.regions(project.read(corridor(more=image.format("")))).left_out == [{"what": "gate", "count": 1}]
    assert "the image layer 'gate', which has no cells" in project.refusal(corridor(more=image.format('class="Wall"')))
    link = 'has = "warp", is = "link", map = "{warp}", at = "0,0"'
    assert "a property of the map itself ('warp')" in project.refusal(corridor(more=properties(warp="b")), link)


def test_one_level_of_a_project_passes_strict(project):
    unused = [
        'class = "Coin", is = "item"',
        'layer = "water", is = "void"',
        'class = "Key2", is = "key"',
        'has = "x", is = "wall"',
    ]
    project.read(corridor(), *unused)
    assert run("check", "level", "--legend", "legend.toml", "--strict", cwd=project.folder).returncode == 0


@pytest.mark.parametrize(
    ("matcher", "words"),
    [
        ('layer = "Watter"', "'water' where the rule at line 1 has 'Watter'"),
        ("where = {Deep = true}", "'deep' where"),
        ('where = {kind = "Lava"}', "'lava' where"),
        ('has = "kinds"', "'kind' where"),
    ],
)
def test_a_slip_in_a_rule_that_need_not_match(project, matcher, words):
    water = tileset(">" + properties(deep="true", kind="lava")) + tiles([[0, 1, 0, 0, 0, 0, 0]], 'name="water"')
    assert words in project.refusal(corridor(more=water), matcher + ', is = "wall"')


def test_ignore_leaves_a_cell_to_empty(project):
    assert closed(project.read("@#%", legend='rule = [{char = ["#", "%"], is = "ignore"}]')) == []
    assert closed(project.read("@.", legend='empty = "wall"\nrule = [{char = ".", is = "ignore"}]')) == [(0, 1)]


def test_has(project):
    assert closed(project.read(corridor(thing("A", 2, x=""), thing("A", 3, y="x")), 'has = "x", is = "wall"')) == [
        (0, 2)
    ]


@pytest.mark.parametrize(
    ("match", "names"),
    [
        ('"act*" = "give {what},*"', ["blue", "red"]),
        ('"act{what}" = "give red,*"', ["1"]),
        ('act1 = "give {what}"', ["red,1,2"]),
        ('act1 = ["take {what}", "*,{what},2"]', ["1"]),
        ('"act*" = "give {what},*", cond = "is *"', ["blue", "red"]),
        ('"act*" = "give {what},*", cond = "is"', []),
        ('"*" = "ive {what}"', []),
    ],
)
def test_match(project, match, names):
    event = thing("Event", 2, act1="give red,1,2", act2="give blue,", act3="say hi", cond="is here")
    level = project.read(corridor(event), f'match = {{{match}}}, is = "key", key = "{{what}}"')
    assert sorted(key["name"] for key in level.keys) == names


def test_split(project):
    rule = 'where = {needs = "b"}, is = "door", key = "{needs}", split = "|"'
    assert [
        door["keys"]
        for door in project.read(corridor(thing("A", 2, needs="a | b|"), thing("A", 3, needs="ab")), rule).doors
    ] == [["a", "b"]]


@pytest.mark.parametrize(
    ("field", "value", "ways_in"),
    [
        ('"{from}"', "up, Left", [(0, 1), (1, 0)]),
        ('"{from}"', "SE", [(2, 1), (1, 2)]),
        ('"{from}"', "", []),
        ('"{from}"', ("int", 5, "Bits"), [(0, 1), (1, 0)]),
        ('["right", "{from}"]', "down", [(2, 1), (1, 2)]),
        ('"up,down"', "", [(0, 1), (2, 1)]),
        ("[]", "", []),
    ],
)
def test_sides_from_a_property(typed, field, value, ways_in):
    level = typed.read(
        tmx(objects(thing("Ledge", 1, 1, **{"from": value})), shape=(3, 3)), f'has = "from", enter = {field}'
    )
    assert [at for at in [(0, 1), (2, 1), (1, 0), (1, 2)] if gr.spread(level, at).distance[1, 1] == 1] == ways_in


def test_sides_that_are_none(project):
    with pytest.raises(gr.InputError, match=r"Ledge \[id 3.* line 1 reads its sides from \{from\}, which is 'above'"):
        project.read(corridor(thing("Ledge", 1, **{"from": "above"})), 'has = "from", enter = "{from}"')


@pytest.mark.parametrize(("over", "cells"), [("true", [(0, 4)]), ("false", [(0, 2), (0, 3), (0, 4)])])
def test_over(project, over, cells):
    level = corridor(thing("Wall", 2), thing("Pit", 3), thing("Wall", 4), thing("Plank", 2), thing("Plank", 3))
    assert (
        closed(project.read(level, 'class = "Pit", is = "void"', f'class = "Plank", is = "floor", over = {over}'))
        == cells
    )


def test_whole(project):
    pictures = tileset(*(f'type="Door">{properties(key=name)}' for name in "aab"))
    level = tmx(
        pictures, tiles([[1, 2, 3, 0], [0, 1, 0, 0], [0, 0, 1, 0]]), objects(thing("Door", 3, 2, key="a")), shape=(3, 4)
    )
    doors = project.read(level, 'class = "Door", is = "door", key = "{key}", whole = true').doors
    assert [door["cells"] for door in doors] == [[(0, 0), (0, 1), (1, 1)], [(0, 2)], [(2, 2), (2, 3)]]
