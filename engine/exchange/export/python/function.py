"""A tree as one Python function, which needs nothing beyond the standard library.

Users' text enters the code only through `repr`, or in comments as printable text.
"""

import builtins
import keyword
import math
import re
from collections.abc import Iterable, Iterator
from textwrap import dedent

from ....data.match.lexicon import ODD_CASE, SPACES
from ....tree.model import Model
from ....tree.predictor import class_values
from ...inputs import DATE_SIGNS, MARKERS, WHOLE, Input, inputs_of, last_moment, sources_of
from . import formulas
from ..heading import heading_lines
from ..paths import Requirement, Turn, known_values, turns

_INDENT = "    "
_WIDTH = 100

_DOCSTRING = '''
    """Scores one row, a mapping from column names to text or to typed values.

    Returns the node, the prediction, and any class's P and Share. A blank is None or NaN, and a
    new category counts as one. What cannot be read raises a ValueError.
    """'''
# The function holds those of these that it needs. They read a cell as the SQL does.
_READERS = {
    "number": r"""
        def number(name, blanks=(), units=(), decimal=".", words={}, is_code=False):
            text = str(row[name]).strip(" \t\n\r\xa0" if is_code else None).lower()
            markers = MARKERS
            if text in markers or text in blanks:
                return None
            if isinstance(row[name], str) and (units or decimal == ","):
                for unit in units:
                    text = text.replace(unit, "").strip()
                group = "." if decimal == "," else ","
                whole = text.partition(decimal)[0]
                if re.fullmatch("[-+]?[1-9][0-9]{0,2}([.,][0-9]{3})+", whole):
                    text = text.replace(group, "")
                text = text.replace(decimal, ".")
            try:
                # Python would also read 1_000, and the digits of other scripts.
                value = float(words.get(text, text) if text.isascii() and "_" not in text else "")
            except ValueError:
                if is_code and isinstance(row[name], str):
                    return None
                raise ValueError(f"{name} is not a number: {row[name]!r}") from None
            return None if value in blanks else value""",
    "date": r"""
        def date(name, blanks=(), order=None):
            text = str(row[name]).strip()
            markers = MARKERS
            if text.lower() in markers or text.lower() in blanks:
                return None
            if order and len(text) > 9 and text[2:3] == text[5:6] in SIGNS[order]:
                day, month = (text[:2], text[3:5])[:: 1 if order == "day" else -1]
                text = f"{text[6:10]}-{month}-{day}{text[10:]}"
            try:
                value = datetime.fromisoformat(text + "-01" * (len(text) == 7))
            except ValueError:
                raise ValueError(f"{name} is not an ISO date: {row[name]!r}") from None
            if value.tzinfo:
                value = value.replace(tzinfo=None) - value.utcoffset()
            return None if value in blanks else value""",
    "text": r"""
        def category(name, known, case=False, typed=None, keeps_new=False, blank_times=None):
            text, is_text = str(row[name]).strip(" "), isinstance(row[name], str)
            if not is_text and text in ("None", "nan", "NaT", "<NA>"):
                return None
            if is_text and text in known and not blank_times:
                return known[text]
            key = text = re.sub(SPACES, " ", text).strip(" ")
            if not case and not re.search(ODD_CASE, text):
                key = text.lower().replace("\u03c2", "\u03c3")
            if text in (blank_times or ()):
                return None
            if blank_times is not None and re.search("[0-9]:[0-9]{2}", key):
                if not re.fullmatch("[0-9]{1,2}:[0-9]{2}(:[0-5][0-9]([.][0-9]+)?)?", key):
                    raise ValueError(f"{name} is not a plain 24-hour time: {text}")
                key = ":".join(key.split(":")[:2]).zfill(5)
            if key in known and (is_text or typed is not False):
                return known[key]
            if typed == "integer" and re.search("[0-9]", text):
                if not re.fullmatch(WHOLE, text.removesuffix("" if is_text else ".0")):
                    raise ValueError(f"{name} is not a plain integer: {text}")
            elif not is_text and not (typed and text.replace(typed, "").isdigit()):
                raise ValueError(f"{name} needs text: {text}")
            return text if text and keeps_new else None""",
}
# What the names in capitals stand for there.
_CONSTANTS: dict[str, object] = {
    "SIGNS": DATE_SIGNS,
    "SPACES": SPACES,
    "ODD_CASE": ODD_CASE,
    "WHOLE": WHOLE,
}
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
        is_shared = same and same.variable == source.variable and source.kind != "text"
        return self._names[source.name] if is_shared else self._new_name(source.name)

    def lines(self) -> Iterator[str]:
        readers = {given.kind for given in self._values.values() if not given.variable.formula}
        if self._is_derived:
            yield from ("", *formulas.IMPORTS)
        elif "date" in readers:
            yield from ("", "from datetime import datetime")
        yield from ("", "")
        yield from _signature(
            {name: each for name, each in self._values.items() if each.variable.is_categorical}
        )
        yield from _DOCSTRING.splitlines()[1:]
        if readers - {"date"}:
            yield f"{_INDENT}import re"
        for kind, source in _READERS.items():
            if kind in readers:
                markers = tuple(text.lower() for text in (*MARKERS.get(kind, ()), "<NA>"))
                for name, value in (_CONSTANTS | {"MARKERS": markers}).items():
                    source = source.replace(name, repr(value))
                yield from (line and _INDENT + line for line in dedent(source).splitlines())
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
            code = _reading(given, known)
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
        """Nests the smaller side of each split, since Python indents at most 100 levels."""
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
            literal = _literal(self._inputs[way.variable.name], cut)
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
            pairs = [f"{_literal(given, given.value(name))}: {name!r}" for name in names]
        yield from _wrapped(f"{key!r}: {{", pairs, "},", _INDENT)
    yield "}):"


def _reading(given: Input, known: str) -> str:
    """Write the call that reads an input from the row. `known` is its table of categories."""
    arguments = [repr(given.name)]
    if given.kind == "text":
        arguments.append(known)
        arguments += ["case=True"] * (not given.has_keys or not given.lexicon.ignores_case)
        arguments += ["keeps_new=True"] * given.is_source
        arguments += [f"blank_times={given.declared_blanks!r}"] * given.variable.is_time_of_day
        if given.needs_text:
            arguments.append("typed=False")
        elif given.has_other_numbers:
            arguments.append("typed='integer'")
        elif given.has_whole_numbers or given.has_times_of_day:
            arguments.append(f"typed={':' if given.has_times_of_day else '.'!r}")
        return f"category({', '.join(arguments)})"
    if given.declared_blanks:
        texts = (repr(text.lower()) for text in given.declared_blanks)
        values = (_literal(given, value) for value in given.blank_values)
        arguments.append(f"blanks=[{', '.join([*texts, *values])}]")
    if given.kind == "date":
        options: dict[str, object] = {"order": given.order in DATE_SIGNS and given.order}
    else:
        options = {"units": tuple(unit.lower() for unit in given.units)}
        options |= {"decimal": given.decimal == "," and ",", "words": given.truth_values}
        options["is_code"] = given.is_code
    arguments += [f"{name}={value!r}" for name, value in options.items() if value]
    return f"{given.kind}({', '.join(arguments)})"


def _literal(given: Input, value: float) -> str:
    if given.kind != "date":
        return repr(value)
    return repr(last_moment(value)).removeprefix("datetime.")


def _wrapped(start: str, items: Iterable[str], end: str, margin: str) -> Iterator[str]:
    """Yield items between brackets: on one line if they fit, and else one on each."""
    items = list(items)
    if len(line := f"{margin}{start}{', '.join(items)}{end}") <= _WIDTH:
        yield line
        return
    yield margin + start
    yield from (f"{margin}{_INDENT}{item}," for item in items)
    yield margin + end
