"""What is asked of the reader of a format, and what it gives."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import pyarrow as pa

from ...arrays import Flags, Integers
from ...messages import Message
from ..options import ReadOptions, Sample
from ..table import Origin
from ..values.declared import Declared

# The first and the last line of each stretch, in rising order.
Stretches = tuple[tuple[int, int], ...]


@dataclass(frozen=True)
class ReadRequest:
    options: ReadOptions
    # A model's variables, which show where the names are.
    known_names: Sequence[str] = ()
    # Whether each row is to get a score. Whatever may be a row then is one.
    is_scored: bool = False
    # The digests of the labels that training had.
    labels: Sequence[str] = ()
    # The lines that an earlier reading set aside. With them, no record is judged again.
    set_aside: Stretches | None = None
    sample: Sample | None = None
    # Whether the user could ask for a sample of a file that is too large.
    may_sample: bool = False

    @property
    def judges_rows(self) -> bool:
        return self.set_aside is None and not self.options.keep_rows

    @property
    def seeks_totals(self) -> bool:
        return self.judges_rows and not self.options.keep_totals


@dataclass(frozen=True)
class Chunk:
    cells: pa.Table
    # The line on which each row starts. None where the format has no lines, and so no totals.
    lines: Integers | None
    is_last: bool
    # How much of the file has been read, where that is known.
    share: float | None = None

    def __len__(self) -> int:
        return len(self.cells)


class Reader(Protocol):
    """Each format has a reader, which is made from a Content and a ReadRequest."""

    def find_names(self) -> list[str]:
        """Find the table, before all else. Its names may be empty, or repeat."""

    def chunks(self) -> Iterator[Chunk]:
        """Read the rows, once. There is at least one chunk."""

    def column(self, cells: pa.ChunkedArray) -> Any:
        """Turn a column from `chunks` into an array of pandas."""

    def declared(self) -> Mapping[int, Declared]:
        """Give the labels and the missing codes that the file declares, by column."""

    def notices(self) -> list[Message]:
        """Tell what was skipped or assumed so far."""

    def origin(self) -> Origin:
        """Tell how the file was read. That is complete after the last chunk."""


def stretches(lines: Iterable[int]) -> Stretches:
    found: list[tuple[int, int]] = []
    for line in sorted(lines):
        first = found.pop()[0] if found and found[-1][1] == line - 1 else line
        found.append((first, line))
    return tuple(found)


def are_within(lines: Integers, among: Stretches) -> Flags:
    firsts, lasts = np.array([(0, 0), *among]).T
    return np.asarray(lines <= lasts[firsts.searchsorted(lines, "right") - 1])
