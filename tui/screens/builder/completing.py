"""What may be meant by the word that is being typed in an expression."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from treewright.engine.data.expressions.words import FUNCTIONS, KEYWORDS, as_typed

from ...widgets.dialogs import matching

_MOST = 200
# A text, a quoted name, or a word. At the end of what is typed, a quote may still be open.
_TOKEN = re.compile(r"""'(?:[^']|'')*'?|"(?:[^"]|"")*"?|\w+|\S""")


class Completions(NamedTuple):
    """Offers `options` to take the place of the text from `start` up to `stop`."""

    start: int = 0
    stop: int = 0
    options: Sequence[str] = ()


def completions(text: str, cursor: int, columns: Mapping[str, Sequence[str]]) -> Completions:
    """Offer names, functions or categories. `columns` has each column's categories, if any."""
    tokens = list(_TOKEN.finditer(text[:cursor]))
    if not tokens or tokens[-1].end() < cursor:
        return Completions()
    last, names = tokens[-1], list(columns)
    word, mark = last[0], last[0][0]
    if mark in "'\"":
        if word.count(mark) % 2 == 0:
            return Completions()
        stop = cursor + text[cursor:].startswith(mark)
        if mark == '"':
            return Completions(last.start(), stop, list(map(as_typed, _like(names, word[1:]))))
        categories = _categories_meant([token[0] for token in tokens[:-1]], columns)
        quoted = ["'" + each.replace("'", "''") + "'" for each in _like(categories, word[1:])]
        return Completions(last.start(), stop, quoted)
    # A name with spaces may be typed without its quotes, so the longest run of words counts.
    first = len(tokens)
    while first and (tokens[first - 1][0][0].isalnum() or tokens[first - 1][0][0] == "_"):
        first -= 1
    for token in tokens[first:-1]:
        typed = text[token.start() : cursor].casefold()
        if found := [name for name in names if name.casefold().startswith(typed)]:
            return Completions(token.start(), cursor, list(map(as_typed, found[:_MOST])))
    if first == len(tokens) or word.isdigit():
        return Completions()
    words = (*(f"{name}(" for name in FUNCTIONS), *KEYWORDS)
    of_sql = [each for each in words if each.startswith(word.upper())]
    options = list(map(as_typed, _like(names, word)))
    # What starts with the word comes before what only has it within.
    starts = sum(option.lstrip('"').casefold().startswith(word.casefold()) for option in options)
    return Completions(last.start(), cursor, [*options[:starts], *of_sql, *options[starts:]])


def _like(names: Sequence[str], typed: str) -> list[str]:
    return [names[at] for at in matching(names, typed)[:_MOST]]


def _categories_meant(earlier: list[str], columns: Mapping[str, Sequence[str]]) -> Sequence[str]:
    """Give the categories of the last column that was named."""
    by_spelling = {name.casefold(): categories for name, categories in columns.items()}
    for token in reversed(earlier):
        name = token[1:-1].replace('""', '"') if token[0] == '"' else token
        if (categories := by_spelling.get(name.casefold())) is not None:
            return categories[:20_000]
    return ()
