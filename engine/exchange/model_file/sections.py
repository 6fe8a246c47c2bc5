"""A Model from the sections that `save` wrote, in the current format.

Kernels do not check bounds, so every index is checked here. Any fault raises a plain exception.
"""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

import numpy as np

from ...arrays import Array, Floats, Integers
from ...data.expressions.evaluating import Values, evaluate
from ...data.expressions.nodes import Node
from ...data.options import ReadOptions
from ...data.table import Origin
from ...data.values.notation import Notation
from ...data.variables import Formula, Kind, Span, Variable
from ...messages import SettingsError
from ...tree.completing.reasons import root_notices
from ...tree.describing.distributions import Distribution
from ...tree.describing.labels import Label, Labels
from ...tree.describing.traps import Leaks
from ...tree.describing.verdict import Verdict
from ...tree.folds.held_out import HeldOut
from ...tree.kernels.records import CONDITION, LEFT, RIGHT, UNKNOWN
from ...tree.model import Model
from ...tree.nodes.conditions import Conditions
from ...tree.nodes.tallies import Tally
from ...tree.optimising.standing import Budget, Optimisation, Standing
from ...tree.predictor import class_values
from ...tree.pruning.sequence import PruningSequence
from ...tree.settings import CRITERIA, DEPTH_LIMIT, Settings
from ...tree.task import NO_GROUPS, Grouping, Task
from ...tree.training.row_rules import RowRules
from ...tree.tree import Tree
from .extensions import Sections
from .save import SPLIT_COLUMNS

_LARGEST = 2**62


class UnknownField(Exception):
    """The file has a setting or a field that a later release added. Its name is the argument."""


def settings_of(sections: Sections, folder: Path) -> Settings:
    saved = _known(Settings, sections["settings"])
    try:
        settings = Settings().updated(**saved)
    except SettingsError as error:
        # A later release may allow more values, too.
        raise UnknownField(str(error).rstrip(".")) from error
    return replace(settings, test=_located(settings.test, folder)) if settings.test else settings


def model_of(sections: Sections, folder: Path) -> Model:
    read = sections.get
    settings = settings_of(sections, folder)
    saved_task, nodes, data = sections["task"], sections["nodes"], sections["data"]
    task = _task(saved_task).constrained(settings)
    new_classes = _texts(saved_task["new_classes"])
    count, classes = len(nodes["end"]), len(task.classes)
    test, scored = read("test"), read("scored")
    tree = Tree(
        _whole(nodes["end"], count, 1, count),
        _conditions(read("splits"), task, count),
        task,
        _whole(nodes["ids"], count, 1, nodes["next_id"] - 1),
        _tally(read("train"), count, classes, task),
        test and _tally(test, count, classes + len(new_classes), task),
        _smoothed(read("smoothed"), count, classes),
    )
    _check_shape(tree)
    pruning, folds = read("pruning"), read("folds")
    sequence = None if pruning is None else _sequence(pruning, tree)
    steps = 0 if sequence is None else len(sequence)
    model = Model(
        settings=settings,
        full=tree,
        sequence=sequence,
        step=None if nodes["step"] is None else int(_whole([nodes["step"]], 1, 0, steps - 1)[0]),
        held_out=folds and _held_out(folds, read("folds-train"), read("folds-test"), task, steps),
        new_classes=new_classes,
        weights=saved_task["weights"] and _variable(saved_task["weights"]),
        row_rules=_row_rules(read("rows", {})),
        next_id=int(nodes["next_id"]),
        is_edited=bool(nodes["is_edited"]),
        optimisation=_optimisation(read("optimisation")),
        origin=_origin(data["train"], folder),
        test_origin=_origin(data["test"], folder),
        leaks=_leaks(read("leaks")),
        labels=_labels(read("labels", {}), tree),
        saved_scored=scored and _tally(scored, count, classes, task),
        saved_distributions={
            name: _distribution(saved, task.variable(name))
            for name, saved in read("distributions", {}).items()
        },
    )
    model.money.check()
    return replace(model, notices=tuple(root_notices(model)))


def _check(is_sound: object) -> None:
    if not is_sound:
        raise ValueError("the sections of the model do not fit together")


def _whole(values: Any, count: int, low: int = 0, high: int = _LARGEST) -> Integers:
    array = np.array(values, np.int64)
    _check(array.shape == (count,) and ((low <= array) & (array <= high)).all())
    return array


def _reals(values: Any, *shape: int, low: float = 0) -> Floats:
    array = np.array(values, np.float64).reshape(shape)
    _check((np.isfinite(array) & (array >= low)).all())
    return array


def _texts(values: Any) -> tuple[str, ...]:
    _check(isinstance(values, list) and all(isinstance(value, str) for value in values))
    _check(len(set(values)) == len(values))
    return tuple(values)


def _located(relative: str, folder: Path) -> str:
    return os.path.normpath(folder / relative) if relative else ""


def _known(kind: Any, saved: Any) -> Any:
    """Refuse saved fields that this release does not know.

    A field that this release lacks may change every score, and so cannot be passed over.
    """
    if unknown := saved.keys() - kind.__dataclass_fields__.keys():
        raise UnknownField(min(unknown))
    return saved


def _origin(saved: Any, folder: Path) -> Origin | None:
    if saved is None:
        return None
    _known(ReadOptions, _known(Origin, saved)["options"])
    return Origin.from_json(saved | {"path": _located(saved["path"], folder)})


def _variable(saved: Any) -> Variable:
    spellings = {name: _texts(others) for name, others in saved.get("spellings", {}).items()}
    categories = _texts(saved.get("categories", []))
    fields = _known(Variable, saved) | {
        "categories": categories,
        "spellings": spellings,
        "notation": Notation.from_json(_known(Notation, saved.get("notation", {}))),
        "span": Span(*map(float, saved["span"])) if "span" in saved else None,
        "formula": _formula(saved.get("formula")),
    }
    variable = Variable(**fields)
    _check(variable.is_categorical or not (variable.is_ordered or variable.is_time_of_day))
    _check(variable.kind in get_args(Kind) and variable.stored_as in ("text", "number", "boolean"))
    _check(spellings.keys() <= set(categories) and (variable.is_categorical or not categories))
    _check(
        variable.is_categorical or (variable.kind == "date") == (variable.notation.kind == "date")
    )
    _check(variable.stored_as == "text" or len(class_values(variable)) == len(categories))
    return variable


def _formula(saved: Any) -> Formula | None:
    if saved is None:
        return None
    sources = tuple(map(_variable, saved["sources"]))
    formula = Formula(str(saved["text"]), Node.from_json(saved["tree"]), sources)
    _check(not any(source.formula for source in sources))
    # A tree that names another column, or gives an operation too much, fails here.
    evaluate(formula.tree, {source.name: Values(np.zeros(1)) for source in sources}, 1)
    return formula


def _row_rules(saved: Any) -> RowRules:
    where, test_where = (_formula(saved.get(name)) for name in ("where", "test_where"))
    return RowRules(where, test_where, saved.get("group") and _variable(saved["group"]))


def _task(saved: Any) -> Task:
    target, variables = _variable(saved["target"]), tuple(map(_variable, saved["variables"]))
    _texts([variable.name for variable in (target, *variables)])
    classes = len(target.categories)
    _check(saved["criterion"] in CRITERIA and bool(classes) == target.is_categorical)
    totals, priors = (_reals(saved[name], classes or 1) for name in ("totals", "priors"))
    _check(totals @ priors > 0)
    costs = _reals(saved["costs"], classes, classes)
    blank = _texts(saved["with_blanks"])
    task = Task(variables, target, saved["criterion"], totals, priors, costs, frozenset(blank))
    grouping = Grouping(*_reals(saved.get("grouping", NO_GROUPS), 2).tolist())
    _check(grouping.likeness <= 1 <= grouping.size)
    return replace(task, amounts=tuple(map(_variable, saved.get("amounts", []))), grouping=grouping)


def _leaks(saved: Any) -> Leaks:
    leaks: Leaks = saved["variables"] if saved else {}
    _check(set(leaks.values()) <= {"values", "blanks"})
    return leaks


def _labels(saved: Any, tree: Tree) -> Labels:
    labels = {int(node): Label(**_known(Label, texts)) for node, texts in saved.items()}
    _check(all(isinstance(text, str) for texts in saved.values() for text in texts.values()))
    _check(all(labels.values()) and np.isin(list(labels), tree.ids).all())
    return labels


def _distribution(saved: Any, variable: Variable) -> Distribution:
    cuts = _reals(saved["cuts"], len(saved["cuts"]), low=-np.inf)
    codes = _whole(saved["codes"], len(saved["codes"]), 0, len(variable.categories) - 1)
    _check(len(cuts) <= 9 * (not variable.is_categorical) and (np.diff(cuts) > 0).all())
    return Distribution(cuts, codes, _reals(saved["weights"], len(cuts) + len(codes) + 2))


def _conditions(saved: Any, task: Task, node_count: int) -> Conditions:
    count = len(saved["node"])
    records = np.zeros(count, CONDITION)
    limits = {"node": node_count - 1, "variable": len(task.variables) - 1, "code_count": 2**31}
    limits["absent_count"] = 2**31 - 1
    for name in SPLIT_COLUMNS:
        if records.dtype[name].kind == "f":
            records[name] = np.array(saved[name], np.float64).reshape(count)
        else:
            records[name] = _whole(saved[name], count, 0, limits.get(name, UNKNOWN))
    sizes = records["code_count"]
    records["first_code"] = np.cumsum(sizes) - sizes
    codes = _whole(saved["codes"], int(sizes.sum()))

    kinds = [(each.has_order, len(each.categories)) for each in task.variables]
    has_order, categories = np.array(kinds, np.int64).reshape(-1, 2)[records["variable"]].T
    is_cut = ~np.isnan(records["threshold"])
    _check(np.where(is_cut, has_order, categories).all() and np.isin(sizes[is_cut], (0, 2)).all())
    _check((codes >> 1 < np.repeat(categories, sizes)).all())
    sides = np.append(records["other_side"], records["blank_side"][~records["is_surrogate"]])
    _check(np.isin(sides, (LEFT, RIGHT)).all())
    return Conditions(records, codes)


def _check_shape(tree: Tree) -> None:
    end, inner, records = tree.end, tree.inner, tree.conditions.records
    _check(end[0] == len(tree) and (end > np.arange(len(tree))).all())
    _check((end[inner + 1] < end[inner]).all() and (end[end[inner + 1]] == end[inner]).all())
    _check(tree.depth.max() <= DEPTH_LIMIT and len(np.unique(tree.ids)) == len(tree))
    # A chain goes down the right side, on one variable, and was made by hand.
    links = np.flatnonzero(tree.continues)
    above, variable = tree.parent[links], tree.split_variable
    _check(((tree.right[above] == links) & (variable[above] == variable[links])).all())
    _check(tree.is_manual[links].all())
    # Each inner node has one split, which its surrogates follow.
    owners, counts = np.unique(records["node"], return_counts=True)
    _check(np.array_equal(owners, inner) and (np.diff(records["node"]) >= 0).all())
    _check(np.array_equal(tree.conditions.firsts, np.cumsum(counts) - counts))
    _check(tree.train.rows[0] > 0 and ((tree.train.rows > 0) == (tree.train.weight > 0)).all())


def _tally(saved: Any, count: int, classes: int, task: Task) -> Tally:
    rows, weight = _whole(saved["rows"], count), _reals(saved["weight"], count)
    shape = count, len(task.amounts), classes or 1, 3
    amounts = _reals(saved.get("amounts", []), *shape, low=-np.inf)
    if classes:
        counts, unused = _reals(saved["counts"], count, classes), np.zeros(count)
        return Tally(rows, weight, counts, unused, unused, unused, amounts)
    squared, absolute = (_reals(saved[name], count) for name in ("squared_error", "absolute_error"))
    mean = _reals(saved["mean"], count, low=-np.inf)
    return Tally(rows, weight, np.zeros((count, 0)), mean, squared, absolute, amounts)


def _smoothed(saved: Any, count: int, classes: int) -> Floats | None:
    if saved is None:
        return None
    values = np.array(saved["values"], np.float64).reshape(count, classes or 1)
    given = values[~np.isnan(values[:, 0])]
    _check(np.isfinite(given).all())
    _check(not classes or ((given >= 0).all() and np.allclose(given.sum(axis=1), 1)))
    return values


def _optimisation(saved: Any) -> Optimisation | None:
    def standing(figures: Any) -> Standing:
        numbers = {
            name: float("nan" if value is None else value) for name, value in figures.items()
        }
        return Standing(numbers.pop("cost"), Verdict(**numbers))

    if saved is None:
        return None
    most, leaves = _whole([saved["budget"]["leaves"], saved["leaves_before"]], 2, 1).tolist()
    before, ceiling = standing(saved["before"]), saved["ceiling"] and standing(saved["ceiling"])
    return Optimisation(Budget(most, bool(saved["budget"]["was_chosen"])), leaves, before, ceiling)


def _sequence(saved: Any, tree: Tree) -> PruningSequence:
    steps, gain_se = len(saved["alpha"]), saved.get("gain_se")
    _check(steps and (saved["test_cost"] is None) == (saved["se"] is None))

    def figures(name: str) -> Any:
        return None if saved[name] is None else _reals(saved[name], steps)

    return PruningSequence(
        _whole(saved["collapse"], len(tree), 0, steps),
        _reals(saved["alpha"], steps),
        _whole(saved["leaves"], steps, 1, len(tree)),
        _reals(saved["train_cost"], steps),
        figures("test_cost"),
        figures("se"),
        None if gain_se is None else float(_reals([gain_se], 1)[0]),
    )


def _held_out(saved: Any, train: Any, test: Any, task: Task, steps: int) -> HeldOut:
    count, classes = len(saved["first_step"]), len(task.classes)
    prediction: Array = (
        _whole(saved["prediction"], count, 0, classes - 1)
        if classes
        else _reals(saved["prediction"], count, low=-np.inf)
    )
    return HeldOut(
        _whole(saved["first_step"], count, 0, steps),
        _whole(saved["stop_step"], count, 0, steps),
        prediction,
        _reals(saved["probabilities"], count, classes),
        _tally(train, count, classes, task),
        _tally(test, count, classes, task),
    )
