"""Which walls should be broken together?"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._answer import TabledAnswer, field, lazy
from ._asking import second_map, with_allowed
from ._convert import FilePath, Names, NoWrap, Per, Position, key_names
from ._map import Map
from ._progress import Progress


class Join(TabledAnswer):
    """A plan of walls to break, and the map's figures afterwards."""

    _question = "join"
    _pickled = ()
    _shown = ("price", "gain", "optimal")
    _saved = "mask"

    broken = field[list[Position]]("The walls, in scan order.")

    @lazy
    def mask(self) -> NDArray[np.bool_]:
        """True at the broken walls."""
        mask = np.zeros(self.shape, bool)
        mask[tuple(np.array(self._fields["broken"], np.int64).reshape(-1, 2).T)] = True
        return mask

    price = field[float]("The total price of the broken walls.")
    gain = field[int]("The exact increase in the sum of squared region sizes, broken walls included.")
    optimal = field[bool]("True only if it is proved that no plan is better.")
    count = field[int]("How many regions there are afterwards.")
    sum_squares = field[int]("The sum of their squared sizes.")
    mesh_size = field[float]("The effective mesh size afterwards.")


def join(
    map: Map | ArrayLike,
    *,
    max_price: float | None = None,
    allowed: Map | ArrayLike | FilePath | None = None,
    prices: Map | ArrayLike | None = None,
    within: float | None = None,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    budget: int = _core.default_budget,
    wrap: NoWrap | None = None,
    per: Per | None = None,
    progress: Progress | None = None,
) -> Join:
    """Plan which walls to break: for the greatest gain at `max_price`, or else to join all regions at the least price.

    Only walls that are positive in `allowed` may break. Each costs 1, or its number in `prices`. `within` keeps their
    centres in a circle of that diameter, in the map's units or else in cells. `budget` limits the steps spent on
    improving the plan and proving it optimal. The other options are those of `regions`.

    >>> plan = gr.join([[1, 1, 0, 0, 1, 1, 0, 1]], max_price=2)
    >>> plan.broken, plan.gain, plan.optimal
    ([(0, 2), (0, 3)], 28, True)
    """
    cells, may_break = with_allowed(map, allowed)
    return Join._ask(
        map,
        cells,
        progress,
        max_price=max_price,
        allowed=may_break,
        prices=second_map("prices", prices, "costs", map, cells),
        within=within,
        wrap=wrap,
        per=per,
        connectivity=connectivity,
        threads=threads,
        have=key_names(have),
        budget=budget,
    )
