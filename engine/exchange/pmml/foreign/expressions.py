"""Reading the expression of a derived field, as a function of whole columns."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from ....arrays import Array
from ..parsing import Element, local_name
from .elements import check_nesting, child, lacking, number, option, parts, required, unsupported
from .functions import applied
from .results import Expression, Result, with_fallbacks
from .values import (
    TYPES,
    Interval,
    constant,
    repeated,
)

# Gives the field of a name that an element refers to, at some depth of nesting.
Lookup = Callable[[Element, str, int], Expression]


def read_expression(element: Element, lookup: Lookup, depth: int, wanted: str) -> Expression:
    """Turn a PMML expression into one that can be evaluated.

    `wanted` is the type of values that the element lists without naming a type.
    """
    check_nesting(element, depth)
    name = local_name(element)
    if name == "Constant":
        return _constant(element)
    if name == "Apply":
        arguments = [read_expression(part, lookup, depth + 1, wanted) for part in parts(element)]
        return applied(element, arguments)
    if name == "MapValues":
        pairs = element.findall("{*}FieldColumnPair")
        keys = {required(p, "column"): lookup(p, required(p, "field"), depth + 1) for p in pairs}
        return _map_values(element, keys, option(element, "dataType", TYPES, wanted))
    if name not in ("FieldRef", "NormDiscrete", "NormContinuous", "Discretize"):
        raise unsupported(element)

    source = lookup(element, required(element, "field"), depth + 1)
    if name == "FieldRef":
        return with_fallbacks(element, [source], source.data_type, lambda column: column)
    if name == "NormDiscrete":
        value = constant(element, required(element, "value"), source.data_type)
        return with_fallbacks(element, [source], "double", lambda column: column == value)
    if name == "NormContinuous":
        return with_fallbacks(element, [source.as_type("double")], "double", _scaling(element))
    data_type = option(element, "dataType", TYPES, wanted)
    return with_fallbacks(element, [source], data_type, _binning(element, source, data_type))


def _constant(element: Element) -> Expression:
    text = element.text or ""
    guess = "integer" if text.strip().lstrip("+-").isdecimal() else "double"
    if pd.isna(pd.to_numeric(text, errors="coerce")):
        guess = "string"
    data_type = option(element, "dataType", TYPES, guess)
    is_blank = element.get("missing") == "true" or not (text or data_type == "string")
    value = (
        None if is_blank else text if data_type == "string" else constant(element, text, data_type)
    )
    return Expression(
        data_type,
        lambda rows: Result(repeated(value, data_type, rows.count), np.zeros(rows.count, bool)),
    )


def _scaling(element: Element) -> Callable[[Array], Array]:
    points = [(number(p, "orig"), number(p, "norm")) for p in element.iterfind("{*}LinearNorm")]
    if len(points) < 2 or not (np.diff([orig for orig, _ in points]) > 0).all():
        raise lacking(element, "LinearNorm")
    xs, ys = np.array(points).T
    outliers = option(element, "outliers", ("asIs", "asMissingValues", "asExtremeValues"), "asIs")

    def scale(column: Array) -> Array:
        inside = column.clip(xs[0], xs[-1])
        if outliers != "asIs":
            is_lost = (inside != column) & (outliers == "asMissingValues")
            column = np.where(is_lost, np.nan, inside)
        end = np.searchsorted(xs, column).clip(1, len(xs) - 1)
        share = (column - xs[end - 1]) / (xs[end] - xs[end - 1])
        scaled: Array = ys[end - 1] + share * (ys[end] - ys[end - 1])
        return scaled

    return scale


def _binning(element: Element, source: Expression, data_type: str) -> Callable[[Array], Array]:
    bins = [
        (
            Interval(child(each, "Interval"), source.data_type),
            constant(each, required(each, "binValue"), data_type),
        )
        for each in element.iterfind("{*}DiscretizeBin")
    ]

    def discretize(column: Array) -> Array:
        result = repeated(None, data_type, len(column))
        for interval, value in reversed(bins):
            result[interval.holds(column)] = value
        return result

    return discretize


def _map_values(element: Element, keys: dict[str, Expression], data_type: str) -> Expression:
    if element.find("{*}TableLocator") is not None:
        raise unsupported(child(element, "TableLocator"))
    if not keys:
        raise lacking(element, "FieldColumnPair")

    def cell(row: Element, column: str, cell_type: str) -> Any:
        name = column.rpartition(":")[2]
        found = next((each for each in row if local_name(each) == name), None)
        if found is None:
            raise lacking(row, column)
        return constant(row, found.text or "", cell_type)

    output = required(element, "outputColumn")
    table = {
        tuple(cell(row, name, key.data_type) for name, key in keys.items()): cell(
            row, output, data_type
        )
        for row in element.iterfind("{*}InlineTable/{*}row")
    }

    def look_up(*columns: Array) -> Array:
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return np.array(list(map(table.get, rows)), object)

    return with_fallbacks(element, list(keys.values()), data_type, look_up)
