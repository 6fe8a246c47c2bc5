"""Which texts are one category, and the order of categories."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

from ...arrays import Integers
from ..names import as_seen
from ..variables import Spellings

_NUMBER = re.compile(r"-?[0-9]+(?:\.[0-9]+)?(?:e[-+]?[0-9]+)?")
_DIGIT = re.compile(r"\d")
_LETTERS = re.compile(r"[^\W\d_]+")
CLOCK = re.compile(r"([01]?[0-9]|2[0-3]):([0-5][0-9])(?::[0-5][0-9](?:\.[0-9]+)?)?")


def is_plain_number(text: str) -> bool:
    return _NUMBER.fullmatch(text) is not None


def minute_of(text: str) -> str:
    """Write a time of day as its minute, such as 09:05. Any other text stays as it is."""
    return f"{clock[1]:0>2}:{clock[2]}" if (clock := CLOCK.fullmatch(text)) else text


def has_plain_case(text: str) -> bool:
    """Tell whether a text is in lower case, upper case or Capitalised, unlike MBps and AaBb."""
    return text == text.upper() or all(w[1:] == w[1:].lower() for w in _LETTERS.findall(text))


def _is_word(text: str) -> bool:
    """Tell a word from a code, in which case may count: b, Aa and x7K are codes."""
    if len({letter for letter in text.lower() if letter.isalpha()}) < 2:
        return False
    return " " in text or not _DIGIT.search(text)


def in_order(categories: Iterable[str]) -> list[str]:
    ordered = sorted(categories)
    # Codes of one length are in the order of their values already.
    if len(set(map(len, ordered))) == 1 and "".join(ordered).isdigit():
        return ordered
    if all(map(_NUMBER.fullmatch, ordered)):
        ordered.sort(key=float)
    return ordered


def merge_spellings(
    seen: Sequence[str], counts: Callable[[], Integers], *, by_case: bool = True
) -> tuple[list[str], Spellings]:
    """Give the category of each text, and each category's other spellings.

    A category goes by its commonest spelling, and only that needs the `counts` of the texts' rows.
    What cannot be seen never tells two apart.
    """
    names = list(map(str.strip, seen))
    visible = names if all(map(str.isascii, names)) else list(map(as_seen, names))
    keys = _caseless(visible) if by_case else visible
    if len(set(keys)) < len(set(names)):
        uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for key, name, count in zip(keys, names, counts().tolist(), strict=True):
            uses[key][name] += count
        commonest = {key: min((-n, name) for name, n in u.items())[1] for key, u in uses.items()}
        names = [commonest[key] for key in keys]
    others: defaultdict[str, set[str]] = defaultdict(set)
    for text, name in zip(seen, names, strict=True):
        if name and text != name:
            others[name] |= {text, text.strip()} - {name}
    return names, {name: tuple(sorted(texts)) for name, texts in others.items()}


def _caseless(texts: list[str]) -> list[str]:
    """Put words in lower case, unless other casing tells values apart, as in AaBb and AABB."""
    distinct = set(texts)
    sizes = Counter(map(str.lower, distinct))
    if len(sizes) == len(distinct):
        return texts
    words = {text for text in distinct if sizes[text.lower()] > 1 and _is_word(text)}
    if not all(map(has_plain_case, words)):
        return texts
    return [text.lower() if text in words else text for text in texts]
