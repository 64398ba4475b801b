"""Can the level be finished, and can it be lost?"""

from typing import Any, Literal, TypeAlias, TypedDict

from numpy.typing import ArrayLike

from . import _core
from ._answer import Answer, field, member
from ._asking import native, objective
from ._convert import Collect, Names, NoWrap, Per, Place, Position, key_names
from ._map import Map
from ._progress import Progress, with_progress
from ._route import BlockMove, Flip, Limit

Verdict: TypeAlias = Literal["always", "softlock", "never", "unknown", "winnable"]


class _Push(TypedDict, total=False):
    to: Position  # where a pushed block comes to rest


class Action(_Push):
    action: Literal["take", "open", "flip", "push"]
    at: Position
    key: str


class _Play(TypedDict, total=False):
    flips: list[Flip]  # on a map with switches
    block_moves: list[BlockMove]  # on a map with blocks


class Trap(_Play):
    path: list[Position]
    losing_step: int


class Stranded(_Play):
    at: Position
    path: list[Position]


class Check(Answer):
    """The verdict on a level. It is truthy if the verdict is "always" or "winnable".

    An explanation that does not apply is None.
    """

    _question = "check"
    _pickled = ("verdict",)
    _shown = ("verdict",)

    verdict = member[Verdict]('"always", "softlock", "never" or "unknown"; with `winnable`, also "winnable".')
    objective = field[str | None]("In words: what the player must do.")
    assumptions = field[list[str] | None]("In words: what the verdict assumes, such as that there is no gravity.")
    reason = field[str | None]("In words: the move that loses, or what blocks the way.")
    walkthrough = field[list[Action] | None]("The keys, doors, switches and pushes of one winning play.")
    path = member[list[Position] | None]("Every cell of the winning play.")
    trap = field[Trap | None]("A losing play. Its losing move is onto `path[losing_step]`.")
    stranded = field[list[Stranded] | None]("With `can_return`: each point of no return, and a play that ends there.")
    needed_keys = field[list[str] | None]("The names of the keys that the objective cannot be met without.")
    skips = field[dict[str, list[Position]] | None](
        "For each needed key, every wall whose removal alone makes the key unnecessary."
    )
    repairs = field[list[Position] | None](
        'For "never": every wall whose removal alone makes the objective achievable.'
    )
    stopped_by = field[Limit | None]('For "unknown": the limit that stopped the search.')

    def __bool__(self) -> bool:
        return self.verdict in ("always", "winnable")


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
    winnable: bool = False,
    time_limit: float | None = None,
    wrap: NoWrap | None = None,
    per: Per | None = None,
    progress: Progress | None = None,
) -> Check:
    """Decide whether the objective, which is as for `route`, can be met whatever the player does.

    With `explain=False` the result has only the verdict, which is faster. With `can_return` it asks instead whether
    the start can always be reached again. With `winnable` it asks only whether the level can be won.

    >>> found = gr.check(gr.parse("#!A.a@.A.#"), spend="a")
    >>> found.verdict, found.trap["path"][-1]
    ('softlock', (0, 7))
    """
    cells = map._native if type(map) is Map else native(map)
    options = check_options(connectivity, threads, have, spend, budget, explain, can_return, winnable, time_limit)
    if not (start is None and to is None and collect is None and wrap is None and per is None):
        options.update(objective(cells, start, to, collect), wrap=wrap, per=per)
    # A small level takes as long to check as a few Python calls, so this does without Answer._ask.
    if progress is None:
        answer = _core.ask("check", cells, options)
    else:
        answer = with_progress(progress, _core.ask, "check", cells, options)
    found = Check(answer, options)
    found.verdict = answer.held("verdict")
    if type(map) is not Map or map._axes is not None:
        found._keep_axes_of(map)
    return found


def check_options(
    connectivity: int,
    threads: int,
    have: Names | None,
    spend: Names | None,
    budget: int,
    explain: bool,
    can_return: bool,
    winnable: bool,
    time_limit: float | None,
) -> dict[str, Any]:
    options: dict[str, Any] = {
        "connectivity": connectivity,
        "threads": threads,
        "budget": budget,
        "explain": explain,
        "can_return": can_return,
        "winnable": winnable,
    }
    if not (have is None and spend is None and time_limit is None):
        options.update(have=key_names(have), spend=key_names(spend), time_limit=time_limit)
    return options
