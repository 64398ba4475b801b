"""Tiled and LDtk."""

import base64
import json
import re
import warnings
import zlib

import numpy as np
import pytest

import gridreach as gr
from support import ROOT, answered, corpus, error, questions, rules, run

EXAMPLES = ROOT / "examples"
REST = 'is = "ignore"'


@pytest.fixture
def load(tmp_path):
    def read(path, legend=None, loader=gr.load, **options):
        (tmp_path / "legend.toml").write_text(legend or answered(gr.draft_legend(path)))
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", gr.MapWarning)
            return loader(path, legend=tmp_path / "legend.toml", **options)

    return read


@pytest.fixture
def tiled(tmp_path, load):
    def read(body, legend='rule = [{is = "wall"}]', shape='orientation="orthogonal" tilewidth="10"'):
        tiles = '<tile id="1" class="Ledge"><properties><property name="n" type="int" value="0"/></properties></tile>'
        (tmp_path / "a.tmx").write_text(
            f'<map {shape} width="4" height="3" tileheight="10">'
            f'<tileset firstgid="1" name="t" tilecount="4" tilewidth="10" tileheight="10">{tiles}</tileset>{body}</map>'
        )
        return load(tmp_path / "a.tmx", legend)

    return read


def walls(level):
    return np.argwhere(~level.open).tolist()


def layer(ids, attributes='name="a"'):
    return f'<layer {attributes} width="4" height="3"><data encoding="csv">{",".join(map(str, ids))}</data></layer>'


@pytest.mark.parametrize(
    ("shape", "cells"),
    [
        ('x="10" y="0" width="20" height="10">', [[0, 1], [0, 2]]),
        ('x="11" y="11" width="2" height="2">', [[1, 1]]),
        ('x="35" y="25"><point/>', [[2, 3]]),
        ('x="20" y="0" width="20" height="10" rotation="90">', [[0, 1], [1, 1]]),
        ('x="0" y="2" width="30" height="26"><ellipse/>', [[0, 1], [1, 0], [1, 1], [1, 2], [2, 1]]),
        ('x="10" y="10"><polygon points="0,0 22,0 0,22"/>', [[1, 1], [1, 2], [2, 1]]),
        ('gid="1" x="10" y="20" width="10" height="20">', [[0, 1], [1, 1]]),
    ],
)
def test_what_an_object_covers(tiled, shape, cells):
    assert walls(tiled(f'<objectgroup><object id="1" {shape}</object></objectgroup>')) == cells


def test_groups_offsets_hidden_layers_and_chunks(tiled):
    moved = layer([1] + [0] * 11, 'name="in" offsetx="10" visible="0"')
    assert walls(tiled(f'<group name="g" offsety="20">{moved}</group>', rules('layer = "g", is = "wall"'))) == [[2, 1]]
    chunks = '<chunk x="-2" y="-1" width="2" height="1">1,0</chunk><chunk x="1" y="0" width="1" height="1">1</chunk>'
    level = tiled(f'<layer><data encoding="csv">{chunks}</data></layer>')
    assert (level.shape, walls(level)) == ((2, 4), [[0, 0], [1, 3]])


def test_isometric_objects(tiled):
    objects = '<object id="1" x="20" y="10" width="10" height="10"/><object id="2" gid="1" x="10" y="30" height="50"/>'
    assert walls(tiled(f"<objectgroup>{objects}</objectgroup>", shape='orientation="isometric" tilewidth="20"')) == [
        [1, 2],
        [2, 0],
    ]


@pytest.mark.parametrize(("flags", "way_in"), [(0, (0, 1)), (0x4, (2, 1)), (0x8, (0, 1)), (0x2, (1, 0)), (0xA, (1, 2))])
def test_flips_turn_the_sides(tiled, flags, way_in):
    level = tiled(layer([0] * 5 + [2 + (flags << 28)] + [0] * 6), rules('class = "Ledge", tile = 1, enter = "N"'))
    assert [at for at in [(0, 1), (2, 1), (1, 0), (1, 2)] if gr.spread(level, at).distance[1, 1] == 1] == [way_in]


def test_an_object_inherits_from_its_template_and_tile(tiled, tmp_path):
    (tmp_path / "door.tx").write_text(
        '<template><object type="Door" width="10" height="30">'
        '<properties><property name="n" value="9"/></properties></object></template>'
    )
    objects = (
        '<object id="1" gid="2" x="0" y="10"/><object id="2" template="door.tx" x="10" y="0">'
        '<properties><property name="n" value="0"/></properties></object>'
        '<object id="3" template="door.tx" x="30" y="0"/>'
    )
    legend = rules('class = "Ledge", is = "key", key = "{n}"', 'class = "Door", is = "door", key = "{n}"')
    found = gr.keys(tiled(f"<objectgroup>{objects}</objectgroup>", legend), (0, 0))
    assert (found.keys, found.cells, found.locked[0]["keys"]) == (["0"], 9, ["9"])
    assert "(Door [id 3, x 30, y 0])" in str(found)


BOMB = base64.b64encode(zlib.compress(bytes(10**7))).decode()
FAR = '<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="1000000000" y="0" width="1" height="1">1</chunk>'


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (layer([1] * 11), "layer 'a': its data has 11 tiles, and its width and height need 12"),
        (layer([5] * 12), "tile id 5 is in no tileset"),
        (f'<layer width="4" height="3"><data encoding="base64" compression="zlib">{BOMB}</data></layer>', "inflates"),
        (f'<layer><data encoding="csv">{FAR}</data></layer>', "1 x 1000000001 cells"),
        ('<objectgroup><object id="7" template="self.tx"/></objectgroup>', "object 7 .* refers to itself"),
        ('<tileset firstgid="9" source="gone.tsx"/>', "refers to 'gone.tsx'"),
        ("<group>" * 500 + "</group>" * 500, "nest more than"),
    ],
    ids=range(7),
)
def test_tiled_faults(tiled, tmp_path, body, words):
    (tmp_path / "self.tx").write_text('<template><object template="self.tx"/></template>')
    with pytest.raises(gr.InputError, match=words):
        tiled(body)


@pytest.mark.parametrize("orientation", ["hexagonal", "staggered"])
def test_other_orientations_are_refused_by_name(tiled, orientation):
    with pytest.raises(gr.InputError, match=orientation):
        tiled("", shape=f'orientation="{orientation}" tilewidth="10"')


@pytest.mark.filterwarnings("ignore::gridreach.MapWarning")
@pytest.mark.parametrize(("name", "legend"), [("crypt.tmx", "crypt.toml"), ("tomb.ldtk", "tomb.toml")])
def test_cut_anywhere(name, legend):
    content = (EXAMPLES / name).read_bytes().rstrip()
    for length in range(len(content)):
        with pytest.raises(gr.InputError):
            gr.parse(content[:length], legend=EXAMPLES / legend)


def test_an_object_in_a_wall_gets_a_warning(tmp_path):
    (tmp_path / "legend.toml").write_text((EXAMPLES / "tomb.toml").read_text().replace("touch = true", ""))
    with pytest.warns(gr.MapWarning, match=r"on a closed cell.*Lever \[id l1, level Porch, x 16, y 0\] at 0,1"):
        gr.load(EXAMPLES / "tomb.ldtk", legend=tmp_path / "legend.toml", level="Porch")


def test_a_verdict_for_each_level():
    words = [EXAMPLES / "tomb.ldtk", "--legend", EXAMPLES / "tomb.toml"]
    lines = [json.loads(line) for line in run("check", *words, "--json").stdout.splitlines()]
    assert [(line["level"], line["verdict"]) for line in lines] == [("Porch", "always"), ("Crypt", "softlock")]
    assert "choose with --level from Porch, Crypt" in error("keys", *words)
    assert "its levels are Porch, Crypt" in error("keys", *words, "--level", "Attic")
    assert run("check", *words, "--level", "Porch").returncode == 0


def test_every_real_level_loads_or_is_refused_for_a_reason(load):
    refused = {}
    for path in corpus("levels/**/*.tmx") + corpus("levels/**/*.json") + corpus("levels/**/*.ldtk"):
        try:
            assert load(path, loader=gr.load_levels)
        except gr.InputError as reason:
            refused[path.name] = str(reason)
    assert list(refused) == ["tiled_oblique.tmx"], refused


def test_five_encodings_give_one_map(load):
    names = ["base64", "base64_gzip", "base64_zlib", "base64_zstandard", "csv", "base64_external"]
    legend = rules('tile = "30..35", is = "wall"', REST)
    found = [walls(load(corpus(f"levels/tiled/rs-tiled/tiled_{name}.tmx")[0], legend)) for name in names]
    assert found[0]
    assert found == [found[0]] * len(names)
    assert load(corpus("levels/tiled/rs-tiled/tiled_xml.tmx")[0], rules('tile = 29, is = "wall"', REST)).open[0, 0] == 0


TOP_DOWN = rules(
    'layer = "Collisions", value = 1, is = "wall"',
    'class = "Player", is = "start"',
    'class = "Door", is = "door", key = "{lockedWith}", unlocked = "floor"',
    'class = "SecretWall", is = "door"',
    'class = "Button", is = "key", opens = "{targets}", touch = true',
    'class = "Item", where = {type = ["KeyA", "KeyB"]}, is = "key", key = "{type}"',
    REST,
)


def test_the_top_down_example(load, tmp_path):
    path = corpus("levels/ldtk/Typical_TopDown_example.ldtk")[0]
    draft = gr.draft_legend(path)
    for name, meaning in [("Button", '"key"\ntouch = true'), ("SecretWall", '"door"')]:
        draft = re.sub(f'(class = "{name}"\n#.*\nis = )"\\?"', lambda found, meaning=meaning: found[1] + meaning, draft)
    for legend in [TOP_DOWN, answered(draft)]:
        assert [sphere["cells"] for sphere in gr.keys(load(path, legend)).spheres] == [129, 22, 100, 48, 20]
    assert gr.keys(load(path, TOP_DOWN.replace("true", "false"))).cells == 129
    assert len(load(path, TOP_DOWN, gr.load_levels, each_level=True)) == 3

    project = json.loads(path.read_text())
    entities = project["levels"][1]["layerInstances"][0]["entityInstances"]
    wall = next(one["iid"] for one in entities if one["__identifier"] == "SecretWall")
    entities[:] = [one for one in entities if wall not in json.dumps(one["fieldInstances"])]
    (tmp_path / "cut.ldtk").write_text(json.dumps(project))
    assert {"at": (12, 8), "keys": [], "reason": "missing", "behind": []} in gr.keys(
        load(tmp_path / "cut.ldtk", TOP_DOWN)
    ).locked


def test_a_door_opens_through_a_relay(load):
    path = corpus("levels/ldtk/Entities.ldtk")[0]
    fields = ['class = "Door", is = "door"', 'class = "Button", is = "key", opens = "{targets}"']
    relay = 'class = "Repeater", is = "relay", opens = "{targets}"'
    ignored = 'class = ["Repeater", "Teleporter", "MessagePopUp", "SpotLight"], is = "ignore"'
    shut = [len(gr.keys(load(path, rules(*some, ignored, REST))).locked) for some in (fields, [*fields, relay])]
    assert shut[1] == shut[0] - 1


def test_one_rule_gives_the_ledges(load):
    path = corpus("levels/tiled/grid-engine/one-way.json")[0]
    ledges = np.argwhere(~load(path, rules('where = {ge_collide_down = true}, is = "wall"', REST)).open)
    level = load(path, rules('where = {ge_collide_down = true}, enter = "NEW"', REST))
    row, col = ledges[0]
    assert gr.spread(level, (row - 1, col)).distance[row, col] == 1
    assert gr.spread(level, (row + 1, col)).distance[row, col] > 1


def corridor(*objects, tileset=""):
    """One row of six cells, with the player at the left, the exit at the right, and (class, column, XML) between."""
    placed = [("Player", 0, ""), ("Exit", 5, ""), *objects]
    return (
        '<map orientation="orthogonal" width="6" height="1" tilewidth="10" tileheight="10">'
        f'{tileset}<objectgroup name="things">'
        + "".join(
            f'<object id="{i}" type="{kind}" x="{10 * col}" y="0" width="10" height="10">{more}</object>'
            for i, (kind, col, more) in enumerate(placed, 1)
        )
        + "</objectgroup></map>"
    )


@pytest.mark.parametrize(("key_id", "verdict"), [(3, "always"), (5, "never")])
@pytest.mark.parametrize("name", ["key", "opened by"])
def test_a_door_that_points_at_its_key(tmp_path, load, name, key_id, verdict):
    pointer = f'<properties><property name="{name}" type="object" value="{key_id}"/></properties>'
    (tmp_path / "a.tmx").write_text(corridor(("Key", 1, ""), ("Door", 2, pointer), ("Key", 3, "")))
    assert gr.check(load(tmp_path / "a.tmx")).verdict == verdict


def test_a_collision_shape_is_drafted_as_a_wall(tmp_path, load):
    shape = '<tile id="1"><objectgroup><object id="1" x="0" y="0" width="10" height="10"/></objectgroup></tile>'
    tiles = '<layer name="a" width="6" height="1"><data encoding="csv">1,1,2,1,1,1</data></layer>'
    (tmp_path / "a.tmx").write_text(corridor(tileset=f'<tileset firstgid="1" tilecount="2">{shape}</tileset>{tiles}'))
    assert walls(load(tmp_path / "a.tmx")) == [[0, 2]]


def test_one_legend_for_a_project(tmp_path):
    def words(*levels):
        for i, objects in enumerate(levels):
            (tmp_path / f"{i}.tmx").write_text(corridor(*objects))
        return ["check", *(tmp_path / f"{i}.tmx" for i in range(len(levels))), "--legend", tmp_path / "l.toml"]

    meanings = {"Player": "start", "Exit": "goal", "Coin": "item"}
    (tmp_path / "l.toml").write_text(
        "".join(f'[[rule]]\nclass = "{name}"\nis = "{meaning}"\n' for name, meaning in meanings.items())
    )
    assert run(*words([], []), "--strict").returncode == 0
    assert "has 'coin' where the rule at line 7 has 'Coin'" in questions(*words([("Coin", 2, ""), ("coin", 3, "")]))
    assert "l.toml leaves" in questions(*words([("Bush", 2, "")], []))

    many = words(*[[(f"Prop{i % 3}", 2, "")] for i in range(100)])
    message = questions(*many)
    assert message.count("\n") < 20
    assert not any(gr.check_files(many[1:-2], legend=many[-1]))
    with (tmp_path / "l.toml").open("a") as legend:
        legend.write(message[message.index("[[rule]]") :])
    assert "open questions" in questions(*many)
    (tmp_path / "l.toml").write_text(answered((tmp_path / "l.toml").read_text()))
    assert run(*many, "--strict").returncode == 0
