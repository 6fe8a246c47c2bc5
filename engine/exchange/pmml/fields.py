"""A model's inputs and its target as PMML fields, and the predicates on them."""

import sys
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import product

import numpy as np

from ...arrays import Floats
from ...data.variables import Variable
from ...messages import ModelError
from ...tree.nodes.category_set import CategorySet
from ...tree.nodes.splits import Categories, Condition
from ..inputs import Input, last_moment
from .derived import ReadingFields, date_number
from .formulas import FormulaFields, finite
from .markup import block, escape, opening, tag

_HALF_DAY = 43_200
_PRECISIONS = ("seconds", "milliseconds", "microseconds")
_LARGEST = sys.float_info.max


class PlainField:
    """A variable that predicates test just as it is given. Every reader of PMML can do that."""

    def __init__(
        self, variable: Variable, data_type: str, treatment: str = "returnInvalid"
    ) -> None:
        self.variable, self.data_type = variable, data_type
        # What becomes of a value that is not of the type, or not among the categories. To pass as
        # blank would be wrong for 12% and for YES, which `score` reads.
        self.treatment = treatment
        # The name of the field that predicates test.
        self.tested = variable.name
        self.missing: Iterable[str] = ()

    def values(self, categories: Iterable[str]) -> list[str]:
        """Spell categories as the tested field has them."""
        if self.data_type == "boolean":
            return [name.lower() for name in categories]
        others = self.variable.spellings if self.data_type == "string" else {}
        return [text for name in categories for text in (name, *others.get(name, ()))]

    def declaration(self) -> Iterator[str]:
        valid = self.values(self.variable.categories) if self.tested == self.variable.name else ()
        is_continuous = not self.variable.is_categorical and self.data_type != "string"
        return block(
            "DataField",
            (tag("Value", value=value) for value in valid),
            (tag("Value", value=value, property="missing") for value in self.missing),
            name=self.variable.name,
            optype="continuous" if is_continuous else "categorical",
            dataType=self.data_type,
        )

    def use(self, usage: str) -> str:
        # partykit takes the second attribute for the usage, and needs as many on every field.
        name = self.variable.name
        return tag("MiningField", name=name, usageType=usage, invalidValueTreatment=self.treatment)

    def test(self, condition: Condition, goes_left: bool) -> list[str]:
        """Give a predicate that is true of the values that go one way, and unknown of a blank."""
        if isinstance(condition, Categories):
            return self._membership(condition, goes_left)
        operator = "lessOrEqual" if goes_left == condition.low_goes_left else "greaterThan"
        return [self.simple(operator, self._cut(condition.cut))]

    def simple(self, operator: str, value: str | None = None) -> str:
        return tag("SimplePredicate", field=self.tested, operator=operator, value=value)

    def _cut(self, cut: float) -> str:
        if self.variable.kind != "date":
            # The standard spells infinity INF, which not every evaluator reads.
            return repr(min(max(cut, -_LARGEST), _LARGEST))
        moment = last_moment(cut)
        if self.data_type == "string":
            return repr(date_number(moment))
        return (moment if self.data_type == "dateTime" else datetime.date(moment)).isoformat()

    def _membership(self, condition: Categories, goes_left: bool) -> list[str]:
        """List the smaller set, on both sides."""
        listed, is_in = CategorySet.of(self.variable.categories, condition.left), goes_left
        if not listed or 0 < len(~listed) < len(listed):
            listed, is_in = ~listed, not goes_left
        values = self.values(listed)
        # Evaluators disagree on quotes and backslashes within an Array.
        if any('"' in value or "\\" in value for value in values):
            tests = [[self.simple("equal" if is_in else "notEqual", value)] for value in values]
            return compound("or" if is_in else "and", tests)
        is_text = self.data_type in ("string", "boolean")
        items = " ".join(f'"{escape(value)}"' if is_text else value for value in values)
        kind = "string" if is_text else "int" if self.data_type == "integer" else "real"
        array = f"{opening('Array', n=len(values), type=kind)}{items}</Array>"
        operator = "isIn" if is_in else "isNotIn"
        return list(block("SimpleSetPredicate", array, field=self.tested, booleanOperator=operator))


class PreparedField(PlainField):
    """A variable that is given as text, and tested as the value or the category that it spells."""

    def __init__(
        self, given: Input, new_name: Callable[[str], str], value: str | None = None
    ) -> None:
        """Declare one input of the tree. `value` names the field with a formula's result."""
        super().__init__(given.variable, "string", "asIs")
        reading = ReadingFields(given, new_name, value)
        self.tested, self.derivations = reading.last, reading.lines

    def values(self, categories: Iterable[str]) -> list[str]:
        return list(categories)


class InputFields:
    """The fields of all inputs. A column is declared once, however many variables read it."""

    def __init__(self, new_name: Callable[[str], str]) -> None:
        self._new_name = new_name
        # The raw columns, and the variables that predicates test, each by its name.
        self.declared: dict[str, PlainField] = {}
        self.tested: dict[str, PlainField] = {}
        self.derivations: list[str] = []
        self._read: list[tuple[Input, PreparedField]] = []

    def add(self, given: Input) -> None:
        """Add an input that derived fields read from text."""
        if not given.variable.formula:
            self.tested[given.name] = self._reading(given)
            return
        sources = {name: self._reading(source).tested for name, source in given.sources.items()}
        fields = FormulaFields(given.name, sources, self._new_name)
        field = PreparedField(given, self._new_name, fields.field(finite(given.tree)))
        self.derivations += (*fields.lines, *field.derivations)
        self.tested[given.name] = field

    def _reading(self, given: Input) -> PreparedField:
        """Read a raw column, unless it has been read in the same way already."""
        for other, field in self._read:
            if given.reads_like(other):
                return field
        field = PreparedField(given, self._new_name)
        self._read.append((given, field))
        self.declared.setdefault(given.name, field)
        self.derivations += field.derivations
        return field

    def add_plain(self, given: Input, cuts: Floats) -> None:
        """Add an input that is tested as it is given. `cuts` are the thresholds of its splits."""
        variable = given.variable
        if variable.formula:
            raise ModelError("Plain PMML has no derived fields, and this tree needs some.")
        if variable.kind == "numeric":
            field = PlainField(variable, "double")
            field.missing = dict.fromkeys([*given.blank_texts, *map(repr, given.blank_values)])
        elif variable.kind == "date":
            # Cuts between whole days fall on midnight or on noon.
            has_time = any(cut % _HALF_DAY for cut in cuts if np.isfinite(cut))
            field = PlainField(variable, "dateTime" if has_time else "date")
            field.missing = _blank_dates(given)
        else:
            field = PlainField(variable, stored_type(variable))
            field.missing = ["", *given.declared_blanks]
        self.tested[given.name] = self.declared[given.name] = field


def stored_type(variable: Variable) -> str:
    """Name the type that a variable's values had in the training table."""
    if not variable.is_categorical:
        return "double"
    if variable.stored_as != "number":
        return "string" if variable.stored_as == "text" else "boolean"
    numbers = np.array(variable.categories, np.float64)
    if (numbers == numbers.round()).all() and (abs(numbers) < 2**31).all():
        return "integer"
    # Long codes have more digits than a double holds.
    return "double" if (abs(numbers) < 2**53).all() else "string"


def compound(operator: str, parts: list[list[str]]) -> list[str]:
    """Join predicates, each of which is a list of lines."""
    if len(parts) == 1:
        return parts[0]
    return list(block("CompoundPredicate", *parts, booleanOperator=operator))


def _blank_dates(given: Input) -> Iterable[str]:
    texts = list(given.blank_texts)
    for moment in map(last_moment, given.blank_values):
        texts.append(str(moment).removesuffix(" 00:00:00"))
        texts += (moment.isoformat(*form) for form in product("T ", _PRECISIONS))
    return dict.fromkeys(texts)
