"""How alike in their target the rows of one category, or of one group, are."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
import pandas as pd

from ...arrays import Floats, Integers
from ...data.identifiers import are_small_categories, is_on_trial
from ...data.values.columns import Column
from ...messages import Message
from .dataset import Dataset
from .examples import Examples, category_codes

# Small categories must differ in their target this many times as much as chance would make them.
LEAST_RATIO = 3
SAYS_LITTLE = Message("its many small categories say little more than chance would")


def likeness_in_groups(data: Dataset) -> tuple[float, float]:
    """Find the correlation of the target within groups, and the mean size of a row's group."""
    if data.groups is None:
        return 0, 1
    sizes, squares, total = _spread(data.groups, data.target, bool(data.class_count))
    size = float(sizes @ sizes / len(data))
    if size == 1 or not total:
        return 0, 1
    return float(np.clip((squares.sum() / total - 1) / (size - 1), 0, 1)), size


def fitting_chance(train: Examples) -> list[str]:
    """Name the predictors whose many small categories say little more than chance would.

    Their splits fit chance so well that they crowd out those of every other predictor.
    """
    names = [
        column.name
        for column in train.predictors
        if is_on_trial(column.variable, train.insisted) and _fits_chance(column, train)
    ]
    return names if len(names) < len(train.predictors) else []


def without(examples: Examples, names: Collection[str]) -> Examples:
    """Leave some predictors out."""
    return replace(examples, predictors=[c for c in examples.predictors if c.name not in names])


def _fits_chance(column: Column, train: Examples) -> bool:
    """Judge by the F ratio of an analysis of variance. Blanks are one more category."""
    count = len(column.variable.categories)
    if train.row_roles.groups is None and not are_small_categories(count, len(train.rows)):
        return False
    codes, target = category_codes(column.values[train.rows], count), train.target_values
    if (groups := train.groups) is not None:
        # That a customer's rows are alike says nothing for the customer's postcode.
        once = np.unique(groups * (count + 1) + codes, return_index=True)[1]
        codes, target = codes[once], target[once]
    sizes, squares, total = _spread(codes, target, train.target.variable.is_categorical)
    if not are_small_categories(len(sizes), len(codes)):
        return False
    between = float(squares @ (1 / sizes))
    within, freedom = max(total - between, 0), len(codes) - len(sizes)
    return not freedom or between * freedom < LEAST_RATIO * within * (len(sizes) - 1)


def _spread(keys: Integers, target: Floats, has_classes: bool) -> tuple[Floats, Floats, float]:
    """Give each key's rows, the square of their summed deviations, and the sum of all squares.

    A class counts as a column of 0 and 1, and the squares of all classes are added up.
    """
    codes = pd.factorize(keys)[0]
    sizes = np.bincount(codes).astype(np.float64)
    if not has_classes:
        deviations = target - target.mean()
        sums = np.bincount(codes, deviations).astype(np.float64)
        return sizes, sums**2, float(deviations @ deviations)
    labels = target.astype(np.int64)
    shares = np.bincount(labels) / len(labels)
    # With many keys and many classes, most pairs of them have no rows.
    pairs = pd.factorize(codes * len(shares) + labels)[0]
    squares = np.bincount(codes, np.bincount(pairs)[pairs] - 2 * sizes[codes] * shares[labels])
    return sizes, squares + sizes**2 * (shares @ shares), len(labels) * float(1 - shares @ shares)
