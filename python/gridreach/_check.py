"""Can the level be finished, and can it be lost?"""

from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from . import _core
from ._answer import Answer, lazy, tuples, with_tuples
from ._asking import native, objective
from ._convert import Collect, Names, Place, Position, key_names, seconds, whole
from ._map import Map
from ._progress import Progress
from ._route import Flip, Limit

Verdict: TypeAlias = Literal["always", "softlock", "never", "unknown"]


class Action(TypedDict):
    action: Literal["take", "open", "flip"]
    at: Position
    key: str


class _Play(TypedDict, total=False):
    flips: list[Flip]  # on a map with switches


class Trap(_Play):
    path: list[Position]
    losing_step: int


class Stranded(_Play):
    at: Position
    path: list[Position]


def _play(record: dict[str, Any]) -> Any:
    flips = {"flips": [with_tuples(flip) for flip in record["flips"]]} if "flips" in record else {}
    return record | {"path": tuples(record["path"])} | flips


class Check(Answer):
    """A verdict on a level, which is true if it is "always". Each explanation is None where it does not apply."""

    _question = "check"
    _pickled = ("verdict",)
    _shown = ("verdict",)

    @lazy
    def verdict(self) -> Verdict:
        """Whether the objective can be met from every state of play, from some, or from none."""
        verdict: Verdict = self._native.verdict()
        return verdict

    @property
    def reason(self) -> str | None:
        """In words: the move that loses, or what blocks the way."""
        reason: str | None = self._fields["reason"]
        return reason

    @lazy
    def walkthrough(self) -> list[Action] | None:
        """The keys taken, doors opened and switches flipped in one winning play."""
        actions = self._fields["walkthrough"]
        return None if actions is None else [with_tuples(action) for action in actions]

    @lazy
    def path(self) -> list[Position] | None:
        """Every cell of that play."""
        return self._native.path() or None

    @lazy
    def trap(self) -> Trap | None:
        """A play that loses by its move onto `path[losing_step]`."""
        trap = self._fields["trap"]
        return None if trap is None else _play(trap)

    @lazy
    def stranded(self) -> list[Stranded] | None:
        """With `can_return`: each place of no return, and a play that ends there."""
        places = self._fields.get("stranded")
        return None if places is None else [_play(with_tuples(place)) for place in places]

    @property
    def needed_keys(self) -> list[str] | None:
        """The names without whose keys the objective cannot be met."""
        names: list[str] | None = self._fields["needed_keys"]
        return names

    @lazy
    def skips(self) -> dict[str, list[Position]] | None:
        """For each needed key, every wall that, made floor on its own, makes it unneeded."""
        skips = self._fields["skips"]
        return None if skips is None else {name: tuples(walls) or [] for name, walls in skips.items()}

    @lazy
    def repairs(self) -> list[Position] | None:
        """For "never": every wall that, made floor on its own, lets the objective be met."""
        return tuples(self._fields["repairs"])

    @property
    def stopped_by(self) -> Limit | None:
        """For "unknown": what ran out."""
        limit: Limit | None = self._fields.get("stopped_by", "budget" if self.verdict == "unknown" else None)
        return limit

    def __bool__(self) -> bool:
        return self.verdict == "always"


def check(
    map: Map | ArrayLike,
    start: Place | None = None,
    to: Place | None = None,
    *,
    collect: Collect | None = None,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    spend: Names | None = None,
    budget: int = _core.default_budget,
    explain: bool = True,
    can_return: bool = False,
    time_limit: float | None = None,
    progress: Progress | None = None,
) -> Check:
    """Decide whether the objective, which is as for `route`, can be met whatever the player does.

    With `explain=False` the result has the verdict alone, which is faster. With `can_return` it asks instead whether
    the start can always be reached again.

    >>> found = gr.check(gr.parse("#!A.a@.A.#"), spend="a")
    >>> found.verdict, found.trap["path"][-1]
    ('softlock', (0, 7))
    """
    cells = native(map)
    options = check_options(connectivity, threads, have, spend, budget, explain, can_return, time_limit)
    return Check._ask(cells, progress, **objective(cells, start, to, collect), **options)


def check_options(
    connectivity: int,
    threads: int,
    have: Names | None,
    spend: Names | None,
    budget: int,
    explain: bool,
    can_return: bool,
    time_limit: float | None,
) -> dict[str, Any]:
    return {
        "connectivity": whole("connectivity", connectivity),
        "threads": whole("threads", threads),
        "have": key_names(have),
        "spend": key_names(spend),
        "budget": whole("budget", budget, 63),
        "explain": bool(explain),
        "can_return": bool(can_return),
        "time_limit": seconds(time_limit),
    }
