"""The Associations window, by keys."""

import json

import numpy as np
import pandas as pd
import pytest

from tests.support import SAMPLES, run, run_json
from tests.tui.harness import running
from treewright.engine import Progress, association_rules, frequent_itemsets
from treewright.tui.screens.opening import offer_leftovers
from treewright.tui.views.associations import listing_grid, scatter_points

SAMPLE = SAMPLES / "baskets.csv"
BASKETS = [set(line.split(",")) for line in SAMPLE.read_text().splitlines()]


def fill(user, name, text):
    user.press("1")
    user.call(user.window.form.fields[name].focus)
    user.press("end", "ctrl+u")
    user.type(text)


def shown(user):
    return user.window.exploring.rule_view.listed.to_frame()


def test_from_a_file_to_rules_is_one_key_and_the_console_can_repeat_it():
    with running("associations", path=SAMPLE) as user:
        frequent = sum(sum(item in b for b in BASKETS) >= 20 for item in set().union(*BASKETS))
        assert "‹ basket a line ›" in user.text and f"{frequent} of" in user.text
        fill(user, "then_has", "flour|sugar")
        user.press("enter")
        rules = shown(user)
        assert {then for (then,) in rules["then"]} == {"flour", "sugar"}
        assert f"rules: {len(rules)}" in user.text and "Lift▼" in user.text
        again = run_json(*user.app.desktop.steps[-1].command)["rules"]
        assert [tuple(rule["if"]) for rule in again] == rules["if"].tolist()


def test_sorting_filtering_and_saving(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with running("associations", path=SAMPLE) as user:
        user.press("r", "right", "right", "right", "o")
        every = shown(user)
        assert every["confidence"].is_monotonic_decreasing and "Confidence▼" in user.text
        user.press("t")
        user.type("past")
        user.press("enter")
        assert shown(user).equals(every[every["then"] == ("pasta",)].reset_index(drop=True))
        user.press("o")
        assert shown(user)["confidence"].is_monotonic_increasing
        assert f"{len(shown(user))} of {len(every)} match past" in user.text
        user.press("ctrl+s", "end", "ctrl+u")
        user.type("all.json")
        user.press("enter")
        saved = json.loads((tmp_path / "all.json").read_text())["rules"]
        assert len(saved) == len(every)
        (tmp_path / "all.json").unlink()
        run(*user.app.desktop.steps[-1].command)
        assert json.loads((tmp_path / "all.json").read_text())["rules"] == saved
        user.press("escape")
        assert len(shown(user)) == len(every)
        user.press("3", "f")
        user.type("milk, bread")
        user.press("enter")
        assert "bread, milk" in user.text and "coconut" not in user.text
        user.press("f", "end", "ctrl+u")
        user.type("caviar")
        user.press("enter")
        assert "No item matches caviar" in user.text


def test_the_baskets_and_the_scatter_follow_the_rule():
    with running("associations", path=SAMPLE) as user:
        user.press("r", "down", "enter")
        given, then = map(set, shown(user).iloc[1][["if", "then"]])
        grid = user.app.focused.grid
        rows = [grid.row(index) for index in range(grid.row_count)]
        assert {int(row[0]): row[1] for row in rows} == {
            line: "yes" if then <= basket else "no"
            for line, basket in enumerate(BASKETS, 1)
            if given <= basket
        }
        user.press("4")
        assert "Confidence" in user.text and "■" in user.text and "Support" in user.text
        user.press("escape")
        user.resize(160, 48)
        assert "Basket " in user.text and "selected" in user.text


def test_the_item_chart_sets_the_support_and_the_sides():
    with running("associations", path=SAMPLE) as user:
        user.call(user.window.loader.items.bars.focus)
        user.press("t", "down", "down", "enter")
        assert "3 of" in user.text
        form = user.window.form
        assert form.rule_settings().then_has == ("milk",)
        assert form.itemset_settings().min_count == user.window.loader.items.chosen[1]
        user.press("r")
        assert "Found no rules" in user.text and "Minimum support" in user.text


def test_a_mistake_keeps_what_was_found():
    with running("associations", path=SAMPLE) as user:
        user.press("r")
        before = shown(user)
        user.press("escape")
        user.call(user.window.form.fields["min_support"].focus)
        user.press("end", "ctrl+u", "1", "0", "r")
        assert "For 10%, give 0.1" in user.text
        assert shown(user).equals(before)


def test_a_table_and_its_layout(tmp_path):
    frame = pd.DataFrame({"order": [1, 1, 2, 2, 3], "product": ["[b]x", "tea"] * 2 + ["tea"]})
    frame.to_csv(tmp_path / "orders.csv", index=False)
    with running("associations", path=tmp_path / "orders.csv") as user:
        assert "‹ item a row ›" in user.text and "Basket column" in user.text
        user.press("r")
        assert "If tea then [b]x" in user.text
        user.press("escape")
        user.call(user.window.form.fields["layout"].focus)
        user.press("right")
        assert "product=tea" in user.text and "Basket column" not in user.text
        user.press("2")
        assert "Nothing yet" in user.text
        user.press("r")
        assert "order=3" in user.text


def test_choosing_files_and_an_empty_one(tmp_path):
    (empty := tmp_path / "empty.csv").touch()
    with running("associations") as user:
        for path, text in (empty, "no items"), (SAMPLE, "milk"):
            user.press("d", "end", "ctrl+u")
            user.type(str(path))
            user.press("enter")
            assert text in user.text


def test_a_million_rules_are_looked_at_without_making_them_all():
    rules = association_rules(frequent_itemsets([range(17)] * 2 + [range(9)]))
    grid = listing_grid(rules)
    assert grid.row_count == 17 * 2**16 - 17
    assert grid.row(grid.row_count - 1)[:2] == rules[-1:].records(as_text=True)[0][:2]


def test_the_scatter_keeps_its_outliers():
    rules = association_rules(frequent_itemsets(SAMPLE, min_count=2), min_confidence=0)
    support, confidence = scatter_points(rules, 1000, Progress())
    assert 100 < len(support) <= 1000 < len(rules)
    assert support.max() > 0.9 * rules.measure("support").max() and np.ptp(confidence) > 0.9


@pytest.mark.parametrize("name", ["baskets.csv", "penguins.csv"])
def test_settings_survive_a_dropped_connection_and_give_the_same_rules(name):
    with running("associations", path=SAMPLES / name) as user:
        assert user.window.snapshot() is None
        fill(user, "min_confidence", "0.6")
        fill(user, "max_length", "2")
        if name == "penguins.csv":
            fill(user, "bins", "3")
        user.press("enter")
        rules, typed = shown(user), user.window.form.typed()
    with running() as user:
        user.call(offer_leftovers, user.app.desktop)
        user.press("enter")
        assert user.window.form.typed() == typed
        user.press("r")
        assert len(rules) and shown(user).equals(rules)


def test_it_asks_for_its_file_and_starts_without_chance_variants():
    with running("associations") as user:
        user.burst(*str(SAMPLES / "baskets.csv"), "enter")
        user.press("r")
        assert "onions, rice" in user.text and "honey, tea" not in user.text
        assert "--drop-chance" in user.app.desktop.steps[-1].command
        user.call(user.window.form.fields["drop_redundant"].pick, False)
        user.press("r")
        assert "honey, tea" in user.text
        user.call(setattr, user.window.form.fields["max_length"], "value", "0")
        user.press("r")
        assert user.notice.startswith("Maximum length is a whole number")
