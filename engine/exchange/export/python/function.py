"""The function `predict`: its values, and an `if` for each split."""

import builtins
import keyword
import math
import re
from collections.abc import Iterable, Iterator

from ....tree.model import Model
from ....tree.predictor import class_values
from ...inputs import Input, inputs_of, sources_of
from ..heading import heading_lines
from ..paths import Requirement, Turn, known_values, turns
from . import formulas
from .readers import definitions, literal_of, reading

_INDENT = "    "
_WIDTH = 100

_DOCSTRING = '''
    """Scores one row, a mapping from column names to text or to typed values.

    Returns the node, the prediction, and any class's P and Share. A blank is None or NaN, and a
    new category counts as one. What cannot be read raises a ValueError.
    """'''
_TAKEN = {"row", "number", "date", "category", "datetime", "re", "predict", *dir(builtins)}


def python_lines(model: Model, model_name: str | None = None) -> Iterator[str]:
    """Yield a module that defines `predict(row)`."""
    # Python takes a comment in its first two lines for the file's encoding.
    yield "# A decision tree from Treewright."
    yield "#"
    yield from (f"# {line}" for line in heading_lines(model, model_name))
    yield from _Function(model).lines()


class _Function:
    def __init__(self, model: Model) -> None:
        self._tree, self._inputs = model.shown, inputs_of(model)
        self._segments = model.segment_columns
        self._classes = class_values(model.task.target).tolist()
        self._is_derived = any(given.variable.formula for given in self._inputs.values())
        self._taken = {
            *_TAKEN,
            *keyword.kwlist,
            *(formulas.NAMES if self._is_derived else ()),
        }
        self._names = {name: self._new_name(name) for name in self._inputs}
        # Each value that the function works out, by its name there. Sources come first.
        sources = sources_of(self._inputs.values())
        self._values = {self._source_name(source): source for source in sources}
        self._values |= {self._names[name]: given for name, given in self._inputs.items()}

    def _new_name(self, name: str) -> str:
        wanted = re.sub("[^a-z0-9]+", "_", name.lower()).strip("_")
        wanted = wanted if wanted[:1].isalpha() else f"column_{wanted}"
        while wanted in self._taken:
            wanted += "_"
        self._taken.add(wanted)
        return wanted

    def _source_name(self, source: Input) -> str:
        """Name a source. A number or a date that the tree looks at too is read only once."""
        same = self._inputs.get(source.name)
        is_shared = same and same.reads_like(source)
        return self._names[source.name] if is_shared else self._new_name(source.name)

    def lines(self) -> Iterator[str]:
        kinds = {given.kind for given in self._values.values() if not given.variable.formula}
        if self._is_derived:
            yield from ("", *formulas.IMPORTS)
        elif "date" in kinds:
            yield from ("", "from datetime import datetime")
        yield from ("", "")
        yield from _signature(
            {name: each for name, each in self._values.items() if each.variable.is_categorical}
        )
        yield from _DOCSTRING.splitlines()[1:]
        yield from (line and _INDENT + line for line in definitions(kinds))
        yield ""
        writer = formulas.PythonFormulaWriter()
        values = [f"{name} = {self._value(name, writer)}" for name in self._values]
        helpers = [*writer.helpers(), ""] if self._is_derived else []
        yield from (line and _INDENT + line for line in (*helpers, *values, *[""] * bool(values)))
        yield from self._branch(0, _INDENT)

    def _value(self, name: str, writer: formulas.PythonFormulaWriter) -> str:
        """Write the expression that reads a value from the row, or derives it."""
        given, known = self._values[name], f"_categories[{name!r}]"
        if (formula := given.variable.formula) is None:
            code = reading(given, known)
            if given.kind == "text":
                return code
        else:
            own = [
                (n, each) for n, each in self._values.items() if each.variable in formula.sources
            ]
            # Of a source and an input of one column, the source is listed first.
            code = writer.value(given.tree, {each.name: n for n, each in reversed(own)})
        return f"{known}.get({code})" if given.variable.is_categorical else code

    def _branch(self, node: int, margin: str) -> Iterator[str]:
        """Nest the smaller side of each split, since Python indents at most 100 levels."""
        tree = self._tree
        while not tree.is_leaf[node]:
            left, right = node + 1, int(tree.right[node])
            nests_left = right - left <= tree.end[right] - right
            yield from self._test(turns(tree, node)[not nests_left], margin)
            yield from self._branch(left if nests_left else right, margin + _INDENT)
            node = right if nests_left else left
        yield from _wrapped("return {", self._figures(node), "}", margin)

    def _figures(self, leaf: int) -> list[str]:
        tree = self._tree
        predicted = tree.prediction[leaf].item()
        figures: dict[str, object] = {"node": int(tree.ids[leaf])}
        figures["prediction"] = self._classes[predicted] if self._classes else predicted
        for heading, by_node in (("P", tree.probabilities), ("Share", tree.shares)):
            names = (f"{heading}({name})" for name in tree.task.classes)
            figures |= zip(names, by_node[leaf].tolist(), strict=True)
        figures |= {name: texts[leaf] or None for name, texts in self._segments.items()}
        return [f"{name!r}: {value!r}" for name, value in figures.items()]

    def _test(self, turn: Turn, margin: str) -> Iterator[str]:
        """Yield the `if` that is true of the rows that take a turn."""
        split = turn.split
        conditions = [split.condition, *(each.condition for each in split.surrogates)]
        ways = [known_values(self._tree, each, turn.goes_left) for each in conditions]
        tests = [(self._names[way.variable.name], self._known(way)) for way in ways]
        takes_blanks = split.missing_go_to_left == turn.goes_left
        if split.surrogates:
            yield f"{margin}if (  # Node {turn.node_id}"
            for name, test in tests:
                yield f"{margin}{_INDENT}{test} if {name} is not None else"
            yield from (f"{margin}{_INDENT}{takes_blanks}", f"{margin}):")
            return
        name, test = tests[0]
        blank, joint = (f"{name} is None", "or") if takes_blanks else (f"{name} is not None", "and")
        whole = blank if test == str(not takes_blanks) else f"{blank} {joint} {test}"
        yield f"{margin}if {whole}:  # Node {turn.node_id}"

    def _known(self, way: Requirement) -> str:
        """Write the test of a value that is not blank."""
        name, admitted = self._names[way.variable.name], way.categories
        if not way.admits_known:
            return "False"
        if not way.variable.is_categorical:
            sign, cut = ("<=", way.high) if math.isfinite(way.high) else (">", way.low)
            literal = literal_of(self._inputs[way.variable.name], cut)
            return f"{name} {sign} {literal}" if math.isfinite(cut) else "True"
        if way.variable.is_time_of_day:
            # Minutes sort as text, and there are too many to list.
            return (
                f"({' or '.join(f'{low!r} <= {name} <= {high!r}' for low, high in admitted.runs)})"
            )
        sign, listed = ("not in", ~admitted) if len(admitted) > len(~admitted) else ("in", admitted)
        return f"{name} {sign} {{{', '.join(map(repr, listed))}}}" if listed else "True"


def _signature(categorical: dict[str, Input]) -> Iterator[str]:
    """Yield the `def`. As a default value, the table of categories is built only once."""
    if not categorical:
        yield "def predict(row):"
        return
    yield "def predict(row, *, _categories={"
    for key, given in categorical.items():
        names = given.variable.categories
        if given.kind == "text":
            pairs = [f"{t!r}: {name!r}" for t, name in given.categories_by_text.items()]
        else:
            pairs = [f"{literal_of(given, given.value(name))}: {name!r}" for name in names]
        yield from _wrapped(f"{key!r}: {{", pairs, "},", _INDENT)
    yield "}):"


def _wrapped(start: str, items: Iterable[str], end: str, margin: str) -> Iterator[str]:
    """Yield items between brackets: on one line if they fit, and else one on each."""
    items = list(items)
    if len(line := f"{margin}{start}{', '.join(items)}{end}") <= _WIDTH:
        yield line
        return
    yield margin + start
    yield from (f"{margin}{_INDENT}{item}," for item in items)
    yield margin + end
