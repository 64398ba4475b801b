"""Brings what an earlier release pickled up to date.

A result's pickle holds its options by name, as `binding/options.cpp` lists them. So such an option is never
renamed, and a new one has a default that gives the old answer.
"""

from typing import Any

FORMAT = 2  # those of version 0.1 have no such number

# The first release held them by position. This table describes stored data, and never changes.
_FIRST_ORDER = {
    "regions": ("connectivity", "threads", "have", "labels"),
    "breach": ("connectivity", "threads", "have", "joined"),
    "spread": ("sources", "steps", "connectivity", "have", "distance"),
    "keys": ("sources", "connectivity", "threads", "have", "spend", "sphere"),
    "route": ("objective", "breaks", "connectivity", "have", "spend", "budget"),
    "check": ("objective", "connectivity", "threads", "have", "spend", "budget", "explain"),
}


def up_to_date(question: str, state: dict[str, Any]) -> dict[str, Any]:
    if "_format" in state:
        return state
    state["_map"]._native.keep_rules_of_0_1()
    return state | {"_options": _options_by_name(question, state["_options"])}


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
