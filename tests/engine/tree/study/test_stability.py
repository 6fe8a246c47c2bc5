"""The stability of a split, against scikit-learn's stumps on the same resamples."""

import numpy as np
import pandas as pd
from pytest import approx
from sklearn.tree import DecisionTreeClassifier

from treewright.engine import build_tree, split_stability


def test_wins_and_cuts_are_those_of_stumps_on_the_resamples():
    random = np.random.default_rng(3)
    frame = pd.DataFrame(random.random((600, 3)).round(3), columns=[*"abc"])
    frame["y"] = np.where(frame.a + frame.b + random.normal(0, 0.3, 600) > 1, "yes", "no")
    model = build_tree(frame, sample=0, min_leaf=1, max_depth=2, select="full")
    found, winners, cuts = split_stability(model, 1, 40), [], []
    for number in range(40):
        seeded = np.random.default_rng([model.settings.seed, number])
        rows = frame.iloc[seeded.integers(600, size=600)]
        stump = DecisionTreeClassifier(max_depth=1)
        winners.append("abc"[stump.fit(rows[[*"abc"]], rows.y).tree_.feature[0]])
        cuts.append(stump.fit(rows[["a"]], rows.y).tree_.threshold[0])
    by_name = {each.variable.name: each for each in found.contenders}
    assert {name: each.wins for name, each in by_name.items()} == {
        name: winners.count(name) / 40 for name in "abc"
    }
    assert 0 < by_name["a"].wins < 1
    assert by_name["a"][2:5] == approx(np.sort(cuts)[[1, 19, 37]], abs=1e-3)
    assert split_stability(model, 2, 5).rows == model.shown.train.rows[1]


def test_categories_give_their_commonest_group_and_a_pure_node_gives_nothing():
    frame = pd.DataFrame({"x": [*"abc"] * 30, "y": [*"ynn"] * 30})
    model = build_tree(frame, sample=0)
    (only,) = split_stability(model, 1).contenders
    assert (only.wins, only.group, only.agreement) == (1, ("a",), 1)
    assert split_stability(model, 2).contenders == ()
