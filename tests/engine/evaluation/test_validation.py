import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.compose import make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

from tests.engine.tree.brute_force import random_table
from tests.support import SAMPLES
from treewright.engine import Cancelled, DataError, Progress, build_tree, cross_validate, read_table


@pytest.mark.parametrize(
    ("classes", "settings"),
    [
        (0, {"weights": "w"}),
        (2, {"cv": 3, "missing": "impute", "priors": "train"}),
        (3, {"prior": {"A": 0.2, "B": 0.5, "C": 0.3}, "cost": [("A", "B", 4)], "select": "1se"}),
    ],
)
def test_validation_equals_building_a_tree_without_each_fold(classes, settings):
    frame = random_table(4, classes, rows=160)
    frame.loc[5:9, "colour"] = list("fghij")
    result = cross_validate(frame, folds=4, **settings)
    assert result.examples.equals(frame)
    assert result.model.to_dict() == build_tree(frame, **settings).to_dict()
    for fold, held in result.predictions.groupby("Fold"):
        model = build_tree(frame.drop(held.index), **settings)
        assert list(held.Score) == approx(list(model.predict(frame.loc[held.index])))
        if classes:
            assert held["P(A)"].tolist() == approx(
                model.predict_proba(frame.loc[held.index]).A.tolist()
            )
            losses = (held.Score != held.Actual) * 1.0
            if classes == 3:
                losses[(held.Actual == "A") & (held.Score == "B")] = 4
            cost = losses.groupby(held.Actual).mean() @ result.model.task.priors
            assert result.performance.cost[fold] == approx(cost)
    for name in result.mean:
        assert result.mean[name] == approx(np.mean(result.performance[name].to_numpy()))
        assert result.std[name] == approx(np.std(result.performance[name].to_numpy(), ddof=1))


@pytest.mark.parametrize("weights", [None, "w"])
def test_linear_folds_equal_scikit_learns(weights):
    frame = read_table(SAMPLES / "cars.txt")
    frame = frame.assign(origin=frame.origin.astype(object), w=np.arange(len(frame)) % 3 + 1.0)
    frame.loc[::17, "origin"] = np.nan
    # scikit-learn's imputer takes no weights.
    frame = frame.dropna(subset="horsepower") if weights else frame.assign(w=1.0)
    result = cross_validate(frame, learner="linear", folds=5, target="mpg", weights="w")
    columns = make_column_transformer(
        (OneHotEncoder(sparse_output=False), ["origin"]), remainder=SimpleImputer()
    )
    for fold, held in result.predictions.groupby("Fold"):
        train, test = frame.drop(held.index), frame.loc[held.index]
        peer = make_pipeline(columns, LinearRegression())
        peer.fit(
            train.drop(columns=["mpg", "w"]), train.mpg, linearregression__sample_weight=train.w
        )
        expected = peer.predict(test)
        assert held.Score.tolist() == approx(expected)
        rmse = np.average((expected - test.mpg) ** 2, weights=test.w) ** 0.5
        assert result.performance.rmse[fold] == approx(rmse)


def test_coefficients_are_those_of_the_line():
    frame = pd.DataFrame({"x": np.arange(20) / 2, "c": list("ab") * 10})
    result = cross_validate(frame.assign(y=3 + 2 * frame.x + 4 * (frame.c == "b")), folds=4)
    line = result.baseline.model
    assert line.coefficients() == [
        ("x", None, approx(2)),
        ("c", "a", approx(-2)),
        ("c", "b", approx(2)),
    ]
    assert (line.intercept, result.baseline.mean["rmse"]) == approx((5, 0), abs=1e-9)
    assert line.predict(pd.DataFrame({"x": [1], "c": ["new"]})).tolist() == approx([7])
    assert list(result.baseline.fold) == list(result.fold)


@pytest.mark.parametrize("missing", ["learn", "impute", "surrogate"])
def test_no_way_with_blanks_leaks_the_class(missing):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.normal(size=(2000, 6))).mask(random.random((2000, 6)) < 0.5)
    frame["y"] = random.choice(["a", "b"], 2000)
    assert cross_validate(frame, missing=missing).mean["cost"] == approx(0.5, abs=0.05)


def test_leaving_one_out_pools_the_cost():
    frame = pd.DataFrame({"x": 1, "y": ["a"] * 80 + ["b"] * 20})
    result = cross_validate(frame, sampling="loo", priors="equal", sample=0.33)
    assert (len(result.performance), result.mean["error"]) == (100, approx(0.2))
    assert result.mean["cost"] >= 0.5
    assert result.pooled_measures == ("cost", "auc")


def test_the_kinds_of_sampling():
    frame = pd.DataFrame({"x": np.arange(41) / 2, "y": ["A"] * 20 + ["B"] * 20 + ["C"]})
    linear, shuffled, stratified = (
        cross_validate(frame, sampling=sampling) for sampling in ("linear", "shuffled", None)
    )
    assert list(linear.fold) == [0] + [fold for fold in range(10) for _ in range(4)]
    assert list(linear.fold) == sorted(shuffled.fold) != list(shuffled.fold)
    assert (pd.crosstab(stratified.fold, frame.y)[["A", "B"]] == 2).all(axis=None)
    assert "some folds lack them: C." in " ".join(map(str, stratified.notices))


def test_what_cannot_be_validated_is_refused():
    frame = pd.DataFrame({"x": np.arange(6000) % 9, "y": list("ab") * 3000})
    with pytest.raises(DataError, match="6,000 models, and the limit is 5,000"):
        cross_validate(frame, sampling="loo")
    with pytest.raises(DataError, match="10 folds need as many rows"):
        cross_validate(frame[:6])
    with pytest.raises(DataError, match="needs a numeric target"):
        cross_validate(frame, learner="linear")


def test_cancelling_stops_the_folds():
    seen = []

    def listen(stage, done):
        if str(stage) == "Cross-validating" and done:
            seen.append(done)
            progress.cancel()

    progress = Progress(listen)
    with pytest.raises(Cancelled):
        cross_validate(random_table(1, 2, rows=200), folds=50, progress=progress, threads=2)
    assert 1 <= len(seen) <= 2


def test_worker_processes_give_the_same_result():
    frame = random_table(1, 3, rows=200)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as executor:
        remote = cross_validate(frame, folds=3, cv=3, executor=executor)
    local = cross_validate(frame, folds=3, cv=3)
    assert (remote.to_dict(), remote.model.to_dict()) == (local.to_dict(), local.model.to_dict())


def test_leaving_one_out_pools_the_rmse():
    frame = pd.DataFrame({"x": 1, "y": [0.5, 1.5, 2.5, 9.5]})
    errors = (frame.y - frame.y.mean()) * 4 / 3
    result = cross_validate(frame, sampling="loo", learner="linear")
    assert result.mean["rmse"] == approx(np.sqrt((errors**2).mean()))
    assert result.mean["mae"] == approx(errors.abs().mean())


def test_linear_regression_takes_numbers_that_would_overflow_as_blank():
    frame = pd.DataFrame({"x": np.arange(30) / 2, "y": np.arange(30) % 7 / 2})
    marked, blank = (frame.assign(x=frame.x.mask(frame.x < 2, mark)) for mark in (-1.7e308, np.nan))
    assert cross_validate(marked, learner="linear").mean == approx(
        cross_validate(blank, learner="linear").mean
    )


@pytest.mark.parametrize("way", ["sample", "test"])
def test_boosting_takes_the_priors_of_the_test_rows_as_the_tree_does(way):
    frame, test = random_table(1, 2, rows=120), random_table(2, 2, rows=60)
    settings = {"priors": "test"} | ({"test": test} if way == "test" else {})
    result = cross_validate(frame, learner="boosting", folds=2, **settings)
    assert result.pooled.task.priors == approx(build_tree(frame, **settings).task.priors)


def test_the_predictions_keep_their_rows_when_the_frame_changes_afterwards():
    frame = pd.DataFrame({"x": np.arange(40.0) % 7, "y": np.arange(40.0)})
    result = cross_validate(frame, folds=2)
    frame.index = frame.index[::-1]
    assert result.predictions.Actual.to_dict() == {row: row for row in range(40)}
