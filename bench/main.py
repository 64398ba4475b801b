"""Times gridreach beside its peers, and prints Markdown tables."""

import argparse
import subprocess
from collections.abc import Callable
from pathlib import Path

import awkward
import browsing
import costing
import deciding
import growth
import labelling
import large
import large_volumes
import linking
import moving
import playing
import reading
import scaling
import spreading
import volumes
import whole_jobs
from harness import BUILD, FAMILIES, map_file, print_summary


def twins() -> None:
    files = [map_file(family, 4096) for family in FAMILIES]
    subprocess.run([BUILD / "bin" / "twins_bench", files[0].parent], check=True)


def main() -> None:
    parts: dict[str, Callable[[], None]] = {
        "regions": labelling.regions,
        "floor": labelling.floor,
        "threads": labelling.threads,
        "small": labelling.small,
        "breach": labelling.breach,
        "table": deciding.tables,
        "classes": lambda: deciding.classes(arguments.cover),
        "choke": deciding.choke,
        "join": lambda: deciding.join(arguments.habitat, arguments.restoptr),
        "judge": labelling.judge,
        "page": browsing.page,
        "spread": spreading.spread,
        "spread-libraries": spreading.spread_libraries,
        "spread-threads": spreading.spread_threads,
        "cost": costing.cost,
        "cost-libraries": costing.cost_libraries,
        "cost-threads": costing.cost_threads,
        "cost-degrees": costing.cost_degrees,
        "cost-nearest": costing.cost_nearest,
        "network": lambda: linking.network(arguments.resistance),
        "pairs": lambda: costing.pairs(arguments.scenario),
        "files": reading.files,
        "geotiff": whole_jobs.geotiff,
        "editor": reading.editor,
        "real": lambda: reading.real(arguments.real),
        "route": playing.route,
        "check": playing.check,
        "sokoban": lambda: moving.sokoban(arguments.sokoban),
        "moving": moving.moving,
        "scaling": scaling.scaling,
        "local": growth.local,
        "chain": growth.chain,
        "growth": growth.growth,
        "cost-growth": growth.cost_growth,
        "awkward": awkward.awkward,
        "streaming": large.streaming,
        "giant": large.giant,
        "cluster": large.cluster,
        "volume-labels": lambda: volumes.labels(arguments.stack),
        "volume-classes": volumes.classes,
        "volume-table": lambda: volumes.tables(arguments.stack),
        "volume-threads": lambda: volumes.threads(arguments.stack),
        "volume-spread": lambda: volumes.spread(arguments.stack),
        "volume-cost": lambda: volumes.cost(arguments.stack),
        "volume-streaming": large_volumes.streaming,
        "volume-cluster": large_volumes.cluster,
        "volume-growth": large_volumes.growth,
        "volume-thin": large_volumes.thin,
        "twins": twins,
    }
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)} (default: all)")
    parser.add_argument(
        "--real", type=Path, action="append", default=[], metavar="FILE", help="a map for the real part"
    )
    parser.add_argument("--sokoban", type=Path, metavar="FILE", help="a pack of levels for the sokoban part")
    parser.add_argument(
        "--scenario", type=Path, action="append", default=[], metavar="FILE", help="a .scen for the pairs part"
    )
    parser.add_argument(
        "--cover", type=Path, action="append", default=[], metavar="FILE", help="a land cover for the classes part"
    )
    parser.add_argument(
        "--stack", type=Path, action="append", default=[], metavar="FILE", help="a TIFF for the volume parts"
    )
    parser.add_argument("--resistance", type=Path, metavar="FILE", help="a raster for the network part")
    parser.add_argument("--habitat", type=Path, metavar="FILE", help="a raster for the join part")
    parser.add_argument(
        "--restoptr", type=Path, metavar="FOLDER", help="habitat.tif, allowed.tif and price.tif for the join part"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"there is no part {', '.join(unknown)}")
    for name in arguments.parts or parts:
        parts[name]()
    print_summary()


if __name__ == "__main__":
    main()
