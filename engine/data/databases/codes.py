"""Text in a database that a reader of its file would take for numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from operator import length_hint
from typing import Any

from ...messages import Message

_DIGITS = re.compile(r"\+?\d+(?:[eE]\d+)?")
_DECIMAL = re.compile(r"-?\d+(?:\.\d+)?")
_NUMBERS = {int, float, Decimal}
# A column is judged by its first distinct values, so that memory stays constant.
_SAMPLE = 2000
_LONGEST = 40
_FEW = 20


class CodeFinder:
    """This looks at a result as it goes by, and finds the columns that hold codes."""

    def __init__(self) -> None:
        self.names: Sequence[str] = ()
        self._samples: dict[int, Counter[Any]] = {}
        self._has_numbers = False

    def start(self, names: Sequence[str]) -> None:
        self.names = names
        self._samples = {at: Counter() for at in range(len(names))}

    def see(self, rows: Sequence[Sequence[object]]) -> None:
        for at, sample in list(self._samples.items()):
            if len(sample) < _SAMPLE:
                cells = [row[at] for row in rows if row[at] is not None]
                types = set(map(type, cells))
                self._has_numbers |= bool(types & _NUMBERS)
                if types - {str} or max(map(length_hint, cells), default=0) > _LONGEST:
                    del self._samples[at]
                else:
                    sample.update(cells)

    @property
    def positions(self) -> list[int]:
        return [at for at, sample in self._samples.items() if self._holds_codes(sample)]

    def _holds_codes(self, sample: Counter[str]) -> bool:
        texts = {text.strip() for text in sample} - {""}
        # Values that seldom repeat make poor categories, and are most often amounts.
        if len(texts) > max(_FEW, sample.total() // 2):
            return False
        decimals = list(filter(_DECIMAL.fullmatch, texts))
        if any("." in text for text in decimals):
            # 250.1 and 250.10 are two diagnoses.
            return len(set(map(Decimal, decimals))) < len(decimals)
        # A table that was imported from a file may have nothing but text, whatever it holds.
        return self._has_numbers and 2 * sum(map(bool, map(_DIGITS.fullmatch, texts))) > len(texts)

    def notices(self) -> list[Message]:
        """Warn of codes that will be taken for numbers, since a file cannot say what was text."""
        names = ", ".join(self.names[at] for at in self.positions)
        notice = Message(
            "These columns are text, but look like numbers in the file: {names}. "
            "To build on them as codes, keep them as written (--text).",
            names=names,
        )
        return [notice] if names else []
