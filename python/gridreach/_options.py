"""How numbers become a map."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, get_args

from . import _convert, _core

OpenValues: TypeAlias = str | float | Iterable[float]

Unknown: TypeAlias = Literal["open", "wall", "void"]
Meaning: TypeAlias = Literal["open", "costs", "classes"]


def load_options(
    *,
    open: OpenValues | None,
    unknown: Unknown,
    radius: float | None,
    band: int | None = None,
    values: Meaning = "open",
) -> _core.LoadOptions:
    if unknown not in get_args(Unknown):
        raise ValueError(f"unknown is 'open', 'wall' or 'void', not {unknown!r}")
    if band is not None and _convert.whole("band", band) < 1:
        raise ValueError(f"bands count from 1, so there is no band {band}")
    if values not in get_args(Meaning):
        raise ValueError(f"values is 'open', 'costs' or 'classes', not {values!r}")
    options = _core.LoadOptions()
    options.set_values(get_args(Meaning).index(values))
    options.open = _convert.values(open)
    options.set_unknown(get_args(Unknown).index(unknown))
    options.radius = None if radius is None else float(radius)
    options.band = int(band or 0)
    return options
