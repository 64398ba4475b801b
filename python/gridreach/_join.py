"""Which walls should be broken together?"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._answer import TabledAnswer, tuples
from ._asking import native, second_map
from ._convert import Names, Position, key_names, number, whole
from ._map import Map
from ._progress import Progress


class Join(TabledAnswer):
    """A plan of walls to break, and the map's figures afterwards."""

    _question = "join"
    _pickled = ()
    _shown = ("price", "gain", "optimal")

    @property
    def broken(self) -> list[Position]:
        """The walls, in scan order."""
        return tuples(self._fields["broken"]) or []

    @property
    def mask(self) -> NDArray[np.bool_]:
        """A new array that is true at the broken walls."""
        mask = np.zeros(self.shape, bool)
        mask[tuple(np.array(self._fields["broken"], np.int64).reshape(-1, 2).T)] = True
        return mask

    @property
    def price(self) -> float:
        """Of all of them."""
        return float(self._fields["price"])

    @property
    def gain(self) -> int:
        """The rise in the sum of squared region sizes, exactly. A broken wall is a cell of its region."""
        return int(self._fields["gain"])

    @property
    def optimal(self) -> bool:
        """True only if it is proved that no plan is better."""
        return bool(self._fields["optimal"])

    @property
    def count(self) -> int:
        """How many regions there are afterwards."""
        return int(self._fields["count"])

    @property
    def sum_squares(self) -> int:
        """The sum of their squared sizes."""
        return int(self._fields["sum_squares"])

    @property
    def mesh_size(self) -> float:
        """The effective mesh size afterwards."""
        return float(self._fields["mesh_size"])


def join(
    map: Map | ArrayLike,
    *,
    max_price: float | None = None,
    allowed: Map | ArrayLike | None = None,
    prices: Map | ArrayLike | None = None,
    within: float | None = None,
    connectivity: int = 4,
    threads: int = 0,
    have: Names | None = None,
    budget: int = _core.default_budget,
    progress: Progress | None = None,
) -> Join:
    """Plan which walls to break: for the greatest gain at `max_price`, or else to join all regions at the least price.

    Only walls that are positive in `allowed` may break. Each costs 1, or its number in `prices`. `within` keeps their
    centres in a circle of that diameter, in the map's units or else in cells. `budget` limits the steps that go into
    improving the plan and proving it. The other options are those of `regions`.

    >>> plan = gr.join([[1, 1, 0, 0, 1, 1, 0, 1]], max_price=2)
    >>> plan.broken, plan.gain, plan.optimal
    ([(0, 2), (0, 3)], 28, True)
    """
    return Join._ask(
        native(map),
        progress,
        max_price=number("max_price", max_price),
        allowed=second_map("allowed", allowed, "open", map),
        prices=second_map("prices", prices, "costs", map),
        within=number("within", within),
        connectivity=whole("connectivity", connectivity),
        threads=whole("threads", threads),
        have=key_names(have),
        budget=whole("budget", budget, 63),
    )
