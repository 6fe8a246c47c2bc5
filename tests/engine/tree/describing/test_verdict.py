import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

from tests.engine.tree.brute_force import random_table
from treewright.engine import build_tree


@pytest.mark.parametrize("weights", [None, "w"])
@pytest.mark.parametrize("settings", [{}, {"priors": "equal"}, {"cost": {("A", "B"): 4}}])
def test_the_figures_of_classes_equal_scikit_learns(weights, settings):
    train, test = random_table(3, 2, rows=400), random_table(4, 2, rows=300)
    train = train[(train.y == "A") | (train.index % 3 > 0)]
    model = build_tree(train, test=test, weights=weights, **settings)
    weight, result = test[weights] if weights else None, model.to_dict()
    right = metrics.accuracy_score(test.y, model.predict(test), sample_weight=weight)
    chance = model.predict_proba(test)["B"]
    assert result["error"] == approx(1 - right)
    assert result["baseline"] == approx(np.average(test.y != "A", weights=weight))
    assert result["auc"] == approx(metrics.roc_auc_score(test.y, chance, sample_weight=weight))


def test_the_figures_of_a_regression_equal_scikit_learns():
    train, test = random_table(3, 0, rows=400), random_table(4, 0, rows=300)
    model = build_tree(train, test=test)
    result, predicted = model.to_dict(), model.predict(test)
    rmse = metrics.root_mean_squared_error(test.y, predicted)
    assert (result["error"], result["rmse"]) == approx((rmse, rmse))
    assert (result["baseline"], result["deviation"]) == approx((test.y.std(ddof=0),) * 2)
    assert (result["r2"], result["auc"]) == (approx(metrics.r2_score(test.y, predicted)), None)


def test_training_figures_never_pass_for_held_out_ones():
    result = build_tree(random_table(3, 2, rows=100), sample=0).to_dict()
    assert (result["error"], result["baseline"], result["auc"]) == (None, None, None)


def test_a_root_alone_ranks_no_better_and_no_worse_than_chance():
    model = build_tree(random_table(3, 2, rows=8))
    assert (model.leaves, model.settings.cv, model.verdict.auc) == (1, 8, 0.5)


@pytest.mark.parametrize("rows", [8, 12, 30])
def test_a_lone_root_errs_as_often_as_always_predicting_its_class(rows):
    model = build_tree(pd.DataFrame({"x": 1, "y": ["a", "b"] * (rows // 2)}))
    assert (model.leaves, model.verdict.error, model.verdict.baseline) == (1, 0.5, 0.5)
