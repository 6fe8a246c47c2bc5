"""What stands between the rows of a report or of joined files: gaps, rules, the names again."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Flags
from .cells import CellTexts, is_rule, is_value, reach
from .layout import Layout
from .parser import Records
from .quotes import as_pattern
from .text import matches

MOST_PAGE_TITLES = 3


def find_gaps(records: Records, separator: str) -> tuple[Flags, Flags]:
    """Tell which records are gaps, and which others hold only what rules are drawn with."""
    may_be_drawn = np.zeros(256, bool)
    may_be_drawn[list(f'\t\r\n "-=+:|`{separator}'.encode())] = True
    is_gap, is_drawn = records.lengths == 0, np.zeros(len(records), bool)
    # Nearly every row shows in its first and last character that it is neither.
    at = np.flatnonzero(may_be_drawn.take(records.first_bytes) & ~is_gap)
    if not len(at):
        return is_gap, is_drawn
    at = at[may_be_drawn.take(records.last_bytes[at]) | (records.first_bytes[at] == ord("`"))]
    texts, mark = records.texts.take(at), as_pattern(separator)
    is_gap[at] = matches(texts, rf'^(?:"\s*")?(?:[\s{mark}]+(?:"\s*")?)*$')
    is_drawn[at] = matches(texts, rf"^(?:[-=+:|\s{mark}]*$|```)") & ~is_gap[at]
    return is_gap, is_drawn


def find_rules(records: Records, is_drawn: Flags, layout: Layout) -> Flags:
    """Find the records that are only drawn lines.

    Between commas or tabs, a full row of dashes is a rule only right below the names.
    """
    may_be_rule = (records.lengths < layout.width) | (layout.separator in "| ")
    is_below_names = (records.lines[:-1] == layout.first_line) & bool(layout.header)
    return records.where(is_drawn & may_be_rule, is_rule) | records.where(
        is_drawn & is_below_names, lambda cells: all(cells) and is_rule(cells)
    )


def starts_with_name(records: Records, layout: Layout) -> Flags:
    """Tell which records have one of the names in the first named column, where it is unusual."""
    names = layout.header.cells if layout.header and layout.folded_names else []
    at = next((at for at, name in enumerate(names[: len(layout.usual_cells)]) if name), 0)
    cases = str, str.lower, str.upper, str.title, str.capitalize
    spellings = {case(name) for name in names if name for case in cases}
    unusual = [name for name in spellings if layout.usual_cells[at][name] < 2]
    cells = records.column(at)
    # Most rows show in their first byte that they start with no name.
    may_start = np.full(256, at > 0)
    may_start[[*b'"\t\n\v\f\r ', *{name.encode()[0] for name in unusual}]] = True
    has_name = may_start.take(records.first_bytes)
    if has_name.any():
        cells = pc.ascii_trim_whitespace(cells.filter(has_name))
        has_name[has_name] = np.asarray(pc.is_in(cells, pa.array(unusual, pa.large_string())))
    return has_name


def find_page_titles(records: Records, is_repeat: Flags, layout: Layout, is_scored: bool) -> Flags:
    """Find lines such as Page 2, right above a repeat of the names."""
    may_be_padded = 0 in layout.value_columns and not is_scored

    def is_title_or_gap(cells: CellTexts) -> bool:
        is_phrase = reach(cells) == 1 and " " in cells[0] and not is_value(cells[0])
        return not any(cells) or (is_phrase and (len(cells) == 1 or may_be_padded))

    titles, below = np.zeros(len(records), bool), is_repeat
    may_be_title = (records.lengths <= 1) | (may_be_padded and is_repeat.any())
    if may_be_padded and is_repeat.any():
        may_be_title &= np.asarray(records.column(1).is_null())
    for _ in range(MOST_PAGE_TITLES):
        below = records.where(np.append(below[1:], False) & may_be_title, is_title_or_gap)
        titles |= records.where(below, any)
    return titles
