"""Converts a transform and a CRS to the georeferencing that the extension takes."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any, TypeAlias

# Six numbers in GDAL's order, and "EPSG:n", well-known text or nothing.
Placement: TypeAlias = tuple[list[float], str]


def placement(transform: Sequence[float] | None, crs: Any) -> Placement | None:
    if transform is None:
        if crs is not None:
            raise ValueError("crs needs a transform, which says where the cells lie in it")
        return None
    return _in_gdal_order(transform), system_text(crs)


def _in_gdal_order(transform: Sequence[float]) -> list[float]:
    if hasattr(transform, "to_gdal"):
        return [float(one) for one in transform.to_gdal()]
    numbers = [float(one) for one in transform]
    if len(numbers) != 6:
        raise ValueError(f"transform is an Affine, or six numbers in GDAL's order, and this has {len(numbers)}")
    if numbers[1] == numbers[3] == 0 and numbers[0] != 0 and numbers[4] != 0:
        raise ValueError(
            "transform seems to be in rasterio's order; pass the Affine itself, or GDAL's (x, width, 0, y, 0, -height)"
        )
    return numbers


def system_text(crs: Any) -> str:
    if hasattr(crs, "to_wkt"):  # rasterio's or pyproj's
        text = crs.to_wkt()
        # Accept only an exact EPSG match, because a close one may have another datum. The code of a compound CRS does
        # not give the unit.
        crs = (not text.startswith("COMP") and crs.to_epsg(100)) or text
    if isinstance(crs, Integral):
        return f"EPSG:{crs}"
    if crs is not None and not isinstance(crs, str):
        raise TypeError(
            f"crs is an EPSG code, well-known text, or a CRS of rasterio or pyproj, not {type(crs).__name__}"
        )
    return crs or ""
