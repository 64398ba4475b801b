"""The table of regions, classes and wrapping, against FRAGSTATS, scikit-image, pyproj and GDAL."""

import json
import pickle

import dask
import dask.array as da
import numpy as np
import pandas as pd
import pyogrio.raw
import pyproj
import pytest
import rasterio
from rasterio import Affine
from skimage import measure

import gridreach as gr
from support import ROOT, corpus

COVER = np.random.default_rng(1).choice([0, 11, 41, 42], (61, 150), p=[0.2, 0.1, 0.5, 0.2])
PLACE = Affine(30, 0, 500_000, 0, -30, 4_000_000)

pytestmark = pytest.mark.filterwarnings("ignore::PendingDeprecationWarning")  # inside rasterio


def assert_same(table, expected):
    pd.testing.assert_frame_equal(pd.DataFrame(table), pd.DataFrame(expected), rtol=1e-12)


def placed(**options):
    return gr.Map.from_classes(COVER, **{"transform": PLACE, "crs": 32633, **options})


@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("dtype", ["uint8", "int16", "int64", "float32"])
def test_labels_and_table_equal_scikit_images(connectivity, dtype):
    found = gr.regions(gr.Map.from_classes(COVER.astype(dtype)), connectivity=connectivity)
    labels = measure.label(COVER, connectivity=connectivity // 4)
    assert np.array_equal(found.labels, labels)
    theirs = measure.regionprops_table(labels, COVER, ["label", "intensity_max", "area", "bbox", "centroid"])
    table = found.table()
    assert list(table) == ["label", "value", "cells", "top", "left", "bottom", "right", "row", "col", "perimeter"]
    table["bottom"] += 1
    table["right"] += 1
    for ours, column in zip(table.values(), theirs.values(), strict=False):
        np.testing.assert_allclose(ours, column, rtol=1e-12)


def test_open_names_the_classes_and_may_name_zero():
    found = gr.regions(gr.Map.from_classes([[0, 0, 5, 7, 0]], open=[0, 7]))
    assert found.labels.tolist() == [[1, 1, 0, 2, 3]]
    assert found.table()["value"].tolist() == [0, 7, 0]


def test_classes_that_a_double_cannot_tell_apart_are_not_merged():
    assert gr.regions(gr.Map.from_classes(np.array([[2**60, 2**60 + 1]]))).count == 2


def test_a_map_with_no_region_has_a_table_with_no_row():
    table = pd.DataFrame(gr.regions(np.zeros((2, 2), bool)).table())
    assert table.shape == (0, 10)


@pytest.mark.parametrize("question", [gr.breach, gr.join, gr.keys, gr.route, gr.spread, gr.cost, gr.check])
def test_other_questions_refuse_classes(question):
    with pytest.raises(ValueError, match="classes"):
        question(gr.Map.from_classes([[1, 2]]).add_starts((0, 0)).add_goals((0, 1)))


def test_the_patches_of_fragstats():
    [raster], [csv] = corpus("rasters/fragstats/landscape.tif"), corpus("rasters/fragstats/landscape.patch.csv")
    ours = pd.DataFrame(gr.regions(gr.load(raster, values="classes"), connectivity=8).table())
    theirs = pd.read_csv(csv)
    assert len(ours) == 28
    assert sorted(zip(ours.value, ours.area, ours.perimeter, strict=True)) == sorted(
        (int(row.TYPE[4:]), round(row.AREA * 10_000), row.PERIM) for row in theirs.itertuples()
    )


def test_the_classes_of_fragstats():
    [raster], [csv] = corpus("rasters/fragstats/augusta_nlcd.tif"), corpus("rasters/fragstats/augusta_nlcd.class.csv")
    ours = pd.DataFrame(gr.regions(gr.load(raster, values="classes"), connectivity=8).table())
    found = {f"cls_{value:g}": (len(rows), round(rows.area_m2.sum())) for value, rows in ours.groupby("value")}
    assert found == {row.TYPE: (row.NP, round(row.CA * 10_000)) for row in pd.read_csv(csv).itertuples()}


def geodesic_area(crs, transform, rows, cols):
    """Of a whole raster. Its sides are followed in small steps, as they are no geodesics."""
    along = np.linspace(0, 1, 200)
    col = np.concatenate([along, along * 0 + 1, 1 - along, along * 0]) * cols
    row = np.concatenate([along * 0, along, along * 0 + 1, 1 - along]) * rows
    points = pyproj.Transformer.from_crs(crs, 4326, always_xy=True).transform(*(transform * (col, row)))
    return abs(pyproj.Geod(ellps="WGS84").polygon_area_perimeter(*points)[0])


@pytest.mark.parametrize("latitude", [-85, -60, -20, 0.3, 45, 70, 85])
@pytest.mark.parametrize(("crs", "side"), [(4326, 0.0003), (4326, 0.2), (4269, 0.01), (3857, 10), (3857, 20_000)])
def test_area_is_true_on_the_ground(latitude, crs, side):
    x, y = pyproj.Transformer.from_crs(4326, crs, always_xy=True).transform(10, latitude)
    transform = Affine(side, 0, x, 0, -side, y)
    [area] = gr.regions(gr.Map(np.ones((9, 5)), transform=transform, crs=crs)).table()["area_m2"]
    assert area == pytest.approx(geodesic_area(crs, transform, 9, 5), rel=1e-3)


def test_feet_become_metres():
    table = gr.regions(gr.Map([[1]], transform=Affine(100, 0, 1e6, 0, -100, 2e5), crs=2263)).table()
    assert (table["area"][0], table["area_m2"][0]) == (10_000, pytest.approx(929.03, rel=1e-4))


@pytest.mark.parametrize("crs", [32633, "EPSG:32633", rasterio.CRS.from_epsg(32633), pyproj.CRS(32633)])
def test_a_placed_array_is_saved_in_its_place(crs, tmp_path):
    gr.regions(placed(crs=crs, transform=PLACE.to_gdal())).save(tmp_path / "labels.tif")
    with rasterio.open(tmp_path / "labels.tif") as file:
        assert (file.transform, file.crs.to_epsg()) == (PLACE, 32633)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"transform": None}, "crs needs a transform"),
        ({"transform": tuple(PLACE)[:6]}, "rasterio's order"),
        ({"transform": (1, 2, 3)}, "has 3"),
        ({"transform": (0, 0, 0, 0, 0, 0)}, "transform"),
        ({"crs": "the usual"}, "crs"),
    ],
)
def test_a_bad_place_is_refused(options, cause):
    with pytest.raises(ValueError, match=cause):
        placed(**options)


def points_in(file):
    about, _, points, columns = pyogrio.raw.read(file)
    xy = np.array([np.frombuffer(point[5:], "<f8") for point in points])
    return pyproj.CRS(about["crs"]), xy, dict(zip(about["fields"], columns, strict=True))


@pytest.mark.parametrize("name", ["patches.csv", "patches.geojson", "patches.gpkg"])
@pytest.mark.parametrize(("crs", "transform"), [(32633, PLACE), (4326, Affine(0.01, 0, 8, 0, -0.01, 50))])
def test_gdal_opens_the_table_in_the_right_place(name, crs, transform, tmp_path):
    found = gr.regions(placed(crs=crs, transform=transform))
    found.save_table(tmp_path / name)
    system, xy, columns = points_in(tmp_path / name)
    table = found.table()
    assert system.to_epsg() == (4326 if name.endswith("geojson") else crs)
    xy = np.column_stack(pyproj.Transformer.from_crs(system, crs, always_xy=True).transform(*xy.T))
    np.testing.assert_allclose(xy.T, transform * (table["col"] + 0.5, table["row"] + 0.5), rtol=1e-9)
    assert np.array_equal(columns["cells"], table["cells"])


def test_pandas_reads_back_what_python_is_given(tmp_path):
    found = gr.regions(placed())
    found.save_table(tmp_path / "patches.csv")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "patches.csv"), pd.DataFrame(found.table()), check_dtype=False)


def test_the_name_of_a_map_stays_text_in_a_spreadsheet(tmp_path):
    for file in (ROOT / "examples" / "mill").iterdir():
        text = file.read_text().replace('"yard"', '"=yard"')
        (tmp_path / file.name.replace("yard.tmx", "=yard.tmx")).write_text(text)
    found = gr.route(gr.load(tmp_path / "=yard.tmx", legend=tmp_path / "mill.toml"))
    found.save_table(tmp_path / "path.csv")
    assert found.table()["place"][0].startswith("=yard")
    assert pd.read_csv(tmp_path / "path.csv").place[0] == "'" + found.table()["place"][0]


def test_a_route_has_a_row_for_each_cell(tmp_path):
    found = gr.route(gr.Map([[1, 1], [0, 1]], transform=PLACE, crs=32633), (0, 0), (1, 1))
    table = found.table()
    assert list(zip(table["row"], table["col"], strict=True)) == found.path
    found.save_table(tmp_path / "path.geojson")
    features = json.loads((tmp_path / "path.geojson").read_text())["features"]
    in_degrees = pyproj.Transformer.from_crs(32633, 4326, always_xy=True).itransform(found.xy)
    np.testing.assert_allclose([one["geometry"]["coordinates"] for one in features], list(in_degrees), rtol=1e-12)
    assert table["cost"].tolist() == [0, 30, 60]


@pytest.mark.parametrize(("wrap", "count"), [(None, 4), ("rows", 2), ("cols", 2), ("both", 1)])
def test_wrapping_joins_the_edges(wrap, count):
    corners = np.array([[1, 0, 1], [0, 0, 0], [1, 0, 1]])
    found = gr.regions(corners, wrap=wrap)
    assert found.count == count
    assert found.table()["perimeter"].sum() == {4: 16, 2: 12, 1: 8}[count]


@pytest.mark.parametrize("wrap", [None, "rows", "cols", "both"])
@pytest.mark.parametrize("connectivity", [4, 8])
@pytest.mark.parametrize("chunks", [(20, 64), ((1, 0, 60), (149, 1)), -1])
@pytest.mark.parametrize("reading", [{"values": "classes"}, {"open": [41, 42]}])
def test_dask_gives_the_same(wrap, connectivity, chunks, reading):
    asked, read = (
        {"wrap": wrap, "connectivity": connectivity},
        {"transform": PLACE, "crs": 3857 if wrap in (None, "cols") else 32633, **reading},
    )
    whole = gr.regions(gr.Map(COVER, **read), **asked)
    found = gr.dask.regions(da.from_array(COVER, chunks=chunks), **asked, **read)
    labels, table, fields = dask.compute(found.labels, found.table(), found.to_dict(), scheduler="sync")
    assert np.array_equal(labels, whole.labels)
    assert fields == whole.to_dict()
    assert_same(table, whole.table())


@pytest.mark.parametrize("wrap", [None, "both"])
def test_file_to_file_gives_the_same(wrap, tmp_path):
    np.save(tmp_path / "cover.npy", COVER)
    gr.regions_of_file(tmp_path / "cover.npy", values="classes", wrap=wrap, table=tmp_path / "a.csv", memory="1K")
    gr.regions(gr.Map.from_classes(COVER), wrap=wrap).save_table(tmp_path / "b.csv")
    assert (tmp_path / "a.csv").read_text() == (tmp_path / "b.csv").read_text()


def test_classes_wrapping_and_the_place_are_pickled():
    found = gr.regions(pickle.loads(pickle.dumps(placed())), wrap="cols")
    assert_same(pickle.loads(pickle.dumps(found)).table(), gr.regions(placed(), wrap="cols").table())


def test_a_system_is_not_swapped_for_one_like_it(tmp_path):
    own = pyproj.CRS("+proj=utm +zone=32 +ellps=intl")
    gr.regions(placed(crs=own)).save_table(tmp_path / "patches.csv")
    assert "1950" not in points_in(tmp_path / "patches.csv")[0].datum.name


def test_a_compound_system_has_its_unit():
    assert gr.regions(placed(crs=rasterio.CRS.from_epsg(7415))).world["unit"] == "m"


def test_metres_that_are_labelled_as_degrees_get_no_area():
    with pytest.raises(gr.InputError, match="cells at latitude 3999985"):
        gr.regions(placed(crs=4326))
    with pytest.warns(gr.MapWarning, match="past a pole"):
        assert np.isnan(gr.regions(placed(crs=4326), per="cell").table()["area_m2"]).all()
