"""How one column of a table becomes the value that the rules compare."""

from collections.abc import Iterable

from ...inputs import WHOLE, Input
from .standardising import standard_lines
from .terms import Terms, case_lines

# With more categories than this, a WHEN for each would be slow. Databases look up a list quickly.
_MOST_WHENS = 100
_LARGEST = "1.7976931348623157e308"
# SQL Server and Oracle have no function that fails, but neither can make a number of a sentence.
_FAILING_CAST = "CAST(CAST({message} AS INT) AS VARCHAR(9))"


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
        self.standard, self._is_typed, before = [self.in_cells], "", "derived"
        # A derived value comes from no loader, and is always written in the standard way.
        if not given.variable.formula:
            self._is_typed = self._dialect.is_typed.format(self._original)
            self.standard = standard_lines(given, self.in_cells, self._original, terms)
            before = "standard" if self.is_rewritten else "cells"
        self._in_standard = self.in_step(before)

    @property
    def is_rewritten(self) -> bool:
        return self.standard != [self.in_cells]

    def in_step(self, step: str) -> str:
        """Refer to the column of a step. Joined steps are all in view, and need telling apart."""
        return f"{step}.{self.name}" if self._dialect.steps == "json_table" else self.name

    @property
    def cell(self) -> str:
        dialect, kind = self._dialect, self.given.kind
        if kind != "text" and not dialect.fail:
            return (dialect.number if kind == "number" else dialect.date).format(self._original)
        own = {"number": dialect.number_text, "date": dialect.date_text, "text": ""}[kind]
        return (own or dialect.text).format(self._original)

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
            return case_lines([*whens, (known, value)])
        if blank_values := self.given.blank_values:
            whens.append((self._terms.among(value, list(map(self.literal, blank_values))), "NULL"))
        return case_lines(whens, value)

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

    def _unreadable(self) -> list[tuple[str, str]]:
        """Say what becomes of a cell that is neither blank nor a number or a date."""
        cell, dialect = self._in_standard, self._dialect
        if self.given.kind == "date":
            whens = [(f"NOT ({dialect.is_date.format(cell)})", self._fail("is not an ISO date"))]
            if is_local := dialect.is_in_local_time.format(cell=cell, column=self._original):
                whens.append((is_local, self._fail("needs the session in UTC")))
            return whens
        whens = [
            (f"LOWER({cell}) = '{word}'", self._terms.cut(value))
            for word, value in self.given.truth_values.items()
        ]
        is_number = dialect.is_number.format(cell)
        if self.given.is_code:
            whens.append(
                (f"NOT ({self._terms.is_number(cell)}) AND NOT ({self._is_typed})", "NULL")
            )
        if is_number:
            whens.append((f"NOT ({is_number})", self._fail("is not a number")))
        return whens

    def _category(self) -> list[str]:
        given, cell, names = self.given, self._in_standard, self.given.variable.categories
        among = self._terms.among_texts
        whens = [(among(cell, blanks), "NULL")] if (blanks := given.spellings[None]) else []
        if self._keeps_spellings:
            whens += [(among(cell, (t for name in names for t in self._spelled(name))), cell)]
        else:
            whens += [(among(cell, self._spelled(n)), self._terms.text(n)) for n in names]
        if given.variable.is_time_of_day:
            is_other_clock = f"{cell} LIKE '%_:__%' AND {cell} NOT LIKE '__:__'"
            whens.append((is_other_clock, self._fail("is not a plain 24-hour time")))
        # The key has lost its capitals, so a new text is read from the table once more.
        tidy = self._dialect.tidy.format(self._dialect.text.format(self._original))
        new = [f"NULLIF({tidy}, '')"] * given.is_source
        if self._is_typed:
            # A typed column that has lost a difference must fail even for a known category.
            whens = self._unfit() + whens if given.needs_text else whens + self._unfit()
        return case_lines(whens, *new)

    def _unfit(self) -> list[tuple[str, str]]:
        """Say which cells stop the query, since they may be a category in another form."""
        given, cell, whens = self.given, self._in_standard, []
        is_typed = f"{cell} IS NOT NULL AND {self._is_typed}"
        if given.needs_text:
            return [(is_typed, self._fail("needs a column of text"))]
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
        return [*whens, (is_typed, self._fail("needs a column of text"))]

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
