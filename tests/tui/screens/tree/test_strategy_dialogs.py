"""Money, names and decisions by keys, from the Builder to the list."""

from pathlib import Path

import pandas as pd
import pytest

from tests.engine.tree.strategy.books import MONEY, assert_totals_match, book, built
from tests.support import run
from tests.tui.harness import running
from treewright.engine import build_tree, decide_by_profit, label_node, load_model, segments
from treewright.engine.data.read.tables import load_table
from treewright.tui.screens.opening import offer_leftovers


@pytest.fixture
def model():
    book().to_csv("book.csv", index=False)
    return built(load_table("book.csv"))


def enter(user, *texts):
    """Type into fields that follow each other, and apply."""
    for place, text in enumerate(texts):
        user.press(*["down"] * bool(place))
        user.type(text)
    user.press("enter")


def test_from_a_plain_tree_to_the_list_takes_seven_keys(model):
    book(300, 2).drop(columns="left").to_csv("new.csv", index=False)
    with running("tree", model=model) as user:
        tree = user.window
        for step in ("T", "60", "enter", "20", "enter", "enter", "L", "new.csv"):
            user.press(step) if step in ("T", "L", "enter") else user.type(step)
        # The second comes before the first rows have shown which columns are identifiers.
        user.burst("enter", "enter")
        user.wait_until(Path("new-act.csv").exists)
        assert tree.state.model.settings.profit == (("yes", "40"), ("no", "-20"))
        command = user.app.desktop.steps[-1].command
        assert user.lines[-5].split()[1].startswith("c00")
        tree.state.model.save("MODEL.xml")
    calls, rows = pd.read_csv("new-act.csv"), pd.read_csv("new.csv")
    is_wanted = model.predict_proba(rows)["yes"] > 1 / 3
    assert sorted(calls["id"]) == rows["id"][is_wanted].tolist()
    assert calls["P(yes)"].is_monotonic_decreasing
    written = Path("new-act.csv").read_text()
    run(*command)
    assert Path("new-act.csv").read_text() == written


def test_the_list_of_a_tree_with_a_profit_leaves_out_the_rows_that_lose_money(model):
    book(300, 2).drop(columns="left").to_csv("new.csv", index=False)
    with running("tree", model=model) as user:
        user.press("$")
        enter(user, "60", "20")
        user.press("L", "enter")
        enter(user, "new.csv")
        user.press("r")
    is_wanted = model.predict_proba(pd.read_csv("new.csv"))["yes"] > 1 / 3
    assert len(pd.read_csv("new-act.csv")) == is_wanted.sum() < 300


def test_columns_as_profit_and_measures_are_undone_and_recovered(model):
    with running("tree", model=model) as user:
        user.press("$", "down", "down", "right", "down")
        enter(user, "balanse, age")
        assert "no column balanse" in user.text
        user.press("ctrl+u", "ctrl+k")
        enter(user, "balance, age", "-20", "margin")
        assert_totals_match(user.window.state.model, book())
        assert "profit" in user.text and "balance" in user.text and user.window.unsaved()
        user.press("u")
        assert "profit" not in user.text and not user.window.unsaved()
        user.press("U", "down", "N")
        enter(user, "[b]Young", "offer", "Ask sales")
        user.press("i")
        assert "offer · [b]Young" in user.text and "Note: Ask sales" in user.text
        before = segments(user.window.state.model).to_dicts()
    with running() as user:
        user.call(offer_leftovers, user.app.desktop)
        user.press("enter")
        assert segments(user.window.state.model).to_dicts() == before and user.window.unsaved()
        user.press("ctrl+s", "enter")
        assert not user.window.unsaved()
    assert segments(load_model("book.xml")).to_dicts() == before


def test_a_decision_on_a_branch_replaces_those_below_it(model):
    with running("tree", model=decide_by_profit(built(book(), **MONEY), "offer")) as user:
        user.press("N", "down")
        enter(user, "wait")
        assert user.window.state.model.leaf_decisions == ["wait"]


def test_every_look_draws_decisions_and_money():
    frame = book().drop(columns="left")
    numeric = build_tree(frame, target="age", select=4, measure="balance", profit="margin")
    for model in (built(book(), **MONEY), numeric):
        with running("tree", model=label_node(model, 2, decision="offer")) as user:
            user.do("By decision")
            user.do("share in the class")
            for key in "-+dddo":
                user.press(key)
                assert "offer" in user.text
            user.press(*"o+---0", "7", "$", "enter")
            assert segments(user.window.state.model).to_dicts()[0]["profit"] == pytest.approx(
                segments(model).to_dicts()[0]["profit"]
            )


def test_the_split_dialog_shows_the_money_of_each_child():
    frame = book()
    model = built(frame, sample=0, use="age", ignore="*", measure="balance")
    with running("tree", model=model) as user:
        user.press("g", "enter")
        assert user.text.count("│ balance") == 2
        user.type("30 50")
        user.wait_for(f"{frame['balance'][frame['age'] <= 30].sum():,.0f}")


def test_the_builder_takes_money_from_its_tab_and_from_a_model(model):
    built(load_table("book.csv"), **MONEY).save("priced.xml")
    with running(Path("book.csv")) as user:
        builder = user.window
        user.press("5", "enter")
        user.type("60")
        user.press("f5")
        assert user.window is builder and "Give both" in user.notice
        user.press("down")
        user.type("20")
        user.press("f5")
        assert user.window.state.model.money.profits[:2] == [(-20, None), (40, None)]
        user.call(user.app.desktop.bring_to_front, builder)
        user.call(builder.loader.load_settings, Path("priced.xml"))
        user.press("f5")
        assert_totals_match(user.window.state.model, book())


@pytest.mark.parametrize("keys", [("$", "up", "right", "down"), ("c", "n", "enter", "$")])
def test_the_commoner_class_can_be_the_hit_and_the_report_and_the_file_follow(model, keys):
    with running("tree", model=model) as user:
        user.press(*keys)
        assert "A hit (no) is worth" in user.text
        enter(user, "30", "20")
        user.press("7")
        assert "% no" in user.text
        user.press("R", "enter", "ctrl+s", "enter")
    saved = load_model("book.xml")
    assert dict(saved.settings.profit) == {"no": "10", "yes": "-20"}
    assert saved.task.classes[saved.class_of_interest] == "no"
    report = Path("book.html").read_text()
    assert "left “no”" in report and "left “yes”" not in report


def test_another_hit_does_not_turn_monotone_constraints_round():
    model = built(book(), monotone={"age": "down"})
    with running("tree", model=model) as user:
        user.press("$", "up", "right", "down")
        enter(user, "30", "20")
        priced = user.window.state.model
    assert dict(priced.settings.profit) == {"no": "10", "yes": "-20"}
    assert priced.task.directions.tolist() == model.task.directions.tolist()
