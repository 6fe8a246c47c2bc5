"""Cross-validating the whole procedure, pruning included, for an honest estimate."""

import math
from collections.abc import Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from ..arrays import Array, Floats, Integers, looked_up
from ..checks import check_option, check_whole_number
from ..data.options import ReadOptions
from ..data.table import Table
from ..data.values.frames import as_training_table
from ..data.writing import write_rows
from ..files import FilePath
from ..memory import room_for
from ..messages import DataError, Message
from ..progress import Progress
from ..tree.build import build_on, fit, read_test_file, settings_and_test, task_for, tested_examples
from ..tree.completing.optimised import budget_of, optimised_tree, optimiser_of
from ..tree.folds.running import run_folds
from ..tree.model import Data, Model
from ..tree.nodes.profiles import Profiles
from ..tree.nodes.tallies import tally_rows
from ..tree.optimising.standing import decided
from ..tree.optimising.teacher import train_teacher
from ..tree.predictor import class_values
from ..tree.settings import Settings
from ..tree.task import Task, make_task
from ..tree.training.examples import Examples, forget_unseen, narrowed, training_examples
from ..tree.training.sampling import Sampling, assign_folds, default_sampling, rare_class_notices
from ..workers import Workers
from .linear import MOST_TERMS, LinearModel, fit_linear, term_count
from .measures import performance

Learner = Literal["tree", "linear", "boosting"]

# Past this many multiplications, the baseline would take longer than the trees beside it.
BASELINE_WORK = 1e11


@dataclass(frozen=True, eq=False)
class Validation:
    learner: Learner
    sampling: Sampling
    # The model built on all rows, and the data as it came. Boosting gives only its figures.
    model: Model | LinearModel | None
    examples: pd.DataFrame
    # One item for each usable row: its place in the data, its fold from 0, its actual value,
    # and in `pooled` the prediction that it got while held out.
    rows: Integers
    fold: Integers
    actual: Floats
    pooled: Profiles
    # Linear regression on the same folds, beside a regression tree.
    baseline: "Validation | None" = None
    notices: tuple[Message, ...] = ()
    # Where the data is a sample, the place of each of its rows among all.
    positions: Integers | None = None

    @cached_property
    def predictions(self) -> pd.DataFrame:
        """Give every row's held-out prediction, in the order and with the index of the data."""
        task = self.pooled.task
        actual, predicted = self.actual, self.pooled.prediction
        if not task.is_regression:
            classes = class_values(task.target)
            actual, predicted = classes[actual.astype(np.intp)], classes[predicted]
        columns = {
            "Case": 1 + (self.rows if self.positions is None else self.positions[self.rows]),
            "Fold": self.fold + 1,
            "Actual": actual,
            "Score": predicted,
        }
        for label, name in enumerate(task.classes):
            columns[f"P({name})"] = self.pooled.probabilities[:, label]
        return pd.DataFrame(columns, self.examples.index[self.rows])

    def save_predictions(self, path: FilePath, inputs: Sequence[FilePath] = ()) -> None:
        columns = (column.tolist() for _, column in self.predictions.items())
        write_rows(path, chain([list(self.predictions)], zip(*columns, strict=True)), inputs=inputs)

    @cached_property
    def _fold_profiles(self) -> list[Profiles]:
        order = np.argsort(self.fold, kind="stable")
        return [
            self.pooled[rows] for rows in np.split(order, np.cumsum(np.bincount(self.fold))[:-1])
        ]

    @cached_property
    def performance(self) -> pd.DataFrame:
        """Give a line for each fold: its rows, and its measures."""
        lines = [{"rows": len(fold.observed), **performance(fold)} for fold in self._fold_profiles]
        return pd.DataFrame(lines, pd.RangeIndex(1, len(lines) + 1, name="fold"))

    @cached_property
    def pooled_measures(self) -> tuple[str, ...]:
        """Name the measures that some fold cannot give, which come from all rows together."""
        is_undefined = self.performance.isna().any()
        if any(not fold.observed.counts.sum(axis=0).all() for fold in self._fold_profiles):
            is_undefined["cost"] = True
        if self.pooled.task.is_regression and len(self.performance) == len(self.rows):
            # The RMSE of one row is its absolute error, so their mean would be the MAE.
            is_undefined["rmse"] = True
        return tuple(is_undefined.index[is_undefined])

    @cached_property
    def mean(self) -> dict[str, float]:
        overall = performance(self.pooled)
        return {
            name: value if name in self.pooled_measures else float(self.performance[name].mean())
            for name, value in overall.items()
        }

    @cached_property
    def std(self) -> dict[str, float]:
        """Work out the deviation among the folds, by n - 1. A pooled measure has NaN."""
        return {
            name: math.nan if name in self.pooled_measures else float(self.performance[name].std())
            for name in self.mean
        }

    def to_dict(self) -> dict[str, Any]:
        """Give what `validate --json` prints."""
        result: dict[str, Any] = {
            "target": self.pooled.task.target.name,
            "learner": self.learner,
            "sampling": self.sampling,
            "folds": self.performance.to_dict("records"),
            "mean": self.mean,
            "std": self.std,
            "pooled": list(self.pooled_measures),
            "notices": [str(notice) for notice in self.notices],
        }
        if isinstance(self.model, LinearModel):
            result["intercept"] = self.model.intercept
            result["coefficients"] = [
                {"variable": variable, "category": category, "coefficient": value}
                for variable, category, value in self.model.coefficients()
            ]
        if self.baseline:
            result["baseline"] = self.baseline.to_dict()
        return result


def cross_validate(
    frame: pd.DataFrame | Table,
    settings: Settings | None = None,
    *,
    folds: int = 10,
    sampling: Sampling | None = None,
    learner: Learner = "tree",
    reading: ReadOptions | None = None,
    progress: Progress | None = None,
    executor: Executor | None = None,
    **keywords: Any,
) -> Validation:
    """Repeat the whole build without each fold in turn, and predict that fold.

    The other keywords are those of `build_tree`. `reading` is for a test file.
    """
    check_whole_number("folds", folds, 2, math.inf)
    check_option("learner", learner, get_args(Learner))
    check_option("sampling", sampling or "linear", get_args(Sampling))
    settings, test = settings_and_test(settings, keywords)
    table = as_training_table(frame).sampled(settings.row_sample)
    examples = training_examples(table, settings)
    target, actual = examples.target.variable, examples.target_values
    sampling = sampling or default_sampling(target)
    fold = assign_folds(target, actual, folds, sampling, settings.seed, examples.groups)
    count = int(fold.max()) + 1
    weights = np.ones(len(actual)) if examples.weights is None else examples.weights[examples.rows]
    room = room_for(len(actual), len(examples.predictors), 3, 3 + settings.lookahead)

    def validated(job: _FoldJob, model: Model | LinearModel | None, task: Task) -> Validation:
        results = run_folds(job, count, workers, room, executor)
        back = np.argsort(np.argsort(fold, kind="stable"))
        prediction, probabilities = (
            np.concatenate(part)[back] for part in zip(*results, strict=True)
        )
        observed = tally_rows(actual, weights, prediction, len(task.classes))
        pooled = Profiles(task, task.classes, None, prediction, probabilities, observed, observed)
        data = table.frame if isinstance(frame, Table) or settings.rows else frame
        # The caller may sort or change the frame before asking for the predictions.
        data = data.copy(deep=False)
        result = Validation(job.learner, sampling, model, data, examples.rows, fold, actual, pooled)
        return replace(result, positions=table.positions)

    def linear() -> Validation:
        # The folds fill the cores already, and BLAS threads that wait for one spin.
        with threadpool_limits(1, "blas"):
            model = fit_linear(examples.dataset(workers), workers.progress)
            task = make_task(examples.variables, target, settings, weights.sum(keepdims=True))
            return validated(_FoldJob("linear", examples, None, fold, settings), model, task)

    with Workers(settings.threads, progress) as workers:
        if learner == "linear":
            return replace(linear(), notices=examples.notices)
        if learner == "boosting":
            own = settings
            if settings.priors == "test" and not settings.prior:
                test = read_test_file(test, examples, settings, reading, workers.progress)
                own = _with_test_priors(examples, test, settings, workers)
            task = task_for(Data(examples.dataset(workers), None), own)
            result = validated(_FoldJob(learner, examples, None, fold, own), None, task)
            rare = rare_class_notices(target, actual, count)
            return replace(result, notices=(*examples.notices, *rare))
        test = read_test_file(test, examples, settings, reading, workers.progress)
        model = build_on(table, examples, test, settings, workers, executor)
        tests = tested_examples(examples, test, settings)
        # Each fold tests its trees as the model on all rows does, although it has fewer.
        inner = settings.tested_on(len(actual), _fewest_left(fold, examples.groups))
        # A monotone constraint has to be about the same class in every fold.
        inner = replace(inner, class_of_interest=model.settings.class_of_interest)
        result = validated(_FoldJob("tree", examples, tests, fold, inner), model, model.task)
        notices = [*model.notices, *rare_class_notices(target, actual, count)]
        if model.task.is_regression:
            terms = term_count(examples.variables)
            if terms <= MOST_TERMS and len(actual) * terms**2 * count <= BASELINE_WORK:
                result = replace(result, baseline=linear())
            else:
                notices.append(Message("The linear baseline is left out: it would take too long."))
    return replace(result, notices=tuple(dict.fromkeys(notices)))


def _with_test_priors(
    examples: Examples, test: Table | None, settings: Settings, workers: Workers
) -> Settings:
    """Fix the priors at those of the test rows, for a learner that tests on none."""
    tests = tested_examples(examples, test, settings)
    if tests is None:
        examples, tests = examples.sampled(settings.tested_on(len(examples.rows)))
    data = Data(examples.dataset(workers), tests.dataset(workers) if tests else None)
    task = task_for(data, settings)
    # A prior must be above 0, also that of a class without test rows.
    priors = task.priors.clip(1e-12).tolist()
    return replace(settings, prior=tuple(zip(task.classes, priors, strict=False)))


def _fewest_left(fold: Integers, groups: Integers | None) -> int:
    """Count the rows, or the groups, that the largest fold leaves to learn from."""
    one_each = fold if groups is None else fold[np.unique(groups, return_index=True)[1]]
    return len(one_each) - int(np.bincount(one_each).max())


@dataclass(frozen=True)
class _FoldJob:
    """This learns from the rows outside a fold, and predicts those in it."""

    learner: Learner
    examples: Examples
    tests: Examples | None
    fold: Integers
    settings: Settings

    def __call__(self, fold: int, workers: Workers) -> tuple[Array, Floats]:
        examples = self.examples
        learning = examples.only(examples.rows[self.fold != fold])
        held = examples.rows[self.fold == fold]
        if self.learner == "linear":
            linear = fit_linear(learning.dataset(workers), workers.progress)
            columns = [column.values[held] for column in examples.predictors]
            return linear.predict_encoded(columns, len(held)), np.empty((len(held), 0))

        if self.learner == "boosting":
            own, new = (part.dataset(workers) for part in (learning, examples.only(held)))
            own, new = forget_unseen(own, [new])
            predictions = train_teacher(own, self.settings.seed, workers).predict(new, workers)
            return decided(predictions, task_for(Data(own, None), self.settings))

        settings = replace(self.settings, threads=workers.count, optimise=False)
        try:
            model = fit(learning, self.tests, settings, workers)
        except DataError as error:
            raise DataError(
                "In fold {fold}: {cause}", fold=fold + 1, cause=error.message
            ) from error
        if self.settings.optimise:
            # Nothing is chosen by the optimised tree's own test, so that is spared here.
            tree = optimised_tree(model, optimiser_of(model, workers), budget_of(model))
            model = replace(model, full=tree, sequence=None, step=None)
        columns, by_name = [], {column.name: column for column in examples.predictors}
        for variable in model.needed_variables:
            # The fold's model has codes of its own, for the categories that it trained on.
            column = by_name[variable.name]
            lookup = narrowed(column.variable, column.values[model.dataset("train").table_rows])[1]
            values = column.values[held]
            columns.append(values if lookup is None else looked_up(lookup, values))
        leaf = model.locate(columns, len(held), workers.progress)
        return model.shown.prediction[leaf], model.shown.probabilities[leaf]
