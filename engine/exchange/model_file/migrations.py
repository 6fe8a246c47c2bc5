"""Bringing the sections of an earlier format up to the current one.

Format 1 noted how values were written in a section `habits`, which its first files lack. It did not
record which lines were set aside, so `row_choices` searches for them when the data is attached.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import combinations, islice, product
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays import Flags, Integers
from ...data.match.columns import namesakes
from ...data.match.encoding import encode_like, encode_target
from ...data.names import Names
from ...data.read.reader import are_within, stretches
from ...data.read.tables import load_table
from ...data.table import Table
from ...messages import DataError
from ...progress import Progress
from ...tree.model import Model, SetName
from ...tree.nodes.conditions import Conditions
from ...tree.nodes.placement import place
from .extensions import Sections
from .sections import settings_of

_DAY = re.compile(r"\d{4}-\d\d-\d\d")
_ORDERS = {True: "day", False: "month", None: None}
_MOST_CHOICES = 60
# Format 1 took no more rows than this for labels, notes or totals that are now data.
_MOST_DROPPED = 12


def migrated(sections: Sections, version: int) -> Sections:
    for step in _STEPS[version - 1 :]:
        step(sections)
    # Format 1 and the first files of format 2 are those that lack this field.
    if "grouping" not in sections["task"]:
        _halve_brier_scores(sections)
    return sections


def _halve_brier_scores(sections: Sections) -> None:
    """Count the squared error of two classes once, where the file counted it twice."""
    classes = sections["task"]["target"].get("categories", ())
    if len(classes) != 2 or settings_of(sections, Path()).pruning_measure != "brier":
        return
    pruning, optimisation = sections.get("pruning", {}), sections.get("optimisation", {})
    for name in filter(pruning.get, ("alpha", "train_cost", "test_cost", "se")):
        pruning[name] = [value / 2 for value in pruning[name]]
    for name in filter(optimisation.get, ("before", "ceiling")):
        optimisation[name]["cost"] /= 2


def _from_format_1(sections: Sections) -> None:
    settings, task, splits = sections["settings"], sections["task"], sections["splits"]
    if all(settings.get(way) is None for way in ("test", "sample", "cv")):
        settings["sample"] = 0.33
    task["with_blanks"] = [variable["name"] for variable in task["variables"]]
    splits |= {"had_blanks": [1] * len(splits["node"]), "absent_count": [0] * len(splits["node"])}
    splits["continues"] = [0] * len(splits["node"])

    options = (sections["data"]["train"] or {}).get("options", {})
    variables = [*task["variables"], task["target"]]
    names = [variable["name"] for variable in variables]
    shared, known = namesakes(names), Names(names)
    habits = sections.pop("habits", None)
    for at, variable in enumerate(variables):
        if habits is None:
            own = _whole_file(options) | {"has_namesake": variable["name"] in shared}
        else:
            own = {name: values[at] for name, values in habits.items()}
        _add_notation(variable, own, options)
        variable["needs_exact_name"] = known.has_twin(variable["name"])
    task["weights"] = settings.get("weights") and {"name": settings["weights"], "kind": "numeric"}
    if task["weights"]:
        _add_notation(task["weights"], _whole_file(options), options)

    for origin in filter(None, sections["data"].values()):
        origin |= {"set_aside": None, "labels": [], "width": 0}
    if options:
        # The reader's guesses stood among the user's options. The notations now hold both.
        options |= {"day_first": None} | ({"decimal": None} if options.get("separator") else {})


_STEPS = (_from_format_1,)


def _whole_file(options: Mapping[str, Any]) -> dict[str, Any]:
    """Give the notation of a tree without habits, to which a doubtful 1.250 was a decimal."""
    separator = options.get("separator")
    return {
        "separator": separator,
        "decimal": options.get("decimal") or ("." if separator not in (None, ";") else None),
        "order": _ORDERS[options.get("day_first")],
    }


def _add_notation(
    variable: dict[str, Any], habits: Mapping[str, Any], options: Mapping[str, Any]
) -> None:
    notation = {"blanks": options.get("na", []), "separator": habits.get("separator")}
    categories = variable.get("categories")
    if variable["kind"] == "numeric" or variable.get("stored_as") == "number":
        notation |= {
            "kind": "number",
            "decimal": habits.get("decimal") or ("." if habits.get("decimals") else None),
            "units": ["%"] if habits.get("is_percent") else [],
            "minus": habits.get("minus") or "CR",
            "reads_bounds": False,
        }
    elif variable["kind"] == "date" or (categories and all(map(_DAY.match, categories))):
        notation |= {"kind": "date", "order": habits.get("order"), "orders_points": True}
    variable |= {"notation": notation, "has_namesake": bool(habits.get("has_namesake"))}
    if variable["kind"] == "numeric" and habits.get("span"):
        variable["span"] = [*habits["span"], habits["sizes"][0]]


def row_choices(
    model: Model, tables: Mapping[SetName, Table], progress: Progress
) -> Iterator[dict[SetName, Table]]:
    """Give the tables in each way that they may have been read, the likeliest first.

    There is one way where the model recorded it. Otherwise its count of rows leaves few choices.
    """
    train, test = model.full.train.rows[0], model.full.test.rows[0] if model.full.test else 0
    counts = {"train": train, "test": test} if "test" in tables else {"train": train + test}
    choices = [
        list(islice(_choices(model, table, counts[name], progress), _MOST_CHOICES))
        for name, table in tables.items()
    ]
    for chosen in islice(product(*choices), _MOST_CHOICES):
        pairs = zip(tables.items(), chosen, strict=True)
        yield {name: _without(table, *choice) for (name, table), choice in pairs}


def with_blanks_found(model: Model) -> Model:
    """Note which splits had blanks, once a model has its rows. Format 1 did not record that."""
    tree, data = model.full, model.dataset("train")
    placement, records = (
        place(tree, data, None, model.settings.seed),
        tree.conditions.records.copy(),
    )
    names = set()
    for index, variable in enumerate(data.variables):
        before = np.append(0, np.cumsum(np.isnan(data.values[index])[placement.rows]))
        has_blanks = before[placement.start + placement.size] > before[placement.start]
        is_own = (records["variable"] == index) & ~records["is_surrogate"]
        records["had_blanks"][is_own] = has_blanks[records["node"][is_own]]
        names |= {variable.name} if before[-1] else set()
    task = replace(tree.task, with_blanks=frozenset(names))
    conditions = Conditions(records, tree.conditions.codes)
    return replace(model, full=replace(tree, conditions=conditions, task=task))


def _choices(
    model: Model, whole: Table, count: int, progress: Progress
) -> Iterator[tuple[Integers, tuple[str, ...] | None]]:
    """Give each set of rows to leave out, with the file's labels where those were not recorded."""
    origin = whole.origin
    if origin is None or origin.set_aside is not None or whole.lines is None:
        yield np.empty(0, np.intp), None
        return
    try:
        now = load_table(origin.path, origin.options, progress).origin or origin
    except DataError:
        now = origin
    is_aside = are_within(whole.lines, now.set_aside or ())
    is_usable = _usable(model, whole)
    aside, kept = np.flatnonzero(is_aside & is_usable), np.flatnonzero(~is_aside & is_usable)
    # Today's reader may keep some first and last rows that were dropped, and drop some others.
    for dropped in range(min(_MOST_DROPPED, len(kept)) + 1):
        if 0 <= (taken := count - len(kept) + dropped) <= len(aside):
            for back in combinations(aside.tolist(), taken):
                for first in range(dropped + 1):
                    ends = np.r_[kept[:first], kept[len(kept) - dropped + first :]]
                    yield np.union1d(np.setdiff1d(np.flatnonzero(is_aside), back), ends), now.labels


def _usable(model: Model, table: Table) -> Flags:
    is_usable = ~np.isnan(encode_target(table, model.task.target).values)
    if model.weights:
        is_usable &= encode_like(table, [model.weights]).columns[0] > 0
    return is_usable


def _without(table: Table, rows: Integers, labels: tuple[str, ...] | None) -> Table:
    """Set rows aside, and record that in the table's origin."""
    if labels is None or table.origin is None or table.lines is None:
        return table
    kept = np.delete(np.arange(len(table)), rows)
    origin = replace(table.origin, set_aside=stretches(table.lines[rows].tolist()), labels=labels)
    frame = table.frame.iloc[kept].reset_index(drop=True)
    return replace(table, frame=frame, lines=table.lines[kept], origin=origin)
