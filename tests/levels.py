"""Small Tiled and LDtk files, written in a line or two. A cell is 16 pixels."""

import json
import warnings
from xml.sax.saxutils import quoteattr

import numpy as np
import pytest

import gridreach as gr
from support import rules

BASICS = ['class = "Start", is = "start"', 'class = "Goal", is = "goal"', 'class = "Wall", is = "wall"']


def properties(**values):
    """Each is text, or (type, value), or (type, value, custom type), or XML already."""

    def one(name, value):
        if isinstance(value, str) and value.startswith("<"):
            return value
        kind, value, *custom = value if isinstance(value, tuple) else ("string", value)
        more = "".join(f' propertytype="{name}"' for name in custom)
        return f'<property name="{name}" type="{kind}"{more} value={quoteattr(str(value))}/>'

    return "<properties>" + "".join(one(*entry) for entry in values.items()) + "</properties>"


def thing(kind, col, row=0, /, *, name="", **values):
    return f'type="{kind}" name="{name}" x="{16 * col}" y="{16 * row}" width="16" height="16">{properties(**values)}'


def objects(*each, layer='name="things"'):
    """Their ids count from 1. Each is the text of an element, from its attributes on."""
    elements = "".join(f'<object id="{i}" {one}</object>' for i, one in enumerate(each, 1))
    return f"<objectgroup {layer}>{elements}</objectgroup>"


def tiles(rows, layer='name="ground"'):
    data = ",".join(map(str, np.ravel(rows)))
    return f'<layer {layer} width="{len(rows[0])}" height="{len(rows)}"><data encoding="csv">{data}</data></layer>'


def tileset(*each, size=(16, 16), more="", attributes=""):
    elements = "".join(f'<tile id="{i}" {one}</tile>' for i, one in enumerate(each))
    sides = f'tilewidth="{size[0]}" tileheight="{size[1]}" {attributes}'
    return f'<tileset firstgid="1" name="set" tilecount="{len(each)}" {sides}>{more}{elements}</tileset>'


def tmx(*parts, shape=(1, 7)):
    sides = f'width="{shape[1]}" height="{shape[0]}" tilewidth="16" tileheight="16"'
    return f'<map orientation="orthogonal" {sides}>{"".join(parts)}</map>'


def corridor(*each, more=""):
    """From the start, with the id 1, to the goal six cells on, with the id 2."""
    return tmx(more, objects(thing("Start", 0), thing("Goal", 6), *each))


def entity(kind, col, row=0, *, size=16, **fields):
    return {
        "__identifier": kind,
        "iid": fields.pop("iid", f"{kind}{col}"),
        "px": [16 * col + 8, 16 * row + 8],
        "__pivot": [0.5, 0.5],
        "width": size,
        "height": size,
        "fieldInstances": [{"__identifier": name, "__value": value} for name, value in fields.items()],
    }


def ldtk_level(values, *entities, at=(0, 0), offset=(0, 0), name="A"):
    rows, cols = np.shape(values)
    grid = {
        "__cWid": cols,
        "__cHei": rows,
        "__gridSize": 16,
        "__pxTotalOffsetX": offset[0],
        "__pxTotalOffsetY": offset[1],
    }
    layers = [
        {"__identifier": "Things", "__type": "Entities", "entityInstances": entities, **grid},
        {"__identifier": "Ground", "__type": "IntGrid", "intGridCsv": np.ravel(values).tolist(), **grid},
    ]
    box = {"worldX": at[0], "worldY": at[1], "pxWid": 16 * cols, "pxHei": 16 * rows}
    return {"identifier": name, "layerInstances": layers, **box}


def ldtk(*levels):
    return json.dumps({"jsonVersion": "1.5.3", "defs": {"layers": [], "tilesets": []}, "levels": levels})


class Project:
    """A folder in which levels are read. `warnings` are those of the last."""

    def __init__(self, folder):
        self.folder = folder
        self.warnings = []

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_text(text)
        return self.folder / name

    def read(self, level, *fields, name="level", legend=None, ignores_the_rest=True):
        self.write("legend.toml", legend or rules(*fields, *BASICS, *['is = "ignore"'] * ignores_the_rest))
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            found = gr.load(self.write(name, level), legend=self.folder / "legend.toml")
        self.warnings = [str(one.message) for one in caught]
        return found

    def verdict(self, level, *fields, **options):
        return gr.check(self.read(level, *fields, **options)).verdict

    def refusal(self, level, *fields, **options):
        with pytest.raises(gr.InputError) as raised:
            gr.regions(self.read(level, *fields, **options))
        return str(raised.value)

    def warning(self, level, *fields, **options):
        self.read(level, *fields, **options)
        (only,) = self.warnings
        return only


def closed(level):
    return [tuple(at) for at in np.argwhere(~level.open).tolist()]
