import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

from tests.engine.tree.brute_force import random_table
from treewright.engine import build_tree
from treewright.engine.evaluation.gains import gains
from treewright.engine.evaluation.importance import permutation_importance, split_importance
from treewright.engine.evaluation.measures import classification_table, performance, roc
from treewright.engine.evaluation.scored_rows import scored_rows
from treewright.engine.evaluation.statistics import variable_statistics


def model_and_test(classes):
    train, test = random_table(1, classes, rows=200), random_table(2, classes, rows=150)
    return build_tree(train, test=test, weights="w", select="full"), test


def leaves_of(*counts):
    """One value of x for each pair of (yes, no) counts."""
    rows = [(x, y) for x, (yes, no) in enumerate(counts) for y in ["yes"] * yes + ["no"] * no]
    return pd.DataFrame(rows, columns=["x", "y"])


def test_gains_worked_by_hand():
    model = build_tree(leaves_of((2, 48), (12, 8), (6, 24)), test=leaves_of((5, 5), (1, 9), (0, 0)))
    model = model.select("full")
    table = gains(model.profiles("train"))
    assert (list(table.hits), list(table.cases)) == ([12, 6, 2], [20, 30, 50])
    assert table.richness == approx([0.6, 0.2, 0.04])
    assert table.cumulative_class_share == approx([0.6, 0.9, 1])
    assert table.cumulative_population_share == approx([0.2, 0.5, 1])
    assert table.cumulative_lift == approx([3, 1.8, 1])
    assert table.lift == approx([3, 1, 0.2])
    assert table.deciles().hits == approx([6, 6, 2, 2, 2] + [0.4] * 5)
    assert list(gains(model.profiles("train"), "no").hits) == [48, 24, 8]
    assert list(gains(model.profiles("test"), training_order=False).hits) == [5, 1]
    assert list(gains(model.profiles("test")).hits) == [1, 5]


def test_classification_and_roc_equal_scikit_learns():
    model, test = model_and_test(3)
    profiles, predicted = model.profiles("test"), model.predict(test)
    table = classification_table(profiles)
    assert table.counts == approx(metrics.confusion_matrix(test.y, predicted, sample_weight=test.w))
    assert 1 - table.error == approx(
        metrics.accuracy_score(test.y, predicted, sample_weight=test.w)
    )
    recall = metrics.recall_score(test.y, predicted, average=None, sample_weight=test.w)
    assert table.correct_shares == approx(recall)
    for name in "ABC":
        scores = model.predict_proba(test)[name].round(12)
        expected = metrics.roc_auc_score(test.y == name, scores, sample_weight=test.w)
        assert roc(profiles, name).auc == approx(expected)


def test_regression_errors_equal_scikit_learns():
    model, test = model_and_test(0)
    arguments = test.y, model.predict(test)
    assert performance(model.profiles("test")) == approx(
        {
            "rmse": metrics.root_mean_squared_error(*arguments, sample_weight=test.w),
            "mae": metrics.mean_absolute_error(*arguments, sample_weight=test.w),
            "r2": metrics.r2_score(*arguments, sample_weight=test.w),
        }
    )
    tree = model.shown
    for leaf, rows in test.groupby(model.predict_node(test)):
        repeated = rows.y.repeat(rows.w)
        node = tree.index_of(leaf)
        assert tree.test.mean[node] == approx(repeated.mean())
        assert tree.test.deviation(tree.prediction)[node] == approx(repeated.std(ddof=0), abs=1e-6)


@pytest.mark.parametrize("testing", [{}, {"cv": 4}])
@pytest.mark.parametrize("is_numeric", [False, True])
def test_importance_finds_the_variables_that_matter(testing, is_numeric):
    frame = pd.DataFrame(
        np.random.default_rng(0).random((3000, 3)), columns=["noise", "weak", "strong"]
    )
    y = (frame.strong > 0.5) * 2.0 + (frame.weak > 0.5)
    model = build_tree(
        frame.assign(y=y if is_numeric else y.astype(str) + "!"), prune_by="cost", **testing
    )
    spread = y.var() if is_numeric else 0.75
    by_splits, by_shuffling = split_importance(model), permutation_importance(model)
    assert sum(item.value for item in by_splits) == approx(spread, rel=0.02)
    # A shuffled variable is wrong on half of the rows.
    rises = {item.variable.name: item.value for item in by_shuffling}
    expected = {"strong": 2, "weak": 0.5} if is_numeric else {"strong": 0.5, "weak": 0.5}
    assert rises == approx({**expected, "noise": 0}, rel=0.1, abs=0.01)
    assert (by_splits[-1].variable.name, by_splits[-1].splits) == ("noise", 0)


def test_statistics_and_scored_rows_of_a_node():
    train, test = random_table(1, 2, rows=200), random_table(2, 2, rows=150)
    model = build_tree(train, test=test, select="full")
    tree = model.shown
    rows = test[model.predict_node(test).isin(tree.ids[1 : tree.end[1]])]
    figures = {item.variable.name: item for item in variable_statistics(model, "test", 2)}
    many, colour = figures["many"], figures["colour"]
    assert (many.mean, many.deviation) == approx((rows.many.mean(), rows.many.std()))
    assert many.blank == rows.many.isna().sum()
    assert list(colour.counts) == [sum(rows.colour == name) for name in "abcde"]
    errors = scored_rows(model, "test", 2, errors_only=True)
    assert list(errors.case - 1) == list(rows.index[model.predict(rows) != rows.y])
