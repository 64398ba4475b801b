"""A raster is what GDAL shows: with its sidecar files, its no-data and its units."""

import numpy as np
import pyproj
import pytest
import rasterio
from PIL import Image
from rasterio import Affine
from rasterio.crs import CRS
from rasterio.warp import transform

import gridreach as gr
from support import answer, error, output

VALUES = np.random.default_rng(2).integers(0, 4, (40, 50))
PLACE = Affine(30, 0, 500_000, 0, -30, 4_000_000)
BARE = {"transform": None, "crs": None}

pytestmark = pytest.mark.filterwarnings(
    "ignore::PendingDeprecationWarning", "ignore::rasterio.errors.NotGeoreferencedWarning"
)


def write(path, values=VALUES, dtype="uint8", then=lambda file: None, **options):
    driver = {".tif": "GTiff", ".png": "PNG", ".asc": "AAIGrid"}[path.suffix]
    profile = {"driver": driver, "transform": PLACE, "crs": "EPSG:32633", "dtype": dtype, **options}
    with rasterio.open(path, "w", count=1, height=values.shape[0], width=values.shape[1], **profile) as file:
        file.write(values.astype(dtype), 1)
        then(file)
    return path


def assert_as_gdal_shows(path, value=1):
    level = gr.load(path, open=value)
    with rasterio.open(path) as file:
        kept = file.read_masks(1) != 0
        assert np.array_equal(level.void, ~kept)
        assert np.array_equal(level.open, kept & (file.read(1) == value))
        if not file.transform.is_identity:
            assert level.xy((3, 5)) == pytest.approx(file.xy(3, 5), rel=1e-12)
    return level


@pytest.mark.parametrize("name", ["a.tif", "a.png", "a.asc"])
def test_a_mask_beside_it(tmp_path, name):
    path = write(tmp_path / name)
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False):
        write(tmp_path / "other.tif", then=lambda file: file.write_mask(VALUES != 2))
    (tmp_path / "other.tif.msk").rename(f"{path}.msk")
    assert assert_as_gdal_shows(path).void.any()


def test_sidecars_when_streaming(tmp_path):
    values = np.tile(VALUES, (60, 60))
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False):
        path = write(tmp_path / "a.tif", values, then=lambda file: file.write_mask(values != 2), profile="baseline")
    assert answer("regions", path, "--open", "1..2", "--memory", "40M") == gr.regions(gr.load(path, open=1)).to_dict()


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.tif", {"profile": "baseline", "nodata": 3}),
        ("a.tif", {"profile": "baseline", "tfw": "yes"}),
        ("a.png", {"worldfile": "yes", "nodata": 3}),
        ("a.png", {}),
    ],
    ids=str,
)
def test_what_the_format_has_no_room_for(tmp_path, name, options):
    path = write(tmp_path / name, **options)
    found = gr.regions(assert_as_gdal_shows(path))
    assert found.world["unit"] == "m"
    found.save(tmp_path / "out.tif")
    with rasterio.open(tmp_path / "out.tif") as file:
        assert (file.crs.to_epsg(), file.transform) == (32633, PLACE)


@pytest.mark.parametrize("name", ["a.tfw", "a.TFW", "a.tifw", "a.wld"])
@pytest.mark.parametrize("own", [BARE, {}], ids=["bare", "placed"])
def test_world_files(tmp_path, name, own):
    (tmp_path / name).write_bytes(b"10,5\r\n1\r\n2\r\n-20\r\n\r\n1000\r\n2e3\r\n")
    level = assert_as_gdal_shows(write(tmp_path / "b.tif", **own).rename(tmp_path / "a.tif"))
    assert (level.xy((0, 0)) == (1000, 2000)) == (own is BARE)


def test_an_aux_file_overrides_the_tags(tmp_path):
    path = write(tmp_path / "a.tif", nodata=3)
    band = '<PAMRasterBand band="1"><NoDataValue>2.0E+00</NoDataValue></PAMRasterBand>'
    system = f"<SRS>{CRS.from_epsg(2227).to_wkt()}</SRS><GeoTransform> 1, 2, 0, 3, 0, -2</GeoTransform>"
    (tmp_path / "a.tif.aux.xml").write_text(f"<PAMDataset>{system}{band}</PAMDataset>")
    assert gr.regions(assert_as_gdal_shows(path)).world["unit"] == "ft"


@pytest.mark.parametrize("name", ["a.tif.aux.xml", "a.tif.msk", "a.tfw"])
def test_a_damaged_sidecar_is_named(tmp_path, name):
    path = write(tmp_path / "a.tif", VALUES == 1, **BARE)
    (tmp_path / name).write_text("<half")
    assert f"the file {name} beside it cannot be used" in error("regions", path)


@pytest.mark.parametrize("dtype", ["float32", "float64"])
@pytest.mark.parametrize(
    "no_data", [-9999.9, 0.1, 255, 0, 1e-30, 1e20, -3.4e38, -3.40282e38, -3.4028234663852886e38, -np.inf]
)
@pytest.mark.parametrize("name", ["a.tif", "a.asc"])
def test_no_data_within_the_tolerance(tmp_path, dtype, no_data, name):
    shares = np.array([0, 1e-9, 1e-7, 3e-7, 7e-7, 2e-5, 1e-3, 0.5])
    values = np.array(
        [no_data * (1 - shares), np.minimum(abs(no_data) * (1 + shares), 3.4028234e38) * np.sign(no_data), [1] * 8]
    )
    path = write(tmp_path / name, values, dtype, nodata=no_data)
    if name == "a.asc" and abs(no_data) > 1e30:  # such a value is void even if it is written with fewer digits
        assert gr.load(path, open=1).void[:, :5].tolist() == [[True] * 5, [np.isfinite(no_data)] * 5, [False] * 5]
    else:
        assert_as_gdal_shows(path)


@pytest.mark.parametrize(
    ("dtype", "no_data"), [("uint8", "2.7"), ("uint8", "-1"), ("int16", "-0.5"), ("uint8", "300"), ("int32", "nan")]
)
def test_no_data_that_is_no_such_integer(tmp_path, dtype, no_data):
    path = write(tmp_path / "a.tif", dtype=dtype)
    (tmp_path / "a.tif.aux.xml").write_text(
        f'<PAMDataset><PAMRasterBand band="1"><NoDataValue>{no_data}</NoDataValue></PAMRasterBand></PAMDataset>'
    )
    assert_as_gdal_shows(path)


@pytest.mark.parametrize(
    ("dtype", "bits"),
    [
        *(("uint8" if n < 9 else "uint16" if n < 17 else "uint32", n) for n in range(2, 33)),
        ("float32", 16),
        ("float32", 32),
    ],
)
@pytest.mark.parametrize(
    "layout",
    [{"blockysize": 16}, {"tiled": True, "blockxsize": 16, "blockysize": 16, "endianness": "big"}],
    ids=["strips", "tiles"],
)
def test_every_size_of_sample_with_blocks_left_out(tmp_path, dtype, bits, layout):
    large = min(2**bits - 2, 70000 if dtype != "float32" else 1000)
    for no_data in [3, None]:
        values = np.where(VALUES == 2, large, VALUES)
        values[16:32] = values[:16, 16:32] = no_data or 0
        path = write(tmp_path / "a.tif", values, dtype, nbits=bits, nodata=no_data, sparse_ok=True, **layout)
        for value in [0, 1, large]:
            assert assert_as_gdal_shows(path, value).open.any()


@pytest.mark.parametrize(
    ("system", "unit"),
    [
        ("32633", "m"),
        ("2227", "ft"),
        ("2222", "ft"),
        ("4326", "degree"),
        ("26910+6360", "m"),
        ("2227+5703", "ft"),
        ("4326+5773", "degree"),
        ("4979", "degree"),
        ("3168", "m"),
        ("3167", None),
    ],
)
@pytest.mark.parametrize(
    ("name", "options"),
    [("a.asc", {}), ("a.png", {}), ("a.tif", {"geotiff_version": "1.0"}), ("a.tif", {"geotiff_version": "1.1"})],
    ids=str,
)
def test_units(tmp_path, system, unit, name, options):
    path = write(tmp_path / name, crs=f"EPSG:{system}", transform=Affine(0.25, 0, 10, 0, -0.25, 50), **options)
    assert answer("regions", path, "--open", 1, "-o", tmp_path / "out.tif")["world"]["unit"] == unit
    assert answer("regions", tmp_path / "out.tif", "--open", 1)["world"]["unit"] == unit


@pytest.mark.parametrize("name", ["a.asc", "a.tif", "a.png"])
def test_mercator_is_measured_on_the_globe(tmp_path, name):
    by_hand = "+proj=merc +a=6378137 +b=6378137 +nadgrids=@null"
    for crs, is_mercator in [("EPSG:3857", True), ("EPSG:32633", False), (by_hand, True), ("EPSG:3395", True)]:
        found = answer("regions", write(tmp_path / name, crs=crs), "--open", 1)
        corners = [PLACE * (25 + east, 20 + south) for east, south in [(0, 0), (0, 1), (1, 1), (1, 0)]]
        area, _ = pyproj.Geod(ellps="WGS84").polygon_area_perimeter(*transform(crs, 4326, *zip(*corners, strict=True)))
        assert found["world"]["cell_area"] == pytest.approx(area if is_mercator else 900, rel=1e-6)


@pytest.mark.parametrize("name", ["a.tif", "a.png", "a.asc"])
def test_a_scale_and_an_offset_are_applied(tmp_path, name):
    def rescale(file):
        file.scales, file.offsets = [0.5], [1]

    path = write(tmp_path / name, nodata=3, then=rescale)
    shown = np.where(VALUES == 3, np.nan, VALUES * 0.5 + 1)
    assert np.array_equal(gr.load(path, open=">1.5").open, shown > 1.5)
    assert np.array_equal(gr.load(path, values="costs").costs, np.nan_to_num(shown, nan=np.inf))
    assert gr.regions_of_file(path, open=">1.5", memory=2**20).open_cells == (shown > 1.5).sum()
    (tmp_path / "l.toml").write_text('rule = [{value = 1, is = "wall"}, {value = ">1", is = "floor"}]')
    assert np.array_equal(gr.load(path, legend=tmp_path / "l.toml").open, shown > 1)


def test_a_georeferenced_picture_gives_the_indices_of_its_palette(tmp_path):
    colours = {0: (255, 255, 255), 1: (0, 99, 0), 2: (9, 9, 9), 3: (200, 0, 0)}
    for name in ["a.png", "a.tif"]:
        path = write(tmp_path / name, VALUES + (name == "a.tif"), then=lambda file: file.write_colormap(1, colours))
        assert_as_gdal_shows(path, 2)
    assert "colour table" in error("cost", path, "--from", "0,0")


def test_blocks_that_are_left_out_hold_the_no_data_of_the_aux_file(tmp_path):
    path = write(
        tmp_path / "a.tif", np.where(np.arange(40)[:, None] < 16, VALUES, 9), nodata=9, sparse_ok=True, blockysize=16
    )
    band = '<PAMRasterBand band="1"><NoDataValue>255</NoDataValue></PAMRasterBand>'
    (tmp_path / "a.tif.aux.xml").write_text(f"<PAMDataset>{band}</PAMDataset>")
    assert assert_as_gdal_shows(path).void[16:].all()


def test_land_cover_in_a_png_is_not_taken_for_a_dark_picture(tmp_path):
    path = write(tmp_path / "a.png", VALUES + 41)
    assert "may be classes" in error("regions", path)
    assert_as_gdal_shows(path, 41)


def test_masks_that_are_not_read_are_named(tmp_path):
    path = write(tmp_path / "a.tif", VALUES == 1, then=lambda file: file.update_tags(NODATA_VALUES="1"))
    assert "NODATA_VALUES" in error("regions", path)


def test_a_png_with_a_palette_of_one_bit(tmp_path):
    picture = Image.fromarray(np.uint8(VALUES == 1)).convert("P")
    picture.putpalette([255, 255, 255, 0, 99, 0])
    picture.save(tmp_path / "a.png", bits=1)
    assert "palette" in error("regions", tmp_path / "a.png", "--open", ">0")
    assert answer("regions", tmp_path / "a.png", "--open", 255)["open_cells"] == np.count_nonzero(VALUES != 1)


def test_a_palette_of_one_bit(tmp_path):
    def with_palette(zero, one):
        return write(
            tmp_path / "a.tif", VALUES == 1, nbits=1, then=lambda file: file.write_colormap(1, {0: zero, 1: one})
        )

    assert_as_gdal_shows(with_palette((255, 255, 255), (0, 99, 0)))
    assert_as_gdal_shows(with_palette((0, 0, 0), (0, 99, 0)))


@pytest.mark.parametrize("side", [9, 101, 601])
def test_gains_in_an_ascii_grid_read_back_exactly(tmp_path, side):
    cells, voids = np.ones((side, side)), np.eye(side, dtype=bool) & (np.arange(side) % 4 == 1)
    cells[:, side // 2 - 1] = 0
    np.save(tmp_path / "a.npy", np.where(voids, np.nan, cells))
    output("breach", tmp_path / "a.npy", "--score", "gain", "-o", tmp_path / "a.asc")
    with rasterio.open(tmp_path / "a.asc") as file:
        found = file.read(1, masked=True)
    assert np.array_equal(found.mask, voids)
    assert np.array_equal(found.filled(0), gr.breach(gr.Map(cells, void=voids)).gain)
    assert np.array_equal(gr.load(tmp_path / "a.asc", open=0).void, voids)


def test_an_old_prj_is_kept_or_the_output_is_refused(tmp_path):
    path = write(tmp_path / "a.asc", VALUES == 1)
    (tmp_path / "a.prj").write_text("Projection UTM\nZone 10\nDatum NAD83\nUnits METERS\nZunits FEET\nParameters\n")
    assert "gridreach[gis]" in error("regions", path, "-o", tmp_path / "b.tif")
    assert answer("regions", path, "-o", tmp_path / "b.asc")["world"]["unit"] == "m"
    gr.regions(gr.load(path)).save(tmp_path / "b.tif")
    for name in ["b.asc", "b.tif"]:
        with rasterio.open(tmp_path / name) as file:
            assert file.crs.to_epsg() == 26910


def test_a_dangling_link_gets_its_target(tmp_path):
    (tmp_path / "link.npy").symlink_to("next.npy")
    (tmp_path / "next.npy").symlink_to("made.npy")
    output("regions", "-", "-o", tmp_path / "link.npy", stdin=".#.")
    assert ((tmp_path / "link.npy").is_symlink(), np.load(tmp_path / "made.npy").tolist()) == (True, [[1, 0, 2]])
