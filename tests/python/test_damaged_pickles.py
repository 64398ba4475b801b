"""A pickle whose values were changed is refused or gives some answer. Under the sanitizers, this shows any bad read."""

import warnings

import numpy as np
import pytest

import gridreach as gr
from support import ROOT

EXAMPLES = ROOT / "examples"
MAPS = {
    "marks": lambda: gr.parse("@a→A$─┐#.\n#!*******").add_links((0, 0), (0, 8)).add_switches("lit", (1, 3)),
    "costs": lambda: gr.Map.from_costs([[1, 2.5, -1], [3, 0, 1]], transform=(0, 10, 0, 0, 0, -10), crs="EPSG:32633"),
    "classes": lambda: gr.Map.from_classes(np.arange(6).reshape(2, 3) // 2),
    "world": lambda: gr.load(EXAMPLES / "mill" / "yard.tmx", legend=EXAMPLES / "mill" / "mill.toml"),
    "radius": lambda: gr.load(EXAMPLES / "office.yaml", radius=0.25),
}


def damaged(value):
    """Copies of the value, each with one fault."""
    yield None
    if isinstance(value, dict):
        for key, part in value.items():
            yield from (value | {key: other} for other in damaged(part))
    elif isinstance(value, list | tuple):
        yield value[:-1]
        for i, part in enumerate(value[:6]):
            yield from (type(value)([*value[:i], other, *value[i + 1 :]]) for other in damaged(part))
    elif isinstance(value, bytes):
        yield from (value[:-1], b"\xff" * len(value), bytes(len(value)))
    elif isinstance(value, bool):
        yield not value
    elif isinstance(value, int | float):
        yield from map(type(value), (-1, 0, value + 1, 10**6, 2**62))
    elif isinstance(value, str):
        yield ""


@pytest.mark.parametrize("kind", MAPS)
def test_a_damaged_map_is_refused_or_answered(kind, tmp_path):
    whole = MAPS[kind]()
    refused = answered = 0
    for state in damaged(whole._native.__getstate__()):
        native = type(whole._native).__new__(type(whole._native))
        try:
            native.__setstate__(state)
        except (ValueError, TypeError):
            refused += 1
            continue
        for ask in (gr.regions, gr.breach, gr.check, lambda level: gr.cost(level, "edge")):
            with warnings.catch_warnings():
                warnings.simplefilter("ignore", gr.MapWarning)
                try:
                    answered += bool(ask(gr.Map._of(native)).to_dict())
                except ValueError:
                    refused += 1
    assert refused > 0
    assert answered > 0
