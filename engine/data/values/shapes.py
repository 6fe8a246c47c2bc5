"""Texts that differ only in their digits. A million amounts have few shapes, such as $11,111.11.

A pattern is matched once for each shape, and NumPy cuts the digits out of all its texts.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

import numpy as np
import pyarrow as pa
from numpy.lib.stride_tricks import sliding_window_view

from ...arrays import Array, Flags, Integers

Form = TypeVar("Form")
_ZERO, _ONE = b"01"


class TextShape(NamedTuple):
    # With 1 for each digit, except that a 0 at the start of a run of digits stays.
    text: str
    positions: Integers
    # The bytes of its texts, by [text, place].
    matrix: Array

    def cut(self, places: Sequence[int]) -> Array:
        """Give the columns of these characters of `text`, which must be ASCII."""
        if not self.text.isascii():
            places = [len(self.text[:place].encode()) for place in places]
        return self.matrix.take(places, axis=1)


@dataclass(frozen=True, eq=False)
class Forms(Generic[Form]):
    """The form of each of some texts. Those that are no number or date have None."""

    forms: list[Form | None]
    # For each text, its place in `forms`.
    index: Array

    def where(self, test: Callable[[Form], object]) -> Flags:
        """Flag the texts whose form passes the test."""
        passes = np.array([form is not None and bool(test(form)) for form in self.forms], bool)
        return passes.take(self.index) if passes.any() else np.zeros(len(self.index), bool)


def shapes_of(
    texts: pa.Array | Sequence[str], form_of: Callable[[str], Form | None]
) -> tuple[Forms[Form], Iterator[tuple[TextShape, Form]]]:
    """Find the form of each text, and go through the shapes that have one."""
    if not len(texts):
        return Forms([], np.empty(0, np.intp)), iter(())
    array = texts if isinstance(texts, pa.Array) else as_arrow(texts)
    array = array.cast(pa.large_string()).fill_null("")
    _, bounds, content = array.buffers()
    offsets = np.frombuffer(bounds, np.int64)[array.offset :][: len(array) + 1]
    data = np.frombuffer(content or b"", np.uint8)[offsets[0] : offsets[-1]]
    offsets = offsets - offsets[0]

    is_digit = data - _ZERO < 10
    follows_digit = np.append(False, is_digit)
    follows_digit[offsets] = False
    hidden = np.where(is_digit & (follows_digit[:-1] | (data != _ZERO)), np.uint8(_ONE), data)
    shapes = pa.LargeStringArray.from_buffers(
        len(array), pa.py_buffer(offsets), pa.py_buffer(hidden)
    ).dictionary_encode()
    names, index = shapes.dictionary.to_pylist(), shapes.indices.to_numpy()
    forms = list(map(form_of, names))

    def each() -> Iterator[tuple[TextShape, Form]]:
        # Small types are sorted in linear time.
        order = np.argsort(index.astype(np.min_scalar_type(len(names))), kind="stable")
        ends = np.cumsum(np.bincount(index)).tolist()
        for name, form, start, end in zip(names, forms, [0, *ends], ends, strict=False):
            if form is not None:
                positions = order[start:end]
                matrix = sliding_window_view(data, len(name.encode()))[offsets[positions]]
                yield TextShape(name, positions, matrix), form

    return Forms(forms, index), each()


def as_arrow(texts: Sequence[str]) -> pa.Array:
    # A str may hold half a surrogate pair, which UTF-8 cannot.
    encoded = [text.encode(errors="replace") for text in texts]
    return pa.array(encoded, pa.large_binary()).view(pa.large_string())
