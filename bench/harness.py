"""Maps, timing and tables for every benchmark."""

import statistics
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

import workloads
from workloads import Costs, Mask

BUILD = Path(__file__).resolve().parent.parent / "build"
COMMAND = BUILD / "bin" / "gridreach"
FAMILIES = list(workloads.FAMILIES)

Call = Callable[[], Any]

_summary: list[list[object]] = []


def cached(name: str, side: int, make: Call) -> Path:
    """Maps take longer to generate than to label, so they are cached on disk."""
    path = BUILD / "maps" / str(side) / f"{name}.npy"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path.with_suffix(".part.npy"), make())
        path.with_suffix(".part.npy").rename(path)
    return path


def map_file(family: str, side: int, *, of_costs: bool = False) -> Path:
    make = workloads.make_costs if of_costs else workloads.make
    return cached(f"{family}{'-costs' if of_costs else ''}", side, lambda: make(family, side))


def load(family: str, side: int = 4096) -> Mask:
    grid: Mask = np.load(map_file(family, side))
    return grid


def load_costs(family: str, side: int = 4096) -> Costs:
    costs: Costs = np.load(map_file(family, side, of_costs=True))
    return costs


def race(
    calls: Mapping[str, Call], check: Callable[[dict[str, Any]], bool], rounds: int = 9, patience: float = 2
) -> dict[str, float]:
    """Runs the calls in turn, and returns their median milliseconds. `check` must accept the first round's answers."""
    answers, times = {}, {}
    for name, call in calls.items():
        start = time.perf_counter()
        answers[name] = call()
        times[name] = [time.perf_counter() - start]
    if not check(answers):
        raise SystemExit(f"The answers of {', '.join(calls)} differ.")
    answers.clear()
    for _ in range(rounds):
        for name, call in calls.items():
            if sum(times[name]) < patience:  # in seconds; a slow library gets fewer rounds
                start = time.perf_counter()
                call()
                times[name].append(time.perf_counter() - start)
    return {name: 1000 * statistics.median(some[1:] or some) for name, some in times.items()}


def race_apart(calls: Mapping[str, Call], check: Callable[[dict[str, Any]], bool]) -> dict[str, float]:
    """Like race(), for answers of hundreds of MB: each call is repeated at once, before the next one's turn.

    A virtual machine gives memory that has been free for a second back to its host, and to get it again takes 40 times
    as long as to fill it. So every timed call follows one of its own kind, whose memory it can use.
    """
    answers: dict[str, Any] = {}
    medians = {}
    for name, call in calls.items():
        call()
        times: list[float] = []
        while len(times) < 5 and sum(times) < 3:
            answers[name] = None
            start = time.perf_counter()
            answers[name] = call()
            times.append(time.perf_counter() - start)
        medians[name] = 1000 * statistics.median(times)
    if not check(answers):
        raise SystemExit(f"The answers of {', '.join(calls)} differ.")
    return medians


def all_equal(answers: dict[str, Any]) -> bool:
    first, *others = answers.values()
    return all(np.array_equal(first, other) for other in others)


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    def text(cell: object) -> str:
        return f"{cell:.{0 if cell >= 100 else 1 if cell >= 10 else 2}f}" if isinstance(cell, float) else str(cell)

    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|---|{'--:|' * (len(header) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(text, row))} |", flush=True)


def print_ratios(title: str, times: Mapping[str, dict[str, float]], unit: str = "ms") -> list[float]:
    """Prints times by map. The first column is ours, and the ratio is against the fastest of the others."""
    ratios = {name: min(list(row.values())[1:]) / next(iter(row.values())) for name, row in times.items()}
    header = ["map", *next(iter(times.values())), "ratio"]
    table(f"{title} ({unit})", header, ([name, *row.values(), ratios[name]] for name, row in times.items()))
    print(f"\nGeometric mean {statistics.geometric_mean(ratios.values()):.2f}x, worst {min(ratios.values()):.2f}x.")
    return list(ratios.values())


def compare(title: str, times: Mapping[str, dict[str, float]], unit: str = "ms") -> None:
    """Prints times against other programs, and keeps their ratios for the summary."""
    ratios = print_ratios(title, times, unit)
    others = ", ".join(list(next(iter(times.values())))[1:])
    _summary.append([title, others, statistics.geometric_mean(ratios), min(ratios), max(ratios)])


def print_summary() -> None:
    if _summary:
        table("How many times as fast", ["task", "against the fastest of", "mean", "worst", "best"], _summary)
