"""Reads and writes vector files with pyogrio. This runs in the worker process."""

import contextlib
import os
import sqlite3
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pyogrio
import pyogrio.raw
import shapely
from pyogrio.errors import DataSourceError

from ._gis import Layer
from ._gis_process import Refusal, address_in


def _only_layer(file: str, wanted: str | None) -> str | None:
    """Return the name of the layer to read, or None if the file has no features at all."""
    layers = dict(pyogrio.list_layers(file).tolist())
    with_geometry = [name for name, kind in layers.items() if kind is not None]
    if wanted in with_geometry:
        return wanted
    if wanted is not None:
        if not with_geometry:
            return None
        raise Refusal(f"it has no layer {wanted!r}; it has {', '.join(with_geometry)}")
    if len(with_geometry) > 1:  # a format such as GPX always has several, of which most are empty
        counts = {name: pyogrio.read_info(file, name, force_feature_count=True)["features"] for name in with_geometry}
        with_geometry = [name for name in with_geometry if counts[name]] or with_geometry[:1]
    if len(with_geometry) > 1:
        raise Refusal(f"it has several layers ({', '.join(with_geometry)}); choose one as FILE:{with_geometry[0]}")
    if layers and not with_geometry:
        raise Refusal("its table has no geometry; save it as CSV, with the columns x and y")
    return next(iter(with_geometry), None)


def _field_named(id: str, info: dict[str, Any]) -> str:
    names = [str(name) for name in (*info["fields"], info["fid_column"]) if name]
    for name in [name for name in names if name == id] + [name for name in names if name.lower() == id.lower()]:
        return name
    raise Refusal(f"it has no field {id!r}; its fields are {', '.join(names) or 'none'}")


def read_layer(name: str, id: str) -> Layer | None:
    file, _, wanted = name.rpartition(":")
    if not os.path.exists(file) or os.path.exists(name):
        file, wanted = name, ""
    source = f"/vsicurl/{address}" if (address := address_in(file)) else file
    try:
        layer = _only_layer(source, wanted or None)
    except DataSourceError as error:
        if "not recognized as" in str(error) or not os.path.exists(file):
            return None
        raise
    if layer is None:
        return None
    info = pyogrio.read_info(source, layer)
    field = _field_named(id, info) if id else None
    columns = [field] if field in list(info["fields"]) else []
    meta, fids, geometries, values = pyogrio.raw.read(source, layer, columns=columns, return_fids=True, force_2d=True)
    ids = None if field is None else [str(one) for one in (values[0] if columns else fids)]
    shapes = shapely.to_wkt(shapely.from_wkb(geometries, on_invalid="raise"), rounding_precision=-1)
    system = meta["crs"] or ""
    if "Undefined" in system[:40]:  # a GeoPackage's way to say that it has none
        system = ""
    by_default = system == "EPSG:4326" and info["driver"].startswith("GeoJSON")
    return Layer([one or "" for one in shapes], ids, "" if by_default else system, _files_of(file), by_default)


def _files_of(file: str) -> list[bytes]:
    endings = (".dbf", ".shx", ".prj", ".cpg") if file.lower().endswith(".shp") else ()
    return [os.fsencode(os.path.abspath(one)) for one in (file, *(file[:-4] + ending for ending in endings))]


@dataclass
class _Package:
    folder: tempfile.TemporaryDirectory[str]
    layer: str
    system: str | None
    has_begun: bool = False

    @property
    def path(self) -> Path:
        return Path(self.folder.name, "table.gpkg")


_packages: dict[str, _Package] = {}


def begin_package(token: str, target: Path, system: str | None) -> None:
    for journal in (Path(f"{target}-wal"), Path(f"{target}-journal")):  # SQLite would apply it to the new file
        if journal.exists():
            raise Refusal(
                f"another program has it open, as {journal.name} shows; close it there, or choose another name"
            )
    if target.is_file():
        with contextlib.suppress(sqlite3.DatabaseError):
            with contextlib.closing(sqlite3.connect(f"{target.absolute().as_uri()}?mode=ro", uri=True)) as old:
                tables = [name for (name,) in old.execute("SELECT table_name FROM gpkg_contents")]
            if others := [name for name in tables if name != target.stem]:
                raise Refusal(f"it has other layers ({', '.join(others)}), which would be lost; choose another name")
    _packages[token] = _Package(tempfile.TemporaryDirectory(prefix="gridreach-"), target.stem, system)


def add_to_package(token: str, given: dict[str, Any]) -> None:
    package = _packages[token]
    columns = {name: np.array(one, object) if isinstance(one, list) else one.reshape(-1) for name, one in given.items()}
    geometry, kind = None, None
    if package.system is not None and "wkt" in columns:
        texts = columns.pop("wkt")
        geometry = shapely.from_wkt([text or None for text in texts])
        kind = "MultiLineString" if any(text.startswith("MULTI") for text in texts) else "LineString"
    elif package.system is not None:
        geometry, kind = shapely.points(columns["x"], columns["y"]), "Point"
    pyogrio.raw.write(
        str(package.path),
        None if geometry is None else shapely.to_wkb(geometry),
        list(columns.values()),
        list(columns),
        layer=package.layer,
        driver="GPKG",
        geometry_type=kind,
        crs=package.system or None,
        append=package.has_begun,
    )
    package.has_begun = True


def path_of_package(token: str) -> Path:
    return _packages[token].path


def remove_package(token: str) -> None:
    _packages.pop(token).folder.cleanup()
