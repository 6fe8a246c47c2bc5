"""The defaults, which are the same in Python, the commands and the estimators."""

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from tests.support import run_json, shared
from treewright.engine import Settings, SettingsError, build_tree, cross_validate, read_table


def loans(rows, seed=0):
    """One loan in twenty is bad, and the rate rises with the grade."""
    random = np.random.default_rng(seed)
    grade = random.integers(0, 4, rows)
    is_bad = random.random(rows) < np.array([0.01, 0.02, 0.03, 0.14])[grade]
    return pd.DataFrame({"grade": grade, "y": np.where(is_bad, "bad", "good")})


def test_a_probability_is_the_rate_of_its_leaf():
    frame = loans(20_000)
    model = build_tree(frame)
    chance = model.predict_proba(frame)["bad"]
    assert chance[frame.grade == 3].mean() == approx(0.14, abs=0.02)
    assert model.leaves > 1 and model.step == model.sequence.auto


@pytest.mark.parametrize(
    ("settings", "measure"),
    [
        ({}, "brier"),
        ({"priors": "train"}, "brier"),
        ({"priors": "equal"}, "cost"),
        ({"prior": {"bad": 0.2, "good": 0.8}}, "cost"),
        ({"cost": {("bad", "good"): 9}}, "cost"),
        ({"cost": {("bad", "good"): 9}, "prune_by": "brier"}, "brier"),
    ],
)
def test_weighing_the_classes_turns_to_pruning_by_cost(settings, measure):
    assert build_tree(loans(500), **settings).to_dict()["prune_by"] == measure


def test_a_cost_of_nine_cuts_at_a_chance_of_one_in_ten():
    frame = loans(20_000)
    predicted = build_tree(frame, cost={("bad", "good"): 9}).predict(frame)
    assert ((predicted == "bad") == (frame.grade == 3)).all()


def test_a_cost_that_is_added_to_saved_settings_prunes_by_cost(tmp_path):
    data, saved = tmp_path / "loans.csv", tmp_path / "model.xml"
    loans(500).to_csv(data, index=False)
    assert run_json("build", data, "-o", saved)["prune_by"] == "brier"
    assert (
        run_json("build", data, "--from", saved, "--cost", "bad", "good", 9)["prune_by"] == "cost"
    )


@pytest.mark.parametrize(
    ("rows", "testing"), [(2, (None, 2)), (7, (None, 7)), (1999, (None, 10)), (2000, (0.33, None))]
)
def test_small_tables_are_cross_validated(rows, testing):
    frame = pd.DataFrame({"x": np.arange(rows) % 3 * 1.5, "y": np.resize(["a", "b"], rows)})
    settings = build_tree(frame).settings
    assert (settings.sample, settings.cv) == testing
    assert len(cross_validate(frame, folds=2).predictions) == rows


def test_test_priors_get_the_sample_that_they_need():
    assert build_tree(loans(500), priors="test").settings.sample == 0.33


@pytest.mark.parametrize(
    "wrong",
    [{"lookahead": 1.5}, {"priors": None}, {"sample": 1}, {"select": 0}, {"cost": [(1, 2)]}],
)
def test_a_value_out_of_range_is_refused_by_name(wrong):
    with pytest.raises(SettingsError, match=next(iter(wrong))):
        Settings().updated(**wrong)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        *((name, None) for name in ("adult.data", "german.data", "bank-full.csv", "letter.txt")),
        *((name, None) for name in ("vehicle.txt", "glass.txt", "soybean.txt", "boston-top20.txt")),
        ("Telco-Customer-Churn.csv", None),
        ("winequality-red.csv", None),
        ("titanic.csv", "Survived"),
    ],
)
def test_held_out_probabilities_add_up_to_the_true_rates(name, target):
    frame = read_table(shared(f"data/{name}")).sample(frac=1, random_state=0)
    train, held = frame[len(frame) // 3 :], frame[: len(frame) // 3]
    target = target or frame.columns[-1]
    chances = build_tree(train, target=target, categorical=target).predict_proba(held).mean()
    actual = held[target]
    for label, chance in chances.items():
        # Both the tree and the held-out rows come from a sample.
        error = np.sqrt(chance * (1 - chance) * (1 / len(held) + 1.5 / len(train)))
        assert abs((actual == label).mean() - chance) < 3 * error, label
