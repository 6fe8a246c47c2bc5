"""The step `standard`, which rewrites each cell in the one form that the next step knows."""

import re

from ...inputs import DATE_SIGNS, Input
from .keys import key_lines
from .terms import Terms, case_lines

_BINARY = re.compile("0x[0-9a-f]+")


def standard_lines(given: Input, cell: str, column: str, terms: Terms) -> list[str]:
    """Write the expression. `cell` is the text of the table's own `column`."""
    dialect = terms.dialect
    if given.variable.is_time_of_day:
        return _minute(given, cell, terms)
    if given.has_keys:
        return _key(given, cell, column, terms)
    if not dialect.fail:
        return [cell]
    if given.kind == "date":
        return _iso_date(given, cell, terms)
    is_typed = dialect.is_typed.format(column)
    if given.is_code:
        is_plain = f"{is_typed} OR {terms.is_number(cell)}"
        return case_lines([(is_plain, cell)], dialect.tidy.format(cell))
    return _plain_number(given, cell, is_typed, terms)


def _key(given: Input, cell: str, column: str, terms: Terms) -> list[str]:
    """Write a cell's key. Most cells are a category's own name, and are spared the work."""
    dialect, names, whens = terms.dialect, given.variable.categories, []
    if dialect.is_typed and names and all(map(_BINARY.fullmatch, names)):
        as_queried = terms.joined(["'0x'", f"LOWER({dialect.hexadecimal.format(column)})"])
        whens.append((f"{dialect.is_typed.format(column)} AND {cell} IS NOT NULL", as_queried))
    if exact := list(dict.fromkeys([*names, *given.exact_texts])):
        whens.append((f"{cell} IS NULL OR {terms.among_texts(cell, exact)}", cell))
    return case_lines(whens, *key_lines(cell, given.lexicon, terms))


def _plain_number(given: Input, cell: str, is_typed: str, terms: Terms) -> list[str]:
    """Take off training's units and marks for thousands, and make its decimal mark a point."""
    if not given.units and given.decimal == ".":
        return [cell]
    text, mark, group = cell, given.decimal, "," if given.decimal == "." else "."
    for unit in given.units:
        text = f"REPLACE({text}, {terms.text(unit)}, '')"
    text = f"TRIM({text})" if given.units else text
    # Neither 1234,567 nor 0,125 has a mark for thousands.
    start = f"SUBSTR(REPLACE({text}, '-', ''), 1, 4)"
    has_groups = (
        f"({text} LIKE '%{group}___' OR {text} LIKE '%{group}___{mark}%')"
        f" AND {start} LIKE '%{group}%' AND {start} NOT LIKE '0%'"
    )
    grouped, other = f"REPLACE({text}, '{group}', '')", text
    if mark == ",":
        grouped, other = (f"REPLACE({each}, ',', '.')" for each in (grouped, other))
    is_plain = is_typed
    if given.declared_blanks:
        is_plain += f" OR {terms.among_texts(cell, given.declared_blanks)}"
    return case_lines([(is_plain, cell), (has_groups, grouped)], other)


def _minute(given: Input, cell: str, terms: Terms) -> list[str]:
    """Write a time of day as its minute. One with PM or a zone stays, to fail later."""
    cut, blanks = terms.dialect.substring, given.declared_blanks
    whens = [(terms.among_texts(cell, blanks), "NULL")] if blanks else []
    padded = terms.joined(["'0'", f"{cut}({cell}, 1, 4)"])
    whens += [
        (f"{cell} LIKE '%+%' OR {cell} LIKE '%-%' OR UPPER({cell}) <> LOWER({cell})", cell),
        (f"{cell} LIKE '__:__:%'", f"{cut}({cell}, 1, 5)"),
        (f"{cell} LIKE '_:__' OR {cell} LIKE '_:__:%'", padded),
    ]
    return case_lines(whens, cell)


def _iso_date(given: Input, cell: str, terms: Terms) -> list[str]:
    """Give a month its first day, and put the year first in a date that has training's order."""
    whens = [(f"{cell} LIKE '____-__'", terms.joined([cell, "'-01'"]))]
    if (order := given.order) in DATE_SIGNS:
        first, second, year = (f"SUBSTR({cell}, {at})" for at in ("1, 2", "4, 2", "7, 4"))
        month, day = (second, first) if order == "day" else (first, second)
        patterns = (f"'__{sign}__{sign}____%'" for sign in DATE_SIGNS[order])
        has_year_last = " OR ".join(f"{cell} LIKE {pattern}" for pattern in patterns)
        iso = terms.joined([year, "'-'", month, "'-'", day, f"SUBSTR({cell}, 11)"])
        whens.append((has_year_last, iso))
    return case_lines(whens, cell)
