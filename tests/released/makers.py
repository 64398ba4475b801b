"""One of each kind of thing that users store. A release stores those that it has."""

import numpy as np

import gridreach as gr

KEEP = """
###########
#$.A.@a.B!#
#.##↓###.##
#b..a..A.$#
#####.#####
#..#..┌─c.#
###########
"""


def marked():
    """A map with every kind of cell and mark."""
    level = gr.parse(KEEP).set((5, 1), "void").add_links((4, 5), (5, 2), one_way=True).add_links((5, 9), (3, 2))
    level.add_keys("열쇠", (2, 2), touch=True, spent=True).add_items((2, 9), touch=True)
    return level.add_door(["c", "열쇠"], [(5, 3), (5, 4)])


def conditional():
    """A map with every field that a mark can have."""
    level = gr.parse("@......!\n.#.##.#.\n........").add_switches("lit", (2, 0), touch=True, takes="coin")
    level.add_switches("wet", (2, 7), forced=True, unless="lit").add_doors(None, (0, 3), needs="lit")
    level.add_keys("coin", [(2, 2), (2, 3)], again=True, takes="wet").add_items((2, 5), needs="coin")
    level.add_goals((2, 6), needs="lit", unless="wet").add_door("coin", (0, 5), unless="wet")
    return level.add_links((1, 2), (1, 5), one_way=True, forced=True, needs="coin*2")


def surface(transform, crs):
    costs = np.arange(20.0).reshape(4, 5) % 7 + 0.1
    costs[1, 1:3] = -1, np.nan
    return gr.Map.from_costs(costs, transform=transform, crs=crs)


def in_metres():
    """Its cells are oblong."""
    return surface((400000, 30, 0, 5200000, 0, -20), 32633)


def in_degrees():
    return surface((10, 0.5, 0, 61, 0, -0.5), 4326)


def globe():
    return gr.Map([[1, 0, 0, 1], [1, 1, 0, 1]], transform=(-180, 90, 0, 90, 0, -90), crs=4326)


def world():
    return gr.load("levels/court.tmx", legend="legends/court.toml")


PRICES = np.arange(72.0).reshape(6, 12) % 5 + 0.5
PAIRS = [(0, 0), (3, 4)], [(3, 4), (0, 4)]

MAPS = {
    "array": lambda: gr.Map([[1, 0, 1], [1, 1, 0]]),
    "empty": lambda: gr.Map(np.ones((0, 0))),
    "marked": marked,
    "pipes": lambda: gr.Map.from_sides([[6, 10, 12], [3, 0, 9]], exit=[[2, 10, 12], [3, 0, 1]]),
    "placed": lambda: gr.load("levels/habitat.asc", open=2),
    "robot": lambda: gr.load("levels/office.yaml", radius=0.25),
    "level": lambda: gr.load("levels/tomb.ldtk", legend="legends/tomb.toml", level="Crypt"),
    "conditional": conditional,
    "costs": lambda: gr.Map.from_costs([[1, 0, 2.5], [-1, np.nan, 3]]),
    "costs-in-metres": in_metres,
    "costs-in-degrees": in_degrees,
    "classes": lambda: gr.Map.from_classes(np.array([[7, 7, 3], [0, 3, 3]], np.int16)),
    "globe": globe,
    "world": world,
    "fenced": lambda: gr.load("levels/pen.tmx", legend="legends/pen.toml"),
}

# Each option is, somewhere, given a value that changes the answer and that its neighbours do not have.
RESULTS = {
    "regions": lambda: gr.regions(marked(), connectivity=8, threads=2, have=["b"]),
    "regions-all-keys": lambda: gr.regions(marked(), have="all"),
    "regions-bare": lambda: gr.regions(np.eye(3), labels=False),
    "regions-placed": lambda: gr.regions(MAPS["placed"]()),
    "breach": lambda: gr.breach(marked(), connectivity=8, threads=2, have=["a"]),
    "breach-bare": lambda: gr.breach(np.eye(3), joined=False),
    "spread": lambda: gr.spread(marked(), [(3, 4), (1, 6)], steps=3, connectivity=8, have=["a"]),
    "spread-edge": lambda: gr.spread(MAPS["placed"](), "edge"),
    "spread-bare": lambda: gr.spread(marked(), distance=False),
    "keys": lambda: gr.keys(marked(), (5, 2), connectivity=8, threads=2, have=["c"], spend=["a"]),
    "keys-bare": lambda: gr.keys(marked(), sphere=False),
    "route": lambda: gr.route(marked(), (1, 4), (1, 2), have=["b"], spend=["a"], budget=5000),
    "route-breaks": lambda: gr.route(np.eye(5) * [1, 1, 0, 1, 1], (0, 0), (4, 4), breaks=1, connectivity=8),
    "route-collect": lambda: gr.route(gr.parse("a.@!.b"), collect="keys"),
    "route-unknown": lambda: gr.route(marked(), collect="items", budget=1),
    "check-softlock": lambda: gr.check(gr.parse("#!A.a@.A.#"), spend="all"),
    "check-always": lambda: gr.check(gr.parse("$A@.B.\n##a###"), (0, 3), (0, 5), collect="items", have="b", threads=2),
    "check-never": lambda: gr.check(gr.parse("@#\n#!")),
    "check-bare": lambda: gr.check(gr.parse("@#\n#!"), connectivity=8, explain=False),
    "check-unknown": lambda: gr.check(gr.parse("#!A.a@.A.#"), spend="a", budget=0),
    "regions-of-file": lambda: gr.regions_of_file("levels/habitat.asc", open=2, top=2),
    "breach-of-file": lambda: gr.breach_of_file("levels/habitat.asc", open=2, score="gain"),
    "regions-classes": lambda: gr.regions(MAPS["classes"](), connectivity=8),
    "regions-wrapped": lambda: gr.regions(np.eye(3), connectivity=8, wrap="both"),
    "regions-globe": lambda: gr.regions(globe()),
    "breach-allowed": lambda: gr.breach(MAPS["placed"](), allowed=PRICES > 2),
    "choke": lambda: gr.choke(marked(), connectivity=8, threads=2, have="a"),
    "choke-placed": lambda: gr.choke(MAPS["placed"]()),
    "join": lambda: gr.join(marked(), have="all"),
    "join-priced": lambda: gr.join(MAPS["placed"](), max_price=4, prices=PRICES, allowed=PRICES > 1, within=500),
    "spread-corners": lambda: gr.spread(marked(), marked().open & (np.arange(11) == 1), connectivity=8, corners="none"),
    "cost": lambda: gr.cost(MAPS["costs"](), (0, 0)),
    "cost-in-metres": lambda: gr.cost(in_metres(), [(0, 0), (3, 0)]),
    "cost-in-metres-8": lambda: gr.cost(in_metres(), (0, 0), connectivity=8, corners="one", max_cost=9),
    "cost-in-degrees": lambda: gr.cost(in_degrees(), np.eye(4, 5, 3, int) * 7, connectivity=8),
    "cost-robot": lambda: gr.cost(MAPS["robot"](), (11, 4), connectivity=8),
    "keys-conditional": lambda: gr.keys(conditional()),
    "route-by-cost": lambda: gr.route(in_metres(), (0, 0), (3, 4), connectivity=8, corners="none"),
    "route-by-steps": lambda: gr.route(in_metres(), (0, 0), (3, 4), by="steps", time_limit=60),
    "route-in-degrees": lambda: gr.route(in_degrees(), (0, 0), (3, 4)),
    "route-placed": lambda: gr.route(MAPS["robot"](), (11, 4), (3, 2), connectivity=8),
    "route-of-pairs": lambda: gr.routes(in_metres(), *PAIRS, connectivity=8)[1],
    "route-flips": lambda: gr.route(conditional(), collect="items"),
    "route-out-of-time": lambda: gr.route(marked(), time_limit=0),
    "check-conditional": lambda: gr.check(conditional()),
    "check-world": lambda: gr.check(world(), "court:1,1"),
    "check-return": lambda: gr.check(world(), can_return=True),
    "check-fenced": lambda: gr.check(MAPS["fenced"]()),
    "checked-map": lambda: gr.check_files("levels/crypt.tmx", legend="legends/crypt.toml")[0],
}

DRAFTED = ["crypt.tmx", "tomb.ldtk", "mill.tmx", "habitat.asc"]
# The name of each output, and the result that it is saved from.
OUTPUTS = {"labels": "regions-placed", "cost": "cost-in-metres"}
