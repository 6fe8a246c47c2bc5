"""Other measures or another profit for the tree at hand. Its splits and its size stay."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...data.names import Names
from ...data.read.tables import load_table
from ...data.table import Table
from ...data.values.columns import Column
from ...data.values.frames import as_training_table
from ...messages import DataError, ModelError, SettingsError
from ...progress import Progress
from ..build import read_test_file, tested_examples
from ..completing.testing import folding_of
from ..editing.branches import open_workers
from ..folds.held_out import cross_validated
from ..growth.workspace import Workspace
from ..model import Data, Model
from ..nodes.placement import place
from ..nodes.tallies import Tally, amount_sums
from ..settings import Settings
from ..training.amounts import amount_names, check_amount
from ..training.dataset import Dataset, on_rows
from ..training.examples import Examples, training_examples

MONEY = ("measure", "profit", "spend")
FrameOrTable = pd.DataFrame | Table


def set_money(
    model: Model,
    progress: Progress | None = None,
    *,
    frame: FrameOrTable | None = None,
    test: FrameOrTable | None = None,
    **keywords: Any,
) -> Model:
    """Change `measure`, `profit` or `spend`, as `build_tree` takes them. None removes one.

    A profit in plain numbers needs no data. A column that is no predictor is taken from `frame` and
    `test`, the tables that the tree was built on, or else from the model's files.
    """
    if other := keywords.keys() - set(MONEY):
        raise SettingsError("Changing {name} takes a new tree.", name=min(other))
    progress = progress or Progress()
    priced = replace(model, settings=model.settings.updated(**keywords))
    if needs_data(model, **keywords):
        priced = _summed(priced, _data_with_amounts(priced, frame, test, progress), progress)
    else:
        priced = _narrowed(priced)
    priced.money.check()
    return replace(priced, notices=tuple(priced.money.notices(priced.full.train, priced.full.test)))


def with_hit(model: Model, class_name: str) -> Model:
    """Make the class that a profit is about the class of interest, for reports and lists to follow.

    Monotone constraints are about the present class of interest, so with them it stays.
    """
    if model.task.monotone or class_name == model.task.classes[model.class_of_interest]:
        return model
    settings = model.settings.updated(class_of_interest=class_name)
    full = replace(model.full, task=model.task.constrained(settings))
    return replace(model, settings=settings, full=full)


def needs_data(model: Model, **keywords: Any) -> bool:
    """Tell whether `set_money` would have to sum a column that the tallies lack."""
    settings = model.settings.updated(**keywords)
    if settings.measure == model.settings.measure:
        settings = replace(settings, measure=())
    return not _has_all([each.name for each in model.task.amounts], settings)


def _has_all(names: list[str], settings: Settings) -> bool:
    """Tell whether these columns will do. A glob may match more of the table's."""
    try:
        amount_names(names, settings)
    except DataError:
        return False
    return all(map(Names(names).find, settings.measure))


def number_columns(data: Dataset) -> dict[str, Column]:
    """Give the numeric columns that a dataset holds, by name."""
    columns = [*map(Column, data.variables, data.values), Column(data.target_variable, data.target)]
    return {c.name: c for c in (*columns, *data.amounts) if c.variable.kind == "numeric"}


def _data_with_amounts(
    model: Model, frame: FrameOrTable | None, test: FrameOrTable | None, progress: Progress
) -> Data:
    settings, train = model.settings, model.dataset("train")
    tested = model.dataset("test") if model.full.test else None
    if _has_all(names := list(number_columns(train)), settings):
        wanted = amount_names(names, settings)
        return Data(_with_own(train, wanted), tested and _with_own(tested, wanted))
    table = _read_again(model, progress) if frame is None else as_training_table(frame)
    examples = tests = training_examples(table.sampled(settings.row_sample), settings)
    if settings.test is not None:
        reading = model.test_origin.options if model.test_origin else None
        given = None if test is None else as_training_table(test)
        found = read_test_file(given, examples, settings, reading, progress)
        tests = tested_examples(examples, found, settings) or examples
    return Data(_with_those_of(train, examples), tested and _with_those_of(tested, tests))


def _with_own(data: Dataset, names: list[str]) -> Dataset:
    columns = number_columns(data)
    return replace(data, amounts=tuple(check_amount(columns[name]) for name in names))


def _with_those_of(data: Dataset, examples: Examples) -> Dataset:
    """Take the amounts from the rows of a table, after making sure that they are the same rows."""
    rows, own = data.table_rows, number_columns(data)
    pairs = [(examples.target.values, data.target)]
    pairs += [(c.values, own[c.name].values) for c in examples.predictors if c.name in own]
    if rows.max() >= len(examples.target.values) or not all(
        np.array_equal(whole[rows], held, equal_nan=True) for whole, held in pairs
    ):
        raise DataError("These are not the rows that the tree was built on.")
    return replace(data, amounts=on_rows(examples.amounts, rows))


def _read_again(model: Model, progress: Progress) -> Table:
    origin, sample = model.origin, model.settings.row_sample
    if origin is None or not Path(origin.path).is_file():
        raise ModelError(
            "That takes a column that is not among the numeric predictors, and the tree's data is "
            "in no file. Build the tree with it, or in Python give the table as frame."
        )
    table = load_table(
        origin.path, origin.options, progress, set_aside=origin.set_aside, sample=sample
    )
    if table.origin and table.origin.fingerprint != origin.fingerprint:
        raise DataError(
            "{path} differs from the data that the tree was built on.", path=origin.path
        )
    return table


def _narrowed(model: Model) -> Model:
    """Drop the sums that the settings no longer need, so that no file or table has to have them."""
    names = [each.name for each in model.task.amounts]
    kept = list(map(names.index, amount_names(names, model.settings)))
    if len(kept) == len(names):
        return model

    def sums(tally: Tally) -> Tally:
        return replace(tally, amounts=tally.amounts[:, kept])

    def columns(data: Dataset) -> Dataset:
        return replace(data, amounts=tuple(data.amounts[at] for at in kept))

    full, data, held = model.full, model.data, model.held_out
    task = replace(model.task, amounts=tuple(model.task.amounts[at] for at in kept))
    return replace(
        model,
        full=replace(full, task=task, train=sums(full.train), test=full.test and sums(full.test)),
        data=data and Data(columns(data.train), data.test and columns(data.test)),
        held_out=held and replace(held, train=sums(held.train), test=sums(held.test)),
        saved_scored=sums(model.saved_scored) if model.saved_scored and not data else None,
    )


def _summed(model: Model, data: Data, progress: Progress) -> Model:
    """Sum the data's amounts in every node of the full tree, and of the folds' trees."""
    full, settings, held_out = model.full, model.settings, model.held_out
    task = replace(model.task, amounts=tuple(column.variable for column in data.train.amounts))
    with open_workers(model, progress) as workers:
        sums = amount_sums(full, place(full, data.train, None, settings.seed), data.train)
        full = replace(full, task=task, train=replace(full.train, amounts=sums))
        if full.test and data.test:
            sums = amount_sums(full, place(full, data.test), data.test)
            full = replace(full, test=replace(full.test, amounts=sums))
        if held_out and model.sequence:
            # The folds' trees are not kept. Grown again, they come out the same.
            space = Workspace(data.train, task, settings, workers)
            folding = folding_of(replace(model, full=full), space, model.sequence)
            held_out = cross_validated(model.sequence, folding, workers)[1]
    return replace(model, full=full, data=data, held_out=held_out)
