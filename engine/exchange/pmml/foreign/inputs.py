"""A model's input field, and what it does with missing, invalid and outlying values."""

import math
from typing import Any

import numpy as np

from ....arrays import Array, Flags
from ....data.variables import Variable
from ..parsing import Element
from .elements import lacking, number, option, required
from .values import (
    DATES,
    TYPES,
    Interval,
    converted,
    is_among,
    is_missing,
    is_whole,
    optional_constant,
    parsed,
    replaced,
)

_INVALID_TREATMENTS = ("returnInvalid", "asIs", "asMissing", "asValue")
_OUTLIER_TREATMENTS = ("asIs", "asMissingValues", "asExtremeValues")


def declared_type(field: Element) -> str:
    # Before PMML 3.0 a field need not have a type.
    usual = "double" if field.get("optype") == "continuous" else "string"
    return option(field, "dataType", TYPES, usual)


def declared_values(field: Element, kind: str = "valid") -> list[str]:
    values = field.iterfind("{*}Value")
    return [required(v, "value") for v in values if v.get("property", "valid") == kind]


class InputField:
    """Join what a DataField and its MiningField say about one input."""

    def __init__(self, field: Element, use: Element) -> None:
        self.name = required(field, "name")
        self.data_type = data_type = declared_type(field)
        self._valid, self._invalid, self._missing = (
            self._typed(declared_values(field, kind)) for kind in ("valid", "invalid", "missing")
        )
        self._intervals = [Interval(each, data_type) for each in field.iterfind("{*}Interval")]
        self._invalid_treatment = option(
            use, "invalidValueTreatment", _INVALID_TREATMENTS, "returnInvalid"
        )
        self._invalid_replacement = optional_constant(use, "invalidValueReplacement", data_type)
        if self._invalid_treatment == "asValue" and self._invalid_replacement is None:
            raise lacking(use, "invalidValueReplacement")
        self._missing_replacement = optional_constant(use, "missingValueReplacement", data_type)
        self._is_required = use.get("missingValueTreatment") == "returnInvalid"
        self._outliers = option(use, "outliers", _OUTLIER_TREATMENTS, "asIs")
        self._limits = number(use, "lowValue", -math.inf), number(use, "highValue", math.inf)

    def _typed(self, texts: list[str]) -> list[Any]:
        values = (parsed(text, self.data_type) for text in texts)
        return [value for value in values if value == value]

    @property
    def is_read_as_text(self) -> bool:
        return self.data_type in ("string", "boolean")

    @property
    def variable(self) -> Variable:
        """Say how the input's column is to be read."""
        if self.is_read_as_text:
            return Variable(self.name, "categorical")
        return Variable(self.name, "date" if self.data_type in DATES else "numeric")

    def prepare(self, raw: Array) -> tuple[Array, Flags, Flags]:
        """Give the values to use, those that were invalid, and the rows that cannot be scored."""
        column = converted(raw, "string" if self.is_read_as_text else "double", self.data_type)
        was_missing = is_missing(raw) | is_among(column, self._missing)
        is_invalid = ~was_missing & ~self._is_valid(column)
        column = replaced(column, was_missing, None)
        if self._outliers != "asIs" and not self.is_read_as_text:
            low, high = converted(np.array(self._limits), "double", self.data_type)
            inside = column.clip(low, high)
            outlying = (inside != column) & ~is_invalid
            column[outlying] = inside[outlying] if self._outliers == "asExtremeValues" else None

        if self._invalid_treatment == "asMissing":
            column[is_invalid] = None
        elif self._invalid_treatment != "returnInvalid" and self._invalid_replacement is not None:
            column[is_invalid] = self._invalid_replacement
        is_refused = is_invalid & (self._invalid_treatment == "returnInvalid")
        if self._is_required:
            is_refused |= is_missing(column)
        elif self._missing_replacement is not None:
            column[is_missing(column)] = self._missing_replacement
        return column, is_invalid, is_refused

    def _is_valid(self, column: Array) -> Flags:
        is_listed = is_among(column, self._valid)
        for interval in self._intervals:
            is_listed = is_listed | interval.holds(column)
        is_valid = ~is_missing(column) & ~is_among(column, self._invalid)
        if self.data_type == "integer":
            is_valid &= is_whole(column)
        return is_valid & is_listed if self._valid or self._intervals else is_valid
