"""How numbers become a map."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

import numpy as np

from . import _convert, _core

OpenValues: TypeAlias = str | float | Iterable[float]

Unknown: TypeAlias = Literal["open", "wall", "void"]
Meaning: TypeAlias = Literal["open", "costs", "classes"]
YesOrNo: TypeAlias = bool | Literal["yes", "no"]


def yes_or_no(name: str, given: YesOrNo | None) -> bool | None:
    if given is None:
        return None
    if isinstance(given, bool | np.bool_):
        return bool(given)
    if not isinstance(given, str) or given not in ("yes", "no"):
        raise ValueError(f"{name} is True or False, or 'yes' or 'no', not {given!r}")
    return given == "yes"


def load_options(
    *,
    open: OpenValues | None = None,
    unknown: Unknown = "void",
    radius: float | None = None,
    band: int | None = None,
    values: Meaning | None = None,
    header: YesOrNo | None = None,
    index: YesOrNo | None = None,
) -> _core.LoadOptions:
    if unknown not in get_args(Unknown):
        raise ValueError(f"unknown is 'open', 'wall' or 'void', not {unknown!r}")
    if band is not None and _convert.whole("band", band) < 1:
        raise ValueError(f"bands count from 1, so there is no band {band}")
    if values not in (None, *get_args(Meaning)):
        raise ValueError(f"values is 'open', 'costs' or 'classes', not {values!r}")
    options = _core.LoadOptions()
    if values is not None:
        options.set_values(get_args(Meaning).index(values))
    options.open = _convert.values(open)
    options.set_unknown(get_args(Unknown).index(unknown))
    options.radius = None if radius is None else float(radius)
    options.band = int(band or 0)
    options.header = yes_or_no("header", header)
    options.index = yes_or_no("index", index)
    return options


NO_OPTIONS = load_options()
