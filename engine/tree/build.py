"""From a table to a pruned tree."""

from concurrent.futures import Executor
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..compiling import ensure_compiled
from ..data.options import ReadOptions
from ..data.read.tables import load_table
from ..data.roles import unused_notice
from ..data.table import Origin, Table
from ..data.values.frames import as_training_table
from ..data.variables import raw_variables
from ..memory import refuse_if_too_large
from ..messages import Message, SettingsError
from ..progress import Progress
from ..workers import Workers
from . import kernels
from .completing.optimised import budget_of, optimised_model
from .completing.reasons import root_notices
from .completing.testing import with_sequence
from .describing.money import Money
from .describing.traps import find_leaks, later_test_notices, leak_notices, shared_row_notices
from .growth.growing import Plan
from .growth.workspace import Workspace
from .learning import learn
from .model import Data, Model
from .nodes.placement import used_variables
from .settings import ROWS_FOR_A_SAMPLE, Settings
from .task import Grouping, Task, make_task
from .training.examples import (
    Examples,
    class_notices,
    examples_like,
    forget_unseen,
    training_examples,
)
from .training.likeness import SAYS_LITTLE, fitting_chance, likeness_in_groups, without
from .training.sampling import check_folds, most_folds, rare_class_notices


def build_tree(
    frame: pd.DataFrame | Table,
    settings: Settings | None = None,
    *,
    progress: Progress | None = None,
    executor: Executor | None = None,
    **keywords: Any,
) -> Model:
    """Grow and prune a tree. The keywords are the fields of Settings; `test` may be a DataFrame."""
    settings, test = settings_and_test(settings, keywords)
    return build_model(as_training_table(frame), settings, progress, test=test, executor=executor)


def settings_and_test(
    settings: Settings | None, keywords: dict[str, Any]
) -> tuple[Settings, Table | None]:
    test = None
    if isinstance(keywords.get("test"), pd.DataFrame | Table):
        test = as_training_table(keywords["test"])
        # Settings hold a name for the test rows, so that they rule out a sample.
        keywords = {**keywords, "test": test.origin.path if test.origin else ""}
    return (settings or Settings()).updated(**keywords), test


def build_model(
    table: Table,
    settings: Settings,
    progress: Progress | None = None,
    *,
    reading: ReadOptions | None = None,
    test: Table | None = None,
    executor: Executor | None = None,
) -> Model:
    """Build a tree from a table.

    `reading` is for the test file of the settings, unless its table is given as `test`.
    """
    table = table.sampled(settings.row_sample)
    with Workers(settings.threads, progress) as workers:
        examples = training_examples(table, settings)
        test = read_test_file(test, examples, settings, reading, workers.progress)
        return build_on(table, examples, test, settings, workers, executor)


def origin_of(table: Table | None) -> Origin | None:
    return None if table is None else table.origin


def read_test_file(
    given: Table | None,
    examples: Examples,
    settings: Settings,
    reading: ReadOptions | None,
    progress: Progress,
) -> Table | None:
    if given is not None or settings.test is None:
        return given
    if not settings.test:
        raise SettingsError("The test rows of these settings were not a file. Give them again.")
    like = [*examples.variables, examples.target.variable, *examples.amount_variables]
    like += filter(None, [examples.weights_variable])
    like = raw_variables([*like, *examples.row_rules.for_test_file().columns])
    options = reading or ReadOptions()
    return load_table(settings.test, options, progress, like=like, labels=examples.labels)


def tested_examples(examples: Examples, test: Table | None, settings: Settings) -> Examples | None:
    if test is None:
        return None
    target, weights = examples.target.variable, examples.weights_variable
    amounts, rules = examples.amount_variables, examples.row_rules.for_test_file(test)
    return examples_like(test, examples.variables, target, weights, amounts, rules)


def build_on(
    table: Table,
    examples: Examples,
    test: Table | None,
    settings: Settings,
    workers: Workers,
    executor: Executor | None = None,
) -> Model:
    tests = tested_examples(examples, test, settings)
    notices = list(examples.notices)
    if test is not None and tests:
        notices += [
            Message("In the test rows: {notice}", notice=notice)
            for notice in (*test.notices, *tests.notices)
        ]
    model = fit(examples, tests, settings, workers, executor)
    train = model.dataset("train")
    if test is not None and tests:
        used = (model.task.variables[at] for at in used_variables(model.full))
        tests.mismatches.refuse_wrong_kind(variable.name for variable in raw_variables(used))
        if _is_same_data(table, test):
            notices.append(
                Message("The test rows are the training rows, so the test cost is not independent.")
            )
        else:
            notices += shared_row_notices(train, model.dataset("test"))
    if model.full.test:
        notices += later_test_notices(model.full, train, model.dataset("test"))
    notices += model.money.notices(model.full.train, model.full.test)
    model = replace(model, leaks=find_leaks(model.full, train, settings, workers))
    notices += leak_notices(model.leaks, model.task.target.name)
    notices += [*model.notices, *_advice(model, len(examples.rows)), *root_notices(model)]
    return replace(model, origin=table.origin, test_origin=origin_of(test), notices=tuple(notices))


def _is_same_data(table: Table, test: Table) -> bool:
    if table.origin and test.origin:
        return table.origin.fingerprint == test.origin.fingerprint
    return table.frame.equals(test.frame)


def _advice(model: Model, rows: int) -> list[Message]:
    notices, select = [], model.settings.select
    if model.settings.sample_share and not model.is_tested:
        notices.append(Message("The sample is too small to hold a row, so the tree is not tested."))
    elif model.settings.sample_share and rows < ROWS_FOR_A_SAMPLE:
        notices.append(
            Message(
                "With only {rows:,} rows, a test sample gives an unstable tree. Cross-validation "
                "(--cv 10) uses every row.",
                rows=rows,
            )
        )
    if isinstance(select, int) and select != model.leaves and not model.optimisation:
        notices.append(
            Message(
                "No tree of the sequence has {wanted:,} leaves. The next smaller has {leaves:,}.",
                wanted=select,
                leaves=model.leaves,
            )
        )
    return notices


def fit(
    examples: Examples,
    tests: Examples | None,
    settings: Settings,
    workers: Workers,
    executor: Executor | None = None,
) -> Model:
    """Run the whole procedure on some rows: sample, grow, prune and select."""
    settings = settings.tested_on(
        len(examples.rows), most_folds(len(examples.rows), examples.groups)
    )
    copies = 3 + bool(settings.cv) + settings.lookahead
    refuse_if_too_large(len(examples.rows), len(examples.predictors), copies)
    target, notices = examples.target.variable, []
    if settings.cv:
        check_folds(settings.cv, len(examples.rows))
        notices += rare_class_notices(target, examples.target_values, settings.cv)

    if tests is None:
        examples, tests = examples.sampled(settings)
    if unused := fitting_chance(examples):
        examples, tests = without(examples, unused), tests and without(tests, unused)
        notices.append(unused_notice(SAYS_LITTLE, unused))
    train, tested = examples.dataset(workers), [tests.dataset(workers)] if tests else []
    if len(train) < len(examples.target.values):
        train, *tested = forget_unseen(train, tested)
    data = Data(train, tested[0] if tested else None)
    if data.test:
        notices += class_notices(target, data.test)
    model = fit_data(data, settings, workers, executor)
    model = replace(model, weights=examples.weights_variable, row_rules=examples.row_rules)
    return replace(model, notices=(*notices, *model.notices))


def fit_data(
    data: Data, settings: Settings, workers: Workers, executor: Executor | None = None
) -> Model:
    """Grow, prune and select on rows that are already encoded and divided into train and test."""
    train, task = data.train, task_for(data, settings)
    if task.monotone and task.classes:
        # Up and down must keep their meaning on other rows, where another class may be the rarest.
        settings = replace(settings, class_of_interest=task.classes[task.class_of_interest])
    ensure_compiled(kernels.__name__, workers.progress)
    workers.progress.report(Message("Sorting"))
    space = Workspace(train, task, settings, workers)
    # The folds need the sorted lists as they are now.
    own = space.without(np.empty(0, np.int64), task, workers) if settings.cv else space
    tree, sequence = learn(own, Plan.from_scratch())
    folds_space = space if settings.cv else None
    del own, space
    model = Model(
        settings=settings,
        full=tree,
        sequence=None,
        new_classes=data.test.target_variable.categories[train.class_count :] if data.test else (),
        next_id=len(tree) + 1,
        data=data,
    )
    model = with_sequence(model, sequence, folds_space, workers, executor).select(settings.select)
    if settings.optimise:
        return optimised_model(model, budget_of(model), workers, executor)
    return model


def task_for(data: Data, settings: Settings) -> Task:
    train = data.train
    totals = train.totals()
    test_totals = data.test.totals()[: len(totals)] if data.test else None
    task = make_task(train.variables, train.target_variable, settings, totals, test_totals)
    blank = np.flatnonzero(np.isnan(train.values.min(axis=1))).tolist()
    with_blanks = frozenset(train.variables[index].name for index in blank)
    amounts = tuple(column.variable for column in train.amounts)
    grouping = Grouping(*likeness_in_groups(train))
    task = replace(task, with_blanks=with_blanks, amounts=amounts, grouping=grouping)
    task = task.constrained(settings)
    Money(task, settings).check()
    return task
