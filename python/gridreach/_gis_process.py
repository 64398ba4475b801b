"""Runs GDAL in a process of its own, which cannot reach the network.

A file such as a VRT can name an address, and GDAL would open it. GDAL's settings belong to a whole process, so they
cannot be changed in the user's own. A crash in a driver then also becomes an error.
"""

import atexit
import contextlib
import importlib
import os
import pickle
import subprocess
import sys
import threading
import warnings
from typing import Any
from urllib.parse import urlsplit

from . import _core
from ._errors import InputError

ALLOW_NETWORK = "GRIDREACH_ALLOW_NETWORK"

# Most of these would fail on the proxy below. The databases do not use a proxy.
_NETWORK_DRIVERS = (
    "HTTP WMS WMTS WCS WFS OAPIF OGCAPI CSW STACIT STACTA EEDA EEDAI DAAS PLMOSAIC PLSCENES NGW Carto AmigoCloud "
    "Elasticsearch PostGISRaster PostgreSQL MySQL MSSQLSpatial ODBC OCI GeoRaster MongoDBv3 HANA ADBC TileDB AIVector "
    "GPSBabel GDALG"
)
_NO_PROXY = "blocked://network"  # libcurl refuses this scheme before it looks up any name


class Refusal(Exception):
    """An error in the input. In the sentence, OPTION stands for the option that the second argument names."""


def address_in(name: str) -> str | None:
    address = name.removeprefix("/vsicurl/")
    return address if address.startswith(("http://", "https://")) else None


def _environment(address: str | None) -> dict[str, str]:
    """`address` is one that the user gave, which may be opened."""
    usual = {"GDAL_CACHEMAX": "128", **os.environ}
    if os.environ.get(ALLOW_NETWORK) == "1":
        return usual
    kept = {name: value for name, value in usual.items() if not name.lower().endswith("_proxy")}
    proxies = ["http_proxy", "https_proxy", "all_proxy", "GDAL_HTTP_PROXY", "GDAL_HTTPS_PROXY"]
    skipped = f"{usual.get('GDAL_SKIP', '')} {_NETWORK_DRIVERS}{' netCDF' if address else ''}"
    kept |= dict.fromkeys(proxies, _NO_PROXY) | {
        "GDAL_SKIP": ",".join(skipped.replace(",", " ").split()),
        "CPL_VSIL_CURL_ALLOWED_FILENAME": f"/vsicurl/{address}" if address else "none",
    }
    if address:
        kept |= {"no_proxy": urlsplit(address).hostname or "", "GDAL_DISABLE_READDIR_ON_OPEN": "EMPTY_DIR"}
    return kept


class Worker:
    def __init__(self, environment: dict[str, str]) -> None:
        start = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
        self._process = subprocess.Popen(
            [sys.executable, "-c", start, *map(os.path.abspath, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=environment,
            start_new_session=True,  # it ends when its input does, and so removes its temporary files
        )
        self._lock = threading.Lock()
        self._parent = os.getpid()
        atexit.register(self._stop)

    @property
    def is_running(self) -> bool:
        return self._parent == os.getpid() and self._process.returncode is None

    def call(self, function: str, *arguments: Any) -> Any:
        with self._lock:
            failed, result = self._exchange((function, arguments, os.getcwd()))
        if failed:
            sentence, *option = result
            raise InputError(sentence.replace("OPTION", _core.option(option[0])) if option else sentence)
        return result

    def call_if_running(self, function: str, *arguments: Any) -> None:
        if self.is_running:
            self.call(function, *arguments)

    def _exchange(self, request: Any) -> Any:
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        try:
            pickle.dump(request, self._process.stdin, pickle.HIGHEST_PROTOCOL)
            self._process.stdin.flush()
            return pickle.load(self._process.stdout)
        except BaseException as error:  # such as Ctrl-C, after which the answer would come to the next call
            self._process.terminate()
            self._stop()
            if isinstance(error, EOFError | OSError | ValueError | pickle.UnpicklingError):
                raise InputError("GDAL crashed or ran out of memory; the file may be damaged") from None
            raise

    def _stop(self) -> None:
        if self._parent != os.getpid():
            return
        for pipe in (self._process.stdin, self._process.stdout):
            with contextlib.suppress(OSError):
                assert pipe is not None
                pipe.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self._process.wait(2)
        self._process.kill()
        self._process.wait()


_workers: dict[tuple[tuple[str, str], ...], Worker] = {}


def worker_for(name: str = "") -> Worker:
    """Return a worker for the current settings, which may open `name` if that is an address."""
    environment = _environment(address_in(name))
    settings = ("GDAL_", "CPL_", "OGR_", "PROJ_", "AWS_")
    key = tuple(sorted(item for item in environment.items() if item[0].startswith(settings)))
    if key not in _workers or not _workers[key].is_running:
        _workers[key] = Worker(environment)
    return _workers[key]


def _sentence_of(error: BaseException) -> str:
    while error.__cause__ is not None:  # rasterio keeps GDAL's own message there
        error = error.__cause__
    text = str(error) or type(error).__name__
    signs = ("/vsicurl", "/vsis3", "/vsigs", "/vsiaz", "://", "CURL")
    if os.environ.get(ALLOW_NETWORK) != "1" and any(sign in text for sign in signs):
        return f"{text}; an address that you did not give yourself is opened only with {ALLOW_NETWORK}=1"
    return text


def serve() -> None:
    """The worker's main loop."""
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a driver may print
    warnings.simplefilter("ignore")
    for name in ("geopandas", "pandas", "pyarrow", "boto3"):  # these would be imported, and are slow and not needed
        sys.modules[name] = None  # type: ignore[assignment]
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        function, arguments, folder = pickle.load(sys.stdin.buffer)
        try:
            os.chdir(folder)
            module, name = function.split(".")
            answer = False, getattr(importlib.import_module(f"gridreach.{module}"), name)(*arguments)
        except Refusal as refusal:
            answer = True, refusal.args
        except Exception as error:
            answer = True, (_sentence_of(error),)
        pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()
