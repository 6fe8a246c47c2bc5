"""A formula's tree as Python. A blank is NaN, or None among texts, and a date is its seconds."""

from collections.abc import Iterable, Iterator, Mapping

from ....data.expressions.nodes import ARITHMETIC, COMPARISONS, Node

IMPORTS = ("import math", "from datetime import datetime, timedelta")
# The function that is written holds those of these that its formulas use.
_HELPERS = {
    "/": ("divide", "a, b", "a / b if b else nan"),
    "ln": ("ln", "x", "math.log(x) if x > 0 else nan"),
    "sqrt": ("sqrt", "x", "math.sqrt(x) if x >= 0 else nan"),
    "floor": ("floor", "x", "float(math.floor(x)) if math.isfinite(x) else x"),
    "sign": ("sign", "x", "float((x > 0) - (x < 0)) if x == x else x"),
    "least": ("least", "*xs", "min(xs) if all(x == x for x in xs) else nan"),
    "greatest": ("greatest", "*xs", "max(xs) if all(x == x for x in xs) else nan"),
    "coalesce": ("coalesce", "*xs", "next((x for x in xs if known(x)), xs[-1])"),
    "year": ("year", "x", "float(moment(x).year) if x == x else x"),
    "month": ("month", "x", "float(moment(x).month) if x == x else x"),
    "seconds": ("seconds", "x", "x // 1"),
    "=": ("equal", "a, b", "known(a) and a == b"),
    "<>": ("differ", "a, b", "known(a) and known(b) and a != b"),
    "not in": ("outside", "x, listed", "known(x) and x not in listed"),
    "known": ("known", "x", "x is not None and x == x"),
    "moment": ("moment", "x", "datetime(1970, 1, 1) + timedelta(seconds=x) if x == x else None"),
    "from number": ("or_nan", "x", "nan if x is None else x"),
    "from date": (
        "since_1970",
        "x",
        "nan if x is None else (x - datetime(1970, 1, 1)).total_seconds()",
    ),
    "to number": ("or_none", "x", "x if math.isfinite(x) else None"),
}
NAMES = {"math", "timedelta", "nan", *(name for name, _, _ in _HELPERS.values())}


class PythonFormulaWriter:
    """Write formulas, and then the helpers that they turned out to need."""

    def __init__(self) -> None:
        self._used = {"known", "moment"}

    def helpers(self) -> Iterator[str]:
        yield "nan = math.nan"
        for operation, (name, parameters, body) in _HELPERS.items():
            if operation in self._used:
                yield from ("", f"def {name}({parameters}):", f"    return {body}")

    def value(self, tree: Node, columns: Mapping[str, str]) -> str:
        """Write a value as the tree's splits take it. `columns` has each source's variable."""
        code = self._code(tree, columns)
        if tree.type == "text":
            return code
        return self._call("moment" if tree.type == "date" else "to number", [code])

    def _call(self, operation: str, arguments: Iterable[str]) -> str:
        self._used.add(operation)
        return f"{_HELPERS[operation][0]}({', '.join(arguments)})"

    def _code(self, node: Node, columns: Mapping[str, str]) -> str:
        operation, blank = node.operation, "None" if node.type == "text" else "nan"
        if operation == "column":
            name = columns[str(node.value)]
            return name if node.type == "text" else self._call(f"from {node.type}", [name])
        if operation == "constant":
            return blank if node.value is None else repr(node.value)
        parts = [self._code(each, columns) for each in node.arguments]
        if operation == "case":
            pairs = zip(parts[::2], parts[1::2], strict=False)
            choices = "".join(f"{value} if {test} else " for test, value in pairs)
            return f"({choices}{parts[-1] if len(parts) % 2 else blank})"
        if operation in ("in", "not in"):
            listed = f"{{{', '.join(parts[1:])}}}"
            is_in = operation == "in"
            return f"{parts[0]} in {listed}" if is_in else self._call(operation, [parts[0], listed])
        if operation == "blank":
            return f"not {self._call('known', parts)}"
        if operation == "abs":
            return f"abs({parts[0]})"
        if operation in _HELPERS:
            return self._call(operation, parts)
        assert operation in (*ARITHMETIC, *COMPARISONS, "and", "or")
        return f"({f' {operation} '.join(parts)})"
