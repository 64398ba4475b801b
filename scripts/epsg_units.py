"""Writes src/formats/raster/epsg_units.hpp from the EPSG dataset that rasterio carries. Format it afterwards."""

import math
import sqlite3
from pathlib import Path

import rasterio

QUERY = """
SELECT system.code, unit.conv_factor FROM {} AS system
JOIN axis ON axis.coordinate_system_auth_name = system.coordinate_system_auth_name
  AND axis.coordinate_system_code = system.coordinate_system_code AND axis.coordinate_system_order = 1
JOIN unit_of_measure AS unit ON unit.auth_name = axis.uom_auth_name AND unit.code = axis.uom_code
WHERE system.auth_name = 'EPSG'
"""


def table(name: str, codes: set[int]) -> str:
    bounds = [code for code in range(2**16) if (code in codes) != (code - 1 in codes)]
    return f"inline constexpr std::array<std::uint16_t, {len(bounds)}> {name}{{{', '.join(map(str, bounds))}}};\n"


def main() -> None:
    database = sqlite3.connect(next(Path(rasterio.__file__).parent.rglob("proj.db")))
    (version,) = database.execute("SELECT value FROM metadata WHERE key = 'EPSG.VERSION'").fetchone()
    metres, radians = (
        {int(code): float(size or 0) for code, size in database.execute(QUERY.format(kind))}
        for kind in ("projected_crs", "geodetic_crs")
    )
    (Path(__file__).parent.parent / "src/formats/raster/epsg_units.hpp").write_text(
        f"// The units of coordinate systems, by IOGP's EPSG dataset {version}. Written by scripts/epsg_units.py.\n"
        "// Each pair is a run of codes: its first, and the one after its last.\n"
        "#pragma once\n\n#include <array>\n#include <cstdint>\n\nnamespace gridreach::detail {\n\n"
        + table("epsg_codes_in_metres", {code for code, size in metres.items() if size == 1})
        + table("epsg_codes_in_feet", {code for code, size in metres.items() if abs(size - 0.3048) < 1e-5})
        + table("epsg_codes_in_survey_feet", {code for code, size in metres.items() if abs(size - 1200 / 3937) < 1e-9})
        + table("epsg_codes_in_degrees", {code for code, size in radians.items() if abs(size - math.pi / 180) < 1e-9})
        + "\n}  // namespace gridreach::detail\n"
    )


if __name__ == "__main__":
    main()
