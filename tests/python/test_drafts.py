"""What a draft makes of keys, doors and links."""

import pytest
import tomllib

import gridreach as gr
from levels import corridor, entity, ldtk, ldtk_level, thing, tiles, tileset
from support import answered, output


def drafted(project, level):
    return project.read(level, legend=answered(gr.draft_legend(project.write("level", level))))


def asked(project, level):
    """The fields that the draft leaves open, each with the class of its rule."""
    draft = gr.draft_legend(project.write("level", level))
    assert "open questions" in project.refusal(level, legend=draft)
    rules = tomllib.loads(draft)["rule"]
    return {(rule.get("class"), name) for rule in rules for name, value in rule.items() if value == "?"}


def in_a_row(things):
    return corridor(*(thing(kind, col, **more) for col, (kind, more) in enumerate(things, 1)))


def openers(level):
    """For each door, the columns of the keys that open it."""
    return [[key["cells"][0][1] for key in level.keys if key["name"] in door["keys"]] for door in level.doors]


@pytest.mark.parametrize(
    ("things", "columns"),
    [
        ([("Key", {}), ("Door", {})], [[1]]),
        ([("Key", {}), ("IronGate", {})], [[1]]),
        ([("DoorKey", {}), ("Door", {})], [[1]]),
        ([("SmallKey", {}), ("BossDoor", {})], [[1]]),
        ([("Key", {"target": "gate"}), ("Gate", {"name": "gate"})], [[1]]),
        (
            [("Key", {"color": "a", "z": "x"}), ("Key", {"color": "b", "z": "x"}), ("Door", {"color": "b", "z": "x"})],
            [[2]],
        ),
        ([("Key", {"tint": "a"}), ("Key", {"tint": "b"}), ("Door", {"wants": "b"})], [[2]]),
        ([("Key", {"name": "a"}), ("Key", {"name": "b"}), ("Door", {"key": "b"})], [[2]]),
    ],
    ids=str,
)
def test_a_key_and_its_door_get_one_name(project, things, columns):
    assert asked(project, in_a_row(things)) == {(things[0][0], "spent")}
    assert (openers(drafted(project, in_a_row(things))), project.warnings) == (columns, [])


@pytest.mark.parametrize(
    "things",
    [
        [("SmallKey", {}), ("BossKey", {}), ("Door", {})],
        [("RedKey", {}), ("BlueKey", {}), ("BlueDoor", {}), ("RedDoor", {})],
        [("Item", {"type": "Key"}), ("Door", {"locked": ("bool", "true")}), ("Door", {"locked": ("bool", "false")})],
        [("Key", {}), ("Door", {"count": "3"})],
        [("Key", {"color": "red", "z": "1"}), ("Door", {"color": "blue", "z": "1"})],
        [("Key", {"color": "red"}), ("Door", {"color": "red", "needs": "boss"})],
        [("RedKey", {}), ("BlueKey", {}), ("Door", {"key": "", "locked": ("bool", "true")})],
        [
            *(("Key", {"color": color, "tier": tier}) for color, tier in ["a1", "a2", "b1"]),
            ("Door", {"color": "a", "tier": "2"}),
        ],
        [("Key", {}), ("Door", {"sort": "boss"})],
        [("Key", {"size": "a"}), ("Key", {"size": "b"}), ("Door", {})],
        [("Key", {"boss": ("bool", "true")}), ("Key", {"boss": ("bool", "false")}), ("Door", {})],
        [("SmallKey", {"color": "red"}), ("BossKey", {"color": "red"}), ("Door", {"color": "red"})],
    ],
    ids=str,
)
def test_in_doubt_it_asks_what_opens_a_door(project, things):
    assert "key" in {field for _, field in asked(project, in_a_row(things))}


def test_links(project):
    things = entity("Start", 0), entity("Portal", 1, exit={"cx": 3, "cy": 0})
    assert drafted(project, ldtk(ldtk_level([[0] * 4], *things))).links == [
        {"at": (0, 1), "to": (0, 3), "one_way": True}
    ]
    assert asked(project, corridor(thing("Portal", 1), thing("Portal", 2))) == {("Portal", "forced")}
    assert ("Portal", "to") in asked(
        project, corridor(*(thing("Portal", col, pair=str(col % 2)) for col in range(1, 5)))
    )


def test_a_name_that_only_mentions_a_meaning(project):
    names = ["ExitSign", "EnemyStart", "KeyBlock", "Lava", "Switch"]
    assert asked(project, in_a_row((name, {}) for name in names)) == {(name, "is") for name in names}


def test_many_files_give_one_legend(project):
    files = [
        project.write("a.tmx", corridor(thing("Key", 1, color="red"), thing("Door", 2, color="red"))),
        project.write(
            "b.tmx", corridor(thing("Key", 1, color="blue"), thing("Door", 2, color="blue"), thing("Coin", 3))
        ),
    ]
    legend = project.write("game.toml", answered(output("legend", *files)))
    assert output("legend", *files) == gr.draft_legend(files)
    for file in files:
        assert "always" in output("check", file, "--legend", legend, "--strict")
    assert [gr.load(file, legend=legend).doors[0]["keys"] for file in files] == [["red"], ["blue"]]


@pytest.mark.parametrize("name", ["enemy_collision", "Tile Layer 1"])
def test_it_asks_about_a_layer_and_the_cells_round_it(project, name):
    level = corridor(more=tileset(">") + tiles([[0, 0, 1, 0, 0, 0, 0]], f'name="{name}"'))
    assert asked(project, level) == {(None, "is")}
    assert tomllib.loads(gr.draft_legend(project.folder / "level"))["empty"] == "?"


def test_a_large_draft_has_its_questions_first_and_one_rule_for_a_crowded_layer(project):
    level = corridor(*(thing(f"Prop{i}", 2) for i in range(40)))
    first, *others = tomllib.loads(gr.draft_legend(project.write("level", level)))["rule"][::-1]
    assert first == {"layer": "things", "is": "?"}
    assert [rule["is"] for rule in others] == ["start", "goal"]  # they are in that layer, so they must come before it
    level = corridor(thing("Wall", 1), thing("Zombie", 2))
    assert tomllib.loads(gr.draft_legend(project.write("level", level)))["rule"][0] == {"class": "Zombie", "is": "?"}


def test_a_question_that_does_not_apply_is_no_fault(project):
    assert project.verdict(corridor(), 'class = "Lava", is = "?"') == "always"
