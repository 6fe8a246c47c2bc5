"""Measures and profit against pandas, through everything that changes a tree."""

import numpy as np
import pytest
from pytest import approx

from tests.engine.tree.strategy.books import MONEY, assert_totals_match, book, built
from treewright.engine import (
    DataError,
    History,
    SettingsError,
    build_tree,
    expand_node,
    load_model,
    new_sequence,
    prune_node,
    segments,
    split_into_bands,
    split_into_groups,
)
from treewright.engine.data.values.frames import as_training_table
from treewright.engine.tree.editing import rebuilt_without, reweigh
from treewright.engine.tree.editing.saved_rows import rerun

WAYS = [{}, {"weights": "weight"}, {"missing": "surrogate"}, {"sample": None, "cv": 3}]


@pytest.mark.parametrize("keywords", WAYS)
def test_totals_follow_every_step_edit_and_undo(keywords):
    frame = book()
    model = built(frame, **MONEY, **keywords)
    for step in (None, 0, len(model.sequence) // 2, len(model.sequence) - 1):
        assert_totals_match(model.at_step(step), frame)
    history = History(model)
    history.edit(prune_node, 2)
    history.edit(split_into_bands, 2, "calls", [2, 4], blanks="own")
    history.edit(split_into_groups, 3, "plan", [["a"], ["b"]])
    history.edit(expand_node, 2, 1)
    for later in (new_sequence(history.current), reweigh(history.current, priors="equal")):
        assert_totals_match(later, frame)
    assert_totals_match(rebuilt_without(model, "age"), frame)
    while history.can_undo:
        assert_totals_match(history.current, frame)
        history.undo()


@pytest.mark.parametrize("keywords", WAYS[1::2])
def test_a_saved_model_has_its_totals_without_its_data(keywords):
    frame = book()
    model = built(frame, **MONEY, **keywords)
    model.save("model.xml")
    loaded = load_model("model.xml")
    assert_totals_match(loaded.select("full"), frame, model.select("full"))
    assert_totals_match(prune_node(loaded, 2), frame, prune_node(model, 2))
    assert segments(loaded).totals() == segments(model).totals()


def test_other_rows_and_a_test_file_bring_their_own_totals():
    model, later = built(book(), **MONEY), book(500, 2)
    assert_totals_match(rerun(model, as_training_table(later)), later)
    model = built(book(), sample=None, test=later, **MONEY)
    found = segments(model).test.total()
    assert found.sums == approx(later[MONEY["measure"]].sum().to_numpy())
    with pytest.raises(DataError, match="margin"):
        built(book(), sample=None, test=later.drop(columns="margin"), **MONEY)


def test_money_changes_nothing_in_the_tree():
    plain, priced = (built(book(), **keywords).to_dict() for keywords in ({}, MONEY))
    assert plain == priced


def test_a_numeric_target_earns_by_all():
    frame = book().drop(columns="left")
    model = build_tree(frame, target="age", sample=0, select=4, profit="-margin", spend="weight")
    leaves = frame.groupby(model.predict_node(frame))
    for each in segments(model).to_dicts():
        own = leaves.get_group(each["node"])
        assert (each["rate"], each["profit"]) == approx((own["age"].mean(), -own["margin"].sum()))
        assert each["return"] == approx(-own["margin"].sum() / own["weight"].sum())
    with pytest.raises(DataError, match="for the class 'all'"):
        build_tree(frame, target="age", profit={"yes": 1})


@pytest.mark.parametrize(
    ("keywords", "each_row"),
    [
        ({"profit": {"yes": 40, "no": -20}}, 20),
        ({"profit": {"YES": 40, "all": -20}}, 20),
        ({"profit": {"yes": 40, "no": -20}, "spend": 5}, 5),
        # What a bad loan loses is no price that every row has.
        ({"profit": {"yes": -500, "no": 100}}, None),
        ({"profit": {"yes": 40}}, None),
    ],
)
def test_the_spend_is_what_every_miss_loses(keywords, each_row):
    first = segments(built(book(), **keywords)).to_dicts()[0]
    assert first["spent"] == (each_row and each_row * first["rows"])
    assert first["return"] == (each_row and approx(first["profit"] / first["spent"]))


def test_a_blank_profit_counts_as_nothing_and_is_told():
    model = built(book(), profit={"yes": "balance"})
    assert "balance is blank in some rows, whose profit counts as 0." in map(str, model.notices)
    assert not any("blank" in str(notice) for notice in built(book(), **MONEY).notices)


@pytest.mark.parametrize(
    ("keywords", "error", "text"),
    [
        ({"measure": "plan"}, DataError, "plan cannot be numeric"),
        ({"measure": "day"}, DataError, "holds dates"),
        ({"measure": "balanse"}, DataError, "no column balanse.*balance"),
        ({"profit": {"maybe": 1}}, DataError, "no class maybe"),
        ({"profit": {"yes": np.nan}}, SettingsError, "a number or a column"),
        ({"profit": {"yes": ""}}, SettingsError, "a number or a column"),
        ({"spend": 3}, SettingsError, "Give the profit too"),
    ],
)
def test_refusals(keywords, error, text):
    frame = book(60)
    frame.insert(0, "day", np.datetime64("2024-01-01") + np.arange(60))
    with pytest.raises(error, match=text):
        built(frame, **keywords)
