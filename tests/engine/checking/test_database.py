"""A database's counts against those of the same rows in a DataFrame."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from tests.engine.checking.support import (
    assert_alike,
    churn,
    customers,
    figures,
    grown,
    spending,
    untidy,
)
from tests.support import needs_module
from treewright.engine import DataError, check, check_database
from treewright.engine.checking import database as module
from treewright.engine.exchange.export.sql.dialects import DIALECTS


def checked(model, database, **choices):
    if database.dialect == "spark":
        return check_database(model, database.connection, "data", **choices)
    if database.dialect in ("postgres", "mysql"):
        url = database.engine.url.render_as_string(hide_password=False)
        return check_database(model, url, "data", **choices)

    def run(sql):
        result = database.run(sql)
        return [list(result.columns), *result.to_numpy().tolist()]

    return module.check_by_queries(model, run, database.dialect, "data", **choices)


def test_a_databases_figures_equal_those_of_the_rows(database):
    rows = untidy()
    database.load_frame(rows)
    derived = grown(customers(), derive={"load": "calls / age"}, select="full", max_depth=4)
    cases = [
        (churn("weight"), {"by": "joined", "where": "plan <> 'c' AND balance > 0"}),
        (spending(), {"by": "plan"}),
        (derived, {"by": "calls"}),
    ]
    for model, choices in cases[: 1 if database.dialect == "spark" else None]:
        found = checked(model, database, **choices)
        assert_alike(figures(found), figures(check(model, rows, **choices)))
        assert (found.fetched_rows, found.misrouted) == (len(rows), ())


def stored(rows, path):
    with closing(sqlite3.connect(path)) as connection:
        rows.to_sql("rows", connection, index=False)
    return path


def test_many_sums_take_several_passes_and_the_file_stays_as_it_was(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "_MOST_SUMS", 7)
    rows = untidy().drop(columns=["left", "margin"])
    before = stored(rows, tmp_path / "shop.db").read_bytes()
    found = check_database(churn("weight"), tmp_path / "shop.db", "rows")
    assert_alike(figures(found), figures(check(churn("weight"), rows)))
    assert (tmp_path / "shop.db").read_bytes() == before
    with pytest.raises(DataError, match="lacks columns that the model needs: age"):
        check_database(churn(), stored(rows.drop(columns="age"), tmp_path / "other.db"), "rows")


def test_duckdb_is_reached_by_its_url(tmp_path):
    needs_module("duckdb_engine")
    rows = untidy()
    with needs_module("duckdb").connect(tmp_path / "shop.duckdb") as connection:
        connection.register("frame", rows).execute("CREATE TABLE rows AS FROM frame")
    found = check_database(churn(), f"duckdb:///{tmp_path}/shop.duckdb", "rows")
    assert_alike(figures(found), figures(check(churn(), rows)))
    with pytest.raises(DataError, match="read-only"):
        check_database(churn(), f"duckdb:///{tmp_path}/missing.duckdb", "rows")


def test_rows_that_the_database_sends_elsewhere_are_reported(tmp_path, monkeypatch):
    rows = customers(300, 2)
    # This database leaves the tab on a category, where the engine takes it off.
    monkeypatch.setitem(DIALECTS, "sqlite", replace(DIALECTS["sqlite"], tidy="{}"))
    rows.loc[rows.plan == "a", "plan"] = "a\t"
    found = check_database(churn(), stored(rows, tmp_path / "shop.db"), "rows")
    assert found.misrouted and {row.values["plan"] for row in found.misrouted} == {"a\t"}
    assert str(found.verdict[0]).startswith("Do not trust these figures")
