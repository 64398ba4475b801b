"""The marks on a map: starts, goals, keys, doors and the rest."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _convert, _core
from ._convert import Names, Position, amounts

SomeMap = TypeVar("SomeMap", bound="Marks")


class Marks:
    """The part of Map that lists marks and adds them."""

    __slots__ = ("_native",)
    _native: _core.Map

    @property
    def starts(self) -> list[Position]:
        """The start cells.

        All marks are listed in the order they were added; changing a list does not change the map.
        """
        return self._native.marks()["starts"]

    @property
    def goals(self) -> list[Position]:
        """Where the level ends."""
        return [goal["at"] for goal in self._marks("goals")]

    @property
    def items(self) -> list[dict[str, Any]]:
        """The items, each as {cells, touch, label}. A label is what the editor calls the thing, or empty.

        An item, key, door, link or switch also has the fields `needs`, `unless`, `takes`, `again`, `forced` and
        `spends`, where they are set.
        """
        return self._marks("items")

    @property
    def keys(self) -> list[dict[str, Any]]:
        """The keys, each as {name, cells, touch, label}."""
        return self._marks("keys")

    @property
    def doors(self) -> list[dict[str, Any]]:
        """The doors, each as {keys, cells, label}."""
        return self._marks("doors")

    @property
    def links(self) -> list[dict[str, Any]]:
        """The links, each as {at, to, one_way}."""
        return self._marks("links")

    @property
    def switches(self) -> list[dict[str, Any]]:
        """The switches, each as {toggles, cells, touch, label}."""
        return self._marks("switches")

    @property
    def blocks(self) -> list[dict[str, Any]]:
        """The blocks, each as {at, resets, label}."""
        return self._marks("blocks")

    @property
    def targets(self) -> list[Position]:
        """Where blocks must end."""
        return [target["at"] for target in self._marks("targets")]

    @property
    def plates(self) -> list[dict[str, Any]]:
        """The plates, each as {gives, cells, blocks_only, label}."""
        return self._marks("plates")

    @property
    def holes(self) -> list[Position]:
        """The cells that a block must fill before the player can enter them."""
        return [hole["at"] for hole in self._marks("holes")]

    @property
    def deadly(self) -> list[dict[str, Any]]:
        """The deadly cells, each as {at}, with `unless` where it is set."""
        return self._marks("deadly")

    @property
    def spent(self) -> list[str]:
        """The key names that a door uses up."""
        return self._native.marks()["spent"]

    def _marks(self, kind: str) -> list[dict[str, Any]]:
        return self._native.marks()[kind]

    def _add(
        self: SomeMap, kind: str, each: dict[str, Any], needs: Names | None, unless: Names | None, **shared: Any
    ) -> SomeMap:
        """Add marks. `each` holds the fields with one value per mark, and `shared` those with one value for all."""
        if needs is not None:
            shared["needs"] = amounts(needs)
        if unless is not None:
            shared["unless"] = amounts(unless)
        self._native.add_marks(kind, len(next(iter(each.values()))), shared, each)
        return self

    def _at(self, given: Any) -> NDArray[np.int64] | list[Position]:
        raise NotImplementedError

    def add_starts(self: SomeMap, at: ArrayLike) -> SomeMap:
        """Add starts: where a search begins if it is given no sources."""
        self._native.add_starts(self._at(at))
        return self

    def add_goals(self: SomeMap, at: ArrayLike, *, needs: Names | None = None, unless: Names | None = None) -> SomeMap:
        """Add goals: where a level ends."""
        return self._add("goals", {"at": self._at(at)}, needs, unless)

    def add_items(
        self: SomeMap, at: ArrayLike, *, touch: bool = False, needs: Names | None = None, unless: Names | None = None
    ) -> SomeMap:
        """An item at each position. With `touch` it is also picked up from the four cells beside it."""
        return self._add("items", {"cells": self._at(at)}, needs, unless, touch=bool(touch))

    def add_keys(
        self: SomeMap,
        names: Names,
        at: ArrayLike,
        *,
        touch: bool = False,
        spent: bool = False,
        needs: Names | None = None,
        unless: Names | None = None,
        takes: Names | None = None,
        again: bool = False,
    ) -> SomeMap:
        """A key at each position, with one name for all or a name for each. A door uses up a `spent` key.

        The player loses all the names in `takes` before getting the key. With `again` the key stays on the map, and
        a player who does not hold it can pick it up again.
        """
        cells = self._at(at)
        each = [names] * len(cells) if type(names) is str else _convert.names(_one_each(names, len(cells)))
        is_plain = takes is None and not touch and not again
        fields = {} if is_plain else {"touch": bool(touch), "takes": _any_names(takes), "again": bool(again)}
        self._add("keys", {"cells": cells, "name": each}, needs, unless, **fields)
        for name in dict.fromkeys(each) if spent else ():
            self._native.set_spent(name)
        return self

    def add_doors(
        self: SomeMap,
        keys: str | Iterable[Names] | None,
        at: ArrayLike,
        *,
        needs: Names | None = None,
        unless: Names | None = None,
        spends: int = 1,
    ) -> SomeMap:
        """A separate door at each position, with one key name for all, or a name or list of names for each.

        With `needs` or `unless`, `keys` may be None or empty. Of a spent name, each door uses up `spends` keys.
        """
        cells = self._at(at)
        if type(keys) is str:
            each = [[keys]] * len(cells)
        else:
            needs, unless = amounts(needs), amounts(unless)
            is_keyless = (needs or unless) and isinstance(keys, list | tuple) and not keys
            each = [_any_names(names) for names in _one_each(None if is_keyless else keys, len(cells))]
        return self._add(
            "doors", {"cells": cells, "keys": each}, needs, unless, spends=_convert.whole("spends", spends)
        )

    def add_door(
        self: SomeMap,
        keys: Names | None,
        cells: ArrayLike,
        *,
        needs: Names | None = None,
        unless: Names | None = None,
        spends: int = 1,
    ) -> SomeMap:
        """One door that covers all of `cells`, and that any one of `keys` opens."""
        return self._add(
            "doors",
            {"keys": [_any_names(keys)]},
            needs,
            unless,
            cells=np.asarray(self._at(cells)).tolist(),
            spends=_convert.whole("spends", spends),
        )

    def add_links(
        self: SomeMap,
        at: ArrayLike,
        to: ArrayLike,
        *,
        one_way: bool = False,
        needs: Names | None = None,
        unless: Names | None = None,
        forced: bool = False,
    ) -> SomeMap:
        """Links, such as stairs: one step from each position in `at` to the matching position in `to`.

        A player who walks onto a `forced` link must follow it.
        """
        starts, ends = self._at(at), self._at(to)
        if len(starts) != len(ends):
            raise ValueError(f"links need as many ends as starts, not {len(ends)} and {len(starts)}")
        return self._add("links", {"at": starts, "to": ends}, needs, unless, one_way=bool(one_way), forced=bool(forced))

    def add_switches(
        self: SomeMap,
        toggles: Names,
        at: ArrayLike,
        *,
        touch: bool = False,
        needs: Names | None = None,
        unless: Names | None = None,
        takes: Names | None = None,
        forced: bool = False,
    ) -> SomeMap:
        """A switch at each position. A flip removes each name in `toggles` that is held, and gives the others.

        A `forced` switch flips automatically each time the player arrives.

        >>> level = gr.parse(".@..!").add_switches("lit", (0, 0)).add_doors(None, (0, 3), needs="lit")
        >>> gr.check(level).walkthrough
        [{'action': 'flip', 'at': (0, 0), 'key': 'lit'}]
        """
        fields = {"toggles": _convert.names(toggles), "touch": bool(touch), "takes": _any_names(takes)}
        return self._add("switches", {"cells": self._at(at)}, needs, unless, forced=bool(forced), **fields)

    def add_blocks(self: SomeMap, at: ArrayLike, *, resets: bool = False) -> SomeMap:
        """A block at each position, which the player pushes. One that `resets` goes back when its map is left.

        >>> level = gr.parse("@...").add_blocks((0, 1)).add_targets((0, 3))
        >>> gr.route(level).pushes
        2
        """
        return self._add("blocks", {"at": self._at(at)}, None, None, resets=bool(resets))

    def add_targets(self: SomeMap, at: ArrayLike) -> SomeMap:
        """Cells that must each have a block on them, at the same time, for the level to be finished."""
        return self._add("targets", {"at": self._at(at)}, None, None)

    def add_plates(self: SomeMap, gives: Names, at: ArrayLike, *, blocks_only: bool = False) -> SomeMap:
        """A plate at each position. While a block or the player is on it, one more of each name in `gives` is held."""
        fields = {"gives": _convert.names(gives), "blocks_only": bool(blocks_only)}
        return self._add("plates", {"cells": self._at(at)}, None, None, **fields)

    def add_holes(self: SomeMap, at: ArrayLike) -> SomeMap:
        """Cells that the player cannot enter. A block that enters one is gone, and the hole is then floor."""
        return self._add("holes", {"at": self._at(at)}, None, None)

    def add_deadly(self: SomeMap, at: ArrayLike, *, unless: Names | None = None) -> SomeMap:
        """Cells that would kill the player, who therefore cannot enter them without holding one of `unless`."""
        return self._add("deadly", {"at": self._at(at)}, None, unless)


def _any_names(given: Names | None) -> list[str]:
    return [] if given is None else _convert.names(given)


def _one_each(given: Any, count: int) -> Sequence[Any]:
    each = list(given) if not isinstance(given, str) and isinstance(given, Iterable) else [given] * count
    if len(each) != count:
        raise ValueError(f"give one name, or one for each position: there are {len(each)} for {count}")
    return each
