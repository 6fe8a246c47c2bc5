"""Finding columns by the names that users give."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cached_property
from unicodedata import normalize

from ..messages import DataError
from .table import listing

_BETWEEN_WORDS = re.compile(r"(?<=[^\W_])[ _.-]+(?=[^\W_])")


def as_seen(text: str) -> str:
    """Drop what cannot be seen: how accents are stored, and whether spaces break."""
    return text if text.isascii() else normalize("NFC", text).replace("\xa0", " ")


def folded(text: str) -> str:
    """Drop letter case, repeated spaces and whatever cannot be seen."""
    return " ".join(as_seen(text).lower().split())


def _as_words(name: str) -> str:
    """Fold a name and what parts its words: R's net.income is a spreadsheet's Net income."""
    return _BETWEEN_WORDS.sub(" ", folded(name))


class Names:
    """An exact name matches first. Case and what parts words are ignored where that leaves one."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = names
        self._exact = set(names)

    @cached_property
    def _by_words(self) -> dict[str, list[str]]:
        alike = defaultdict(list)
        for name in self._names:
            alike[_as_words(name)].append(name)
        return alike

    def _alike(self, name: str) -> list[str]:
        alike = self._by_words.get(_as_words(name), [])
        return [other for other in alike if folded(other) == folded(name)] or alike

    def find(self, name: str) -> str | None:
        if name in self._exact:
            return name
        alike = self._alike(name)
        return alike[0] if len(alike) == 1 else None

    def has_twin(self, name: str) -> bool:
        """Tell whether another name differs only in letter case or in what parts the words."""
        return len(self._by_words.get(_as_words(name), [])) > 1

    def pair(self, wanted: Iterable[str]) -> dict[str, str]:
        """Find the column of each wanted name that has one. No column serves two names."""
        found = {name: column for name in wanted if (column := self.find(name)) is not None}
        claims = defaultdict(list)
        for name, column in found.items():
            claims[column].append(name)
        return {n: column for n, column in found.items() if n == column or len(claims[column]) == 1}

    def one(self, pattern: str) -> str:
        matches = self.matching(pattern)
        if len(matches) > 1:
            raise self._several(pattern, matches)
        return matches[0]

    def matching(self, pattern: str) -> list[str]:
        """Find columns by name, or else by a glob. It is an error to match nothing."""
        pattern = str(pattern)
        if (name := self.find(pattern)) is not None:
            return [name]
        if alike := self._alike(pattern):
            raise self._several(pattern, alike)
        matches = [name for name in self._names if fnmatchcase(name, pattern)] or [
            name for name in self._names if fnmatchcase(name.lower(), pattern.lower())
        ]
        if not matches:
            close = get_close_matches(pattern, self._names[:2000], 3)
            raise DataError(
                "There is no column {name}. Columns include: {names}.",
                name=pattern,
                names=listing(close or self._names, 12),
            )
        return matches

    def all_matching(self, patterns: Iterable[str]) -> list[str]:
        """Find the columns of several names or globs, each column once."""
        return list(dict.fromkeys(name for pattern in patterns for name in self.matching(pattern)))

    @staticmethod
    def _several(pattern: str, matches: list[str]) -> DataError:
        return DataError(
            "{name} could mean several columns: {names}.", name=pattern, names=listing(matches)
        )
