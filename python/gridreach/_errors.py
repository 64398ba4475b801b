"""The package's own exception and warning."""

import sys
import warnings
from types import FrameType


class InputError(ValueError):
    """The input data is invalid: a corrupt file, a source inside a wall, a map too large for this machine."""


class MapWarning(UserWarning):
    """The map was read or the question answered, but perhaps not as you intended."""


def warn(sentence: str) -> None:
    """Warn at the first line outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(sentence, MapWarning, stacklevel=level)
