"""Users' values as text that is safe to show and easy to read.

Views take all of it from here. What a report needs as well is written in the engine, and
here its numbers get the language's mark between thousands.
"""

from rich.cells import cell_len, set_cell_size
from rich.segment import Segment

from treewright.engine import readable
from treewright.engine.readable import literal, percent

from ..language import grouped

__all__ = ["Line", "count", "literal", "number", "percent", "rounded_number", "shorten"]

Line = list[Segment]
# Marks a leaf whose rate on other rows differs from its training rate by more than chance.
OFF_MARK = "!"
# Marks the row of a table that is in use, such as the selected step of pruning.
CHOSEN_MARK = "▶"
_EIGHTHS = " ▏▎▍▌▋▊▉"


def count(value: float) -> str:
    return grouped(readable.count(value))


def number(value: float | None, digits: int = 4) -> str:
    return grouped(readable.number(value, digits))


def rounded_number(value: float | None, digits: int = 4) -> str:
    return grouped(readable.rounded_number(value, digits))


def shorten(text: str, width: int) -> str:
    """Cut a text to at most `width` terminal cells."""
    return text if cell_len(text) <= width else set_cell_size(text, max(width - 1, 0)) + "…"


def padded(text: str, width: int) -> str:
    return set_cell_size(shorten(text, width), width)


def bar(share: float, width: int) -> str:
    eighths = round(min(share, 1) * width * 8) if share > 0 else 0
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8]).ljust(width)[:width]
