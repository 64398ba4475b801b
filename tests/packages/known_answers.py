"""For each of the page's examples, a test of its JSON against what is known apart from gridreach."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage
from skimage.graph import MCP_Geometric

from geodesic import geodesic_costs
from support import ROOT


def raster(name):
    lines = (ROOT / "examples" / name).read_text().splitlines()
    return np.loadtxt([line for line in lines if not line[0].isalpha()])


def drawing(name):
    return np.array([list(line) for line in (ROOT / "examples" / name).read_text().splitlines()])


def sizes(cells):
    return np.bincount(ndimage.label(cells)[0].ravel())[1:]


def changed(cells, at):
    cells = cells.copy()
    cells[tuple(np.transpose(at))] ^= True
    return cells


def most_joined(is_open, is_wall):
    labels = ((ndimage.label(changed(is_open, at))[0], tuple(at)) for at in np.argwhere(is_wall))
    return max((label == label[at]).sum() for label, at in labels)


def keep(found):
    """The way out needs key b and all three keys a, so the door of the treasury at 2,4 wastes one."""
    assert (found["verdict"], found["needed_keys"]) == ("softlock", ["a", "b"])


def lever(found):
    """Each gate can be shut only from a room that has a lever, and the last door needs the key behind both."""
    assert (found["verdict"], found["needed_keys"]) == ("always", ["a", "lever"])


def vault(found):
    """Key c lies behind its own door, and there is no key d. An item lies behind each of the two."""
    assert (found["items"], found["items_total"], found["keys"]) == (2, 4, ["a", "b"])


def mill(found):
    """The game starts in the yard, and the loft's chute ends in the pen at 4,1 there."""
    assert (found["verdict"], found["maps"][0]["name"], found["needed_keys"]) == (
        "softlock",
        "yard",
        ["brass", "power"],
    )
    assert "yard:4,1" in found["reason"]


def room(found):
    cells = drawing("room.txt")
    assert found["steps"] == np.abs(np.argwhere(cells == "@") - np.argwhere(cells == "!")).sum()


def restore(found):
    forest, prices = raster("landcover.asc") == 41, raster("land-prices.asc")

    def gain(plan):
        return (sizes(changed(forest, plan)) ** 2).sum() - (sizes(forest) ** 2).sum()

    def can_be_bought(plan):
        paid = prices[tuple(np.transpose(plan))]
        return paid.min() > 0 and paid.sum() <= 8

    assert can_be_bought(found["broken"])
    assert found["gain"] == gain(found["broken"])
    lines = [
        [(row + i * down, col + i * (1 - down)) for i in range(length)]
        for length in range(1, 9)
        for down in (0, 1)
        for row, col in np.ndindex(32 - (length - 1) * down, 48 - (length - 1) * (1 - down))
    ]
    assert found["gain"] >= max(gain(line) for line in lines if can_be_bought(line)) > 10_000


def protect(found):
    forest = raster("landcover.asc") == 41
    before = sizes(forest)
    after = [sizes(changed(forest, at)) for at in np.argwhere(forest)]
    losses = [(before**2).sum() - (one**2).sum() for one in after if len(one) > len(before)]
    assert (found["cut_cells"], found["top"][0]["loss"]) == (len(losses), max(losses))


def costs_in_valley(start):
    return MCP_Geometric(raster("valley.asc"), sampling=(100, 100)).find_costs([start])[0]


def valley(found):
    assert found["cost"] == pytest.approx(costs_in_valley((30, 8))[17, 72])


def woods(found):
    cells = [(30, 8), (4, 33), (17, 72), (37, 49)]
    expected = [costs_in_valley(cells[link["from"] - 1])[cells[link["to"] - 1]] for link in found["links"]]
    assert [link["cost"] for link in found["links"]] == pytest.approx(expected)
    assert sum(link["in_tree"] for link in found["links"]) == 3


def towns(found):
    minutes = geodesic_costs(raster("friction.asc"), (20, 0.01, 0, 60.4, 0, -0.01), [(30, 6), (8, 50)])
    assert found["greatest"] == pytest.approx(minutes[np.isfinite(minutes)].max())


def robot(found):
    darkness = 1 - np.asarray(Image.open(ROOT / "examples" / "office.pgm")) / 255
    is_near_wall = ndimage.distance_transform_edt(darkness < 0.65) <= 1
    assert found["largest_sizes"] == sorted(sizes((darkness <= 0.196) & ~is_near_wall), reverse=True)


def cave(found):
    cells = drawing("cave.txt")
    assert found["top"][0]["joined"] == most_joined(cells == ".", cells == "#")


def tunnels(found):
    cells = drawing("tunnels.txt")
    opens = {(-1, 0): "│└┘├┤┴@", (1, 0): "│┌┐├┤┬@", (0, -1): "─┐┘┤┬┴@", (0, 1): "─┌└├┬┴@"}
    tile = dict(np.ndenumerate(cells))
    reached = {at for at, one in tile.items() if one == "@"}
    for _ in range(5):
        reached |= {
            (row + down, col + right)
            for row, col in reached
            for (down, right), tiles in opens.items()
            if tile[row, col] in tiles and tile.get((row + down, col + right), "#") in opens[-down, -right]
        }
    assert found["reached"] == len(reached)


KNOWN = {
    "A keep where a key can be wasted": keep,
    "A lever and two gates": lever,
    "A vault with a key behind its own door": vault,
    "Three Tiled maps, and a warp that strands": mill,
    "An empty room to draw in": room,
    "Which cells of forest to restore": restore,
    "Which cells of forest to protect": protect,
    "The cheapest way across a valley": valley,
    "Corridors between four woods": woods,
    "Travel time to the nearest town": towns,
    "Where a robot can go": robot,
    "What each wall would join": cave,
    "How far through the tunnels": tunnels,
}
