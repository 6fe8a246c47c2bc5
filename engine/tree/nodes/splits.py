"""One split, as people and exports see it. A split only routes rows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from numbers import Real
from typing import Any

import numpy as np

from ...arrays import Integers
from ...data.variables import Variable
from ...messages import ModelError
from ..kernels.records import CONDITION, LEFT, RIGHT, UNKNOWN
from ..task import Task
from .category_set import CategorySet
from .conditions import Conditions

_FIELDS = CONDITION.names or ()


@dataclass(frozen=True)
class Threshold:
    """`value <= cut` goes left. An infinite cut parts the known values from the blanks."""

    variable: str
    cut: float
    # Only a surrogate may send the low values right.
    low_goes_left: bool = True


@dataclass(frozen=True)
class Categories:
    """These categories go left, and all the others that the model knows go right."""

    variable: str
    # The splits of a tree give a CategorySet.
    left: Sequence[str]
    # The categories, of both sides, that the node's training rows had.
    present: Sequence[str] = field(default=(), compare=False)


Condition = Threshold | Categories


@dataclass(frozen=True)
class Surrogate:
    condition: Condition
    # The share of the training rows known to the split that this sends the same way.
    agreement: float


@dataclass(frozen=True)
class Split:
    """A blank or a new category tries each surrogate, and then takes the blanks' side."""

    condition: Condition
    # None, in a split that is proposed, leaves it to the tree's way with blanks.
    missing_go_to_left: bool | None = None
    surrogates: tuple[Surrogate, ...] = ()
    improvement: float = 0.0
    is_manual: bool = False
    is_approximate: bool = False
    # Whether some of the node's training rows were blank, and whether those drew their side.
    had_blanks: bool = field(default=False, compare=False)
    is_imputed: bool = field(default=False, compare=False)
    # Whether this goes on with its parent's split, as the later cuts of bands do.
    continues: bool = False


def unpack(conditions: Conditions, first: int, task: Task) -> Split:
    records, stop = conditions.records, first + 1
    while stop < len(records) and records[stop]["is_surrogate"]:
        stop += 1
    # As plain values: NumPy is slow to hand out a record's fields one by one.
    split, *surrogates = (
        dict(zip(_FIELDS, record, strict=True)) for record in records[first:stop].tolist()
    )
    return Split(
        _condition(split, conditions, task),
        None if split["blank_side"] == UNKNOWN else split["blank_side"] == LEFT,
        tuple(
            Surrogate(_condition(record, conditions, task), record["score"])
            for record in surrogates
        ),
        split["score"],
        split["is_manual"],
        split["is_approximate"],
        split["had_blanks"],
        split["is_imputed"],
        split["continues"],
    )


def _condition(record: dict[str, Any], conditions: Conditions, task: Task) -> Condition:
    variable = task.variables[record["variable"]]
    if not variable.is_categorical:
        return Threshold(variable.name, record["threshold"], record["other_side"] == RIGHT)
    codes = conditions.codes[record["first_code"] : record["first_code"] + record["code_count"]]
    if not math.isnan(record["threshold"]):
        return _cut_categories(variable, record, codes >> 1)
    # A split that is only proposed has no side for other categories yet, and sends them right.
    others_go_left = record["other_side"] == LEFT
    apart = codes[codes & 1 != others_go_left] >> 1
    left = CategorySet(variable.categories, apart.tolist(), lacks=others_go_left)
    present = codes[: len(codes) - record["absent_count"]] >> 1
    return Categories(variable.name, left, CategorySet(variable.categories, present.tolist()))


def _cut_categories(variable: Variable, record: dict[str, Any], ends: Integers) -> Categories:
    """Turn a cut of ordered categories into sets. `ends` are the node's lowest and highest."""
    names = variable.categories
    low = CategorySet(names, range(math.floor(min(record["threshold"], len(names) - 1)) + 1))
    present = range(ends[0], ends[1] + 1) if len(ends) else range(len(names))
    left = low if record["other_side"] == RIGHT else ~low
    return Categories(variable.name, left, CategorySet(names, present))


def pack(split: Split, task: Task) -> Conditions:
    """Store a proposed split as the manual split of node 0. The tree finds its own surrogates."""
    condition = split.condition
    variable = task.variable(condition.variable)
    if variable.is_categorical != isinstance(condition, Categories):
        raise ModelError(
            "Split a categorical variable by its categories, and any other at a cut: {name}.",
            name=variable.name,
        )
    codes, threshold = np.empty(0, np.int64), math.nan
    if isinstance(condition, Categories):
        left = set(condition.left)
        if unknown := left - set(variable.categories):
            raise ModelError(
                "{name} has no category {category}.",
                name=variable.name,
                category=min(map(str, unknown)),
            )
        sides = [category in left for category in variable.categories]
        codes = 2 * np.arange(len(sides)) + np.array(sides, np.int64)
    elif isinstance(condition.cut, Real) and not math.isnan(condition.cut):
        threshold = condition.cut
    else:
        raise ModelError("The cut {cut} is not a number.", cut=condition.cut)

    records = np.zeros(1, CONDITION)
    records["variable"], records["threshold"] = task.index_of(variable.name), threshold
    records["code_count"], records["other_side"], records["is_manual"] = len(codes), RIGHT, True
    blanks = split.missing_go_to_left
    records["blank_side"] = UNKNOWN if blanks is None else LEFT if blanks else RIGHT
    return Conditions(records, codes)
