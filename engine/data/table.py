"""A DataFrame with what is known about where it came from."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from ..arrays import Integers
from ..messages import DataError, Message
from .limits import MAX_COLUMNS
from .options import AUTOMATIC, ReadOptions, Sample, order_options, sample_of
from .sampling import draw, sample_notices
from .values.notation import Notation
from .variables import Spellings

Result = TypeVar("Result")


@dataclass(frozen=True)
class Origin:
    """The file that a table came from, and all that it takes to get the same rows from it again."""

    # As it was given; "-" is standard input.
    path: str
    # With the dialect and the header as they were found. Another file needs the user's own.
    options: ReadOptions
    # Of the file's content. Empty for a chunk of a stream.
    fingerprint: str
    # Those of a workbook that could have been chosen.
    sheets: tuple[str, ...] = field(default=(), compare=False)
    # The first and last line of each run below the names that is not data. None is not known.
    set_aside: tuple[tuple[int, int], ...] | None = ()
    # Digests of the rows of labels or units below the names.
    labels: tuple[str, ...] = ()
    # The number of columns. Zero is not known.
    width: int = 0
    # None where all the rows were taken.
    sample: Sample | None = None

    def with_options(self, **changes: Any) -> "Origin":
        return replace(self, options=replace(self.options, **changes))

    def to_json(self) -> dict[str, Any]:
        left_out = {"sheets"} if self.sample else {"sheets", "sample"}
        return {name: value for name, value in asdict(self).items() if name not in left_out}

    @classmethod
    def from_json(cls, saved: Mapping[str, Any]) -> "Origin":
        runs = saved["set_aside"]
        return cls(
            str(saved["path"]),
            ReadOptions(**saved["options"]),
            str(saved["fingerprint"]),
            set_aside=None if runs is None else tuple((int(a), int(b)) for a, b in runs),
            labels=tuple(map(str, saved["labels"])),
            width=int(saved["width"]),
            sample=sample_of(*saved["sample"]) if "sample" in saved else None,
        )


@dataclass(frozen=True, eq=False)
class Typed:
    """This keeps, by column, what a frame no longer shows once its text has become values."""

    notations: Mapping[str, Notation] = field(default_factory=dict)
    spellings: Mapping[str, Spellings] = field(default_factory=dict)
    # The cells as written, where some were unreadable or were bounds.
    texts: Mapping[str, "pd.Series[Any]"] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Table:
    """A table is a DataFrame with its origin. Its names are distinct strings."""

    frame: pd.DataFrame
    notices: tuple[Message, ...] = ()
    origin: Origin | None = None
    # The line of the file on which each row starts.
    lines: Integers | None = None
    # The file's other columns, which nobody asked for.
    unread: Sequence[str] = ()
    # Among new rows, those that sum up others. They get a score, but count in no figure.
    totals: tuple[int, ...] = ()
    typed: Typed = Typed()
    # Of a sample's rows among all, from 0.
    positions: Integers | None = None

    def __len__(self) -> int:
        return len(self.frame)

    def __bool__(self) -> bool:
        """Count even a table without rows as true."""
        return True

    @cached_property
    def names(self) -> list[str]:
        return list(self.frame.columns.tolist())

    @property
    def all_names(self) -> list[str]:
        """Give the names, followed by those of the columns that were not read."""
        return [*self.names, *self.unread]

    @cached_property
    def dtypes(self) -> dict[str, Any]:
        return {name: self.array(name).dtype for name in self.names}

    @property
    def text_names(self) -> list[str]:
        """Give the names of the columns that hold text, categories or other objects."""
        return [name for name, dtype in self.dtypes.items() if dtype.kind == "O"]

    def array(self, name: str) -> Any:
        """Give the NumPy or pandas array that holds a column. It must not be changed."""
        # The public way makes a Series, which is most of the work on a short column.
        return self.frame._get_column_array(self._places[name])  # type: ignore[operator]

    @cached_property
    def _places(self) -> dict[str, int]:
        return {name: place for place, name in enumerate(self.names)}

    @property
    def options(self) -> ReadOptions:
        return self.origin.options if self.origin else AUTOMATIC

    @property
    def decisions(self) -> ReadOptions:
        """Give the options, with the decimal mark and order of dates where the columns agree."""
        notations, changes = self.typed.notations.values(), dict[str, Any]()
        if len(marks := {each.decimal for each in notations} - {None}) == 1:
            changes["decimal"] = marks.pop()
        if len(orders := {each.order for each in notations} - {None}) == 1:
            changes |= order_options(orders.pop())
        return replace(self.options, **changes)

    @property
    def is_workbook(self) -> bool:
        return bool(self.origin and self.origin.sheets)

    @cached_property
    def memo(self) -> dict[object, Any]:
        """Hold the typed columns by name, and whatever else `once` has worked out."""
        return {}

    def once(self, key: object, work: Callable[[], Result]) -> Result:
        """Do some work the first time that its key is asked for, and keep the result."""
        if key not in self.memo:
            self.memo[key] = work()
        result: Result = self.memo[key]
        return result

    def place(self, row: int) -> Message:
        """Say where the user finds a row."""
        if self.lines is None:
            position = row if self.positions is None else int(self.positions[row])
            return Message("row {number}", number=position + 1)
        return Message("line {number}", number=int(self.lines[row]))

    def sampled(self, sample: Sample | None) -> "Table":
        """Take the rows that reading the file with this sample would give."""
        origin = self.origin
        if sample is None or (origin and origin.sample == sample):
            return self
        _, rows, total = draw(sample, [np.arange(len(self))], np.take, np.concatenate)
        texts = {name: cells.iloc[rows] for name, cells in self.typed.texts.items()}
        return replace(
            self,
            frame=self.frame.iloc[rows],
            notices=(*self.notices, *sample_notices(len(rows), total)),
            # No reading of the file gives a sample of a sample.
            origin=replace(origin, sample=sample) if origin and not origin.sample else None,
            lines=None if self.lines is None else self.lines[rows],
            typed=replace(self.typed, texts=texts),
            positions=rows if self.positions is None else self.positions[rows],
        )


def check_width(columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise DataError(
            "The table has {count:,} columns. The limit is {limit:,}.",
            count=columns,
            limit=MAX_COLUMNS,
        )


def as_name(cell: str) -> str:
    return " ".join(cell.strip().splitlines())


def is_unnamed(name: str) -> bool:
    """Tell whether a name is like those that `distinct_names` makes up."""
    return re.fullmatch("var[0-9]+", name) is not None


def distinct_names(given: Iterable[object]) -> list[str]:
    """Make the names distinct.

    An empty name becomes var3, after its position, and a repeated one id_2.
    """
    wanted = [str(name) if str(name).strip() else "" for name in given]
    taken = set(wanted)
    uses: dict[str, int] = {}
    names = []
    for position, name in enumerate(wanted, 1):
        if name and name not in uses:
            uses[name] = 1
            names.append(name)
            continue
        stem = new = name or f"var{position}"
        while new in taken:
            uses[stem] = uses.get(stem, 1) + 1
            new = f"{stem}_{uses[stem]}"
        taken.add(new)
        names.append(new)
    return names


def renaming_notices(given: Iterable[object], names: Iterable[str]) -> list[Message]:
    renamed = [new for old, new in zip(given, names, strict=True) if str(old) != new]
    if not renamed:
        return []
    return [Message("Empty or repeated names became: {names}.", names=listing(renamed))]


def listing(texts: Iterable[str], most: int = 5) -> str:
    """Join the first few texts for a message."""
    shown: list[str] = []
    for text in texts:
        if len(shown) == most:
            return ", ".join([*shown, "…"])
        shown.append(excerpt(text))
    return ", ".join(shown)


def excerpt(text: str) -> str:
    return text if len(text) <= 60 else text[:59] + "…"
