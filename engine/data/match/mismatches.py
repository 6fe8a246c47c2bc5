"""What did not fit when new rows were encoded as a model's variables."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from operator import add
from typing import TypeVar

import numpy as np

from ...arrays import Flags
from ...messages import DataError, Message
from ..table import listing
from ..values.applying import unreadable_notice
from ..values.cells import Cells

_EXAMPLES = 6
# With fewer rows, a column shows too little of itself to be judged as a whole.
_FEW_ROWS = 5
T = TypeVar("T")


@dataclass(frozen=True)
class Mismatch:
    """The rows of one variable that were taken as blank."""

    count: int
    # The first few spellings, and where the first one stands.
    examples: tuple[str, ...]
    place: Message

    def __add__(self, later: "Mismatch") -> "Mismatch":
        examples = tuple(dict.fromkeys(self.examples + later.examples))[:_EXAMPLES]
        return Mismatch(self.count + later.count, examples, self.place)


@dataclass(frozen=True)
class Mismatches:
    """What did not fit, by variable. Those of successive chunks add up with +."""

    new_categories: Mapping[str, Mismatch] = field(default_factory=dict)
    unreadable: Mapping[str, Mismatch] = field(default_factory=dict)
    # By variable, what the reading of its numbers or dates had to assume.
    assumptions: Mapping[str, tuple[Message, ...]] = field(default_factory=dict)
    # The next two hold of a whole column, so one chunk's None clears them for good.
    # The variables with no cell that is of their kind:
    wrong_kind: Mapping[str, Mismatch | None] = field(default_factory=dict)
    # The variables with no number near the training values:
    distant: Mapping[str, Message | None] = field(default_factory=dict)

    @staticmethod
    def of(parts: Iterable["Mismatches"]) -> "Mismatches":
        """Gather those of different variables."""
        whole = Mismatches()
        for part in parts:
            for name, found in vars(part).items():
                if found:
                    getattr(whole, name).update(found)
        return whole

    def __add__(self, later: "Mismatches") -> "Mismatches":
        return Mismatches(
            _added(self.new_categories, later.new_categories),
            _added(self.unreadable, later.unreadable),
            {**later.assumptions, **self.assumptions},
            _throughout(self.wrong_kind, later.wrong_kind, add),
            _throughout(self.distant, later.distant, lambda first, _: first),
        )

    def refuse_wrong_kind(self, names: Iterable[str] | None = None) -> None:
        """Refuse a column that is all taken as blank. Its scores would look right, and be wrong."""
        for name in self.wrong_kind if names is None else names:
            mismatch = self.wrong_kind.get(name)
            # One text alone, such as "pending", may well stand for a blank.
            if mismatch and mismatch.count > _FEW_ROWS and len(mismatch.examples) > 1:
                raise DataError(
                    "{name} holds nothing like the training data's values: {values}. "
                    "Write them as they were there, or name them as blank (--na).",
                    name=name,
                    values=listing(mismatch.examples),
                )

    @property
    def notices(self) -> tuple[Message, ...]:
        new = (
            Message(
                "{name}: categories new to the model count as blank ({values}). Rows: {count:,}.",
                name=name,
                values=listing(mismatch.examples),
                count=mismatch.count,
            )
            for name, mismatch in self.new_categories.items()
        )
        unreadable = (
            unreadable_notice(m.count, name=name, place=m.place, value=listing(m.examples[:1]))
            for name, m in self.unreadable.items()
        )
        assumed = (notice for notices in self.assumptions.values() for notice in notices)
        return *new, *unreadable, *assumed, *filter(None, self.distant.values())


def _added(first: Mapping[str, Mismatch], later: Mapping[str, Mismatch]) -> dict[str, Mismatch]:
    return {
        **first,
        **{n: first[n] + mismatch if n in first else mismatch for n, mismatch in later.items()},
    }


def _throughout(
    first: Mapping[str, T | None], later: Mapping[str, T | None], join: Callable[[T, T], T]
) -> dict[str, T | None]:
    joined = {**first, **later}
    for name in first.keys() & later.keys():
        one, other = first[name], later[name]
        joined[name] = None if one is None or other is None else join(one, other)
    return joined


def mismatch_among(cells: Cells, among: Flags) -> Mismatch | None:
    if not among.any():
        return None
    rows = np.flatnonzero(np.append(among, False)[cells.codes])
    examples = dict.fromkeys(cells.texts_at(cells.codes[rows[:1000]]))
    return Mismatch(len(rows), tuple(examples)[:_EXAMPLES], cells.table.place(int(rows[0])))
