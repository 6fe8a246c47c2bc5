"""The Check window, and the other ways in which the Tree window judges a tree."""

import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.engine.checking.support import churn, customers, grown
from tests.support import run_json
from tests.tui.harness import running
from treewright.engine import load_model


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = customers(1000, 2).assign(age=20, left="no")
    rows.to_csv("young.csv", index=False)
    with closing(sqlite3.connect("shop.db")) as shop:
        rows.to_sql("customers", shop)


def answer(user, key, text):
    user.press(key)
    user.type(text)
    user.press("enter")


def test_one_key_checks_the_test_rows_and_others_choose_rows_and_periods():
    with running("tree", model=churn()) as user:
        user.press("V")
        assert "These 900 rows are like the training rows" in user.text
        answer(user, "d", "young.csv")
        assert "very different population" in user.text and "age <=" in user.text
        user.press("2")
        assert "moved far" in user.text and "100.0%" in user.text
        answer(user, "f", "plan = 'a'")
        answer(user, "b", "joined")
        user.press("enter")
        rows = user.window.result.periods["2024-03"].rows
        assert "by: joined = 2024-03" in user.text and f"These {rows} rows" in user.text
        found, command = user.window.result, user.app.desktop.steps[-1].command_line
        answer(user, "f", " AND nothing > 1")
        assert "nothing" in user.notice and user.window.result is found
        user.press("R", "enter")
    assert "very different population" in Path("check.html").read_text()
    churn().save("MODEL.xml")
    assert run_json(*shlex.split(command)[1:])["periods"] == found.to_dict()["periods"]


@pytest.mark.parametrize("key", "Dd")
def test_a_tree_without_test_rows_asks_for_rows_and_takes_a_database(key):
    with running("check", model=grown(customers(), sample=0, select=4)) as user:
        assert "Press d to choose a file" in user.text
        answer(user, key, "shop.db")
        user.press("enter", "6")
        assert "put all 1,000 fetched rows in the same leaves" in user.text


def test_another_tools_tree_is_checked_on_a_file():
    churn().save(path := Path("model.xml"))
    path.write_text(path.read_text().replace('extender="Treewright"', 'extender="other"'))
    with running("tree", model=load_model(path)) as user:
        user.press("V", "2", "3", "4", "1", "D")
        assert "has no SQL" in user.notice
        answer(user, "d", "young.csv")
        assert "very different population" in user.text and "→" in user.text


def test_the_drawing_marks_the_leaves_that_are_off_on_the_test_rows():
    later = customers(1000, 2)
    later.loc[later.age >= 35, "left"] = "yes"
    with running("tree", model=grown(customers(), sample=None, test=later, select=2)) as user:
        assert " 3 ! " in user.text and " 2 ! " not in user.text
        user.press("down", "right")
        assert "by more than chance" in user.text


def test_one_key_shows_the_stability_of_a_split():
    with running("tree", model=churn()) as user:
        user.press("I")
        assert "age is the clear choice: it wins 100% of 100" in user.text
        assert "<= 34.5" in user.text


def test_the_table_of_stability_can_be_searched_copied_and_saved():
    with running("tree", model=churn()) as user:
        user.press("I", "y")
        assert "age" in user.app.clipboard
        answer(user, "/", "age")
        user.press("Y", "enter")
        assert "age" in Path("stability.csv").read_text("utf-8")


def test_the_compare_tab_pairs_trees_on_their_test_rows_or_on_a_file():
    with running("tree", model=churn()) as user:
        user.press("S", "enter", "p", "C")
        assert "tree 1 is better than current, beyond noise" in user.text
        user.press("v")
        assert "The rows that they classify differently" in user.text
        answer(user, "d", "young.csv")
        user.press("v")
        assert "rows: young.csv" in user.text and "▼ worse" in user.text


def test_an_empty_address_is_asked_for_again():
    with running("check", model=churn()) as user:
        user.press("D", "enter")
        assert "A URL or a SQLite file" in user.text and "Nothing matches" not in user.text
