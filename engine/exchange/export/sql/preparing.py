"""How one column of a table becomes the value that the rules compare."""

import re
from collections.abc import Iterable, Sequence

from ....data.match.lexicon import NUMBER
from ...inputs import DATE_SIGNS, WHOLE, Input
from .keys import key_lines
from .terms import Terms

# With more categories than this, a WHEN for each would be slow. Databases look up a list quickly.
_MOST_WHENS = 100
_LARGEST = "1.7976931348623157e308"
# SQL Server and Oracle have no function that fails, but neither can make a number of a sentence.
_FAILING_CAST = "CAST(CAST({message} AS INT) AS VARCHAR(9))"
_BINARY = re.compile("0x[0-9a-f]+")


class PreparedInput:
    """One input in each step, in all of which it keeps its name."""

    def __init__(self, given: Input, terms: Terms, table: str, name: str | None = None) -> None:
        """Prepare to read one input column.

        `name` is for a column that is read a second time. It is written as SQL.
        """
        self.given, self.name = given, name or terms.name(given.name)
        self._terms, self._dialect = terms, terms.dialect
        self._original = f"{table}.{terms.name(given.name)}"
        self.in_cells, self.in_prepared = self.in_step("cells"), self.in_step("prepared")
        # A derived value comes from no loader, and is always written in the standard way.
        self._is_typed = (
            "" if given.variable.formula else self._dialect.is_typed.format(self._original)
        )
        self.is_rewritten = not given.variable.formula and self.standard() != [self.in_cells]
        before = (
            "standard" if self.is_rewritten else "derived" if given.variable.formula else "cells"
        )
        self._in_standard = self.in_step(before)

    def in_step(self, step: str) -> str:
        """Refers to the column of a step. Joined steps are all in view, and need telling apart."""
        return f"{step}.{self.name}" if self._dialect.steps == "json_table" else self.name

    @property
    def cell(self) -> str:
        dialect, kind = self._dialect, self.given.kind
        if kind != "text" and not dialect.fail:
            return (dialect.number if kind == "number" else dialect.date).format(self._original)
        own = {"number": dialect.number_text, "date": dialect.date_text, "text": ""}[kind]
        return (own or dialect.text).format(self._original)

    def standard(self) -> list[str]:
        """Rewrite a cell in the one form that the next step knows."""
        given, cell = self.given, self.in_cells
        if given.variable.is_time_of_day:
            return self._standard_time()
        if given.has_keys:
            return self._key()
        if not self._dialect.fail or given.variable.formula:
            return [cell]
        if given.kind == "date":
            return self._standard_date()
        if given.is_code:
            is_plain = f"{self._is_typed} OR {self._is_a_code(cell)}"
            return _case([(is_plain, cell)], self._dialect.tidy.format(cell))
        return self._standard_number()

    def prepared(self) -> list[str]:
        """Give the number, the date or the category, and NULL for a blank or a new category."""
        if self.given.kind == "text":
            return self._category()
        cell, dialect, is_number = self._in_standard, self._dialect, self.given.kind == "number"
        value, whens = cell, []
        if dialect.fail and not self.given.variable.formula:
            value = (dialect.number if is_number else dialect.date).format(cell)
            blanks = ", ".join(self._terms.text(text.lower()) for text in self.given.blank_texts)
            whens.append((f"{cell} IS NULL OR LOWER({cell}) IN ({blanks})", "NULL"))
            whens += self._unreadable()
        elif dialect.fail and is_number:
            # Some databases overflow to an infinity, which is blank.
            whens.append((f"ABS({cell}) > {_LARGEST}", "NULL"))
        if self.given.variable.is_categorical:
            known = self._terms.among(value, self.literals(self.given.variable.categories))
            return _case([*whens, (known, value)])
        if blank_values := self.given.blank_values:
            whens.append((self._terms.among(value, list(map(self.literal, blank_values))), "NULL"))
        return _case(whens, value)

    def literal(self, value: float) -> str:
        """Write a number or a date, for comparing with the prepared value."""
        return self._terms.date(value) if self.given.kind == "date" else self._terms.cut(value)

    def literals(self, categories: Iterable[str]) -> list[str]:
        """Write the values that the prepared column has for some categories."""
        if self.given.kind != "text":
            return [self.literal(self.given.value(name)) for name in categories]
        if self._keeps_spellings:
            categories = (text for name in categories for text in self._spelled(name))
        return list(map(self._terms.exact_text, categories))

    @property
    def _keeps_spellings(self) -> bool:
        """Tell whether a known cell stays as it is spelled, and does not become its category."""
        variable = self.given.variable
        is_long = len(variable.categories) > _MOST_WHENS
        return variable.is_time_of_day or (is_long and not self.given.is_source)

    @property
    def compared(self) -> str:
        """Give what the rules compare with those literals."""
        name = self.in_prepared
        return self._dialect.exact.format(name) if self.given.kind == "text" else name

    def _key(self) -> list[str]:
        """Write a cell's key. Most cells are a category's own name, and are spared the work."""
        given, cell, terms = self.given, self.in_cells, self._terms
        names, whens = given.variable.categories, []
        if self._is_typed and names and all(map(_BINARY.fullmatch, names)):
            digits = f"LOWER({self._dialect.hexadecimal.format(self._original)})"
            as_queried = terms.joined(["'0x'", digits])
            whens.append((f"{self._is_typed} AND {cell} IS NOT NULL", as_queried))
        if exact := list(dict.fromkeys([*names, *given.exact_texts])):
            whens.append((f"{cell} IS NULL OR {self._among(cell, exact)}", cell))
        *lines, last = key_lines(cell, given.lexicon, terms)
        if not whens:
            return [*lines, last]
        *start, end = _case(whens)
        return [*start, "  ELSE", *(f"    {line}" for line in (*lines, last)), end]

    def _standard_number(self) -> list[str]:
        given, text = self.given, self.in_cells
        if not given.units and given.decimal == ".":
            return [text]
        for unit in given.units:
            text = f"REPLACE({text}, {self._terms.text(unit)}, '')"
        text = f"TRIM({text})" if given.units else text
        group, mark = ("," if given.decimal == "." else "."), given.decimal

        def like(*patterns: str) -> str:
            return " OR ".join(f"{text} LIKE '{each}'" for each in patterns)

        # Neither 0,125 nor 1234,567 has a mark for thousands.
        has_groups = like(f"%{group}___", f"%{group}___{mark}%")
        is_short = f"SUBSTR(REPLACE({text}, '-', ''), 1, 4) LIKE '%{group}%'"
        has_groups = f"({has_groups}) AND {is_short} AND NOT ({like(f'0{group}%', f'-0{group}%')})"
        results = [f"REPLACE({text}, '{group}', '')", text]
        if mark == ",":
            results = [f"REPLACE({each}, ',', '.')" for each in results]
        is_plain = self._is_typed
        if given.declared_blanks:
            blanks = ", ".join(map(self._terms.text, given.declared_blanks))
            is_plain += f" OR {self.in_cells} IN ({blanks})"
        return _case([(is_plain, self.in_cells), (has_groups, results[0])], results[1])

    def _standard_time(self) -> list[str]:
        """Write a time of day as its minute. One with PM or a zone stays, to fail later."""
        cell, cut = self.in_cells, self._dialect.substring
        blanks = self.given.declared_blanks
        whens = [
            *([(self._among(cell, blanks), "NULL")] if blanks else []),
            (f"{cell} LIKE '%+%' OR {cell} LIKE '%-%' OR UPPER({cell}) <> LOWER({cell})", cell),
            (f"{cell} LIKE '__:__:%'", f"{cut}({cell}, 1, 5)"),
            (
                f"{cell} LIKE '_:__' OR {cell} LIKE '_:__:%'",
                self._terms.joined(["'0'", f"{cut}({cell}, 1, 4)"]),
            ),
        ]
        return _case(whens, cell)

    def _standard_date(self) -> list[str]:
        cell, joined = self.in_cells, self._terms.joined
        whens = [(f"{cell} LIKE '____-__'", joined([cell, "'-01'"]))]
        if (order := self.given.order) in DATE_SIGNS:
            first, second, year = (f"SUBSTR({cell}, {at})" for at in ("1, 2", "4, 2", "7, 4"))
            month, day = (second, first) if order == "day" else (first, second)
            patterns = (f"'__{sign}__{sign}____%'" for sign in DATE_SIGNS[order])
            has_year_last = " OR ".join(f"{cell} LIKE {pattern}" for pattern in patterns)
            iso = joined([year, "'-'", month, "'-'", day, f"SUBSTR({cell}, 11)"])
            whens.append((has_year_last, iso))
        return _case(whens, cell)

    def _unreadable(self) -> list[tuple[str, str]]:
        """Say what becomes of a cell that is neither blank nor a number or a date."""
        cell, dialect = self._in_standard, self._dialect
        if self.given.kind == "date":
            return [(f"NOT ({dialect.is_date.format(cell)})", self._fail("is not an ISO date"))]
        whens = [
            (f"LOWER({cell}) = '{word}'", self._terms.cut(value))
            for word, value in self.given.truth_values.items()
        ]
        is_number = dialect.is_number.format(cell)
        if self.given.is_code:
            whens.append((f"NOT ({self._is_a_code(cell)}) AND NOT ({self._is_typed})", "NULL"))
        if is_number:
            whens.append((f"NOT ({is_number})", self._fail("is not a number")))
        return whens

    def _is_a_code(self, cell: str) -> str:
        """Write the condition that a text is a plain number."""
        dialect = self._dialect
        return dialect.is_number.format(cell) or dialect.matches.format(
            cell=cell, pattern=f"^{NUMBER}$"
        )

    def _among(self, cell: str, texts: Iterable[str]) -> str:
        literals = list(map(self._terms.exact_text, texts))
        return self._terms.among(self._dialect.exact.format(cell), literals)

    def _category(self) -> list[str]:
        given, cell, names = self.given, self._in_standard, self.given.variable.categories
        whens = [(self._among(cell, blanks), "NULL")] if (blanks := given.spellings[None]) else []
        if self._keeps_spellings:
            whens += [(self._among(cell, (t for name in names for t in self._spelled(name))), cell)]
        else:
            whens += [(self._among(cell, self._spelled(n)), self._terms.text(n)) for n in names]
        if given.variable.is_time_of_day:
            is_other_clock = f"{cell} LIKE '%_:__%' AND {cell} NOT LIKE '__:__'"
            whens.append((is_other_clock, self._fail("is not a plain 24-hour time")))
        # The key has lost its capitals, so a new text is read from the table once more.
        tidy = self._dialect.tidy.format(self._dialect.text.format(self._original))
        new = f"NULLIF({tidy}, '')" if given.is_source else None
        if not self._is_typed:
            return _case(whens, new)
        is_typed = f"{cell} IS NOT NULL AND {self._is_typed}"
        if given.needs_text:
            return _case([(is_typed, self._fail("needs a column of text")), *whens], new)
        is_whole = self._matches(f"^{WHOLE}$") or f"{cell} = CAST(CAST({cell} AS INTEGER) AS TEXT)"
        if given.has_other_numbers:
            has_digit = self._matches("[0-9]") or f"{cell} GLOB '*[0-9]*'"
            whens.append(
                (f"{has_digit} AND NOT ({is_whole})", self._fail("is not a plain integer"))
            )
        if given.has_whole_numbers:
            is_typed += f" AND NOT ({is_whole})"
        if given.has_times_of_day and self._dialect.matches:
            is_typed += f" AND NOT ({self._matches('^[0-9]+:[0-9:.]+$')})"
        return _case([*whens, (is_typed, self._fail("needs a column of text"))], new)

    def _spelled(self, category: str) -> list[str]:
        texts = self.given.spellings[category]
        bits = [chr(int(text)) for text in texts if text in ("0", "1")]
        # An ordered category may have been named as blank, and a list must not be empty.
        return [*texts, *bits * self._dialect.has_raw_bits] or [category]

    def _matches(self, pattern: str) -> str:
        return self._dialect.matches.format(cell=self._in_standard, pattern=pattern)

    def _fail(self, complaint: str) -> str:
        start = self._terms.text(f"Treewright: {self.given.name} {complaint}: ")
        message = self._terms.joined([start, self._in_standard])
        fail = self._dialect.fail or _FAILING_CAST
        return fail.format(message=message, type=self._terms.type_of(self.given.kind))


def _case(whens: Sequence[tuple[str, str]], otherwise: str | None = None) -> list[str]:
    if not whens:
        return [otherwise or "NULL"]
    lines = [f"  WHEN {condition} THEN {value}" for condition, value in whens]
    return ["CASE", *lines, *([f"  ELSE {otherwise}"] if otherwise else []), "END"]
