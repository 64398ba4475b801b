"""Run by an installed package's own Python, away from the checkout."""

import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np

import gridreach as gr

package = Path(gr.__file__).parent
assert package.is_relative_to(sys.prefix)
assert (package / "py.typed").exists()
assert (package / "_core.pyi").exists()
assert gr.__version__ == version("gridreach")
assert gr.regions(np.eye(3, dtype=">f4").T).labels.tolist() == np.diag([1, 2, 3]).tolist()

command = Path(sys.prefix) / "bin" / "gridreach"
printed = subprocess.run([command, "keys", "-", "--json"], input=b"@aA$", capture_output=True, check=True).stdout
assert json.loads(printed) == gr.keys(gr.parse("@aA$")).to_dict()
assert not list(package.parent.glob("gridreach*/**/gridreach")), "the wheel holds the engine once"
judge = [sys.executable, "-X", "importtime", command, "judge"]
assert "numpy" not in subprocess.run(judge, capture_output=True, text=True, check=True).stderr
Path("cells.vrt").write_text('<VRTDataset rasterXSize="1" rasterYSize="1"><VRTRasterBand/></VRTDataset>')
assert "gridreach[gis]" in subprocess.run([command, "regions", "cells.vrt"], capture_output=True, text=True).stderr
refusal = subprocess.run([sys.executable, "-c", "import gridreach.dask"], capture_output=True, text=True).stderr
assert "pip install 'gridreach[dask]'" in refusal
print(f"gridreach {gr.__version__} works on Python {sys.version.split()[0]} with NumPy {np.__version__}")
