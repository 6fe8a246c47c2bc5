"""The steps that turn a table's columns into the values that the rules compare."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...inputs import Input, Kind, sources_of
from .formulas import FormulaWriter
from .preparing import PreparedInput
from .terms import Terms

_STANDARD = "One form for each value. Words lose their capitals and extra spaces."
_READ = "NULL is blank. What cannot be read stops the query."


class StepColumn(NamedTuple):
    """One column of a step."""

    # As SQL, like the lines of its expression.
    name: str
    lines: list[str]
    kind: Kind


class QueryStep(NamedTuple):
    """Columns that are worked out once for each row, from the table's and the step's before."""

    name: str
    purpose: str
    columns: list[StepColumn]


def steps_for(
    inputs: Sequence[PreparedInput], terms: Terms, table: str, new_name: Callable[[str], str]
) -> list[QueryStep]:
    """List the steps in the order in which they are taken. A tree of one leaf needs none."""
    raw = [each for each in inputs if not each.given.variable.formula]
    if len(raw) == len(inputs):
        return _reading(raw, "prepared")

    def reading_of(source: Input) -> PreparedInput:
        """Find a source among the inputs. Categories are read anew, to keep new texts."""
        found = next((each for each in raw if each.given.reads_like(source)), None)
        return found or PreparedInput(source, terms, table, new_name(source.name))

    sources = list(map(reading_of, sources_of(each.given for each in inputs)))
    derived, prepared = [], []
    for each in inputs:
        value, known = [each.in_step("inputs")], [each.in_step("derived")]
        if formula := each.given.variable.formula:
            own = (source for source in sources if source.given.variable in formula.sources)
            writer = FormulaWriter(terms, {s.given.name: s.in_step("inputs") for s in own})
            value, known = writer.lines(each.given.tree), each.prepared()
        derived.append(StepColumn(each.name, value, each.given.kind))
        prepared.append(StepColumn(each.name, known, each.given.kind))
    return [
        *_reading(list(dict.fromkeys([*raw, *sources])), "inputs"),
        QueryStep("derived", "The derived columns. What is undefined is NULL.", derived),
        QueryStep("prepared", "A derived category that training did not have is blank.", prepared),
    ]


def _reading(inputs: Sequence[PreparedInput], last: str) -> list[QueryStep]:
    """List the steps that read the table's own columns. The last one has the given name."""
    cells = [StepColumn(each.name, [each.cell], "text") for each in inputs]
    standard = [StepColumn(each.name, each.standard, "text") for each in inputs]
    values = [StepColumn(each.name, each.prepared(), each.given.kind) for each in inputs]
    steps = [QueryStep("cells", "Each column as text, whatever its type.", cells)]
    if any(each.is_rewritten for each in inputs):
        steps.append(QueryStep("standard", _STANDARD, standard))
    return [*steps, QueryStep(last, _READ, values)] if inputs else []
