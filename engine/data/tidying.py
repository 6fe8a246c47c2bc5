"""Going through records one by one, to drop or refuse those that are not rows of data."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..arrays import Integers
from ..messages import DataError, Message
from .blocks import Block, Record, stripped
from .cells import is_rule, is_value, reach, record_text
from .headings import repeats_names
from .layout import Layout
from .notes import cut_what_follows

_MOST_TITLES = 3
_TOO_MANY = Message(
    "Is a quotation mark missing, or the separator (--separator) "
    "or the header row (--header-row) wrong?"
)
_WHICH_IS_MISSING = Message(
    "Between spaces there is no telling which is missing. "
    "Write NA in its place, or save the file with tabs or commas."
)


@dataclass(frozen=True)
class Lines:
    """The first of some lines, and how many they are."""

    first: int = 0
    count: int = 0

    @classmethod
    def among(cls, lines: Integers) -> "Lines":
        return cls(int(lines[0]), len(lines)) if len(lines) else cls()

    def __add__(self, later: "Lines") -> "Lines":
        return Lines(self.first or later.first, self.count + later.count)


@dataclass
class Oddities:
    """What was put right. Those of successive blocks add up with +."""

    # pandas fills them up with blanks.
    short: Lines = field(default_factory=Lines)
    repeated_names: Lines = field(default_factory=Lines)
    # Separators alone. They may be a spacer, or a row of which nothing is known.
    empty: Lines = field(default_factory=Lines)
    note: Record | None = None

    def __add__(self, later: "Oddities") -> "Oddities":
        return Oddities(
            self.short + later.short,
            self.repeated_names + later.repeated_names,
            self.empty + later.empty,
            later.note,
        )

    def notices(self) -> Iterator[Message]:
        if self.short.count:
            yield Message(
                "Line {first} has too few cells; the rest are blank. Lines like it: {count:,}.",
                **vars(self.short),
            )
        if self.repeated_names.count:
            yield Message(
                "Line {first} repeats the names, and was skipped. Lines like it: {count:,}.",
                **vars(self.repeated_names),
            )
        if self.empty.count:
            yield Message(
                "Line {first} is an empty row, and was skipped. Lines like it: {count:,}.",
                **vars(self.empty),
            )
        if self.note:
            yield Message(
                "Lines from line {line} on were skipped as notes: {text}",
                line=self.note.line,
                text=record_text(self.note),
            )


def tidy_records(
    records: list[Record], block: Block, layout: Layout
) -> tuple[list[Record], Oddities]:
    """The rows of data among some records of a block. None has more cells than there are names."""
    width = len(layout.names)
    oddities = Oddities()
    for record in records:
        if len(record.cells) < width > 2:
            _refuse_other_separator(record, block, layout)
    if not layout.keeps_rows:
        oddities.note = cut_what_follows(records, block, layout)
        records = _without_headings(records, layout, oddities)
    # Where the last cell may be blank, one more empty cell may mean that the row has slipped.
    may_slip = "" in layout.sample[-1] and layout.separator != " "
    ends_in_padding = (
        layout.separator == " " and not layout.is_single_spaced and b'""' not in block.data
    )
    rows = []
    for line, cells in records:
        if len(cells) < width and not any(stripped(cells)) and width > 1:
            continue
        if ends_in_padding and cells[-1:] == [""]:
            del cells[-1]
        if len(cells) > width:
            if any(stripped(cells[width:])) or (may_slip and len(cells) > layout.record_length):
                raise _wrong_length(block, line, len(cells), width, _TOO_MANY)
            del cells[width:]
        elif len(cells) < width and layout.separator == " " and width > 1:
            raise _wrong_length(block, line, len(cells), width, _WHICH_IS_MISSING)
        rows.append(Record(line, cells))
    return rows, oddities


def _without_headings(records: list[Record], layout: Layout, oddities: Oddities) -> list[Record]:
    """Without rules, empty rows and repeated names. The last two are added to the oddities."""
    width = len(layout.names)
    rows: list[Record] = []
    for record in records:
        line, cells = record
        start = cells[0].strip() if cells else ""
        if width > 1 and (not start or start[0] in "-=+:|`") and is_rule(bare := stripped(cells)):
            is_empty_row = len(cells) >= width and not any(bare)
            if is_empty_row and layout.keeps_empty_rows:
                rows.append(record)
            elif is_empty_row:
                oddities.empty += Lines(line, 1)
        elif repeats_names(cells, layout):
            oddities.repeated_names += Lines(line, 1)
            while (
                rows and line - rows[-1].line <= _MOST_TITLES and _is_title(rows[-1].cells, layout)
            ):
                del rows[-1]
        else:
            rows.append(record)
    return rows


def _is_title(cells: list[str], layout: Layout) -> bool:
    """Such as "Page 2", above the names on each page of a report."""
    return (
        len(layout.names) > 2
        and reach(cells) == 1
        and " " in cells[0].strip()
        and (len(cells) == 1 or (0 in layout.value_columns and not is_value(cells[0])))
    )


def _refuse_other_separator(record: Record, block: Block, layout: Layout) -> None:
    text = layout.separator.join(record.cells)
    # In a note, a space follows each comma or semicolon.
    marks = (mark for mark in "\t;," if mark != layout.separator and f"{mark} " not in text)
    if len(layout.names) - 1 in map(text.count, marks):
        raise DataError(
            "{path}, line {line}: the separator changes here. Use one throughout the file.",
            path=block.path,
            line=record.line,
        )


def _wrong_length(block: Block, line: int, count: int, width: int, advice: Message) -> DataError:
    return DataError(
        "{path}, line {line}: {count:,} cells, but the table has {width:,} columns. {advice}",
        path=block.path,
        line=line,
        count=count,
        width=width,
        advice=advice,
    )
