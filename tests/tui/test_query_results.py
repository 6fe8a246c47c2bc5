"""What becomes of a query's result in the Builder, and of its file."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support import run
from tests.tui.harness import running
from treewright.tui.query_results import stored_results
from treewright.tui.screens.opening import open_path


@pytest.fixture(autouse=True)
def _shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [(n, str(10115 + n % 3), f"{n}.5", "ab"[n % 3 == 1]) for n in range(60)]
    with closing(sqlite3.connect("shop.db")) as connection, connection:
        connection.execute("create table sales (n integer, zip text, amount text, y text)")
        connection.executemany("insert into sales values (?, ?, ?, ?)", rows)


def database(sql):
    return running("database", address="shop.db", sql=sql)


def send(user, window, sql):
    user.call(user.app.desktop.bring_to_front, window)
    user.call(window.query_tab.editor.load_text, sql)
    user.press("ctrl+l")


def kinds(user):
    return {
        variable.name: variable.kind for variable in user.window.state.overview.summary.variables
    }


def test_codes_stay_categories_and_amounts_are_numbers():
    with database('select n, zip as " zip", zip, amount, y from sales') as user:
        user.wait_for("integer")
        user.press("b")
        assert kinds(user) == {
            "n": "numeric",
            "zip": "categorical",
            "zip_2": "categorical",
            "amount": "numeric",
            "y": "categorical",
        }
        assert not user.window.unsaved()


def test_a_last_row_named_total_is_data():
    with database("select y, n from sales union all select 'Total', 7") as user:
        user.wait_for("integer")
        user.press("b")
        table = user.window.state.overview.table
        assert (len(table), table.totals) == (61, ())


def test_one_column_is_not_split_and_keeps_its_nulls():
    with database("select case when n < 50 then 'a;b;' || y end as tags from sales") as user:
        user.wait_for("integer")
        user.press("b")
        tags = user.window.state.overview.table.frame["tags"]
        assert (tags[0], len(tags), tags.isna().sum()) == ("a;b;a", 60, 10)


def test_a_test_file_may_be_in_another_format():
    Path("test.csv").write_bytes("zip;y;town\n10115;a;Köln\n10116;b;Köln\n".encode("cp1252"))
    with database("select zip, y from sales") as user:
        user.wait_for("integer")
        user.press("b")
        user.do("Test file…")
        user.type("test.csv")
        user.press("enter")
        assert user.window.state.test_totals == [1, 1]


def test_a_query_that_was_sent_is_not_replaced_by_a_table():
    with database("select zip, y from sales") as user:
        user.wait_for("integer")
        window = user.window
        user.press("b")
        user.call(user.app.desktop.bring_to_front, window)
        user.press("enter")
        assert "select zip, y from sales" in window.query_tab.editor.text


def test_a_model_from_the_batch_command_keeps_its_rows():
    with database("select zip, y from sales") as user:
        user.wait_for("integer")
        window = user.window
        user.press("b")
        first = user.window.state.path
        run("build", first, "-o", "model.xml")
        for path in first, first.parent:
            os.utime(path, (0, 0))
        send(user, window, "select amount, y from sales")
        assert stored_results() == [user.window.state.path, first]
    with running() as user:
        user.call(open_path, user.app.desktop, Path("model.xml"))
        assert user.window.state.model.data is not None


def test_neither_a_repeated_nor_a_failed_query_takes_room():
    with database("select zip, y from sales") as user:
        user.wait_for("integer")
        window = user.window
        user.press("b")
        first = user.window.state.path
        send(user, window, "select zip, y from sales where n >= 0")
        assert user.window.state.path == first
        send(user, window, "select nonsense from sales")
        assert "no such column" in user.text
    assert list(first.parent.parent.iterdir()) == [first.parent]


def test_the_user_deletes_a_result_that_no_window_uses():
    with database("select zip, y from sales") as user:
        user.wait_for("integer")
        window = user.window
        user.press("b")
        beside = user.window.state.path.with_name("mine.xml")
        beside.touch()
        user.call(user.app.desktop.bring_to_front, window)
        user.do("Delete stored results…")
        user.press("enter")
        assert "An open window uses this result" in user.text
    with running("database") as user:
        user.do("Delete stored results…")
        assert "shop: zip, y" in user.text
        user.press("enter", "enter")
        assert stored_results()
        user.do("Delete stored results…")
        user.press("enter", "up", "enter")
        assert not stored_results() and "No results are stored" in user.text
    assert beside.exists()
