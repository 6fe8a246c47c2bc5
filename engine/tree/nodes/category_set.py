"""Some of a variable's categories, at a cost that does not grow with all the others."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any


class CategorySet(Sequence[str]):
    """This reads like a tuple of categories, in the variable's order.

    A split deep in a tree names a few categories, and sends all the rest the other way. So a set
    holds either the codes that it has or those that it lacks. Only listing it walks the rest.
    """

    def __init__(self, known: tuple[str, ...], codes: Iterable[int], lacks: bool = False) -> None:
        self._known, self._codes, self._lacks = known, frozenset(codes), lacks

    @classmethod
    def of(cls, known: tuple[str, ...], names: Sequence[str]) -> "CategorySet":
        """Make a set of these names, unless they are one already."""
        if isinstance(names, cls):
            return names
        wanted = set(names)
        return cls(known, (code for code, name in enumerate(known) if name in wanted))

    @cached_property
    def _held_names(self) -> frozenset[str]:
        return frozenset(self._known[code] for code in self._codes)

    @cached_property
    def _names(self) -> tuple[str, ...]:
        if self._lacks:
            return tuple(name for code, name in enumerate(self._known) if code not in self._codes)
        return tuple(self._known[code] for code in sorted(self._codes))

    @cached_property
    def runs(self) -> list[tuple[str, str]]:
        """Give the first and the last category of each stretch of neighbours."""
        codes = self._codes
        edges = sorted(codes ^ {code + 1 for code in codes} ^ self._outer_edges)
        pairs = zip(edges[::2], edges[1::2], strict=True)
        return [(self._known[start], self._known[stop - 1]) for start, stop in pairs]

    @property
    def _outer_edges(self) -> set[int]:
        return {0, len(self._known)} if self._lacks and self._known else set()

    def __contains__(self, name: object) -> bool:
        """Tell whether the set has a category, which must be one that the variable knows."""
        return (name in self._held_names) != self._lacks

    def __len__(self) -> int:
        return len(self._known) - len(self._codes) if self._lacks else len(self._codes)

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __getitem__(self, index: Any) -> Any:
        return self._names[index]

    def __invert__(self) -> "CategorySet":
        return CategorySet(self._known, self._codes, not self._lacks)

    def __and__(self, other: "CategorySet") -> "CategorySet":
        if self._lacks and other._lacks:
            return CategorySet(self._known, self._codes | other._codes, lacks=True)
        having, rest = (other, self) if self._lacks else (self, other)
        codes = having._codes - rest._codes if rest._lacks else having._codes & rest._codes
        return CategorySet(self._known, codes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | CategorySet) and self._names == tuple(other)

    def __hash__(self) -> int:
        return hash(self._names)

    def __repr__(self) -> str:
        return repr(self._names)
