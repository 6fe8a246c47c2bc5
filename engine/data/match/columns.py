"""Finding the column of each of a model's variables."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ...messages import DataError, Message
from ..names import Names, folded
from ..table import Table, is_unnamed, listing
from ..variables import Variable, raw_variables

# All but letters and digits, unless it parts two digits.
_NOT_KEPT = re.compile(r"(?<!\d)[\W_]|[\W_]+(?![\W\d_])")
_SIGNS_AND_GAPS = re.compile(r"[\W_]+")
_FROM_R = re.compile(r"X(?=[0-9._])")
_SIGN = re.compile(r"[^\w .]")


def columns_of(names: Sequence[str], variables: Sequence[Variable]) -> dict[str, str]:
    """Find the column of each variable that has one. A derived one stands for its sources."""
    variables = raw_variables(variables)
    if (exact := {variable.name: variable.name for variable in variables}).keys() <= set(names):
        return exact
    found = Names(names).pair(
        v.name for v in variables if not v.needs_exact_name or v.name in names
    )
    if lacking := [variable for variable in variables if variable.name not in found]:
        taken = set(found.values())
        more = _rewritten(names, lacking)
        claims = Counter(more.values())
        found |= {n: c for n, c in more.items() if c not in taken and claims[c] == 1}
    return found


def has_column(table: Table, variable: Variable) -> bool:
    return len(columns_of(table.all_names, [variable])) == len(raw_variables([variable]))


def columns_for(table: Table, variables: Sequence[Variable]) -> dict[str, str]:
    """Find the column of every variable, or say which are missing."""
    found = columns_of(table.all_names, variables := raw_variables(variables))
    missing = [variable.name for variable in variables if variable.name not in found]
    if not missing:
        return found
    reason = Message(
        "{source} lacks columns that the model needs: {missing}. It has: {names}.",
        source=table.origin.path if table.origin else Message("The table"),
        missing=listing(missing, 12),
        names=listing(table.all_names, 12),
    )
    if table.options.no_header and not all(map(is_unnamed, missing)):
        raise DataError(
            "{reason} Its first line is not names, and columns are found by name. "
            "Add a line of names.",
            reason=reason,
        )
    if table.origin and len(table.origin.sheets) > 1:
        raise DataError(
            "{reason} Another sheet can be chosen (--sheet): {names}.",
            reason=reason,
            names=listing(n for n in table.origin.sheets if n != table.options.sheet),
        )
    raise DataError.of(reason)


def namesakes(names: Sequence[str]) -> set[str]:
    """Find the names, such as Sales and Sales %, that only their signs tell apart."""
    bare = list(map(_bare, names))
    counts = Counter(bare)
    return {name for name, key in zip(names, bare, strict=True) if counts[key] > 1}


def _rewritten(names: Sequence[str], variables: Sequence[Variable]) -> dict[str, str]:
    """Find the columns whose names another program rewrote.

    For 2023 sales (EUR), R writes X2023.sales..EUR. and programmers 2023SalesEur.
    """
    alike = defaultdict(list)
    for name in names:
        for key in _keys(name):
            alike[key].append(name)
    found = {}
    for variable in variables:
        columns = {column for key in _keys(variable.name) for column in alike[key]}
        if len(columns) == 1 and not variable.has_namesake:
            column = columns.pop()
            # Signs may be lost on the way, but Sales does not become Sales %.
            # NumPy writes the names as a comment.
            signs = set(_SIGN.findall(variable.name))
            others = set(_SIGN.findall(column.removeprefix("# ")))
            if not others or signs == others:
                found[variable.name] = column
    return found


def _keys(name: str) -> set[str]:
    """Give the bare forms of a name. R puts an X before one that starts with no letter."""
    return {_bare(name), _bare(name[1:] if _FROM_R.match(name) else name)} - {""}


def _bare(name: str) -> str:
    if name.isascii() and name.isalnum():
        return name.lower()
    return " ".join(_SIGNS_AND_GAPS.split(_NOT_KEPT.sub("", folded(name).casefold())))
