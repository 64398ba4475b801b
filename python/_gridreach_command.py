"""The `gridreach` command that pip installs. It runs the C++ command in the extension, where it can use the gis extra.

This module is outside the package, because importing the package imports NumPy, which takes longer than most commands.
"""

import _signal  # type: ignore[import-not-found]  # the module signal imports enum, which is slow
import os
import sys
from importlib.machinery import PathFinder


def main() -> int:
    package = PathFinder.find_spec("gridreach")
    spec = package and PathFinder.find_spec("gridreach._core", package.submodule_search_locations)
    if spec is None or spec.loader is None:  # an editable install
        from gridreach import _core
    else:
        _core = sys.modules[spec.name] = spec.loader.create_module(spec)  # type: ignore[assignment]
        spec.loader.exec_module(_core)
    if hasattr(_signal, "SIGPIPE"):
        _signal.signal(_signal.SIGPIPE, _signal.SIG_DFL)  # Python ignores it
    return _core.run_command([os.fsencode(word) for word in sys.argv])


if __name__ == "__main__":
    sys.exit(main())
