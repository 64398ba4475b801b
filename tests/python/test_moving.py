"""Blocks, plates, holes, deadly cells and ice, from Python and from legends."""

import pickle

import pytest

import gridreach as gr
from support import rules

MOVING = [
    'char = "o", is = "block"',
    'char = "r", is = "block", resets = true',
    'char = "x", is = "target"',
    'char = "_", is = "plate", gives = "weight"',
    'char = "=", is = "plate", gives = "weight", blocks_only = true',
    'char = "|", is = "door", needs = "weight"',
    'char = "O", is = "hole"',
    'char = "%", is = "deadly", unless = "b"',
    'char = "^", is = "deadly"',
    'char = "~", ice = true',
    'char = "k", is = "key", key = "coin", spent = true',
    'char = "2", is = "door", key = "coin", spends = 2',
]


def level_of(project, text, first="", last=""):
    return project.read(text.replace("/", "\n") + "\n", name="level.txt", legend=first + rules(*MOVING) + last)


@pytest.mark.parametrize(
    ("text", "verdict", "words"),
    [
        ("@o.x", "always", ""),
        ("@oo.x", "never", "target at 0,4"),
        ("@o.!", "never", "goal"),
        ("@oO!", "always", ""),
        ("@.O!", "never", "holes"),
        ("@.^!", "never", "deadly cells"),
        ("@oO^!", "never", "the deadly cell at 0,3 is in the way"),
        ("@%b!", "never", "needs b"),
        ("@b%!", "always", ""),
        ("@_|!", "always", ""),
        ("@=|!", "never", "needs weight from plates"),
        ("=o@.|!", "always", ""),
        (".=o@.|!", "softlock", "pushing the block at 0,1 into the corner at 0,0"),
        ("@~~~/#!##", "never", "goal"),
        ("@~!~^", "always", ""),
        ("@k2!", "never", "2 of coin"),
        ("@kk2!", "always", ""),
    ],
)
def test_verdicts(project, text, verdict, words):
    level = level_of(project, text)
    found = gr.check(level)
    assert found.verdict == verdict
    assert words in (found.reason or "")
    assert gr.check(level, winnable=True).verdict == ("never" if verdict == "never" else "winnable")


def test_a_slide_is_one_move(project):
    found = gr.route(level_of(project, "@...!", first='empty = "ice"\n'), by="moves")
    assert (found.steps, found.moves, found.pushes) == (4, 1, 0)


def test_a_bridge_covers_a_hole_or_a_deadly_cell(project):
    bridges = '[[place]]\nat = ["0,1", "0,2"]\nis = "floor"\nover = true\n'
    assert gr.check(level_of(project, "@O^!", last=bridges)).verdict == "always"


def test_other_questions_see_floor_and_void(project):
    assert gr.regions(level_of(project, "@o_~O.^x")).labels.tolist() == [[1, 1, 1, 1, 0, 2, 0, 3]]


def by_hand():
    level = gr.parse("@.......!\n.........").add_blocks([(0, 1), (1, 1)]).add_holes([(0, 2)]).add_targets([(1, 3)])
    return (
        level.add_plates("weight", [(1, 3)], blocks_only=True).add_deadly([(1, 6)], unless="weight").set_ice([(0, 5)])
    )


def test_python_adds_the_same_marks():
    found = gr.route(by_hand(), by="pushes")
    moves = {(move["at"], move["to"], move["kind"]) for move in found.block_moves}
    assert moves == {((0, 1), (0, 2), "sink"), ((1, 1), (1, 2), "push"), ((1, 2), (1, 3), "push")}
    assert found.pushes == 3


@pytest.mark.parametrize("ask", [gr.check, gr.keys, lambda level: gr.route(level, by="moves")])
def test_maps_and_results_survive_pickling(ask):
    level = by_hand()
    found = ask(level)
    assert pickle.loads(pickle.dumps(found)).to_dict() == found.to_dict()
    assert ask(pickle.loads(pickle.dumps(level))).to_dict() == found.to_dict()


def link(source, at, to):
    return f'[[place]]\nmap = "{source}"\nat = "{at}"\nis = "link"\nto = "{to}"\n'


@pytest.mark.parametrize(("block", "verdict"), [("o", "softlock"), ("r", "always")])
def test_a_block_resets_when_the_player_leaves_its_map(project, block, verdict):
    project.write("yard.txt", ".\n")
    assert gr.check(level_of(project, f".={block}@.|!", last=link("level", "0,4", "yard:0,0"))).verdict == verdict


def test_rooms_add_up_beside_a_switch():
    """Each of 14 lanes has a block and a plate, and the plates can be pressed in any order."""
    lanes = range(2, 30, 2)
    level = gr.parse("\n".join(["@" + "." * 31 + "!", *["##" + ".#" * 14 + "###"] * 3]))
    level.add_blocks([(1, col) for col in lanes])
    for col in lanes:
        level.add_plates(f"lane {col}", [(3, col)], blocks_only=True)
    level.add_switches("on", [(0, 1)]).add_doors(None, [(0, 30)], needs=["on", *(f"lane {col}" for col in lanes)])
    assert gr.check(level, winnable=True, budget=5000).verdict == "winnable"
