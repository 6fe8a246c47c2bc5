"""Files that no separator splits rightly, rewritten line for line so that one does."""

import csv
import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import dropwhile, pairwise, takewhile
from typing import NamedTuple

from .blocks import Block, split_lines, split_records
from .cells import holds_values, is_value

Span = tuple[int, int]
_SAMPLE = 1 << 16
_MOST_TITLES = 12
_FEWEST_LINES = 3
_RULE = re.compile(r" *[-=]+(?: +[-=]+)+")
_CELL = re.compile(r',"|",')
_TABS = re.compile(r"\t+")


class Recast(NamedTuple):
    separator: str
    rewrite: Callable[[Block], Block]


def find_recast(block: Block, separator: str, is_given: bool) -> Recast | None:
    """A separator that the user gave stays, and the lines are only brought into its form."""
    whole = split_lines(block.head(_SAMPLE).data)
    lines = [line.rstrip() for line in whole]
    if (separator == "," or not is_given) and _are_wrapped(lines):
        return Recast(",", _unwrapped)
    if separator != " " and is_given:
        return None
    if any("\t" in line for line in lines):
        is_padded = separator in " \t" and _are_padded_with_tabs(whole)
        return Recast(" ", partial(_respaced, _split_at_tabs)) if is_padded else None
    is_ruled = any(map(_RULE.fullmatch, lines[:_MOST_TITLES]))
    if (is_ruled or separator in " \t") and (spans := _aligned_columns(lines, is_ruled)):
        return Recast(" ", partial(_respaced, _cutter(spans)))
    return None


def _are_wrapped(lines: list[str]) -> bool:
    """Excel in much of Europe opens a file of commas as one column, and saves it as such."""
    lines = list(filter(None, lines[:100]))
    if len(lines) < _FEWEST_LINES or "," not in lines[0]:
        return False
    outer = list(csv.reader(lines, delimiter=";"))
    wrapped = [
        cells[0] for line, cells in zip(lines, outer, strict=False) if line == _quoted(cells[:1])
    ]
    # It quotes the lines that hold a quote. Other programs quote a title or a note.
    quoting = (
        wrapped if len(wrapped) == len(lines) else [text for text in wrapped if _CELL.search(text)]
    )
    if any(outer[0][1:]) or not (quoting or lines[0].endswith(";")):
        return False
    widths = [len(cells) for cells in csv.reader(map(_joined, outer))]
    return widths[0] > 1 and widths.count(widths[0]) > 0.9 * len(outer)


def _joined(cells: list[str]) -> str:
    return ";".join(cells).rstrip(";")


def _unwrapped(block: Block) -> Block:
    text = "".join([_joined(cells) + "\n" for _, cells in split_records(block, ";")])
    return replace(block, data=text.encode())


def _are_padded_with_tabs(lines: list[str]) -> bool:
    """Typed by hand: each line has every cell, but short ones are followed by more tabs."""
    lines = [line for line in lines if line.strip()]
    return (
        len(lines) >= _FEWEST_LINES
        and not lines[0].startswith("\t")
        and len({line.count("\t") for line in lines}) > 1
        and len({len(_TABS.findall(line.strip())) for line in lines}) == 1
        and not any('"' in line for line in lines)
    )


def _split_at_tabs(line: str) -> list[str]:
    return _TABS.split(line.strip())


def _aligned_columns(lines: list[str], is_ruled: bool) -> list[Span]:
    """Where each column stands, if there are blanks or spaces in cells that make it matter."""
    if not is_ruled and (not any("  " in line for line in lines) or any('"' in s for s in lines)):
        return []
    for at, names in enumerate(lines[:_MOST_TITLES]):
        table = [names, *takewhile(bool, dropwhile(lambda line: not line, lines[at + 1 :]))]
        is_ragged = len(table) * max(map(len, table)) > 4 * sum(map(len, table))
        if len(table) < _FEWEST_LINES or not names or is_ragged:
            continue
        has_rule = bool(_RULE.fullmatch(table[1]))
        if not has_rule and any(map(is_value, names.split())):
            continue
        spans = _without_fragments(_spans(table), table)
        if len(spans) > 1 and (has_rule or _are_columns(spans, table)):
            return spans if is_ruled or any(len(row.split()) != len(spans) for row in table) else []
    return []


def _are_columns(spans: list[Span], table: list[str]) -> bool:
    """Each has a name, but for the rows' labels, and none is several that have run together."""
    rows = [[line[start:end].strip() for start, end in spans] for line in table]
    names = rows[0]
    return (
        all(names[1:])
        and (min(_gaps(spans)) > 1 or not any(" " in name for name in names))
        and not any("  " in cell for row in rows for cell in row)
        and any(all(cell and " " not in cell for cell in row[1:]) for row in rows)
    )


def _gaps(spans: list[Span]) -> list[int]:
    return [following[0] - span[1] for span, following in pairwise(spans)]


def _without_fragments(spans: list[Span], table: list[str]) -> list[Span]:
    """The New of New York may stand clear of every other cell, and so may a word of a name."""
    gaps = _gaps(spans)
    is_roomy = 2 * gaps.count(1) <= len(gaps)
    whole = spans[:1]
    for span, gap in zip(spans[1:], gaps, strict=True):
        pair = [[line[slice(*one)].strip() for line in table] for one in (whole[-1], span)]
        lacks_name = not all(cells[0] for cells in pair)
        lacks_values = not all(any(cells[1:]) for cells in pair)
        are_words = not any(holds_values(cells[1:]) for cells in pair)
        if gap == 1 and ((lacks_name and are_words) or (is_roomy and (lacks_name or lacks_values))):
            whole[-1] = whole[-1][0], span[1]
        else:
            whole.append(span)
    return whole


def _spans(lines: list[str]) -> list[Span]:
    """The stretches between those in which every line has spaces."""
    width = max(map(len, lines))
    columns = zip(*(line.ljust(width) for line in lines), strict=True)
    outline = "".join(max(column) for column in columns)
    return [found.span() for found in re.finditer("[^ ]+", outline)]


def _cutter(spans: list[Span]) -> Callable[[str], list[str] | None]:
    starts = [0, *(start for start, _ in spans[1:])]
    parts = (
        f"(.{{{end - start}}}) {{{following - end}}}"
        for (start, following), (_, end) in zip(pairwise(starts), spans, strict=False)
    )
    match = re.compile("".join(parts) + "(.*)").match

    def cut(line: str) -> list[str] | None:
        found = match(line.ljust(starts[-1]))
        return list(map(str.strip, found.groups())) if found else None

    return cut


def _respaced(split: Callable[[str], list[str] | None], block: Block) -> Block:
    """A line that does not fit stays as it is, to be split at its spaces."""
    lines = [line.rstrip() for line in split_lines(block.data)]
    rewritten = (_quoted(cells) if line and (cells := split(line)) else line for line in lines)
    return replace(block, data="".join([line + "\n" for line in rewritten]).encode())


def _quoted(cells: list[str]) -> str:
    return '"' + "\0".join(cells).replace('"', '""').replace("\0", '" "') + '"'
