"""Names and values as SQL. Whatever they hold, they stay names and values."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, count
from typing import Any, get_args

from sqlglot import exp
from sqlglot.dialects.dialect import Dialect as Glot

from ....data.match.lexicon import NUMBER
from ....data.values.formatting import number_text
from ....messages import ModelError
from ...inputs import Kind, last_moment
from .dialects import SqlDialect

# Oracle's limit for one list.
_MOST_IN_LIST = 1000
_CONTROLS = "\x00-\x1f\x7f"
# A name has no escapes. Tabs and line ends, as in a spreadsheet's headings, can stand in it.
_NOT_FOR_NAMES = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_SUBSTITUTIONS = {"$": r"\$[({]", "&": '&|"'}


class Terms:
    """Write names, literals, lists and comments in one dialect."""

    def __init__(self, dialect: SqlDialect) -> None:
        self.dialect = dialect
        self._generator = Glot.get_or_raise(dialect.glot).generator()
        self._unsafe = re.compile(f"([{_CONTROLS}{re.escape(dialect.unsafe)}])")
        self.text = cache(self._text)

    def _sql(self, expression: Any) -> str:
        return str(self._generator.generate(expression, copy=False))

    def _can_name(self, name: str) -> bool:
        risks = (pattern for sign, pattern in _SUBSTITUTIONS.items() if sign in self.dialect.unsafe)
        return not _NOT_FOR_NAMES.search(name) and not any(re.search(r, name) for r in risks)

    def name(self, name: str) -> str:
        if not name or not self._can_name(name):
            raise ModelError(
                "{dialect} cannot safely take the name {name}. Rename it.",
                dialect=self.dialect.title,
                name=repr(name),
            )
        return self._sql(exp.to_identifier(name, quoted=True))

    def table(self, name: str) -> str:
        """Write a table's name, in which points part the schema from the table."""
        return ".".join(map(self.name, name.split(".")))

    def unused_name(self, wanted: str, taken: set[str]) -> str:
        """Find a name as near to the wanted one as is allowed. `taken` is in folded case."""
        if not self._can_name(wanted):
            wanted = re.sub(r'[^ -~]|[$&"]', "_", wanted)
        endings = chain(["", "_"], (f"_{number}" for number in count(2)))
        names = (self._shortened(wanted, len(ending)) + ending for ending in endings)
        return next(name for name in names if name.casefold() not in taken)

    def _shortened(self, name: str, spare: int) -> str:
        longest = self.dialect.longest_name
        return name.encode()[: longest - spare].decode(errors="ignore") if longest else name

    def _text(self, text: str) -> str:
        pieces = [
            self.dialect.character.format(ord(piece)) if place % 2 else self._plain(piece)
            for place, piece in enumerate(self._unsafe.split(text))
            if piece or not text
        ]
        return pieces[0] if len(pieces) == 1 else self.joined(pieces)

    def exact_text(self, text: str) -> str:
        return self.dialect.exact.format(self.text(text))

    def joined(self, pieces: Sequence[str]) -> str:
        if self.dialect.joins_with_bars:
            return f"({' || '.join(pieces)})"
        return f"CONCAT({', '.join(pieces)})"

    def _plain(self, text: str) -> str:
        prefix = "" if text.isascii() else self.dialect.unicode_prefix
        return prefix + self._sql(exp.Literal.string(text))

    def number(self, value: float) -> str:
        text = number_text(value)
        return text + self.dialect.double_suffix if "." in text and "e" not in text else text

    def cut(self, value: float) -> str:
        if self.dialect.needs_all_digits and not (round(value, 4) == value and abs(value) < 1e11):
            return f"{value:.18g}"
        return self.number(value)

    def date(self, cut: float) -> str:
        text = last_moment(cut).isoformat(" ", self.dialect.date_digits).removesuffix(".000000")
        return self.dialect.date_literal.format(self.text(text))

    def among(self, value: str, literals: Sequence[str], negated: bool = False) -> str:
        """Write the condition that a value is one of the literals, or that it is none."""
        starts = range(0, len(literals), _MOST_IN_LIST)
        lists = (", ".join(literals[start : start + _MOST_IN_LIST]) for start in starts)
        tests = [f"{value} {'NOT IN' if negated else 'IN'} ({each})" for each in lists]
        return tests[0] if len(tests) == 1 else f"({(' AND ' if negated else ' OR ').join(tests)})"

    def among_texts(self, cell: str, texts: Iterable[str]) -> str:
        """Write the condition that a cell is one of some texts, byte for byte."""
        return self.among(self.dialect.exact.format(cell), list(map(self.exact_text, texts)))

    def is_number(self, cell: str) -> str:
        """Write the condition that a text is a plain number."""
        dialect = self.dialect
        matches = dialect.matches.format(cell=cell, pattern=f"^{NUMBER}$")
        return dialect.is_number.format(cell) or matches

    def type_of(self, kind: Kind) -> str:
        return self.dialect.types[get_args(Kind).index(kind)]

    def comment(self, text: str) -> str:
        """Write a printable text as a comment, without what a client would substitute."""
        return "-- " + self._unsafe.sub("_", text)

    def truth(self, value: bool) -> str:
        return str(value).upper() if self.dialect.has_booleans else str(int(value))


def case_lines(whens: Sequence[tuple[str, str]], *otherwise: str) -> list[str]:
    """Write a CASE from conditions and their values, and from the lines of its ELSE."""
    if not whens:
        return list(otherwise) or ["NULL"]
    lines = [f"WHEN {condition} THEN {value}" for condition, value in whens]
    lines += [f"ELSE {otherwise[0]}", *otherwise[1:]] if otherwise else []
    return ["CASE", *(f"  {line}" for line in lines), "END"]
