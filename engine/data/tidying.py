"""Going through records one by one, to drop or refuse those that are not rows of data."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ..messages import DataError, Message
from .blocks import Block, Record, stripped
from .headings import repeats_names
from .layout import Layout, is_rule
from .notes import cut_what_follows
from .table import excerpt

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

    def __add__(self, later: "Lines") -> "Lines":
        return Lines(self.first or later.first, self.count + later.count)


@dataclass
class Oddities:
    """What was put right. Those of successive blocks add up with +."""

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
                text=excerpt(" ".join(filter(None, self.note.cells))),
            )


def tidy_records(
    records: list[Record], block: Block, layout: Layout
) -> tuple[list[Record], Oddities]:
    """The rows of data among some records of a block. None has more cells than there are names."""
    width = len(layout.names)
    oddities = Oddities(note=cut_what_follows(records, block, layout))
    # Where the last cell may be blank, one more empty cell may mean that the row has slipped.
    may_slip = "" in layout.sample[-1] and layout.separator != " "
    ends_in_padding = (
        layout.separator == " " and not layout.is_single_spaced and b'""' not in block.data
    )
    rows = []
    for line, cells in records:
        start = cells[0].strip() if cells else ""
        if width > 1 and (not start or start[0] in "-=+:|`"):
            bare = stripped(cells)
            is_row = layout.keeps_empty_rows and len(cells) >= width and not any(bare)
            if is_rule(bare) and not is_row:
                oddities.empty += Lines(line, 1) if len(cells) >= width else Lines()
                continue
        if repeats_names(cells, layout):
            oddities.repeated_names += Lines(line, 1)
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


def _wrong_length(block: Block, line: int, count: int, width: int, advice: Message) -> DataError:
    return DataError(
        "{path}, line {line}: {count:,} cells, but the table has {width:,} columns. {advice}",
        path=block.path,
        line=line,
        count=count,
        width=width,
        advice=advice,
    )
