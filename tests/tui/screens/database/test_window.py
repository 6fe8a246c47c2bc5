"""The Database window, by keys."""

import os
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import make_url

from tests.database_servers import PASSWORD
from tests.engine.data.databases.test_queries import execute
from tests.tui.harness import running
from treewright.engine.data.databases import connecting
from treewright.tui.screens.database import query_tab


@pytest.fixture
def shop(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with closing(sqlite3.connect("shop.db")) as connection, connection:
        connection.execute("create table sales (basket integer, item text)")
        rows = [(n // 2, ["tea", "[bold]milk"][n % 2]) for n in range(600)]
        connection.executemany("insert into sales values (?, ?)", rows)
    return Path("shop.db")


def test_from_a_file_to_the_builder_and_to_associations(shop):
    with running("database", address=str(shop)) as user:
        window = user.window
        user.wait_for("integer")
        assert "sales" in user.text
        user.press("enter")
        assert "The first 200 rows" in user.text and "[bold]milk" in user.text
        user.press("b")
        assert user.window.kind == "builder" and len(user.window.state.overview.table) == 600
        assert "Builder: sales.txt" in user.text
        user.call(user.app.desktop.bring_to_front, window)
        user.press("a")
        assert user.window.kind == "associations"
    with running("database") as user:
        user.click("shop.db", times=2)
        assert "basket" in user.text


def test_bad_sql_is_kept_and_a_result_is_saved(shop):
    with running("database", address=str(shop)) as user:
        user.wait_for("integer")
        user.press("tab", "tab")
        user.type("select item from sale")
        user.press("ctrl+r")
        assert "no such table: sale" in user.text and "select item from sale" in user.text
        assert user.window.unsaved()
        user.type("s limit 2")
        user.press("ctrl+s", "enter")
        assert Path("query.txt").read_text() == "item\ntea\n[bold]milk\n"
        assert not user.window.unsaved()


def test_passing_over_tables_does_not_log_in_for_each(postgresql, monkeypatch):
    for name in "abc":
        execute(postgresql, f"create table {name} (in_{name} integer)")
    with running("database", address=postgresql) as user:
        user.type(PASSWORD)
        user.press("enter")
        user.wait_for("in_a")
        has_stopped, logins, prepare = threading.Event(), [], connecting.prepare
        monkeypatch.setattr(query_tab, "sleep", lambda seconds: has_stopped.wait())
        monkeypatch.setattr(connecting, "prepare", lambda *how: logins.append(prepare(*how)))
        user.press("down", "down", wait=False)
        has_stopped.set()
        user.wait_for("in_c")
        assert len(logins) == 1


def test_a_password_is_neither_shown_nor_stored(postgresql):
    execute(postgresql, "create table sales as select 1 as n, 'a' as y")
    url = make_url(postgresql)
    with running("database", size=(160, 48), preferences={"log_file": True}) as user:
        user.press("right")
        for text in url.host, url.port, url.database, url.username, "wrong":
            user.press("down", "ctrl+u")
            user.type(str(text))
        user.press("enter")
        assert "authentication failed" in user.text and url.database in user.text
        user.press("ctrl+u")
        user.type(PASSWORD)
        assert PASSWORD not in user.text
        user.press("enter", "enter", "b")
        assert user.window.kind == "builder" and PASSWORD not in user.text
    with running("database", size=(160, 48)) as user:
        assert f"tester@{url.host}" in user.text
        user.press("left", "down")
        user.type(postgresql)
        user.press("down")
        assert PASSWORD not in user.text
        user.press("enter")
        assert "sales" in user.text
    home = Path(os.environ["XDG_CONFIG_HOME"]).parent
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert b"tester@" in stored and PASSWORD.encode() not in stored


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:ZZZZ@host:5432/shop",
        "postgresql://ann:ZZ/ZZ@host/shop",
        "postgresql://host:5432/shop?user=ann&password=ZZZZ",
        "mssql+pyodbc:///?odbc_connect=DSN=x;PWD=ZZZZ",
    ],
)
def test_a_password_is_masked_while_a_url_is_typed(url):
    with running("database") as user:
        user.press("left", "down")
        for character in url:
            user.press(character)
            assert "Z" not in user.text
        assert url.partition(":")[0] in user.text and "•••" in user.text


def test_a_sample_of_the_result_goes_to_the_builder(shop):
    with running("database", address=str(shop)) as user:
        user.wait_for("integer")
        user.press("enter", "n", "4", "0", "enter")
        assert "a sample of 40 rows" in user.text
        user.press("b")
        assert len(user.window.state.overview.table) == 40
        assert any("--rows 40" in step.command_line for step in user.app.desktop.steps)


def test_without_a_query_the_table_under_the_cursor_is_taken(shop):
    with running("database", address=str(shop)) as user:
        user.wait_for("integer")
        user.press("b")
        assert "Builder: sales.txt" in user.text and len(user.window.state.overview.table) == 600
