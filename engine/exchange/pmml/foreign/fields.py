"""The fields that a tree's predicates look at, be they inputs or derived."""

from dataclasses import dataclass

from ....arrays import Flags, Floats
from ....messages import ModelError
from ..parsing import Element
from .elements import check_nesting, child, lacking, parts, required
from .expressions import read_expression
from .inputs import InputField, declared_type, declared_values
from .results import Batch, Expression, Result
from .values import constant, for_each_distinct, is_missing, is_whole


@dataclass(eq=False)
class TestedField:
    """Turns a field into the floats that predicates compare. A string is its place in a list."""

    name: str
    expression: Expression
    is_ordered: bool
    # The list. An ordinal field of numbers has one too, if they do not ascend, as in 3, 2, 1.
    places: dict[object, int] | None

    def code(self, element: Element, text: str) -> float:
        """Give the float that stands for a value in a predicate."""
        value = constant(element, text, self.expression.data_type)
        if self.places is None:
            return float(value)
        return self.places.setdefault(value, len(self.places))

    def encode(self, rows: Batch) -> tuple[Floats, Flags]:
        """Give the float for each row, and the rows on which the field is undefined."""
        column, is_undefined = self.expression.evaluate(rows)
        if (places := self.places) is not None:
            column = for_each_distinct(column, lambda value: places.get(value, -1), "double")
        return column, is_undefined


class Fields:
    """Reads a field when it is first asked for: one that the tree never uses may be anything."""

    def __init__(self, root: Element, model: Element) -> None:
        self.declared = _by_name(child(root, "DataDictionary"), "{*}DataField")
        self.uses = _by_name(child(model, "MiningSchema"), "{*}MiningField")
        self._derived = _by_name(root, "{*}TransformationDictionary/{*}DerivedField")
        self._derived |= _by_name(model, "{*}LocalTransformations/{*}DerivedField")
        self._expressions: dict[str, Expression] = {}
        self.inputs: dict[str, InputField] = {}
        self.tested: dict[str, TestedField] = {}

    def field(self, element: Element) -> TestedField:
        name = required(element, "field")
        if name not in self.tested:
            expression = self._in_steps(element, name)
            definition = self._derived.get(name, self.declared.get(name, element))
            optype = self.uses.get(name, definition).get("optype", definition.get("optype"))
            listed = declared_values(definition) if optype == "ordinal" else []
            order = [constant(definition, text, expression.data_type) for text in listed]
            is_text = expression.data_type == "string"
            places = {value: place for place, value in enumerate(dict.fromkeys(order))}
            by_place = is_text or order != sorted(order)
            is_ordered = not is_text or bool(order)
            self.tested[name] = TestedField(
                name, expression, is_ordered, places if by_place else None
            )
        return self.tested[name]

    def _in_steps(self, element: Element, name: str) -> Expression:
        """Read and evaluate a field after those that it needs, so that chains do not nest."""
        order: list[str] = []
        seen, waiting = set[str](), [(name, False)]
        while waiting:
            field, is_ready = waiting.pop()
            if is_ready:
                order.append(field)
            elif field in self._derived and field not in seen:
                seen.add(field)
                needed = self._derived[field].iterfind(".//*[@field]")
                waiting += [(field, True), *((each.get("field", ""), False) for each in needed)]
        *earlier, last = (self._expression(element, field, 0) for field in order or [name])

        def evaluate(rows: Batch) -> Result:
            for step in earlier:
                step.evaluate(rows)
            return last.evaluate(rows)

        return Expression(last.data_type, evaluate)

    def _expression(self, element: Element, name: str, depth: int) -> Expression:
        check_nesting(element, depth)
        if name not in self._expressions:
            if name in self._derived:
                self._expressions[name] = self._derive(name, depth)
            elif name in self.declared and name in self.uses:
                self.inputs[name] = given = InputField(self.declared[name], self.uses[name])
                self._expressions[name] = Expression(
                    given.data_type,
                    lambda rows: Result(rows.columns[name], rows.undefined[name]),
                )
            else:
                raise ModelError(
                    "Line {line} refers to the field {name}, which the model does not define.",
                    line=element.sourceline,
                    name=name,
                )
        return self._expressions[name]

    def _derive(self, name: str, depth: int) -> Expression:
        definition = self._derived[name]
        if not parts(definition):
            raise lacking(definition, "expression")
        data_type = declared_type(definition)
        formula = read_expression(parts(definition)[0], self._expression, depth + 1, data_type)
        if definition.get("dataType"):
            formula = formula.as_type(data_type)

        def once(rows: Batch) -> Result:
            if name not in rows.columns:
                column, is_undefined = formula.evaluate(rows)
                if data_type == "integer":
                    is_undefined = is_undefined | ~(is_whole(column) | is_missing(column))
                rows.columns[name], rows.undefined[name] = column, is_undefined
            return Result(rows.columns[name], rows.undefined[name])

        return Expression(formula.data_type, once)


def _by_name(parent: Element, path: str) -> dict[str, Element]:
    return {required(element, "name"): element for element in parent.iterfind(path)}
