"""What the user says about the columns and the rows of a table."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass

# Names of columns, each with a text.
Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True, kw_only=True)
class Choices:
    """A name in a tuple may be a glob. Without a target, it is the table's last column."""

    target: str | None = None
    ignore: tuple[str, ...] = ()
    use: tuple[str, ...] = ()
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()
    weights: str | None = None
    ordered: tuple[str, ...] = ()
    # Each with its categories from the lowest up, as one line of CSV.
    order: Pairs = ()
    # Each with one text that means blank in it.
    blank: Pairs = ()
    # Each with its expression.
    derive: Pairs = ()
    where: str | None = None
    test_where: str | None = None
    group: str | None = None


def split_line(line: str) -> tuple[str, ...]:
    """Read the texts in one line of CSV."""
    rows = csv.reader(io.StringIO(line), skipinitialspace=True)
    return tuple(cell.strip() for row in rows for cell in row if cell.strip())


def joined_line(texts: Iterable[object]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(texts)
    return line.getvalue().removesuffix("\r\n")


def quoted(name: str) -> str:
    """Quote a name as CSV does, so that `split_line` can part a list of them at its commas."""
    return '"' + name.replace('"', '""') + '"' if "," in name or name.startswith('"') else name
