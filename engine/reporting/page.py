"""What a report is made of. Each kind of block has a macro of its name in `blocks.html`."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..messages import Figure, Message
from ..readable import number, percent

# A plain string is the user's own text or a figure, and is never translated.
Text = Message | str


class PageBlock:
    @property
    def kind(self) -> str:
        return type(self).__name__.removesuffix("Block").lower()


@dataclass(frozen=True)
class Paragraph(PageBlock):
    sentences: Sequence[Text]
    # A class of the style sheet: lead, caution or aside.
    style: str = ""


@dataclass(frozen=True)
class Subheading(PageBlock):
    text: Text


class Tile(NamedTuple):
    figure: Text
    label: Text


@dataclass(frozen=True)
class Tiles(PageBlock):
    tiles: Sequence[Tile]


class Cell(NamedTuple):
    text: Text = ""
    # Further lines, in smaller letters.
    below: Sequence[Text] = ()
    # The length of a bar, from 0 to 1.
    bar: float | None = None
    # A segment's number, which stands before the text.
    badge: str = ""
    # The conditions of a rule.
    clauses: Sequence[Text] = ()
    # A segment's decision or prediction.
    outcome: Text = ""
    warning: Text = ""


# A heading and its cells.
TableColumn = tuple[Text, Sequence[Cell | Text]]


@dataclass(frozen=True)
class TableBlock(PageBlock):
    """The first column says what each line is about, and the others hold figures."""

    headings: Sequence[Text]
    lines: Sequence[Sequence[Cell]]

    @classmethod
    def of(cls, columns: Sequence[TableColumn]) -> "TableBlock":
        """Make a table of its columns, each with its heading."""
        cells = ([c if isinstance(c, Cell) else Cell(c) for c in each] for _, each in columns)
        return cls([heading for heading, _ in columns], list(zip(*cells, strict=True)))


@dataclass(frozen=True)
class FactsBlock(PageBlock):
    pairs: Sequence[tuple[Text, Text]]


@dataclass(frozen=True)
class Command(PageBlock):
    # Each is quoted for a shell.
    words: Sequence[str]


@dataclass(frozen=True)
class Section:
    title: Message
    blocks: Sequence[PageBlock]


@dataclass(frozen=True)
class Page:
    kind: Message
    title: Text
    sections: Sequence[Section]


def amount(value: float) -> str:
    """Write a mean or some money, whole from a hundred up. What is undefined is a dash."""
    if abs(value) >= 1e8:
        # More digits would not fit a column, and a number must never break across lines.
        return Figure(f"{number(value / 1e6)} M")
    return number(value, 3 if abs(value) >= 100 else 4) or "–"


def estimate(value: float, digits: int) -> str:
    """Write an uncertain amount with only so many digits."""
    return amount(float(f"{value:.{digits}g}"))


def share(value: float) -> str:
    return percent(value) or "–"


def decimals(value: float) -> str:
    return "–" if math.isnan(value) else Figure(f"{value:,.2f}")


def rate(value: float, has_classes: bool) -> str:
    """Write the share of a class, or the mean of a numeric target."""
    return share(value) if has_classes else amount(value)
