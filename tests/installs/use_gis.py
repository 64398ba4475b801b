"""Run by the Python of a package that was installed with the gis extra alone, away from the checkout."""

import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyogrio.raw
import rasterio
import shapely

place = rasterio.Affine(10, 0, 500_000, 0, -10, 0)
with rasterio.open("ground.img", "w", "HFA", 5, 1, 1, "EPSG:32633", place, "float32") as file:
    file.write(np.float32([[1, 2, 4, 2, 1]]), 1)
cores = shapely.to_wkb([shapely.box(left, -10, left + 10, 0) for left in (500_000, 500_040)])
pyogrio.raw.write("cores.shp", cores, [], [], geometry_type="Polygon", crs="EPSG:32633")

words = ["network", "ground.img", "--sources", "cores.shp", "--table", "links.gpkg", "-o", "corridors.tif", "--json"]
printed = subprocess.run([Path(sys.prefix) / "bin" / "gridreach", *words], stdout=subprocess.PIPE, check=True).stdout
assert json.loads(printed)["links"] == [{"from": 1, "to": 2, "cost": 90, "length": 40, "in_tree": True}]
about, _, lines, _ = pyogrio.raw.read("links.gpkg")
assert (about["crs"], shapely.from_wkb(lines[0]).length) == ("EPSG:32633", 40)
print("The gis extra works.")
