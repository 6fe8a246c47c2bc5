"""What a file declares about its columns: value labels, missing codes and orders.

A labelled column becomes a Categorical of its labels, in the order of its codes. The codes become
other spellings of the labels, and the missing codes become blank texts of the notation. So the
model and its exports also read a table that has only the codes.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from ...messages import Message
from ..table import Table, Typed, listing
from ..variables import Spellings, Variable
from .applying import stored_kind
from .categories import is_plain_number
from .cells import value_text
from .inferring import base_notation

Code = float | str
# A model keeps so many of the codes that occur in a missing range.
_MOST_MISSING_CODES = 50


@dataclass(frozen=True)
class Declared:
    # By code, in the file's order.
    labels: Mapping[Code, str] = field(default_factory=dict)
    # The lowest and the highest code of each range that means blank.
    missing: Sequence[tuple[Any, Any]] = ()
    is_ordered: bool = False

    def is_missing(self, code: Code) -> bool:
        return any(low <= code <= high for low, high in self.missing)


def as_declared(
    table: Table, declared: Mapping[str, Declared], like: Mapping[str, Variable]
) -> Table:
    """Apply the declarations. `like` has a model's variable for each column that is to be one."""
    frame, notations, spellings = table.frame.copy(deep=False), {}, {}
    with_blanks, partly_labelled = [], []
    for name, each in declared.items():
        if name not in frame or frame[name].dtype.kind == "M":
            continue
        series = frame[name]
        if series.dtype.kind == "O":
            series = series.mask(series == "")
        missing, present = _missing_codes(each, series.dropna().unique().tolist(), table.options.na)
        if (is_missing := series.isin(missing)).any():
            with_blanks.append(name)
            series = series.mask(is_missing)
        labels = {code: label for code, label in _names(each.labels).items() if code not in missing}
        if name in like:
            has_labels = _goes_by_labels(like[name], labels)
        else:
            has_labels = _are_categories(present, labels)
        if has_labels:
            series, spellings[name] = _labelled(series, present, labels, each.is_ordered)
        elif name not in like and not labels.keys().isdisjoint(present):
            partly_labelled.append(name)
        frame[name] = series
        if missing:
            notation = base_notation(table, stored_kind(series))
            texts = [text for code in missing[:_MOST_MISSING_CODES] for text in _written(code)]
            texts += filter(None, map(each.labels.get, missing))
            # A label that a valid code has too must not make that code blank.
            kept = [text for text in texts if text not in labels.values()]
            notations[name] = replace(
                notation, blanks=tuple(dict.fromkeys((*notation.blanks, *kept)))
            )
    notices = list(table.notices)
    if with_blanks and not like:
        notices.append(Message("Missing codes are blank in: {names}.", names=listing(with_blanks)))
    if partly_labelled:
        notices.append(
            Message(
                "These stay numbers, as most of their values have no label: {names}.",
                names=listing(partly_labelled),
            )
        )
    return replace(table, frame=frame, notices=tuple(notices), typed=Typed(notations, spellings))


def codes_of(variable: Variable) -> list[float] | None:
    """Give the code of each category, if they are the labels of numbers."""
    codes, has_labels = [], False
    for name in variable.categories:
        spelled = next(filter(is_plain_number, variable.spellings.get(name, ())), None)
        if spelled is None and not is_plain_number(name):
            return None
        codes.append(float(spelled or name))
        has_labels |= not is_plain_number(name)
    return codes if has_labels else None


def _written(code: Code) -> tuple[str, ...]:
    """Give a code as tables have it. A column with blanks often has 3.0 for 3."""
    return tuple(dict.fromkeys([value_text(code), str(code)]))


def _missing_codes(
    declared: Declared, seen: list[Code], named: Sequence[str]
) -> tuple[list[Code], list[Code]]:
    """Give the codes that mean blank, and the others that occur. `named` are the user's blanks."""
    listed = [low for low, high in declared.missing if low == high]
    missing = [
        code
        for code in dict.fromkeys([*listed, *declared.labels, *sorted(seen)])
        if declared.is_missing(code)
        or (named and (value_text(code) in named or declared.labels.get(code) in named))
    ]
    return missing, sorted(set(seen).difference(missing))


def _names(labels: Mapping[Code, str]) -> dict[Code, str]:
    """Keep apart the codes that share a label, as the program that wrote them does."""
    texts = {code: label.strip() for code, label in labels.items() if label.strip()}
    uses = Counter(texts.values())
    return {
        c: text if uses[text] == 1 else f"{text} ({value_text(c)})" for c, text in texts.items()
    }


def _are_categories(present: list[Code], labels: Mapping[Code, str]) -> bool:
    """Tell labelled codes from measurements with a few labels, such as 97 for "97 or older"."""
    if any(isinstance(code, str) for code in labels):
        return True
    return 2 * len(labels.keys() & present) > len(present)


def _goes_by_labels(variable: Variable, labels: Mapping[Code, str]) -> bool:
    """Tell whether a model knows a column by its labels or by its codes. No row has a say."""
    if not labels or variable.notation.kind != "text" or variable.stored_as != "text":
        return False
    known = set(variable.categories)
    return len(known & set(labels.values())) >= len(known & set(map(value_text, labels)))


def _labelled(
    series: "pd.Series[Any]", present: list[Code], labels: Mapping[Code, str], is_ordered: bool
) -> "tuple[pd.Series[Any], Spellings]":
    """Turn codes into categories by their labels.

    A code without a label is a category under its own name.
    """
    codes = list(dict.fromkeys([*labels, *present]))
    if not any(isinstance(code, str) for code in codes):
        codes.sort()
    names = [labels.get(code) or value_text(code) for code in codes]
    places, categories = pd.factorize(pd.Index(names, dtype=str))
    rows = np.append(places, -1)[pd.Index(codes).get_indexer(pd.Index(series))]
    cells = pd.Categorical.from_codes(rows, categories, ordered=is_ordered)
    spellings = {label: _written(code) for code, label in labels.items()}
    spellings = {label: texts for label, texts in spellings.items() if label not in texts}
    # Where a code is also the name of a category, it cannot stand for another.
    is_clear = {text for texts in spellings.values() for text in texts}.isdisjoint(names)
    return pd.Series(cells, series.index), spellings if is_clear else {}
