"""A column of text as the source of a formula.

A cell is the category that it means, as everywhere. But a text that training did not have stays
itself, and is not blank: `cabin IS NULL` must be false of a new cabin too.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches

import numpy as np
import pandas as pd

from ...arrays import Floats
from ...messages import Message
from ..match.categories import find_categories
from ..match.lexicon import is_yes_or_no, truth
from ..table import Table
from ..values.cells import Cells
from ..variables import Variable

# Of a column with more, such as names, a formula keeps only those that it needs.
_MOST_CATEGORIES = 100


class TextSource:
    """This notes which of a column's categories an expression needs."""

    def __init__(self, variable: Variable) -> None:
        self.variable = variable
        self._needed: dict[str, None] = {}

    def keep(self, categories: Iterable[str]) -> None:
        self._needed |= dict.fromkeys(categories)

    def category(self, text: str) -> str | None:
        """Find the category that a cell with this text would be."""
        known = self.variable.categories
        code = known.index(text) if text in known else _codes([text], self.variable)[0]
        if code != code:
            return None
        self.keep([known[int(code)]])
        return known[int(code)]

    def absence(self, text: str) -> Message:
        notice = Message("{name} is never {value}.", name=self.variable.name, value=text)
        if near := get_close_matches(text, self.variable.categories[:2000], 1):
            return Message("{notice} Is it {near}?", notice=notice, near=near[0])
        return notice

    def yes(self) -> list[str]:
        """Give the category that means yes, if this is a column of yes and no."""
        known = self.variable.categories
        return list(filter(truth, known)) if is_yes_or_no(self.variable) else []

    def kept(self) -> Variable:
        """Give the variable that the formula keeps, which reads every cell as this one does."""
        variable = self.variable
        known, kept = variable.categories, variable.categories
        if len(known) > _MOST_CATEGORIES and not variable.is_ordered:
            needed = replace(variable, categories=tuple(self._needed), spellings={})
            # Without their own places, categories such as ab and 7 would be taken for AB and 007.
            is_alike = ~np.isnan(_codes(known, needed)) if self._needed else [False] * len(known)
            pairs = zip(known, is_alike, strict=True)
            kept = tuple(name for name, alike in pairs if alike or name in variable.spellings)
        return replace(variable, categories=tuple(dict.fromkeys((*kept, *self._needed))))


def _codes(texts: Sequence[str], variable: Variable) -> Floats:
    column = pd.Categorical.from_codes(np.arange(len(texts)), pd.Index(texts))
    cells = Cells(Table(pd.DataFrame({variable.name: column})), variable.name)
    return find_categories(cells, cells.texts, variable)[0]
