"""Lines whose cells are parted by runs of spaces, or stand in columns that line up."""

import re
from itertools import dropwhile, pairwise, takewhile

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .cells import holds_values, is_value
from .quotes import QUOTED
from .text import joined, matches, rewritten

# A column's first character and the one after its last.
ColumnSpan = tuple[int, int]
_MOST_TITLES = 12
_FEWEST_LINES = 3
_RULE = re.compile(r" *[-=]+(?: +[-=]+)+")


def squeezed(lines: pa.Array, separator: str = " ") -> pa.Array:
    """Put one separator in the place of each run of spaces and tabs outside quotes."""

    def around_quotes(some: pa.Array) -> pa.Array:
        parted = pc.replace_substring_regex(some, rf"({QUOTED}|\S+)\s*", rf"\1{separator}")
        return pc.ascii_rtrim(parted, separator)

    lines = pc.ascii_trim_whitespace(lines)
    has_quotes = matches(lines, '"')
    plain = rewritten(
        lines, ~has_quotes, lambda some: joined(pc.ascii_split_whitespace(some), separator)
    )
    return rewritten(plain, has_quotes, around_quotes)


def with_single_tabs(lines: pa.Array) -> pa.Array:
    return pc.replace_substring_regex(pc.ascii_trim_whitespace(lines), "\t\t+", "\t")


def are_padded_with_tabs(lines: list[str]) -> bool:
    """Tell whether each line has every cell, and short cells are followed by more tabs."""
    lines = [line for line in lines if line.strip()]
    return (
        len(lines) >= _FEWEST_LINES
        and not lines[0].startswith("\t")
        and len({line.count("\t") for line in lines}) > 1
        and len({len(re.findall("\t+", line.strip())) for line in lines}) == 1
        and not any('"' in line for line in lines)
    )


def cut_into_columns(spans: list[ColumnSpan], lines: pa.Array) -> pa.Array:
    """Put tabs between the columns. A line that is out of line is split at its spaces."""
    starts = [0, *(start for start, _ in spans[1:])]
    is_empty = ~matches(lines, r"\S")
    is_out_of_line = is_empty.copy()
    for (_, end), (start, _) in pairwise(spans):
        gaps = pc.ascii_trim_whitespace(pc.utf8_slice_codeunits(lines, end, start))
        is_out_of_line |= np.asarray(pc.binary_length(gaps)) > 0
    cells = [
        pc.ascii_trim_whitespace(pc.utf8_slice_codeunits(lines, start, end))
        for start, end in pairwise([*starts, 1 << 30])
    ]
    cut = pc.binary_join_element_wise(*cells, pa.scalar("\t", pa.large_string()))
    return rewritten(cut, is_out_of_line, lambda _: squeezed(lines.filter(is_out_of_line), "\t"))


def is_ruled(lines: list[str]) -> bool:
    """Tell whether dashes are drawn under each name, as the programs of databases do."""
    return any(_RULE.fullmatch(line.rstrip()) for line in lines[:_MOST_TITLES])


def aligned_columns(lines: list[str]) -> list[ColumnSpan]:
    """Find where each column stands, if blanks or spaces within cells make that matter."""
    lines, ruled = [line.rstrip() for line in lines], is_ruled(lines)
    if not ruled and (not any("  " in line for line in lines) or any('"' in s for s in lines)):
        return []
    for at, names in enumerate(lines[:_MOST_TITLES]):
        table = [names, *takewhile(bool, dropwhile(lambda line: not line, lines[at + 1 :]))]
        is_uneven = len(table) * max(map(len, table)) > 4 * sum(map(len, table))
        if len(table) < _FEWEST_LINES or not names or is_uneven:
            continue
        has_rule = bool(_RULE.fullmatch(table[1]))
        if not has_rule and any(map(is_value, names.split())):
            continue
        spans = _without_fragments(_spans(table), table)
        if len(spans) > 1 and (has_rule or _are_columns(spans, table)):
            return spans if ruled or any(len(row.split()) != len(spans) for row in table) else []
    return []


def _spans(lines: list[str]) -> list[ColumnSpan]:
    """Find the stretches between those in which every line has spaces."""
    width = max(map(len, lines))
    outline = "".join(map(max, zip(*(line.ljust(width) for line in lines), strict=True)))
    return [found.span() for found in re.finditer("[^ ]+", outline)]


def _gaps(spans: list[ColumnSpan]) -> list[int]:
    return [start - end for (_, end), (start, _) in pairwise(spans)]


def _without_fragments(spans: list[ColumnSpan], table: list[str]) -> list[ColumnSpan]:
    """Drop the spans that are only part of a cell.

    The New of New York may stand clear of every other cell, and so may a word of a name.
    """
    gaps = _gaps(spans)
    is_roomy = 2 * gaps.count(1) <= len(gaps)
    whole = spans[:1]
    for span, gap in zip(spans[1:], gaps, strict=True):
        pair = [[line[slice(*one)].strip() for line in table] for one in (whole[-1], span)]
        lacks_name = not all(cells[0] for cells in pair)
        lacks_cells = not all(any(cells[1:]) for cells in pair)
        are_words = not any(holds_values(cells[1:]) for cells in pair)
        if gap == 1 and ((lacks_name and are_words) or (is_roomy and (lacks_name or lacks_cells))):
            whole[-1] = whole[-1][0], span[1]
        else:
            whole.append(span)
    return whole


def _are_columns(spans: list[ColumnSpan], table: list[str]) -> bool:
    """Tell whether the spans are the table's columns.

    Each has a name, but for the rows' labels, and none is several that have run together.
    """
    rows = [[line[start:end].strip() for start, end in spans] for line in table]
    names = rows[0]
    return (
        all(names[1:])
        and (min(_gaps(spans)) > 1 or not any(" " in name for name in names))
        and not any("  " in cell for row in rows for cell in row)
        and any(all(cell and " " not in cell for cell in row[1:]) for row in rows)
    )
