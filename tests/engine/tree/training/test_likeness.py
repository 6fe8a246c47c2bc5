import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.feature_selection import f_classif
from sklearn.metrics import roc_auc_score

from tests.engine.tree.small_tables import notices
from treewright.engine import build_tree, cross_validate, load_model, read_table
from treewright.engine.exchange.reopening import with_data


def visits(seed, rows=1500, shops=300, effect=0.0):
    """Each shop has `effect` times its own random part in the outcome."""
    random = np.random.default_rng(seed)
    shop, x = random.integers(0, shops, rows), random.normal(size=rows)
    y = x + effect * np.random.default_rng(99).normal(size=shops)[shop] + random.normal(size=rows)
    return pd.DataFrame({"shop": [f"s{number}" for number in shop], "x": x, "y": y})


def as_classes(frame):
    return frame.assign(y=np.where(frame.y > 0, "high", "low"))


def names(model):
    return [variable.name for variable in model.task.variables]


def test_categories_that_fit_only_chance_are_left_out_unless_one_insists(tmp_path):
    as_classes(visits(1)).to_csv(tmp_path / "visits.csv", index=False)
    frame, new = read_table(tmp_path / "visits.csv"), as_classes(visits(2))
    model, insisting = build_tree(frame), build_tree(frame, use="sh*")
    assert (names(model), names(insisting)) == (["x"], ["shop", "x"])
    assert "(see --use), because its many small categories" in notices(model)
    own, other = (
        roc_auc_score(new.y == "low", each.predict_proba(new)["low"]) for each in (model, insisting)
    )
    assert own > max(0.8, other)
    assert cross_validate(frame, folds=3).mean["auc"] > 0.78
    model.save(tmp_path / "model.xml")
    assert names(with_data(load_model(tmp_path / "model.xml"))) == ["x"]


@pytest.mark.parametrize("has_classes", [False, True])
def test_the_f_ratio_of_the_training_rows_decides(has_classes):
    outcomes = set()
    for seed in range(12):
        frame = visits(seed, 600, 30, effect=0.7)
        model = build_tree(as_classes(frame) if has_classes else frame, sample=0.33)
        train = frame.iloc[model.data.train.table_rows]
        ratio = f_classif((train[["y"]] > 0) * 1.0 if has_classes else train[["y"]], train.shop)[0]
        assert ("shop" in names(model)) == (ratio[0] >= 3)
        outcomes.add(ratio[0] >= 3)
    assert len(outcomes) == 2


def test_a_test_file_has_no_say():
    assert names(build_tree(visits(1), test=visits(2, effect=9))) == ["x"]
    assert names(build_tree(visits(1, effect=2), test=visits(2))) == ["shop", "x"]


def test_few_or_large_or_ordered_categories_stay_as_does_the_last_predictor():
    assert "shop" in names(build_tree(visits(1, 200, 20)))
    assert "shop" in names(build_tree(visits(1, 2500, 25), sample=0, max_depth=1))
    assert "shop" in names(build_tree(visits(1), ordered="shop"))
    assert names(build_tree(visits(1), ignore="x")) == ["shop"]


def test_what_only_tells_the_groups_apart_is_left_out():
    frame = visits(1, effect=3)
    assert names(build_tree(frame.assign(owner=frame.shop), target="y", group="owner")) == ["x"]


@pytest.mark.parametrize("spelled", [str, lambda shop: int(shop[1:])])
def test_an_identifier_that_repeats_starts_unused_however_much_it_tells(spelled):
    frame = visits(1, effect=3)
    frame["shop"] = frame.shop.map(spelled)
    model = build_tree(frame.rename(columns={"shop": "CustomerID"}))
    assert names(model) == ["x"] and "identifier that repeats" in notices(model)
    assert "NO" in names(build_tree(frame.rename(columns={"shop": "NO"})))


def test_the_likeness_within_groups_is_found_and_saved(tmp_path):
    # The shops make up 2 of a variance of 4, and a row's shop has about 11 rows.
    model = build_tree(visits(1, 8000, 800, 2**0.5), group="shop", sample=0, max_depth=1)
    assert model.task.grouping == approx((0.5, 11), rel=0.08)
    model.save(tmp_path / "model.xml")
    assert load_model(tmp_path / "model.xml").task.grouping == model.task.grouping
