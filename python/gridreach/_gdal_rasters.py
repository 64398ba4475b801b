"""Reads rasters with rasterio. This runs in the worker process."""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import rasterio
import rasterio.shutil
from rasterio.enums import ColorInterp, MaskFlags
from rasterio.windows import Window

from ._gis_process import Refusal, address_in

_PICTURES = ("JPEG", "GIF", "BIGGIF", "BMP", "WEBP")
# The usual names of a coordinate, and its usual units or standard names.
_COORDINATES = {
    "lon": (("lon", "longitude"), ("degree_east",)),
    "lat": (("lat", "latitude"), ("degree_north",)),
    "x": (("x", "easting"), ("projection_x_coordinate",)),
}
_open: dict[str, tuple[Any, int]] = {}


def name_for_gdal(name: str) -> str:
    """Return a name that rasterio and pyogrio pass on as it is."""
    if address := address_in(name):
        return f"/vsicurl/{address}"
    return f"/vsizip/{name}" if name.lower().endswith(".zip") and os.path.isfile(name) else name


def _dataset(name: str) -> Any:
    """Return the raster, or the only one in its file, or None if GDAL does not know its format."""
    file, _, part = name.rpartition(":")
    is_part = os.path.exists(file) and not os.path.exists(name)
    try:
        whole = rasterio.open(name_for_gdal(file if is_part else name))
    except rasterio.RasterioIOError as error:
        if "not recognized as" in str(error):
            return None
        raise
    names = [value for key, value in whole.tags(ns="SUBDATASETS").items() if key.endswith("_NAME")]
    parts = {one.rpartition(":")[2].strip("/"): one for one in names if not one.endswith(("_bnds", "_bounds"))}
    only = whole.tags(1).get("NETCDF_VARNAME") if whole.count else None
    if (whole.count and not is_part) or (is_part and part in (only, whole.tags().get("IDENTIFIER"))):
        return whole
    whole.close()
    if is_part and part not in parts:
        raise Refusal(f"it has no raster {part!r}" + (f"; it has {', '.join(parts)}" if parts else ""))
    if not is_part and len(parts) != 1:
        choice = f"it holds several rasters ({', '.join(parts)}); choose one as FILE:{next(iter(parts), '')}"
        raise Refusal(choice if parts else "it holds no raster")
    return rasterio.open(parts[part] if is_part else next(iter(parts.values())))


def _system(dataset: Any) -> str:
    if dataset.crs:
        return str(dataset.crs.to_wkt())
    return "EPSG:4326" if _coordinate(dataset, "lon") and _coordinate(dataset, "lat") else ""  # as CF allows


def _coordinate(dataset: Any, kind: str) -> str | None:
    """Return the name of the NetCDF variable that holds this kind of coordinate."""
    names, signs = _COORDINATES[kind]
    for key, value in dataset.tags().items():
        name, is_attribute, _ = key.partition("#")
        if is_attribute and (name.lower() in names or value.lower().replace("s_", "_") in signs):
            return str(name)
    return None


def _require_x_last(dataset: Any) -> None:
    """GDAL takes the last dimension of a NetCDF variable as x, whatever it is."""
    name = dataset.driver == "netCDF" and dataset.files and (_coordinate(dataset, "lon") or _coordinate(dataset, "x"))
    if not name:
        return
    with contextlib.suppress(rasterio.RasterioIOError), rasterio.open(f'NETCDF:"{dataset.files[0]}":{name}') as axis:
        values, place = np.sort(axis.read(1), axis=None), dataset.transform
        ys = np.sort(place.f + place.e * (np.arange(dataset.height) + 0.5))
        is_x = values.size == dataset.width and abs(values[0] - place.c - place.a / 2) < abs(place.a) / 20
        if not is_x and values.size == ys.size and np.allclose(values, ys, rtol=0, atol=abs(place.e) / 20):
            raise Refusal(f"its rows are {name}, and GDAL would swap x and y; transpose it, so that {name} comes last")


def _files_of(dataset: Any) -> set[str]:
    """A virtual raster lists its sources, but not theirs."""
    files, waiting = set(), list(dataset.files)
    while waiting:
        if (file := os.path.abspath(waiting.pop())) in files:
            continue
        files.add(file)
        if dataset.driver == "VRT" and os.path.isfile(file):
            with contextlib.suppress(rasterio.RasterioIOError), rasterio.open(file, driver="VRT") as inner:
                waiting += inner.files
    return files


def _as_png(dataset: Any) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        rasterio.shutil.copy(dataset, Path(folder, "picture.png"), driver="PNG", ZLEVEL=1)
        return Path(folder, "picture.png").read_bytes()


def open_band(token: str, name: str, band: int) -> dict[str, Any] | None:
    dataset = _dataset(name)
    if dataset is None:
        return None
    index = max(band, 1)
    is_picture = dataset.driver in _PICTURES and index == 1 and (band == 0 or dataset.count == 1)
    layers = sum(kind != ColorInterp.alpha for kind in dataset.colorinterp)
    if index > dataset.count or (band == 0 and layers > 1 and not is_picture):
        raise Refusal(f"it has {dataset.count} bands; choose one with OPTION, from 1 to {dataset.count}", "band")
    _require_x_last(dataset)
    _open[token] = dataset, index
    is_georeferenced = not dataset.transform.is_identity
    return {
        "rows": dataset.height,
        "cols": dataset.width,
        "block_rows": dataset.block_shapes[index - 1][0],
        "type": np.dtype(dataset.dtypes[index - 1].replace("complex_int16", "complex64")).str,
        "scale": dataset.scales[index - 1],
        "offset": dataset.offsets[index - 1],
        "has_colour_table": dataset.colorinterp[index - 1] == ColorInterp.palette,
        "needs_warping": not is_georeferenced
        and bool(dataset.gcps[0] or dataset.rpcs or dataset.tags(ns="GEOLOCATION") or _coordinate(dataset, "lon")),
        "transform": dataset.transform.to_gdal() if is_georeferenced else None,
        "system": _system(dataset),
        "files": [os.fsencode(file) for file in sorted(_files_of(dataset))],
        "png": _as_png(dataset) if is_picture else b"",
    }


def read_rows(token: str, first: int, count: int) -> tuple[bytes, bytes]:
    dataset, index = _open[token]
    window = Window(0, first, dataset.width, count)
    has_mask = MaskFlags.all_valid not in dataset.mask_flag_enums[index - 1]
    samples = dataset.read(index, window=window).tobytes()
    return samples, dataset.read_masks(index, window=window).tobytes() if has_mask else b""


def close(token: str) -> None:
    _open.pop(token)[0].close()


def system_of_raster(files: dict[str, bytes]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        with rasterio.open(Path(folder, next(iter(files)))) as dataset:
            if not dataset.crs:
                raise Refusal("GDAL does not understand the map's coordinate system")
            return str(dataset.crs.to_wkt())
