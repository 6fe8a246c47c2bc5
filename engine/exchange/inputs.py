"""How SQL, PMML and Python have to read a model's inputs, for rows to go as they do in `score`.

A loader gives a column the type that it sees fit: Yes becomes a boolean, and 007 the number 7. So
every export first turns a cell into text, and reads that. Where it cannot, it fails.

Which texts stand for a category is not decided here, but in the engine's `Lexicon`.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cached_property
from typing import Literal

import numpy as np
import pandas as pd

from ..data.expressions.nodes import Node, negated
from ..data.match.encoding import encode_like
from ..data.match.lexicon import Lexicon, is_clock, number_forms
from ..data.values.applying import blank_values
from ..data.values.categories import is_plain_number
from ..data.values.dates import read_date
from ..data.values.frames import as_table
from ..data.variables import Variable
from ..tree.model import Model

Kind = Literal["number", "date", "text"]

# The usual ones of the texts that the engine takes for blank among numbers and dates.
_MARKERS = ("", "NA", "N/A", "NaN", "NULL", "None", "?", "-", ".", "Infinity", "-Infinity")
MARKERS = {
    "number": (*_MARKERS, "inf", "-inf", "+inf", "+Infinity", "-nan"),
    "date": (*_MARKERS, "NaT", "0000-00-00", "0000-00-00 00:00:00"),
}
# By what comes first, the signs in a date that has its year last. Points mostly follow the day.
DATE_SIGNS = {"day": "/.-", "month": "/-"}
# A whole number as a column of integers gives it back.
WHOLE = "(0|-?[1-9][0-9]*)"

_EPOCH = datetime(1970, 1, 1)
# The calendar's first and last second.
_FIRST, _LAST = -62_135_596_800.0, 253_402_300_799.0


@dataclass(frozen=True, eq=False)
class Input:
    """One variable that the selected tree looks at, or that one of its formulas reads."""

    variable: Variable
    # In the source of a formula, a text that is no category stays itself.
    is_source: bool = False

    @property
    def name(self) -> str:
        return self.variable.name

    @cached_property
    def kind(self) -> Kind:
        """Say what a cell is compared as. Categories that are numbers or dates go by value."""
        variable = self.variable
        if not variable.is_categorical:
            return "date" if variable.kind == "date" else "number"
        if variable.formula:
            return "text" if self.tree.type == "truth" else self.tree.type
        return "text" if self.is_source else self.lexicon.value_kind

    @cached_property
    def lexicon(self) -> Lexicon:
        return Lexicon(self.variable)

    @cached_property
    def sources(self) -> "dict[str, Input]":
        """Give, by name, the raw columns of a derived variable."""
        formula = self.variable.formula
        return {v.name: Input(v, is_source=True) for v in formula.sources} if formula else {}

    @cached_property
    def tree(self) -> Node:
        """Give the value of a derived variable. A condition becomes the text True or False."""
        assert self.variable.formula is not None
        if (tree := self.variable.formula.tree).type != "truth":
            return tree
        yes, no = (Node("constant", "text", value=str(truth)) for truth in (True, False))
        return Node("case", "text", (tree, yes, negated(tree), no))

    def reads_like(self, other: "Input") -> bool:
        """Tell whether one reading serves both. A source of text keeps what is no category."""
        return self.variable == other.variable and (
            self.is_source == other.is_source or not self.variable.is_categorical
        )

    def value(self, category: str) -> float:
        """Give the number, or the seconds since 1970, that a category stands for."""
        return float(category) if self.kind == "number" else read_date(category) or 0.0

    @property
    def declared_blanks(self) -> tuple[str, ...]:
        """Give what the user declared blank, such as -999 or 9999-12-31."""
        return self.variable.notation.blanks

    @property
    def blank_texts(self) -> list[str]:
        """List the texts that are blank among numbers or dates."""
        return list(dict.fromkeys([*MARKERS[self.kind], *self.declared_blanks]))

    @property
    def blank_values(self) -> list[float]:
        """List the numbers or dates that are blank, however they are written."""
        return sorted(set(blank_values(self.variable.notation)))

    @cached_property
    def truth_values(self) -> dict[str, int]:
        """Give the numbers for true and false, where training had only such numbers."""
        if self.variable.is_categorical or self.kind != "number":
            return {}
        words = ["true", "false"]
        table = as_table(pd.DataFrame({self.name: np.array(words, object)}))
        values = encode_like(table, [replace(self.variable, formula=None)]).columns[0].tolist()
        return {word: int(n) for word, n in zip(words, values, strict=True) if n == n}

    @property
    def decimal(self) -> str:
        return self.variable.notation.decimal or "."

    @property
    def units(self) -> tuple[str, ...]:
        """Give the signs that stand with the numbers, so that US$ comes before $."""
        return tuple(sorted(self.variable.notation.units, key=len, reverse=True))

    @property
    def order(self) -> str | None:
        return self.variable.notation.order

    @property
    def has_keys(self) -> bool:
        """Tell whether a cell is looked up by its key, unless it is one of `exact_texts`."""
        variable = self.variable
        return self.kind == "text" and not variable.formula and not variable.is_time_of_day

    @cached_property
    def exact_texts(self) -> list[str]:
        """List training's texts that their keys would not find, as where only spaces differ."""
        lexicon = self.lexicon
        return [t for t, code in lexicon.seen.items() if lexicon.keys[lexicon.key(t)] != code]

    @cached_property
    def categories_by_text(self) -> dict[str, str | None]:
        """Give the category of each name, key and exact text. None is a declared blank."""
        names, seen = self.variable.categories, self.lexicon.seen
        codes = seen
        if self.has_keys:
            exact = (text for text in (*names, *self.exact_texts) if text in seen)
            codes = {text: seen[text] for text in exact} | self.lexicon.keys
        return {text: None if code is None else names[code] for text, code in codes.items()}

    @cached_property
    def spellings(self) -> dict[str | None, list[str]]:
        """List those texts by their category."""
        found: dict[str | None, list[str]] = {n: [] for n in (*self.variable.categories, None)}
        for text, name in self.categories_by_text.items():
            found[name].append(text)
        return found

    @cached_property
    def needs_text(self) -> bool:
        """Tell whether a column of numbers would have lost a difference, as of 007 and 7."""
        lexicon = self.lexicon
        return any(
            lexicon.keys.get(number_forms(text)[0]) != code
            for text, code in lexicon.seen.items()
            if code is not None and is_plain_number(text)
        )

    @property
    def has_other_numbers(self) -> bool:
        """Tell whether `score` reads a cell as a number first, which a list of keys cannot do."""
        return self.has_keys and self.variable.notation.kind == "number"

    @property
    def is_code(self) -> bool:
        """Tell whether text that is no number is a new category, as V57 is among 020 and 250."""
        return self.variable.is_categorical and self.variable.stored_as == "text"

    @cached_property
    def has_whole_numbers(self) -> bool:
        """Tell whether an unknown cell in a column of integers is just a new category."""
        return any(text.isdecimal() for text, code in self.lexicon.seen.items() if code is not None)

    @cached_property
    def has_times_of_day(self) -> bool:
        """Tell whether an unknown cell in a column of times is just a new category."""
        return any(map(is_clock, self.variable.categories))


def inputs_of(model: Model) -> dict[str, Input]:
    """Give, by name, the inputs that the selected tree needs."""
    return {each.name: Input(each) for each in model.needed_variables}


def sources_of(inputs: Iterable[Input]) -> list[Input]:
    """List the sources of some inputs. Two formulas may know other categories of one column."""
    found: list[Input] = []
    for source in (each for given in inputs for each in given.sources.values()):
        if not any(map(source.reads_like, found)):
            found.append(source)
    return found


def last_moment(cut: float) -> datetime:
    """Give the latest microsecond that is at or before a cut."""
    cut = min(max(cut, _FIRST), _LAST)
    moment = _EPOCH + timedelta(seconds=cut)
    is_late = (moment - _EPOCH).total_seconds() > cut
    return moment - timedelta(microseconds=is_late)
