"""Least-squares linear regression: the baseline that a regression tree has to beat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..arrays import Floats
from ..data.match.encoding import encode_like
from ..data.table import Table
from ..data.values.frames import as_table
from ..data.variables import Variable
from ..messages import DataError
from ..progress import Progress
from ..tree.training.dataset import Dataset

MOST_TERMS = 2_000
# The design matrix is made this many cells at a time.
BLOCK_CELLS = 1_000_000
# Sums of larger numbers overflow, so they count as blank. Maps mark blanks with -1.8e308.
LARGEST_VALUE = 1e150


@dataclass(frozen=True, eq=False)
class Term:
    """A number, or the indicator of one category."""

    variable: int
    # The category's code, -1 for the indicator of blanks, and None for a number.
    category: int | None
    # In training. It stands in for a blank number.
    mean: float
    scale: float


@dataclass(frozen=True, eq=False)
class LinearModel:
    """Every category has a term, and so have a categorical variable's blanks. Of the equally good
    solutions this is the least, so a category that training lacked counts as an average one."""

    variables: tuple[Variable, ...]
    target: Variable
    terms: tuple[Term, ...]
    slopes: Floats
    target_mean: float

    @property
    def intercept(self) -> float:
        return self.target_mean - float(self.slopes @ [term.mean for term in self.terms])

    def coefficients(self) -> list[tuple[str, str | None, float]]:
        """List each variable, category and coefficient.

        The category is None for a number, "" for blanks.
        """
        named = []
        for term, slope in zip(self.terms, self.slopes.tolist(), strict=True):
            variable = self.variables[term.variable]
            category = None if term.category is None else (*variable.categories, "")[term.category]
            named.append((variable.name, category, slope))
        return named

    def predict_encoded(self, columns: Sequence[Floats] | Floats, row_count: int) -> Floats:
        predictions = np.empty(row_count)
        for block in _blocks(row_count, self.terms):
            predictions[block] = (
                self.target_mean + _design(self.terms, columns, block) @ self.slopes
            )
        return predictions

    def predict(self, data: pd.DataFrame | Table) -> "pd.Series[Any]":
        table = as_table(data)
        values = self.predict_encoded(encode_like(table, self.variables).columns, len(table.frame))
        index = (data.frame if isinstance(data, Table) else data).index
        return pd.Series(values, index, name=self.target.name)


def term_count(variables: Sequence[Variable]) -> int:
    return sum(len(variable.categories) or 1 for variable in variables)


def fit_linear(data: Dataset, progress: Progress) -> LinearModel:
    if data.class_count:
        raise DataError(
            "Linear regression needs a numeric target, and {name} is categorical.",
            name=data.target_variable.name,
        )
    if term_count(data.variables) > MOST_TERMS:
        raise DataError(
            "Linear regression takes at most {limit:,} numbers and categories, and these "
            "variables have {count:,}. Leave out those with many categories.",
            limit=MOST_TERMS,
            count=term_count(data.variables),
        )
    terms = tuple(term for index in range(len(data.variables)) for term in _terms(data, index))
    scales = np.array([term.scale for term in terms])
    mean = float(np.average(data.target, weights=data.weights))
    # The triangle of a QR decomposition stands for all the rows before it, at full precision.
    triangle: Any = np.zeros((0, len(terms) + 1))
    for block in _blocks(len(data), terms):
        progress.check()
        rows = np.column_stack(
            [_design(terms, data.values, block) / scales, data.target[block] - mean]
        )
        rows *= np.sqrt(data.weights[block, None])
        triangle = np.linalg.qr(np.vstack([triangle, rows]), mode="r")
    slopes = np.linalg.lstsq(triangle[:, :-1], triangle[:, -1], rcond=1e-10)[0] / scales
    return LinearModel(data.variables, data.target_variable, terms, slopes, mean)


def _terms(data: Dataset, index: int) -> list[Term]:
    values, weights = data.values[index], data.weights
    if data.variables[index].is_categorical:
        codes = np.nan_to_num(values, nan=-1).astype(np.intp)
        shares = np.bincount(codes + 1, weights) / weights.sum()
        return [Term(index, int(at) - 1, shares[at], 1.0) for at in np.flatnonzero(shares)]
    is_known = np.abs(values) < LARGEST_VALUE
    values, weights = values[is_known], weights[is_known]
    if not len(values) or np.ptp(values) < 1 / LARGEST_VALUE:
        return []
    mean = float(np.average(values, weights=weights))
    return [Term(index, None, mean, float(np.abs(values - mean).max()))]


def _blocks(row_count: int, terms: Sequence[Term]) -> list[slice]:
    size = max(BLOCK_CELLS // (len(terms) + 1), len(terms))
    return [slice(first, min(first + size, row_count)) for first in range(0, row_count, size)]


def _design(terms: Sequence[Term], columns: Sequence[Floats] | Floats, block: slice) -> Floats:
    """Lay out the block's rows by term, each term less its training mean."""
    design = np.empty((block.stop - block.start, len(terms)), order="F")
    for place, term in enumerate(terms):
        values = columns[term.variable][block]
        if term.category is None:
            design[:, place] = np.where(np.abs(values) < LARGEST_VALUE, values - term.mean, 0)
        else:
            is_member = np.isnan(values) if term.category < 0 else values == term.category
            design[:, place] = is_member - term.mean
    return design
