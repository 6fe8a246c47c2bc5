"""A model as one PMML file: the selected tree for any tool, and all else in extensions."""

import io
import os
from collections.abc import Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import numpy as np

from ...arrays import Array
from ...data.table import Origin
from ...data.variables import Formula, Variable
from ...files import FilePath, write_lines
from ...messages import Message, ModelError
from ...progress import Progress
from ...tree.model import Model
from ...tree.nodes.placement import used_variables
from ...tree.nodes.tallies import Tally
from ...tree.training.row_rules import NO_RULES
from ..pmml.markup import INDENT, block, document
from ..pmml.parsing import SIZE_LIMIT, parse
from ..pmml.tree import model_lines
from .extensions import FORMAT, checksum, mark, section

_SAVING = Message("Saving")
SPLIT_COLUMNS = (
    "node",
    "variable",
    "threshold",
    "code_count",
    "other_side",
    "blank_side",
    "score",
    "is_surrogate",
    "is_imputed",
    "is_approximate",
    "is_manual",
    "continues",
    "had_blanks",
    "absent_count",
)


def save_model(model: Model, path: FilePath, progress: Progress | None = None) -> None:
    """Write a model to one PMML file.

    The file holds no rows of the data, and no notices, since those quote cells and paths.
    """
    progress = progress or Progress()
    folder = Path(path).resolve().parent
    _check_size(_least_size(model))
    sections = list(_sections(model, progress))
    lines: list[str] = []
    size = sum(len(line.encode()) + 2 for line in sections)
    for line in model_lines(model):
        if len(lines) % 200 == 0:
            progress.report(_SAVING)
        lines.append(line)
        _check_size(size := size + len(line.encode()) + 2)
    # In one piece, since it goes through `document` twice.
    body = f"\n{INDENT}".join(lines)
    del lines
    description = f"A CART tree. Leaves: {model.leaves}"
    standard = "\n".join(document(description, body)).encode()
    parsing = Progress(lambda *_: progress.report(_SAVING))
    digest = checksum(parse(io.BytesIO(standard), str(path), len(standard), parsing))
    del standard

    data = {"train": _origin(model.origin, folder), "test": _origin(model.test_origin, folder)}
    test = None if model.settings.test is None else (data["test"] or {}).get("path") or ""
    # The number of threads suits one machine, and changes no result.
    settings = asdict(replace(model.settings, test=test, threads=None))
    build_task = list(
        block(
            "MiningBuildTask",
            mark("format", FORMAT),
            mark("checksum", digest),
            section("settings", settings.items()),
            section("data", data.items()),
        )
    )
    _check_size(size + sum(len(line.encode()) + 2 for line in document(description, build_task)))
    write_lines(path, document(description, build_task, body, sections), model.data_paths)


def _least_size(model: Model) -> int:
    """Count the bytes that it takes to name every class in every node."""
    line = len('<ScoreDistribution value="" recordCount="0" probability="0.0"/>')
    return len(model.shown) * sum(line + len(name.encode()) for name in model.task.classes)


def _check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise ModelError(
            "The file would be larger than {limit:,} MB, the limit for a model. Select a smaller "
            "tree (--select), or grow a smaller one (--min-leaf).",
            limit=SIZE_LIMIT >> 20,
        )


def _origin(origin: Origin | None, folder: Path) -> dict[str, Any] | None:
    if origin is None:
        return None
    file = Path(origin.path)
    # Standard input and pipes cannot be read again. A file that has gone may come back.
    is_stream = origin.path in ("", "-") or (file.is_relative_to("/dev") and not file.is_file())
    relative = "" if is_stream else os.path.relpath(file.parent.resolve() / file.name, folder)
    return replace(origin, path=relative).to_json()


def _sections(model: Model, progress: Progress) -> Iterator[str]:
    def entries(content: dict[str, Any]) -> Iterator[tuple[str, object]]:
        for key, value in content.items():
            progress.report(_SAVING)
            yield key, _plain(value)

    for name, content in _contents(model):
        yield from section(name, entries(content))


def _contents(model: Model) -> Iterator[tuple[str, dict[str, Any]]]:
    task, tree = model.task, model.full
    used = set(used_variables(tree))
    # Categories may be names or addresses. The data gives them back, unless they have an order.
    variables = [
        each if at in used or each.is_ordered else replace(each, categories=(), spellings={})
        for at, each in enumerate(task.variables)
    ]
    yield (
        "task",
        {
            "target": _variable(task.target),
            "variables": list(map(_variable, variables)),
            "weights": model.weights and _variable(model.weights),
            "criterion": task.criterion,
            "totals": task.totals,
            "priors": task.priors,
            "costs": task.costs,
            "with_blanks": sorted(task.with_blanks),
            "new_classes": model.new_classes,
            "amounts": list(map(_variable, task.amounts)),
            "grouping": np.array(task.grouping, np.float64),
        },
    )
    if (rules := model.row_rules) != NO_RULES:
        conditions = {"where": _formula(rules.where), "test_where": _formula(rules.test_where)}
        yield "rows", {**conditions, "group": rules.group and _variable(rules.group)}
    state = {"step": model.step, "is_edited": model.is_edited, "next_id": model.next_id}
    yield "nodes", {**state, "ids": tree.ids, "end": tree.end}
    records, codes = tree.conditions.compacted()
    yield "splits", {**{name: records[name] for name in SPLIT_COLUMNS}, "codes": codes}
    if model.leaks:
        yield "leaks", {"variables": dict(model.leaks)}
    if model.labels:
        yield "labels", {str(node): label.to_dict() for node, label in sorted(model.labels.items())}
    if distributions := model.distributions(tree):
        yield (
            "distributions",
            {
                name: {part: _plain(values) for part, values in vars(each).items()}
                for name, each in distributions.items()
            },
        )
    yield "train", _tally(tree.train)
    if (scored := model.scored_in(tree)) is not tree.train:
        yield "scored", _tally(scored)
    if tree.test is not None:
        yield "test", _tally(tree.test)
    if tree.smoothed is not None:
        yield "smoothed", {"values": tree.smoothed}
    if model.optimisation is not None:
        yield "optimisation", model.optimisation.to_dict()
    if model.sequence is not None:
        yield "pruning", vars(model.sequence)
    if (held := model.held_out) is not None:
        names = ("first_step", "stop_step", "prediction", "probabilities")
        yield "folds", {name: getattr(held, name) for name in names}
        yield "folds-train", _tally(held.train)
        yield "folds-test", _tally(held.test)


def _variable(variable: Variable) -> dict[str, Any]:
    """Leave out the fields that have their defaults."""
    fields = variable.__getstate__() | {
        "spellings": dict(sorted(variable.spellings.items())),
        "stored_as": variable.stored_as != "text" and variable.stored_as,
        "notation": variable.notation.to_json(),
        "formula": _formula(variable.formula),
    }
    return {name: value for name, value in fields.items() if value}


def _formula(formula: Formula | None) -> dict[str, Any] | None:
    if formula is None:
        return None
    sources = list(map(_variable, formula.sources))
    return {"text": formula.text, "tree": formula.tree.to_json(), "sources": sources}


def _tally(tally: Tally) -> dict[str, Array]:
    figures = ("counts",) if tally.counts.shape[1] else ("mean", "squared_error", "absolute_error")
    amounts = ("amounts",) if tally.amounts.size else ()
    return {name: getattr(tally, name) for name in ("rows", "weight", *figures, *amounts)}


def _plain(value: Any) -> Any:
    """Prepare a value for JSON. An array is a flat list, row after row, in which NaN is null."""
    if not isinstance(value, np.ndarray):
        return value.item() if isinstance(value, np.generic) else value
    flat = value.ravel()
    if flat.dtype.kind != "f" or ((flat == flat.round()) & (abs(flat) < 2**53)).all():
        return flat.astype(np.int64).tolist()
    return [None if each != each else each for each in flat.tolist()]
