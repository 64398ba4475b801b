"""The gis extra: rasters and vector files through GDAL, xarray and GeoPandas."""

import functools
import http.server
import json
import os
import threading

import geopandas
import numpy as np
import pyproj
import pytest
import rasterio
import rasterio.features
import rasterio.shutil
import shapely
import xarray as xr
from rasterio import Affine
from scipy import ndimage

import gridreach as gr
from geodesic import in_degrees
from support import SAVED_AS, WITH_GIS, answer, error, output

CELLS = np.random.default_rng(5).choice(np.int16([0, 1, 1, -9]), (40, 50))
PLACE = Affine(30, 0, 500_000, 0, -30, 4_000_000)
FLOOR = gr.Map(np.ones(CELLS.shape), transform=PLACE, crs=32633)
IN_FEET = "+proj=utm +zone=33 +datum=WGS84 +units=us-ft"
FORMATS = {"a.img": "HFA", "a.nc": "netCDF", "a.vrt": "VRT", "a.bil": "EHdr", "a.gpkg": "GPKG", "a.sdat": "SAGA"}

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # inside rasterio


@pytest.fixture(autouse=True)
def in_its_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, cells=CELLS, driver="GTiff", crs="EPSG:32633", place=PLACE):
    bands = cells.reshape(-1, *cells.shape[-2:])
    with rasterio.open(name, "w", driver, *bands.shape[::-1], crs, place, cells.dtype, -9) as file:
        file.write(bands)
    return name


def frame(shapes, crs=32633, **fields):
    return geopandas.GeoDataFrame(fields, geometry=list(shapes), crs=32633).to_crs(crs)


def point(row, col):
    return shapely.Point(PLACE * (col + 0.5, row + 0.5))


def sources(given, level=FLOOR, **options):
    """Each source's number at its cells."""
    return gr.cost(level, given, max_cost=0, **options).nearest


@pytest.mark.parametrize("name", FORMATS)
def test_a_raster_that_gdal_reads(name):
    rasterio.shutil.copy(write("first.tif"), name, driver=FORMATS[name])
    level = gr.load(name)
    assert np.array_equal(level.open, CELLS == 1)
    assert np.array_equal(level.void, CELLS == -9)
    output("regions", name, "-o", "out.tif", "--memory", "1K", command=WITH_GIS)
    with rasterio.open("out.tif") as file:
        assert (file.transform, pyproj.CRS(file.crs).to_epsg()) == (PLACE, 32633)
        assert np.array_equal(file.read(1, masked=True).filled(0), ndimage.label(CELLS == 1)[0])
    assert "gridreach[gis]" in error("regions", name)


def test_a_file_that_a_virtual_raster_names_is_an_input(tmp_path):
    rasterio.shutil.copy(write("first.tif"), "a.vrt", driver="VRT")
    (tmp_path / "b.vrt").write_text(virtual_raster("a.vrt"))
    for name in ("a.vrt", "b.vrt"):
        assert "overwritten" in error("regions", name, "--open", 1, "-o", "first.tif", command=WITH_GIS)


def test_bands_and_variables_must_be_chosen():
    write("two.img", np.stack([0 * CELLS, CELLS]), "HFA")
    with pytest.raises(gr.InputError, match="2 bands; choose one with band="):
        gr.load("two.img")
    assert np.array_equal(gr.load("two.img", band=2).open, CELLS == 1)

    lat, lon = ("lat", [50.5, 51.5], {"units": "degrees_north"}), ("lon", [7.5, 8.5], {"units": "degrees_east"})
    grids = {
        name: (("lat", "lon"), np.float32(cells)) for name, cells in [("sea", np.eye(2)), ("land", [[1, 1], [0, 0]])]
    }
    xr.Dataset(grids, {"lat": lat, "lon": lon}).to_netcdf("two.nc", engine="scipy")
    assert "several rasters" in error("regions", "two.nc", command=WITH_GIS)
    land = gr.load("two.nc:land")
    assert [land.xy(at) for at in np.argwhere(land.open)] == [(7.5, 50.5), (8.5, 50.5)]
    assert gr.regions(land).world["unit"] == "degree"


@pytest.mark.parametrize("crs", [32633, 4326, 3035, IN_FEET, "ESRI:54009"])
@pytest.mark.parametrize("name", ["a.shp", "a.gpkg", "a.fgb", "a.geojson", "a.shp.zip", None])
def test_features_in_any_system(name, crs):
    ring = point(20, 30).buffer(200).difference(point(20, 30).buffer(100))
    tiny = shapely.Point(PLACE * (4.1, 3.1)).buffer(1)
    if name in ("a.geojson", "a.fgb") and crs == IN_FEET:
        crs = 3857  # GDAL writes these with a code, which this system does not have
    given = frame([ring, tiny], crs, core=[12, 5])
    if name:
        given.to_file(name)
    expected = rasterio.features.rasterize([(ring, 12)], CELLS.shape, transform=PLACE)
    expected[3, 4] = 5
    assert np.array_equal(sources(name or given, id="core"), expected)


def test_layers_and_null_geometries():
    frame([point(1, 2)]).to_file("a.gpkg", layer="towns")
    frame([point(3, 4), None, point(5, 6)]).to_file("a.gpkg", layer="wells")
    with pytest.raises(gr.InputError, match=r"several layers \(towns, wells\)"):
        sources("a.gpkg")
    assert np.argwhere(sources("a.gpkg:towns")).tolist() == [[1, 2]]
    with pytest.raises(gr.InputError, match="feature 2 has no geometry"):
        sources("a.gpkg:wells")
    with pytest.raises(gr.InputError, match="other layers"):
        gr.regions(FLOOR).save_table("a.gpkg")


@pytest.mark.parametrize("saved_as", SAVED_AS)
def test_the_standalone_command_reads_points_in_the_maps_own_system(saved_as, tmp_path):
    write("a.tif", np.ones_like(CELLS))
    points = frame([point(1, 2), shapely.MultiPoint([point(3, 4), point(5, 6)])], site=[8, 3])
    texts = {"a.geojson": json.dumps(json.loads(points.to_json()), indent=1), "a.csv": points.to_csv()}
    for name, text in texts.items():
        (tmp_path / name).write_bytes(SAVED_AS[saved_as](text))
        output("cost", "a.tif", "--sources", name, "--id", "site", "--max-cost", 0, "--write", "nearest", "-o", "a.npy")
        assert np.load("a.npy")[[1, 3, 5], [2, 4, 6]].tolist() == [8, 3, 3]


def test_the_standalone_command_names_the_extra():
    write("a.tif", np.ones_like(CELLS))
    frame([point(1, 2)], 4326).to_file("degrees.geojson")
    frame([point(1, 2).buffer(50)]).to_file("polygon.geojson")
    frame([point(1, 2)]).to_file("a.shp")
    for name in ("degrees.geojson", "polygon.geojson", "a.shp"):
        assert "gridreach[gis]" in error("cost", "a.tif", "--sources", name)


def test_pairs_targets_and_allowed():
    write("a.tif", np.ones_like(CELLS))
    lines = frame([shapely.LineString([point(0, 0), point(9, 9), point(0, col)]) for col in (3, 7)], 4326)
    lines.to_file("pairs.gpkg")
    assert (
        [found.cost for found in gr.routes(FLOOR, lines)]
        == [found.cost for found in gr.routes(FLOOR, "pairs.gpkg")]
        == [90, 210]
    )
    output("route", "a.tif", "--pairs", "pairs.gpkg", "--table", "routes.gpkg", command=WITH_GIS)
    assert geopandas.read_file("routes.gpkg").length.tolist() == [90, 210]

    frame([point(0, 9), point(5, 0)], 3035).to_file("goals.shp")
    assert (
        answer("route", "a.tif", "--from", "0,0", "--targets", "goals.shp", "-o", "b.geojson", command=WITH_GIS)["cost"]
        == 150
    )
    assert geopandas.read_file("b.geojson").to_crs(32633).length.round(3).tolist() == [150]
    assert gr.cost(FLOOR, (0, 0)).path("goals.shp")[-1] == gr.route(FLOOR, (0, 0), "goals.shp").path[-1] == (5, 0)

    walls = gr.Map([[1, 0, 1, 0, 1]], transform=PLACE, crs=32633)
    assert [wall["at"] for wall in gr.breach(walls, allowed=frame([point(0, 3).buffer(20)], 4326)).top()] == [(0, 3)]


def test_a_polygon_across_the_date_line():
    globe = gr.Map(np.ones((18, 36)), transform=(-180, 10, 0, 90, 0, -10), crs=4326)
    box = geopandas.GeoSeries([shapely.box(170, 0, 190, 10)], crs=4326)
    for given in (box, box.to_crs(3832)):
        assert np.argwhere(sources(given, globe)).tolist() == [[8, 0], [8, 35]]


@pytest.mark.parametrize(
    ("crs", "transform"),
    [
        ("ESRI:54009", (-18e6, 2e5, 0, 9e6, 0, -2e5)),
        (6933, (-17.1e6, 1.9e5, 0, 7.2e6, 0, -1.6e5)),
        (3857, (18e6, 3e4, 0, 0, 0, -3e4)),
        (4326, (-180, 2, 0, 90, 0, -2)),
        (32760, (0, 5e3, 0, 8.4e6, 0, -5e3)),
    ],
)
@pytest.mark.parametrize("name", ["date line", "world", "pole"])
def test_polygons_that_the_maps_system_cannot_hold_in_one_piece(crs, transform, name):
    level = gr.Map(np.ones((90, 180)), transform=transform, crs=pyproj.CRS(crs))
    lon, lat = in_degrees(transform, *(np.indices(level.shape) + 0.5), crs)
    polar = pyproj.Transformer.from_crs(4326, 3031, always_xy=True).transform(lon, lat)
    given, expected = {
        "date line": (
            (shapely.box(170.1, -20, 190.1, -10), 4326),
            (abs(np.nan_to_num(lon, posinf=0) % 360 - 180.1) < 10) & (abs(lat + 15) < 5),
        ),
        "world": ((shapely.box(-180, -60, 180, 85.5), 4326), (lat > -60) & (lat < 85.5)),
        "pole": ((shapely.box(-1e7, -1e7, 1e7, 1e7), 3031), np.maximum(*np.abs(polar)) < 1e7),
    }[name]
    assert expected.any()
    assert np.array_equal(sources(geopandas.GeoSeries([given[0]], crs=given[1]), level) > 0, expected)


def test_a_line_across_the_edge_of_a_projection():
    level = gr.Map(np.ones((2, 36)), transform=(-20037508, 1113195, 0, 1e6, 0, -1e6), crs=3857)
    line = geopandas.GeoSeries([shapely.LineString([(175, 1), (185, 1)])], crs=4326)
    assert np.argwhere(sources(line, level)).tolist() == [[0, 0], [0, 35]]


def test_netcdf_with_other_axes():
    grid = xr.DataArray(np.ones((2, 3)), {"lat": [50.5, 51.5], "lon": [7.5, 8.5, 9.5]}, ("lat", "lon"), "f")
    grid.to_netcdf("no-units.nc", engine="scipy")
    assert gr.cost(gr.load("no-units.nc"), (1, 0)).cost[1, 1] == gr.cost(grid, (0, 0)).cost[0, 1]
    grid.T.to_netcdf("not-understood.nc", engine="scipy")
    with pytest.raises(gr.InputError, match="gdalwarp"):
        gr.load("not-understood.nc")
    grid.lat.attrs["units"], grid.lon.attrs["units"] = "degrees_north", "degrees_east"
    grid.T.to_netcdf("transposed.nc", engine="scipy")
    with pytest.raises(gr.InputError, match="transpose it"):
        gr.load("transposed.nc")


def test_an_xarray_that_has_lost_its_grid_mapping_keeps_its_lengths():
    grid = xr.DataArray(np.ones((2, 2)), {"y": [45, 15], "x": [15, 55]}, ("y", "x"), attrs={"grid_mapping": "crs"})
    assert gr.cost(grid, (0, 0)).cost.tolist() == [[0, 40], [30, 50]]
    grid.x.attrs["units"] = "degrees"
    with pytest.raises(gr.InputError, match="decode_coords"):
        gr.cost(grid, (0, 0))


def test_the_system_of_a_second_raster():
    level, mask = gr.load(write("a.tif", np.ones_like(CELLS), crs="EPSG:3035")), np.eye(40, 50, dtype="i2")
    assert np.array_equal(sources(write("b.asc", mask, "AAIGrid", "EPSG:3035"), level), mask)
    with pytest.raises(gr.InputError, match="EPSG:32633 and the map in EPSG:3035"):
        sources(gr.regions(gr.load(write("c.tif", mask))).to_xarray(), level)


def test_an_ascii_grid_gets_a_system_that_gdal_reads():
    own = pyproj.CRS("+proj=laea +lat_0=3 +lon_0=7 +datum=WGS84")
    gr.regions(gr.Map(CELLS == 1, transform=PLACE, crs=own)).save("a.asc")
    with rasterio.open("a.asc") as file:
        assert (file.crs.to_dict()["lat_0"], file.crs.to_dict()["lon_0"]) == (3, 7)
    rotated = pyproj.CRS("+proj=ob_tran +o_proj=longlat +o_lat_p=40 +lon_0=10 +datum=WGS84")
    with pytest.raises(gr.InputError, match="cannot hold"):
        gr.regions(gr.Map(CELLS == 1, transform=(0, 0.1, 0, 0, 0, -0.1), crs=rotated)).save("b.asc")


def test_costs_in_grads_are_refused():
    write("a.tif", np.ones_like(CELLS), crs="EPSG:4807", place=Affine(0.1, 0, 0, 0, -0.1, 50))
    assert "not degrees" in error("cost", "a.tif", "--from", "0,0")


def test_a_geopackage_that_is_open_elsewhere_is_not_replaced(tmp_path):
    (tmp_path / "a.gpkg-wal").touch()
    with pytest.raises(gr.InputError, match="has it open"):
        gr.regions(FLOOR).save_table("a.gpkg")


def test_xarray_in_and_out():
    coords = {"lat": [60.5, 60.0], "lon": [10.0, 10.5, 11.0]}
    friction = xr.DataArray([[1, 2, 2], [1, 1, 1]], coords, ("lat", "lon"))
    found = gr.cost(friction.expand_dims("band"), (1, 0)).to_xarray()
    assert found.sel(lat=60, lon=10.5) == pytest.approx(pyproj.Geod(ellps="WGS84").inv(10, 60, 10.5, 60)[2])

    labels = gr.regions(gr.load(write("a.tif"))).to_xarray()
    assert (labels.x[0], labels.y[0], pyproj.CRS(labels.spatial_ref.crs_wkt).to_epsg()) == (500_015, 3_999_985, 32633)
    assert gr.regions(labels > 0).to_dict()["world"] == gr.regions(gr.load("a.tif")).to_dict()["world"]
    with pytest.raises(gr.InputError, match="not evenly spaced"):
        gr.cost(friction.assign_coords(lon=[10, 10.5, 12]), (1, 0))


@pytest.fixture
def server(tmp_path):
    """A server of the test's folder on loopback, and the list of its requests."""
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            requests.append(self.path)

        def do_GET(self):
            if "Range" not in self.headers:
                return super().do_GET()
            content = (tmp_path / self.path[1:]).read_bytes()
            first, last = (min(int(end), len(content) - 1) for end in self.headers["Range"][6:].split("-"))
            self.send_response(206)
            self.send_header("Content-Range", f"bytes {first}-{last}/{len(content)}")
            self.end_headers()
            return self.wfile.write(content[first : last + 1])

    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Handler, directory=tmp_path)) as running:
        threading.Thread(target=running.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{running.server_port}", requests
        running.shutdown()


def virtual_raster(source):
    return (
        '<VRTDataset rasterXSize="50" rasterYSize="40"><VRTRasterBand dataType="Int16" band="1"><SimpleSource>'
        f"<SourceFilename>{source}</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>"
    )


@pytest.mark.parametrize(
    "source",
    [
        "{}/a.tif",
        "/vsicurl/{}/a.tif",
        "/vsicurl_streaming/{}/a.tif",
        "/vsicurl?proxy=&amp;url={}/a.tif",
        'NETCDF:"{}/a.nc":Band1',
        "WMS:{}/wms",
        "/vsizip//vsicurl/{}/a.zip/a.tif",
    ],
)
def test_an_address_inside_a_file_is_not_opened(source, server, tmp_path):
    address, requests = server
    write("a.tif")
    (tmp_path / "a.vrt").write_text(virtual_raster(source.format(address)))
    assert "a.vrt" in error("regions", "a.vrt", "--open", 1, command=WITH_GIS)
    assert requests == []


def test_nor_is_one_inside_a_vector_file(server, tmp_path):
    address, requests = server
    frame([point(1, 2)]).to_file("a.geojson")
    layer = f'<OGRVRTLayer name="a"><SrcDataSource>{address}/a.geojson</SrcDataSource></OGRVRTLayer>'
    (tmp_path / "a.vrt").write_text(f"<OGRVRTDataSource>{layer}</OGRVRTDataSource>")
    with pytest.raises(gr.InputError):
        sources("a.vrt")
    assert requests == []


def test_an_address_is_opened_if_the_user_gives_or_allows_it(server, tmp_path):
    address, requests = server
    write("a.tif")
    (tmp_path / "a.vrt").write_text(virtual_raster(f"/vsicurl/{address}/a.tif"))
    local = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    assert "GRIDREACH_ALLOW_NETWORK=1" in error("regions", "a.vrt", "--open", 1, command=WITH_GIS)
    for name, allowed in [("a.vrt", "1"), (f"{address}/a.tif", "")]:
        found = answer("regions", name, "--open", 1, command=WITH_GIS, env=local | {"GRIDREACH_ALLOW_NETWORK": allowed})
        assert found["count"] == ndimage.label(CELLS == 1)[1]
    assert "/a.tif" in requests
