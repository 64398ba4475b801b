"""Upgrades pickles from earlier releases. The tables here describe stored data, and never change.

A result's pickle holds its options by their names in the question's table, and a map's holds its marks by the names in
the table of their fields. So such a name is never changed, and a new one has a default that gives the old answer.
"""

import json
from typing import Any

# The first release held a result's options by position.
_FIRST_ORDER = {
    "regions": ("connectivity", "threads", "have", "labels"),
    "breach": ("connectivity", "threads", "have", "joined"),
    "spread": ("sources", "steps", "connectivity", "have", "distance"),
    "keys": ("sources", "connectivity", "threads", "have", "spend", "sphere"),
    "route": ("objective", "breaks", "connectivity", "have", "spend", "budget"),
    "check": ("objective", "connectivity", "threads", "have", "spend", "budget", "explain"),
}
# Version 0.1 held each mark as a tuple, and its other fields separately.
_MARK_ORDER = {
    "items": ("cells", "touch", "label"),
    "keys": ("name", "cells", "touch", "label"),
    "doors": ("keys", "cells", "label"),
    "links": ("at", "to", "one_way"),
    "switches": ("toggles", "cells", "touch", "label"),
}
# It held a result's fields as JSON, in which a position is a list.
_POSITIONS = ("at", "to")
_LISTS_OF_POSITIONS = ("path", "broken", "behind", "repairs")


def map_state(state: dict[str, Any]) -> dict[str, Any]:
    if "marks" in state:
        return state
    marks = {
        kind: [dict(zip(names, mark, strict=True)) for mark in state.get(kind, [])]
        for kind, names in _MARK_ORDER.items()
    }
    marks["goals"] = [{"at": at} for at in state["goals"]]
    for kind, rules in state.get("rules", {}).items():
        for number, fields in rules.items():
            marks[kind][number] |= fields
    return state | {"marks": marks | {"starts": state["starts"], "spent": state["spent"]}}


def result_state(question: str, state: dict[str, Any]) -> dict[str, Any]:
    if "_fields" in state:
        return state
    state["_map"]._native.keep_rules_of_0_1()
    fields = fields_of_json(state["_json"])
    state = state | {"_options": _options_by_name(question, state["_options"]), "_fields": fields}
    if "stopped_by" not in fields and "unknown" in (fields.get("status"), fields.get("verdict")):
        state["stopped_by"] = "budget"
    return state


def fields_of_json(text: str) -> dict[str, Any]:
    fields = json.loads(text)
    skips = fields.get("skips")  # keyed by key names, which can be any string, such as "at"
    fields = _with_tuples(fields | ({"skips": None} if skips else {}))
    return dict(fields | ({"skips": {key: list(map(tuple, walls)) for key, walls in skips.items()}} if skips else {}))


def _with_tuples(value: Any, name: str = "") -> Any:
    if isinstance(value, dict):
        return {key: _with_tuples(part, key) for key, part in value.items()}
    if not isinstance(value, list):
        return value
    if name in _POSITIONS:
        return tuple(value)
    return [tuple(part) if name in _LISTS_OF_POSITIONS else _with_tuples(part) for part in value]


def _options_by_name(question: str, stored: dict[str, Any] | tuple[Any, ...]) -> dict[str, Any]:
    if isinstance(stored, dict):
        return stored
    options = dict(zip(_FIRST_ORDER[question], stored, strict=True))
    for name in ("have", "spend"):
        if name in options and options[name] is None:
            options[name] = "all"
    if "objective" in options:
        start, to, collect = options.pop("objective")
        options.update(start=start, to=to, collect=None if collect is None else ("keys", "items")[collect])
    return options
