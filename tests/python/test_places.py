"""What a game keeps outside its grid: places, sizes, and links to starts and next levels."""

import pytest

import gridreach as gr
from levels import corridor, entity, ldtk, ldtk_level, objects, thing, tmx
from support import rules, run

STAIRS = rules('char = ">", is = "link", map = "@next", to = "@start", forced = true, one_way = true')


def place(**fields):
    return "[[place]]\n" + "".join(f'{name.rstrip("_")} = "{value}"\n' for name, value in fields.items())


def test_a_place_adds_to_its_cell(project):
    level = project.read("@a.AB!\n", name="level.txt", legend=place(at="0,1", is_="key", key="b"))
    assert gr.check(level).needed_keys == ["a", "b"]


@pytest.mark.parametrize(
    ("name", "words"), [("level_1", "did you mean 'level1'"), ("Level2", "did you mean"), ("nowhere", "no such map")]
)
def test_a_place_on_no_map_is_refused(project, name, words):
    project.write("level2.txt", "@!\n")
    with pytest.raises(gr.InputError, match=words):
        project.read("@.!\n", name="level1.txt", legend=place(map=name, at="0,1", is_="wall"))


@pytest.mark.parametrize(("name", "verdict"), [("level1", "never"), ("level2", "always"), ("caves/deep", "always")])
def test_a_place_is_only_on_its_own_map(project, name, verdict):
    project.write("level2.txt", "@!\n")
    assert project.verdict("@.!\n", name="level1.txt", legend=place(map=name, at="0,1", is_="wall")) == verdict


def test_a_size_is_an_extent_in_cells(project):
    def fence(**size):
        return tmx(objects(thing("Start", 0), thing("Goal", 6), thing("Fence", 3, **size)), shape=(3, 7))

    rule = 'class = "Fence", is = "wall", size = "{h},{w}"'
    assert [project.verdict(fence(**size), rule) for size in ({"h": 3, "w": 1}, {"h": 2, "w": 2}, {})] == [
        "never",
        "always",
        "always",
    ]
    assert "a size is whole numbers" in project.refusal(fence(h=3), rule)


@pytest.mark.parametrize(
    "names",
    [["level9", "level10", "level12"], ["01_cave", "02_hall", "03_roof"], ["w1-1", "w1-2", "w2-1"]],
)
def test_the_next_file_has_the_next_number_and_what_is_held_goes_along(project, names):
    project.write(f"{names[1]}.txt", "@.>\n")
    project.write(f"{names[2]}.txt", "@A!\n")
    project.write("notes5.txt", "@#!\n")
    level = project.read("@a>\n", name=f"{names[0]}.txt", legend=STAIRS)
    assert [part["name"] for part in level.maps] == names
    assert gr.route(level).steps == 8


def test_a_goal_ends_the_last_level(project):
    project.write("2.txt", "@.>\n")
    project.read("@.>\n", name="1.txt", legend=STAIRS + place(map="2", at="0,2", is_="goal"))
    done = run("check", project.folder / "1.txt", "--legend", project.folder / "legend.toml", "--strict")
    assert (done.returncode, done.stderr) == (0, "")


def test_the_next_level_of_a_project(project):
    first = ldtk_level([[0, 0, 0]], entity("Start", 0), entity("Stairs", 2), name="Z")
    second = ldtk_level([[0, 0, 0]], entity("Start", 1), entity("Goal", 2), at=(160, 0), name="A")
    level = project.read(ldtk(first, second), 'class = "Stairs", is = "link", map = "@next", to = "@start"')
    assert gr.route(level).steps == 4


def test_a_link_may_count_pixels_and_open_its_ends(project):
    level = corridor(thing("Wall", 2), thing("Wall", 5), thing("Warp", 2, x="88", y="8"))
    rule = 'class = "Warp", is = "link", at = "{y},{x}", pixels = true'
    assert gr.route(project.read(level, rule + ", over = true")).steps == 4
    with pytest.warns(gr.MapWarning, match="inside a wall"):
        assert project.verdict(level, rule) == "never"


@pytest.mark.parametrize(("pressed", "verdict"), [(2, "always"), (1, "never")])
def test_a_door_may_point_at_plates_with_no_names(project, pressed, verdict):
    plates = [thing("Plate", col, 1) for col in (0, 1)]
    crates = [thing("Crate", col, 1) for col in range(pressed)]
    gate = thing("Gate", 3, one=("object", 1), two=("object", 2))
    ends = [thing("Start", 0), thing("Goal", 6), *(thing("Wall", col, 1) for col in range(2, 7))]
    fields = ['class = "Plate", is = "plate"', 'class = "Crate", is = "block"']
    level = tmx(objects(*plates, *crates, gate, *ends), shape=(2, 7))
    assert project.verdict(level, *fields, 'class = "Gate", is = "door", needs = ["{one}", "{two}"]') == verdict
    assert "changes nothing" in project.refusal(level, *fields)
