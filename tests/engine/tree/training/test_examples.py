import numpy as np
import pandas as pd
import pytest

from tests.engine.tree.small_tables import grow, notices
from treewright.engine import (
    DataError,
    build_tree,
)
from treewright.engine.evaluation.measures import classification_table


def test_a_class_only_in_the_test_rows_is_an_error_of_classification():
    train, test = (pd.DataFrame({"x": [1, 1, 2, 2], "y": list(y)}) for y in ("AABB", "AACC"))
    model = build_tree(train, test=test, min_parent=2, select="full")
    table = classification_table(model.profiles("test"))
    assert (table.actual, table.error, model.test_cost) == (("A", "B", "C"), 0.5, 0)
    assert "test cost leaves them out: C." in notices(model)


@pytest.mark.parametrize("low", ["<=50K", "<=50K."])
def test_classes_spelled_differently_in_the_test_rows_are_refused(low):
    train = pd.DataFrame({"x": [1, 2], "y": ["<=50K", ">50K"]})
    with pytest.raises(DataError, match=r">50K in training.*>50K\. in the test"):
        build_tree(train, test=train.assign(y=[low, ">50K."]))


def test_rows_without_a_target_or_weight_are_left_out_and_counted():
    model = grow({"x": [1, 2, 3, 9], "w": [1, 0, 1, 1], "y": ["a", "c", None, "b"]}, weights="w")
    assert (model.task.classes, model.shown.train.rows[0]) == (("a", "b"), 2)
    assert "y is blank: 1." in notices(model)
    assert "weigh 0: 1." in notices(model)


@pytest.mark.parametrize(
    ("change", "settings", "words"),
    [
        ({"y": "a"}, {}, "target y has only one value"),
        ({"w": [1, -1, 1]}, {"weights": "w"}, "weight w is blank or negative in row 2"),
        ({"w": [1, 1, np.nan]}, {"weights": "w"}, "weight w is blank or negative in row 3"),
        ({}, {"priors": "test"}, "Test priors need test rows"),
        ({}, {"prior": {"a": 1}}, "class b has no prior"),
        ({}, {"cost": [("a", "z", 2)]}, "y has no class z. Its classes are: a, b"),
        ({}, {"criterion": "variance"}, "needs a numeric target"),
        ({"y": [1.5, 2, 3]}, {"criterion": "gini"}, "target y is numeric"),
        ({"y": [1e60, 2, 3]}, {}, "Rescale them"),
    ],
)
def test_data_that_does_not_fit_is_named(change, settings, words):
    with pytest.raises(DataError, match=words):
        grow({"x": [1, 1, 2], "w": 1, "y": list("aab"), **change}, **settings)


@pytest.mark.parametrize("stray", ["leave.", "Leave,", "'leave'"])
def test_a_stray_spelling_of_a_class_is_refused_unless_it_is_meant(stray):
    frame = pd.DataFrame({"x": np.arange(41) % 7, "y": ["stay", "leave"] * 20 + [stray]})
    with pytest.raises(DataError, match="has both") as refusal:
        build_tree(frame)
    assert f"`{stray}`" in str(refusal.value) and "`leave`" in str(refusal.value)
    assert len(build_tree(frame, use="y").task.classes) == 3
    assert len(build_tree(frame, blank={"y": stray}).task.classes) == 2
