"""Quotation marks as some programs write them, rewritten as the parser expects them.

It expects a quoted cell to start with its quote, and a quote within the cell to be doubled.
"""

import re
from dataclasses import replace

import pyarrow.compute as pc

from ..limits import MAX_CELL
from .text import Block, count_pairs, matches, rewritten

QUOTED = '"(?:[^"]|"")*"'
# The alternatives are a quote that closes on its line, one that closes a cell further down, one
# that is still open where the block ends, and a stray one.
_IN_TABS = re.compile(
    rb'"(?<![^\t\r\n]")(?:(?:[^"\r\n]++|"")*+"|(?:[^"]++|"")*+(?:"(?= *[\t\r\n])|(?P<open>\Z))'
    rb"|(?P<stray>[^\t\r\n]*))"
)


def as_pattern(separator: str) -> str:
    """Write a character so that it stands for itself anywhere in a pattern."""
    return rf"\x{ord(separator):02x}"


def well_formed(separator: str) -> str:
    """Give the pattern of a record in which each cell that opens a quote ends by closing it."""
    mark = as_pattern(separator)
    padding = "" if separator == " " else " *"
    cell = rf'(?:{QUOTED}{padding}|[^"{mark}\r\n][^{mark}\r\n]*|)'
    return rf"^{cell}(?:{mark}{cell})*[\r\n]*$"


def with_plain_quotes(block: Block, separator: str) -> Block:
    if b'"' not in block.data:
        return block
    mark = as_pattern(separator)
    if b"\\" in block.data:
        # R's write.table puts a backslash before a quote. Elsewhere a cell may end in a backslash.
        escaped = rf'(?:^|{mark})"[^"]*\\"(?:[^"]|\\")*"(?:{mark}|$)'
        block = _mended(block, escaped, r'\\"', '""')
    if separator != " " and count_pairs(block.data, b' "'):
        # People type a space after the separator, also before a quote.
        padded = f'^(?:(?:{QUOTED} *|[^"{mark}]*){mark})* +{QUOTED} *(?:{mark}|$)'
        block = _mended(block, padded, f"(^|{mark}) *({QUOTED})", r"\1\2")
    return block


def _mended(block: Block, sign: str, old: str, new: str) -> Block:
    """Replace a pattern in the lines that show a sign."""
    lines = block.lines()
    if not (chosen := matches(lines, sign)).any():
        return block
    return block.with_lines(
        rewritten(lines, chosen, lambda some: pc.replace_substring_regex(some, old, new))
    )


def with_strays_as_text(block: Block) -> Block:
    """Quote the cells that start with a stray quote, as files with tabs often have them."""

    def mended(found: re.Match[bytes]) -> bytes:
        may_yet_close = not block.is_last and len(found[0]) <= MAX_CELL
        if found["stray"] is None and (found["open"] is None or may_yet_close):
            return found[0]
        cell, *rest = re.split(rb"([\t\r\n])", found[0], maxsplit=1)
        return b"".join([b'"', cell.replace(b'"', b'""'), b'"', *rest])

    return replace(block, data=_IN_TABS.sub(mended, block.data))
