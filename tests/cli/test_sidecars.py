"""A file that the user did not name is never lost, and never describes an output wrongly."""

import shutil

import pytest

from support import ROOT, error, output, run

ZONE_33 = (ROOT / "examples" / "landcover.prj").read_text().strip()
ZONE_32 = ZONE_33.replace("33N", "32N").replace("15.0", "9.0")
GRID = "ncols 3\nnrows 1\nxllcorner 400000\nyllcorner 5199900\ncellsize 100\n1 0 1\n"


@pytest.fixture(autouse=True)
def inputs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, {"plain.txt": ".#.", "bare.asc": GRID, "zone.asc": GRID, "zone.prj": ZONE_33})


def write(folder, files):
    for name, text in files.items():
        (folder / name).write_text(text)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("existed", [False, True])
@pytest.mark.parametrize(
    ("words", "sidecar", "owner"),
    [
        ("bare.asc -o roads.asc", "roads.prj", "roads.SHP"),
        ("bare.asc -o roads.asc", "ROADS.PRJ", "Roads.shp"),
        ("zone.asc -o roads.asc", "roads.prj", "roads.txt"),
        ("zone.asc --table roads.csv", "roads.prj", "roads.bil"),
        ("zone.asc --table roads.csv", "roads.csvt", "roads.tsv"),
        ("plain.txt -o scan.tif", "scan.wld", "scan.jpg"),
        ("plain.txt -o scan.tif", "scan.tfw", "scan.tiff"),
        ("plain.txt -o scan.png", "scan.WLD", "scan.jpg"),
    ],
)
def test_a_sidecar_of_another_dataset_stops_the_run(tmp_path, words, sidecar, owner, existed):
    write(tmp_path, {sidecar: ZONE_32, owner: "data"} | ({words.split()[-1]: "old"} if existed else {}))
    before = contents(tmp_path)
    message = error("regions", *words.split(), "-o", "more.npy")
    assert (sidecar in message, owner in message, contents(tmp_path)) == (True, True, before)


@pytest.mark.parametrize(
    ("name", "sidecars"),
    [
        ("out.tif", ["out.tif.aux.xml", "out.tif.OVR", "out.tif.msk", "out.tfw", "out.wld"]),
        ("out.asc", ["out.asc.aux.xml", "out.prj"]),
        ("out.png", ["out.png.aux.xml", "out.pgw"]),
        ("out.csv", ["out.csvt"]),
    ],
)
def test_sidecars_are_removed_only_with_the_file_that_they_describe(tmp_path, name, sidecars):
    inputs = contents(tmp_path)
    write(tmp_path, dict.fromkeys(sidecars, "old"))
    assert "delete that file" in error("regions", "plain.txt", "-o", name)
    write(tmp_path, {name: "old"})
    before = contents(tmp_path)
    assert run("regions", "plain.txt", "-o", name, "-o", "absent/a.npy").returncode == 2
    assert contents(tmp_path) == before
    output("regions", "plain.txt", "-o", name)
    assert contents(tmp_path).keys() == {*inputs, name}


def test_a_sidecar_that_is_right_for_both_stays(tmp_path):
    write(tmp_path, {"roads.shp": "data", "roads.prj": ZONE_33 + "\r\n", "roads.wld": "1 0 0 -1 0 0"})
    before = contents(tmp_path)
    output("regions", "zone.asc", "-o", "roads.asc", "-o", "roads.tif", "--table", "roads.csv")
    output("regions", "zone.asc", "--table", "zone.csv")
    assert before.items() <= contents(tmp_path).items()


def test_a_run_can_be_repeated_with_another_system(tmp_path):
    words = ["regions", "zone.asc", "-o", "out.asc", "-o", "out.png", "--table", "out.csv"]
    output(*words)
    write(tmp_path, {"zone.prj": ZONE_32})
    output(*words)
    assert (tmp_path / "out.prj").read_text() == ZONE_32


def test_a_shapefile_is_not_given_a_system(tmp_path):
    write(tmp_path, {"roads.shp": "data"})
    assert "roads.shp" in error("regions", "zone.asc", "--table", "roads.csv")


def test_an_input_is_no_stale_sidecar(tmp_path):
    write(tmp_path, {"out.asc": "old"})
    shutil.copy("plain.txt", "out.asc.msk")
    assert "out.asc.msk" in error("regions", "out.asc.msk", "-o", "out.asc")


@pytest.mark.posix
def test_a_linked_sidecar_is_not_written_through(tmp_path):
    write(tmp_path, {"out.asc": "old", "shared.prj": ZONE_32})
    (tmp_path / "out.prj").symlink_to("shared.prj")
    error("regions", "zone.asc", "-o", "out.asc")
    assert (tmp_path / "shared.prj").read_text() == ZONE_32


def test_a_new_table_does_not_keep_the_stale_system_of_a_grid(tmp_path):
    output("regions", ROOT / "examples" / "landcover.asc", "--open", 41, "-o", tmp_path / "a.asc")
    assert (tmp_path / "a.prj").exists()
    output("regions", "-", "-o", tmp_path / "a.asc", "--table", tmp_path / "a.csv", stdin="1,0,1")
    assert not (tmp_path / "a.prj").exists()
