"""What must stay true of each kind of thing that users store.

Run by a release's own build from tests/, `python -m released.stored FOLDER` adds that release's pickles, drafts and
outputs to a folder that has levels/ and legends/, with what they held in expected.json. Pickles record the paths of
their files, so run it on a copy in a place with a neutral name. What it wrote is never made again.
"""

import json
import os
import pickle
import sys
import tempfile
import warnings
from pathlib import Path

import numpy as np

import gridreach as gr
from released.makers import DRAFTED, MAPS, OUTPUTS, RESULTS


def plain(value):
    return json.loads(json.dumps(value, default=lambda array: array.tolist()))


def facts_of_map(level):
    names = ["shape", "open", "void", "level", "starts", "goals", "items", "keys", "doors", "links", "spent"]
    facts = {name: getattr(level, name) for name in [*names, "switches", "maps", "costs"]}
    # The sides of cells, and the place in the world, show only in answers.
    if not level._native.bytes_a_class():
        facts["reach"] = [gr.spread(level, at, steps=1, have="all", per="cell").reached for at in standable(level)]
    facts["regions"] = gr.regions(level, per="cell").to_dict()
    return plain(facts)


def standable(level):
    shut = {at for door in level.doors if not door["keys"] or "unless" in door for at in door["cells"]}
    return [at for at in map(tuple, np.argwhere(level.open).tolist()) if at not in shut]


def saved_cells(found):
    with tempfile.TemporaryDirectory() as folder:
        try:
            found.save(Path(folder, "cells.npy"))
        except ValueError:  # they were left out
            return None
        return np.load(Path(folder, "cells.npy"))


def facts_of_result(found):
    """Those that its pickle holds, and those that it finds by asking the question again."""
    if isinstance(found, gr.CheckedMap):
        return {"file": found.file, "level": found.level, "check": facts_of_result(found.check)}
    facts = {"type": type(found).__name__, "json": found.to_dict()}
    if isinstance(found, gr.Report):
        return plain(facts | {name: getattr(found, name) for name in found.to_dict()})
    arrays = ["labels", "sizes", "joined", "gain", "distance", "sphere", "loss", "cut_off", "mask", "cost", "nearest"]
    for name in [*arrays, "path"]:
        if hasattr(type(found), name) and not callable(getattr(found, name)):
            facts[name] = getattr(found, name)
    if isinstance(found, gr.Cost):
        farthest = np.unravel_index(np.argmax(np.where(np.isinf(found.cost), -1, found.cost)), found.shape)
        facts |= {"to": found.to_dict(to=farthest), "corridor": found.corridor(farthest)}
    if hasattr(type(found), "table"):
        facts["table"] = {name: column.astype(str) for name, column in found.table().items()}
    if isinstance(found, gr.Regions | gr.Breach):
        facts["top"] = found.to_dict(top=1)
    return plain(facts | {"saved": saved_cells(found)})


def facts_of_legend(legend):
    """A legend is named after its level."""
    (level,) = Path("levels").glob(f"{Path(legend).name.split('.')[0]}.[!p]*")  # and not after a map's picture
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", gr.MapWarning)
        return [facts_of_map(one) for one in gr.load_levels(level, legend=legend)]


def facts_of_output(file):
    return facts_of_map(gr.load(file, values="costs") if Path(file).stem == "cost" else gr.load(file, open=">=2"))


def store():
    expected = {}
    for folder, makers, facts_of in [("maps", MAPS, facts_of_map), ("results", RESULTS, facts_of_result)]:
        os.mkdir(folder)
        for name, make in makers.items():
            Path(folder, f"{name}.pickle").write_bytes(pickle.dumps(make(), protocol=4))
            expected[f"{folder}/{name}.pickle"] = facts_of(make())
    for level in DRAFTED:
        Path("legends", f"{Path(level).stem}.draft.toml").write_text(gr.draft_legend(Path("levels", level)))
    for legend in sorted(Path("legends").iterdir()):
        expected[legend.as_posix()] = facts_of_legend(legend)
    os.mkdir("outputs")
    for name, result in OUTPUTS.items():
        for file in [f"outputs/{name}.{extension}" for extension in ["npy", "csv", "tif", "asc"]]:
            RESULTS[result]().save(file)
            expected[file] = facts_of_output(file)
    lines = (f"{json.dumps(name)}: {json.dumps(facts)}" for name, facts in expected.items())
    Path("expected.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    os.chdir(sys.argv[1])
    warnings.simplefilter("ignore", gr.MapWarning)
    store()
