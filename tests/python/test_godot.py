"""Godot's scenes: their tile data, instances, scripts and paths."""

import struct

import numpy as np
import pytest

import gridreach as gr
from scenes import ENDS, PLAIN, TILE_SET, body, instance, layer, map_data, marker, packed, read_scene, scene
from support import ROOT, SAVED_AS, answered, output, run

QUARRY = ROOT / "examples" / "quarry"
SOLID = 'class = "thing", is = "wall"'
HALL = layer(".....", ".....", ".....")


def drawn(level):
    return ["".join("." if label else "#" for label in row) for row in gr.regions(level).labels]


def integers(data):
    return ", ".join(map(str, np.frombuffer(data, "<i4")))


def godot_3(cells, more="", height=16):
    """The tile 0 is floor, and the tile 1 a wall of this height."""
    data = b"".join(struct.pack("<hhii", col, row, tile, 0) for row, col, tile in cells)
    return f"""[gd_scene load_steps=3 format=2]
[sub_resource type="ConvexPolygonShape2D" id=1]
points = PoolVector2Array( 0, 0, 16, 0, 16, {height}, 0, {height} )
[sub_resource type="TileSet" id=2]
0/name = "grass"
0/region = Rect2( 0, 0, 16, 16 )
1/name = "rock"
1/region = Rect2( 16, 0, 16, {height} )
1/shapes = [ {{
"shape": SubResource( 1 ),
"shape_transform": Transform2D( 1, 0, 0, 1, 0, 0 )
}} ]
[node name="Level" type="Node2D"]
[node name="Ground" type="TileMap" parent="."]
tile_set = SubResource( 2 )
cell_size = Vector2( 16, 16 )
{more}
format = 1
tile_data = PoolIntArray( {integers(data)} )
"""


@pytest.mark.parametrize("at", [(0, 0), (-3, -2), (40, -300)])
def test_the_three_forms_of_tile_data_read_alike(project, at):
    rows = ["..#.", "#...", "..##"]
    cells = [(r + at[0], c + at[1], int(tile == "#")) for r, row in enumerate(rows) for c, tile in enumerate(row)]
    tile_map = '[node name="Ground" type="TileMap" parent="."]\ntile_set = ExtResource("tiles")\nformat = 2\n'
    of_4_0 = scene(f"{tile_map}layer_0/tile_data = PackedInt32Array({integers(packed(rows, at))})\n")
    for text in [godot_3(cells), of_4_0, scene(layer(*rows, at=at))]:
        assert drawn(read_scene(project, text)) == rows


@pytest.mark.parametrize(("more", "walls"), [("", [1, 2, 3]), ("centered_textures = true", [0, 1, 2])])
def test_a_tall_tile_of_godot_3_covers_its_shape(project, more, walls):
    level = read_scene(project, godot_3([(row, 0, int(row == 1)) for row in range(5)], more, height=48))
    assert [row for row, text in enumerate(drawn(level)) if text == "#"] == walls


@pytest.mark.parametrize(("tile", "end"), [(">", (1, 2)), ("<", (1, 0)), ("v", (2, 1)), ("^", (0, 1))])
def test_sides_turn_with_a_tile(project, tile, end):
    level = read_scene(project, scene(layer(" . ", f".{tile}.", " . ")), 'where = { ledge = true }, exit = "E"')
    assert np.argwhere(gr.spread(level, (1, 1)).distance == 1).tolist() == [list(end)]


def test_a_tile_map_may_be_turned_and_scaled(project):
    turned = layer("..#", "...", more="rotation = 1.5708\nscale = Vector2(2, 2)")
    assert drawn(read_scene(project, scene(turned))) == ["..", "..", ".#"]
    with pytest.raises(gr.InputError, match="quarter turn"):
        read_scene(project, scene(layer("..", more="rotation = 0.5")))


@pytest.mark.parametrize("nodes", [instance(1, 2), layer("", "  s", name="Things")])
@pytest.mark.parametrize(("thing", "rows"), [(body(16, 48), [0, 1, 2]), (body(8, 8), [1]), (PLAIN, [1])])
def test_an_instance_or_a_scene_tile_covers_its_shapes(project, nodes, thing, rows):
    level = read_scene(project, scene(HALL, nodes), SOLID, thing=thing)
    assert drawn(level) == ["..#.." if row in rows else "....." for row in range(3)]


def test_a_scene_tile_keeps_its_offset_its_children_and_its_cell(project):
    moved = body(16, 16, "position = Vector2(0, -16)")
    assert drawn(read_scene(project, scene(layer(".....", "..s..")), thing=moved))[0] == "..#.."
    chest = PLAIN + '[node name="Loot" type="Area2D" parent="." groups=["key"]]\n'
    fields = ['tileset = "1", tile = 1, is = "floor"', 'class = "key", is = "key", key = "k"']
    level = read_scene(project, scene(layer(".s..."), ENDS), *fields, thing=chest)
    assert [(key["name"], key["cells"]) for key in level.keys] == [("k", [(0, 1)])]


def test_overrides_apply_over_instances_and_base_scenes(project):
    taller = '[node name="Shape" parent="Thing" index="0"]\nscale = Vector2(1, 3)\n'
    base = scene(HALL, instance(1, 2), taller)
    assert drawn(read_scene(project, base, SOLID, thing=body(16, 16))) == ["..#.."] * 3
    project.write("base.tscn", base)
    derived = f"""[gd_scene format=4]
[ext_resource type="PackedScene" path="res://base.tscn" id="1"]
[node name="Derived" instance=ExtResource("1")]
[node name="Ground" parent="." index="0"]
{map_data(["#....", ".....", "....."])}
[node name="Thing" parent="." index="1"]
rotation = 1.5708
"""
    assert drawn(read_scene(project, derived, SOLID, thing=body(16, 16))) == ["#....", ".###.", "....."]


def test_the_body_of_a_crate_is_a_part_and_a_size_counts_from_its_position(project):
    with pytest.raises(gr.InputError, match=r'covers 9 cells.*size = "1,1"'):
        read_scene(project, scene(HALL, instance(1, 2)), 'class = "thing", is = "block"', thing=body(34, 34))
    level = read_scene(
        project, scene(HALL, instance(1, 2)), 'class = "thing", is = "block", size = "1,1"', thing=body(34, 34)
    )
    assert [block["at"] for block in level.blocks] == [(1, 2)]


def with_script(project, source, value, stored=""):
    """Is the thing a wall, by a rule that asks for this value of its property n?"""
    project.write("base.gd", "class_name Base extends Area2D\nenum Metal {IRON, GOLD}\n")
    project.write("thing.gd", f"extends Base\n{source}\n")
    thing = """[gd_scene format=3]
[ext_resource type="Script" path="res://thing.gd" id="1"]
[node name="Thing" type="Area2D"]
script = ExtResource("1")
"""
    fields = [f'class = "Base", where = {{ n = {value} }}, is = "wall"', 'class = "Base", is = "floor"']
    return drawn(read_scene(project, scene(layer("..."), instance(0, 1, stored)), *fields, thing=thing)) == [".#."]


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("@export var n := 3", 3),
        ("@export\nvar n: int = 3:\n\tset(v):\n\t\tn = v", 3),
        ("export (int) var n = 3 setget set_n", 3),
        ("export(int, 0, 60 * 5) var n", 0),
        ("@export_range(0, 60 * 5) var n := 3", 3),
        ('@export_custom(0, ")", A | B) var n := 3', 3),
        ("@export var m := 1; @export var n := 3", 3),
        ("@export var n := 0x10", 16),
        ("@export var n := 1_000", 1000),
        ("@export var n := MOST\nconst MOST = 7", 7),
        ("class Inner:\n\t@export var n := 9\n@export var n := 3", 3),
        ("@export var n: bool", "false"),
        ('@export var n := &"red" # "blue"', '"red"'),
        ("@export var n: Metal", 0),
        ("@export var n: Metal", '"IRON"'),
        ("@export var n: Side", 0),
        ("enum Flag {A = 1 << 0, B = 1 << 2}\n@export var n := Flag.B", 4),
        ("enum Flag {A = f(), B}\n@export var n: Flag", 0),
        ('@export_enum("Red", "Blue:5") var n := 5', '"Blue"'),
    ],
)
def test_a_default_is_read_from_the_script(project, source, value):
    assert with_script(project, source, value)
    assert not with_script(project, source, value, "n = 99")


@pytest.mark.parametrize(
    ("source", "value", "words"),
    [("@export var n := randi()", 3, "the default of 'n'"), ("@export var n: Game.Colour", '"RED"', "their numbers")],
)
def test_a_default_that_needs_code_is_refused(project, source, value, words):
    with pytest.raises(gr.InputError, match=words):
        with_script(project, source, value)


@pytest.mark.parametrize("shift", [0, 8])
def test_a_scene_with_no_tile_map_takes_its_cells_from_the_legend(project, shift):
    nodes = [marker("Start", 0, 0), instance(0, 1), marker("Goal", 1, 2)]
    text = scene(f"position = Vector2({shift}, {shift})\n", *nodes)
    with pytest.raises(gr.InputError, match=r"no TileMap.*cell ="):
        read_scene(project, text, SOLID, thing=body(16, 16))
    assert drawn(read_scene(project, text, SOLID, thing=body(16, 16), first="cell = 16")) == [".##", "##."]
    assert 'cell = "?"' in output("legend", project.folder / "levels/level.tscn")


def test_a_place_counts_cells_as_the_editor_does(project):
    text = scene(layer("...", "...", at=(-4, 6)))
    level = read_scene(project, text, last='[[place]]\nat = "-3,7"\nis = "wall"')
    assert drawn(level) == ["...", ".#."]
    assert "its cell 0,0 is -4,6 in the editor" in str(gr.regions(level))
    with pytest.raises(gr.InputError, match="off the map, which the editor counts from -4,6 to -3,8"):
        read_scene(project, text, last='[[place]]\nat = "1,1"\nis = "wall"')


def instance_of(path):
    uses = f'[ext_resource type="PackedScene" path="{path}" id="other"]'
    return scene(layer("."), '[node name="Other" parent="." instance=ExtResource("other")]\n', uses=uses)


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("res://levels/level.tscn", "cycle"),
        ("res://enemy.scn", "binary"),
        ("res://../outside.tscn", "outside the project"),
        ("res://link.tscn", "outside the project"),
        ("res://missing.tscn", "no such file"),
    ],
)
def test_what_cannot_be_instanced_is_refused_by_name(project, path, words):
    outside = project.write("outside.tscn", PLAIN)
    project.folder /= "game"
    project.folder.mkdir()
    (project.folder / "link.tscn").symlink_to(outside)
    with pytest.raises(gr.InputError, match=words):
        read_scene(project, instance_of(path))


def test_the_next_level_is_in_the_project(project):
    outside = project.write("outside.tscn", scene(layer("....."), ENDS))
    project.folder /= "game"
    exit_ = 'name = "Goal", is = "link", map = "@next", to = "@start"'
    read_scene(project, scene(layer("....."), ENDS), exit_)
    first = project.write("levels/1.tscn", outside.read_text())
    (project.folder / "levels/2.tscn").symlink_to(outside)
    project.write("levels/3.tscn", outside.read_text())
    assert [part["name"] for part in gr.load(first, legend=project.folder / "legend.toml").maps] == ["1", "3"]


@pytest.mark.parametrize(("shape", "words"), [(1, "isometric"), (2, "half-offset"), (3, "hexagons")])
def test_other_tile_shapes_are_refused_by_name(project, shape, words):
    with pytest.raises(gr.InputError, match=words):
        read_scene(project, scene(layer(".")), tiles=f"{TILE_SET}tile_shape = {shape}\n")


@pytest.mark.parametrize("saved_as", ["crlf", "bom", "trailing spaces", "blank lines around", "no last newline"])
def test_a_scene_reads_alike_however_it_is_saved(project, saved_as):
    text = scene(layer("..#"))
    read_scene(project, text)
    (project.folder / "levels/level.tscn").write_bytes(SAVED_AS[saved_as](text))
    assert drawn(gr.load(project.folder / "levels/level.tscn", legend=project.folder / "legend.toml")) == ["..#"]


def test_a_draft_asks_about_scenes_and_not_about_their_types_or_parts(project):
    thing = PLAIN + '[node name="Area2D" type="Area2D" parent="."]\n'
    read_scene(project, scene(layer(".s..."), ENDS), SOLID, thing=thing)
    draft = output("legend", project.folder / "levels/level.tscn")
    assert 'class = "thing"' in draft
    assert "2D" not in draft
    legend = project.write("draft.toml", answered(draft, **{"is": '"floor"'}))
    assert gr.check(gr.load(project.folder / "levels/level.tscn", legend=legend)).verdict == "always"


def test_a_cell_that_is_not_the_size_of_the_tiles_is_refused(project):
    assert read_scene(project, scene(HALL), first="cell = 16").shape == (3, 5)
    with pytest.raises(gr.InputError, match="its tiles are 16 x 16 pixels, and the legend has another 'cell'"):
        read_scene(project, scene(HALL), first="cell = 64")
    with pytest.raises(gr.InputError, match="move it above the first rule"):
        read_scene(project, scene(HALL), 'class = "thing", is = "wall", cell = 16')


def test_the_rule_offered_for_a_bare_node_does_not_match_later_ones(project):
    nodes = '[node name="Sight" type="Area2D" parent="."]\n'
    with pytest.raises(gr.InputError, match='name = "Sight", is = "\\?"'):
        read_scene(project, scene(HALL, nodes))


def test_a_numbered_copy_of_a_named_sprite_is_not_left_out(project):
    nodes = "".join(
        f'[node name="{name}" type="Sprite2D" parent="."]\nposition = Vector2({x}, 8)\n'
        for name, x in [("Target", 8), ("Target2", 24)]
    )
    with pytest.raises(gr.InputError, match="'Target2' seems to be a copy of 'Target'"):
        read_scene(project, scene(HALL, nodes), 'name = "Target", is = "target"')
    both = 'name = ["Target", "Target2"], is = "target"'
    assert read_scene(project, scene(HALL, nodes), both).targets == [(0, 0), (0, 1)]
    one = ['name = "Target", is = "target"', 'name = "Target2", is = "ignore"']
    assert read_scene(project, scene(HALL, nodes), *one).targets == [(0, 0)]


def test_the_quarry_loses_its_crate_until_the_passage_is_shortened(project):
    found = gr.check(gr.load(QUARRY / "quarry.tscn", legend=QUARRY / "quarry.toml"))
    assert found.reason.startswith("pushing the crate at 1,6 into the corner at 1,7 cannot be undone")
    fixed = project.write("fixed.toml", (QUARRY / "quarry.toml").read_text() + '[[place]]\nat = "1,7"\nis = "wall"\n')
    assert run("check", QUARRY / "quarry.tscn", "--legend", fixed, "--strict").returncode == 0
