"""Baskets of items, as arrays."""

import itertools
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from fnmatch import fnmatchcase
from functools import cached_property
from operator import itemgetter
from struct import Struct

import numpy as np
import pandas as pd

from ..arrays import Array, Flags, Integers
from ..compiling import ensure_compiled
from ..data.choices import quoted
from ..data.values.categories import merge_spellings
from ..messages import DataError, Message
from ..progress import Progress
from .kernels.pairs import Lists, count_codes, index_baskets
from .settings import BasketSettings

GATHERING = Message("Gathering the baskets")
_LOOK_UPS_AT_ONCE = 8000


@dataclass(frozen=True, eq=False, repr=False)
class Baskets:
    """This holds baskets both by basket and by item. Items are numbered in the order of names."""

    names: Sequence[str]
    # The items of each basket, as given; and the baskets of each item, upwards and once each.
    contents: Lists
    tid_lists: Lists
    # What the data calls each basket. Without labels, they are counted from 1.
    labels: Sequence[object] | Array | None = None
    # How they were made, with what was suggested filled in.
    settings: BasketSettings = field(default_factory=lambda: BasketSettings(layout="baskets"))
    notices: tuple[Message, ...] = ()
    # The file that they came from, which no output may replace.
    inputs: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.contents.starts)

    @cached_property
    def counts(self) -> Integers:
        """Count the baskets that hold each item."""
        return self.tid_lists.ends - self.tid_lists.starts

    @cached_property
    def commonest(self) -> Integers:
        """List the items, from the most frequent down."""
        return np.argsort(-self.counts, kind="stable")

    @cached_property
    def name_array(self) -> Array:
        return np.array(self.names, object)

    @cached_property
    def quoted_names(self) -> Array:
        return np.array(list(map(quoted, self.names)), object)

    def label(self, basket: int) -> object:
        return basket + 1 if self.labels is None else self.labels[basket]

    def items_of(self, basket: int) -> Array:
        return np.unique(_list(self.contents, basket))

    def holding(self, items: Iterable[int]) -> Flags:
        """Tell for each basket whether it holds all of these items."""
        holds = np.ones(len(self), bool)
        for item in items:
            here = np.zeros(len(self), bool)
            here[_list(self.tid_lists, item)] = True
            holds &= here
        return holds

    def matching(self, *patterns: str) -> Flags:
        """Mark the items that match any pattern: a name, a glob, or several parted by |."""
        matches = np.zeros(len(self.names), bool)
        for pattern in patterns:
            for part in [pattern] if pattern in self.names else pattern.split("|"):
                matches[self._find(part)] = True
        return matches

    def resembling(self, text: str) -> Flags:
        """Do as `matching` does, but let a text that names no item match the items that hold it."""
        if text not in self.names and not set(text) & set("*?|"):
            with suppress(DataError):
                return self.matching(f"*{text}*")
        return self.matching(text)

    def _find(self, pattern: str) -> list[int]:
        """List the items that match one name or glob. Case is ignored if nothing else matches."""
        if pattern in self.names:
            return [self.names.index(pattern)]
        # Only * and ? are special, since names such as "size [cm]=*" hold brackets.
        glob = pattern.strip().replace("[", "[[]")
        for fold in (str, str.casefold):
            sought = fold(glob)
            if found := [i for i, name in enumerate(self.names) if fnmatchcase(fold(name), sought)]:
                return found
        known = [self.names[item] for item in self.commonest[:2000]]
        alike = [name for name in known if pattern.casefold() in name.casefold()][:3]
        raise DataError(
            "No item matches {pattern}. Some items are: {items}.",
            pattern=pattern,
            items=", ".join(alike or get_close_matches(pattern, known) or known[:3]),
        )

    def noting(self, settings: BasketSettings, notices: Iterable[Message]) -> "Baskets":
        """Return a copy that records how the baskets were made, with these notices first."""
        return replace(self, settings=settings, notices=(*notices, *self.notices))


def _list(lists: Lists, index: int) -> Array:
    return lists.values[lists.starts[index] : lists.ends[index]]


def from_codes(
    words: Sequence[str],
    codes: Array,
    sizes: Integers,
    progress: Progress,
    labels: Sequence[object] | Array | None = None,
    *,
    one_spelling: bool = False,
) -> Baskets:
    """Make baskets of these sizes, whose items are `codes` into `words`, one after the other.

    Equal words are one item; with `one_spelling`, so are Tea and TEA, as in a table's column. An
    empty word, or the code -1, is no item.
    """
    ensure_compiled(f"{__package__}.kernels", progress)
    progress.report(GATHERING)
    codes, stop = (
        np.require(codes, np.int32, ["C", "W"]),
        np.frombuffer(progress.stop_flag, np.uint8),
    )
    uses = np.zeros(len(words) + 1, np.int64)
    count_codes(codes, uses)
    uses = uses[:-1]
    progress.check()
    if one_spelling:
        words, _ = merge_spellings(words, lambda: uses)
    names = sorted(set(itertools.compress(words, uses.tolist())) - {""})
    if not names:
        raise DataError("There are no items. Give a file with one basket a line, or a table.")
    number = {name: item for item, name in enumerate(names)}
    item_of_code = np.array([*(number.get(word, -1) for word in words), -1], np.int32)
    is_item = item_of_code[:-1] >= 0
    room = np.bincount(item_of_code[:-1][is_item], uses[is_item]).astype(np.int64)
    starts, ends = np.cumsum(room) - room, np.cumsum(sizes, dtype=np.int64)
    contents = Lists(np.empty_like(ends), ends, np.empty(room.sum(), np.uint32))
    tid_lists = Lists(starts, starts.copy(), np.empty_like(contents.values))
    index_baskets(codes, item_of_code, contents, tid_lists, stop)
    progress.check()
    return Baskets(names, contents, tid_lists, labels)


def from_lists(
    baskets: Iterable[Collection[object]], progress: Progress, *, one_spelling: bool = False
) -> Baskets:
    """Make baskets from collections of items.

    An item is known by its text, without the spaces around it. None and NaN are no items.
    """
    code_of: dict[object, int] = defaultdict(itertools.count().__next__)
    codes, sizes = [np.zeros(0, np.int32)], [np.zeros(0, np.int64)]
    waiting, batch_size = iter(baskets), 100
    while batch := list(itertools.islice(waiting, batch_size)):
        progress.report(GATHERING)
        try:
            if any(issubclass(kind, str | bytes) for kind in set(map(type, batch))):
                raise TypeError
            sizes.append(np.fromiter(map(len, batch), np.int64, len(batch)))
            # `itemgetter` is the quickest look-up, as it stays in C. Two more items ensure a tuple.
            items: list[object] = ["", ""]
            for basket in batch:
                items.extend(basket)
            coded = itemgetter(*items)(code_of)
            codes.append(np.frombuffer(Struct(f"{len(coded)}i").pack(*coded), np.int32)[2:])
        except TypeError as error:
            raise DataError("Give each basket as a list of items.") from error
        batch_size = max(1, _LOOK_UPS_AT_ONCE * len(batch) // (len(coded) + len(batch)))
    words = [_word(value) for value in code_of]
    flat = np.concatenate(codes)
    return from_codes(words, flat, np.concatenate(sizes), progress, one_spelling=one_spelling)


def _word(value: object) -> str:
    if isinstance(value, str):
        return value.strip()
    return "" if pd.isna(value) is True else str(value)
