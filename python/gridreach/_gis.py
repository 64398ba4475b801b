"""The interface to GDAL and PROJ that the extension calls; see src/formats/gis.hpp. It runs in another process."""

import functools
import importlib.util
import os
import uuid
from pathlib import Path
from typing import Any, NamedTuple

from ._gis_process import Worker, worker_for


class Layer(NamedTuple):
    shapes: list[str]  # well-known text, which is empty for a null geometry
    ids: list[str] | None
    system: str
    files: list[bytes]
    is_wgs84_by_default: bool = False


@functools.cache
def is_installed() -> bool:
    return all(importlib.util.find_spec(name) for name in ("rasterio", "pyogrio", "pyproj", "shapely"))


class Band:
    def __init__(self, worker: Worker, token: str, facts: dict[str, Any]) -> None:
        self._worker, self._token, self.facts = worker, token, facts

    def read(self, first_row: int, rows: int) -> Any:
        return self._worker.call("_gdal_rasters.read_rows", self._token, first_row, rows)

    def close(self) -> None:
        self._worker.call_if_running("_gdal_rasters.close", self._token)


def open_band(name: bytes, band: int) -> Band | None:
    worker, token = worker_for(os.fsdecode(name)), uuid.uuid4().hex
    facts = worker.call("_gdal_rasters.open_band", token, os.fsdecode(name), band)
    return None if facts is None else Band(worker, token, facts)


def system_of_raster(files: dict[str, bytes]) -> Any:
    return worker_for().call("_gdal_rasters.system_of_raster", files)


def read_layer(name: bytes, id: str) -> Any:
    return worker_for(os.fsdecode(name)).call("_gdal_vectors.read_layer", os.fsdecode(name), id)


def cover(*arguments: Any) -> Any:
    return worker_for().call("_gdal_shapes.cover", *arguments)


def transform(points: bytes, source: str, target: str) -> Any:
    return worker_for().call("_gdal_shapes.transform", points, source, target)


class Package:
    def __init__(self, target: Path, system: str | None) -> None:
        self._worker, self._token = worker_for(), uuid.uuid4().hex
        self._worker.call("_gdal_vectors.begin_package", self._token, target, system)

    def add(self, columns: dict[str, Any]) -> None:
        self._worker.call("_gdal_vectors.add_to_package", self._token, columns)

    def finish(self) -> Any:
        return self._worker.call("_gdal_vectors.path_of_package", self._token)

    def close(self) -> None:
        self._worker.call_if_running("_gdal_vectors.remove_package", self._token)
