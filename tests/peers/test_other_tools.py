"""The rows of the table in docs/costs.md, against the tools that they name. scripts/test-peers installs those."""

import subprocess

import numpy as np
import pytest
import rasterio

from support import ROOT, answer, output

COSTS = np.random.default_rng(8).uniform(1, 9, (30, 40))
CELLS = [(3, 4), (25, 30), (10, 36)]
PLACES = {
    "metres": ("EPSG:32633", rasterio.Affine(30, 0, 500_000, 0, -30, 4_000_000)),
    "degrees": ("EPSG:4326", rasterio.Affine(0.01, 0, 20, 0, -0.01, 60)),
}

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # inside rasterio


@pytest.fixture(autouse=True)
def in_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_inputs(place, costs=COSTS):
    """a.tif has the costs, and s.tif and s.csv the sources. Returns their points."""
    crs, transform = PLACES[place]
    sources = np.zeros(costs.shape, "i2")
    sources[tuple(np.transpose(CELLS))] = [1, 2, 3]
    for name, cells, no_data in [("a.tif", costs, None), ("s.tif", sources, 0)]:
        with rasterio.open(name, "w", "GTiff", 40, 30, 1, crs, transform, cells.dtype, no_data) as file:
            file.write(cells, 1)
    points = [",".join(map(str, transform * (col + 0.5, row + 0.5))) for row, col in CELLS]
    np.savetxt("s.csv", points, "%s", header="x,y", comments="")
    return points


def read(name):
    with rasterio.open(name) as file:
        return file.read(1, masked=True).astype(float).filled(np.nan)


def ours(*flags):
    output("cost", "a.tif", *flags, "-o", "ours.tif")
    return read("ours.tif")


def in_r(program):
    rscript = ROOT / "build" / "tools" / "r" / "bin" / "Rscript"
    subprocess.run(
        [rscript, "-e", f"{program}; write.table(found, 'r.txt', row.names=FALSE, col.names=FALSE)"], check=True
    )
    return np.loadtxt("r.txt")


def test_grass():
    points = write_inputs("metres")
    script = f"""r.in.gdal a.tif output=a && r.in.gdal s.tif output=s && g.region raster=a &&
        r.cost input=a start_raster=s output=c nearest=n &&
        r.cost input=a start_coordinates={points[0]} output=d max_cost=50 &&
        for map in c n d; do r.out.gdal $map output=$map.tif; done"""
    subprocess.run(["grass", "--tmp-location", "a.tif", "--exec", "sh", "-c", script], check=True)
    np.testing.assert_allclose(ours("--per", "cell", "--sources", "s.tif"), read("c.tif"), rtol=1e-9)
    assert np.array_equal(ours("--per", "cell", "--sources", "s.tif", "--write", "nearest"), read("n.tif"))
    within = np.where(read("d.tif") <= 50, read("d.tif"), np.nan)
    np.testing.assert_allclose(ours("--per", "cell", "--from-xy", points[0], "--max-cost", 50), within, rtol=1e-9)


@pytest.mark.parametrize("place", PLACES)
def test_terra(place):
    costs = COSTS.copy()
    costs[tuple(np.transpose(CELLS))] = 0
    write_inputs(place, costs)
    theirs = in_r("library(terra); found <- as.matrix(costDist(rast('a.tif'), target=0, maxiter=500), wide=TRUE)")
    np.testing.assert_allclose(
        ours("--values", "costs", "--sources", "s.csv"), theirs, rtol=1e-6 if place == "metres" else 0.01
    )


@pytest.mark.parametrize("place", PLACES)
def test_gdistance(place):
    points = write_inputs(place)
    start = """library(gdistance); s <- as.matrix(read.csv('s.csv'))
        t <- geoCorrection(transition(raster('a.tif'), function(x) 1 / mean(x), 8))"""
    np.testing.assert_allclose(
        ours("--sources", "s.csv"), in_r(f"{start}; found <- as.matrix(accCost(t, s))"), rtol=1e-6
    )
    links = answer("network", "a.tif", "--sources", "s.csv", "--links", "all")["links"]
    assert [link["cost"] for link in links] == pytest.approx(in_r(f"{start}; found <- as.vector(costDistance(t, s))"))
    line = in_r(f"{start}; found <- geom(shortestPath(t, s[1,], s[2,], output='SpatialLines'))[, c('x', 'y')]")
    np.testing.assert_allclose(answer("route", "a.tif", "--from-xy", points[0], "--to-xy", points[1])["xy"], line)
