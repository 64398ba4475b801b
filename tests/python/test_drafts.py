"""What a draft makes of keys, doors and links."""

import pytest

import gridreach as gr
from levels import corridor, entity, ldtk, ldtk_level, thing, tiles, tileset
from support import output


def drafted(project, level):
    return project.read(level, legend=gr.draft_legend(project.write("level", level)))


def openers(level):
    """For each door, the columns of the keys that open it."""
    return [[key["cells"][0][1] for key in level.keys if key["name"] in door["keys"]] for door in level.doors]


@pytest.mark.parametrize(
    ("things", "columns"),
    [
        ([("Key", {}), ("Door", {})], [[1]]),
        ([("Key", {}), ("IronGate", {})], [[1]]),
        ([("DoorKey", {}), ("Door", {})], [[1]]),
        (
            [
                ("Item", {"type": "Key"}),
                ("Door", {"locked": ("bool", "true")}),
                ("Door", {"locked": ("bool", "false")}),
            ],
            [[1]],
        ),
        ([("SmallKey", {"z": "1"}), ("BossKey", {"z": "2"}), ("BossDoor", {"z": "1"})], [[2]]),
        (
            [("Key", {"color": "a", "z": "1"}), ("Key", {"color": "b", "z": "1"}), ("Door", {"color": "b", "z": "1"})],
            [[2]],
        ),
        ([("RedKey", {}), ("BlueKey", {}), ("BlueDoor", {}), ("RedDoor", {})], [[2], [1]]),
        ([("Key", {}), ("BossKey", {}), ("BossDoor", {}), ("Door", {})], [[2], [1]]),
        ([("Key", {"tint": "a"}), ("Key", {"tint": "b"}), ("Door", {"wants": "b"})], [[2]]),
        ([("Key", {"name": "a"}), ("Key", {"name": "b"}), ("Door", {"key": "b"})], [[2]]),
        ([("chest", {"holds": "SMALL_KEY"}), ("chest", {"holds": "BOSS_KEY"}), ("door", {"sort": "BOSS"})], [[2]]),
        ([("Lever", {"target": "gate"}), ("Key", {}), ("Gate", {"name": "gate"})], [[1]]),
    ],
    ids=str,
)
def test_a_key_and_its_door_get_one_name(project, things, columns):
    level = drafted(project, corridor(*(thing(kind, col, **more) for col, (kind, more) in enumerate(things, 1))))
    assert (openers(level), project.warnings) == (columns, [])


@pytest.mark.parametrize(
    "things",
    [
        [("SmallKey", {}), ("BossKey", {}), ("Door", {})],
        [("SmallKey", {}), ("BossDoor", {})],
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
def test_in_doubt_a_door_stays_shut_and_keys_stay_apart(project, things):
    level = drafted(project, corridor(*(thing(kind, col, **more) for col, (kind, more) in enumerate(things, 1))))
    assert openers(level) == [[]]
    assert len({key["name"] for key in level.keys}) == len(level.keys)
    assert "# It stays shut until you say what opens it" in (project.folder / "legend.toml").read_text()


def test_links(project):
    things = entity("Start", 0), entity("Portal", 1, exit={"cx": 3, "cy": 0})
    assert drafted(project, ldtk(ldtk_level([[0] * 4], *things))).links == [
        {"at": (0, 1), "to": (0, 3), "one_way": True}
    ]
    assert drafted(project, corridor(thing("Portal", 1, name="a"), thing("Portal", 2, name="b"))).links == []
    assert drafted(project, corridor(*(thing("Portal", col, pair=str(col % 2)) for col in range(1, 5)))).links == []
    assert 'add a rule for class = "Portal"' in project.warnings[0]


def test_a_name_that_only_mentions_a_meaning(project):
    level = drafted(project, corridor(thing("ExitSign", 1), thing("EnemyStart", 2), thing("KeyBlock", 3)))
    assert (level.starts, level.goals, level.keys, len(project.warnings)) == ([(0, 0)], [(0, 6)], [], 3)


def test_many_files_give_one_legend(project):
    files = [
        project.write("a.tmx", corridor(thing("Key", 1, color="red"), thing("Door", 2, color="red"))),
        project.write(
            "b.tmx", corridor(thing("Key", 1, color="blue"), thing("Door", 2, color="blue"), thing("Coin", 3))
        ),
    ]
    legend = project.write("game.toml", output("legend", *files))
    assert legend.read_text() == gr.draft_legend(files)
    assert "version = 2" in legend.read_text()
    for file in files:
        assert "always" in output("check", file, "--legend", legend, "--strict")
    assert [gr.load(file, legend=legend).doors[0]["keys"] for file in files] == [["red"], ["blue"]]


def test_what_stops_only_enemies_is_no_wall(project):
    level = drafted(project, corridor(more=tileset(">") + tiles([[0, 0, 1, 0, 0, 0, 0]], 'name="enemy_collision"')))
    assert level.open.all()


def test_a_door_that_may_take_several_keys_gets_a_comment(project):
    drafted(project, corridor(thing("Key", 1), thing("Door", 2, count="3")))
    assert 'add needs = "NAME*{count}"' in (project.folder / "legend.toml").read_text()
