"""What the SQL says, and what each database makes of odd names, texts and types."""

import re
from dataclasses import replace
from datetime import date

import numpy as np
import pandas as pd
import pytest
import sqlglot

from tests.engine.exchange.databases import Spark, Sqlite, assert_sql_agrees
from tests.support import run
from treewright.engine import ModelError, build_tree, load_model
from treewright.engine.exchange.export.sql.dialects import DIALECTS
from treewright.engine.exchange.export.sql.query import sql_lines


def tree_of(settings=(), **columns):
    frame = pd.DataFrame(columns)
    return build_tree(frame, min_parent=2, sample=0, use=list(columns)[:-1], **dict(settings))


def sql_of(model, *arguments):
    return "\n".join(sql_lines(model, *arguments))


def people(**settings):
    ages, sexes = [20] * 5 + [30, 60] * 2 + [80] * 3, ["Male"] * 7 + ["Female"] * 2 + ["Male"] * 3
    return tree_of(settings, age=ages, sex=sexes, y=list("aaaaabbaaaaa"))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_the_case_reads_like_the_rules_and_each_column_is_read_in_one_place(dialect):
    sql = re.sub(r'["`\[\]]|prepared\.', "", sql_of(people(), dialect))
    rules = re.search(r"CASE\n.*?END", sql[sql.index("FROM (") :], re.DOTALL)[0]
    assert re.search(r"WHEN age <= 25\n +THEN 2  -- y = a\.\n", rules)
    assert re.search(r"WHEN \(age > 25 AND age <= 70 OR age IS NULL\)\n +AND .*'Male'", rules)
    assert not re.search(r"CAST|::|TRIM|t\.", rules)
    assert "-- prepared:" in sql and "t.age" not in sql.partition("-- cells:")[0]


def test_the_heading_names_the_model_its_target_its_priors_and_the_day():
    people(priors="equal").save("risk.xml")
    before = date.today()
    lines = run("rules", "risk.xml", "--format", "sql").stdout.splitlines()
    assert lines[:2] == ["-- Model: risk.xml.", "-- Target: y."]
    assert "-- P is under equal priors: a 0.5, b 0.5." in lines
    assert any(
        f"-- Written on {day} by" in line for line in lines for day in (before, date.today())
    )
    plain = sql_of(people(priors="train"))
    assert "P is under train priors: a 0.8333, b 0.1667." in plain and "not the rate" not in plain
    assert 'AS "Share(a)"' in plain and 'AS "Share(b)"' in plain


def test_control_characters_stay_out_of_the_statement(database):
    model = tree_of(word=["red\x1b[31m", "b\n-- ;"] * 3, y=["a\x1bb", "z\nDROP TABLE data; --"] * 3)
    assert "\x1b" not in sql_of(model, database.dialect)
    assert_sql_agrees(model, pd.DataFrame({"word": ["red\x1b[31m", "b\n-- ;", "red"]}), database)


def test_columns_may_have_the_names_that_the_query_uses(database):
    names = ["t", "cells", "prepared", "scored", "leaf", "value"]
    rows = pd.DataFrame(np.eye(7)[:, :6], columns=names)
    model = tree_of(**rows, y=np.arange(7.0))
    assert len(model.needed_variables) == 6
    assert_sql_agrees(model, rows, database)


def test_a_column_of_the_wrong_kind_stops_the_query(database):
    words, numbers = (tree_of(x=x, y=list("AAB")) for x in (["red", "red", "blue"], [3, 4, 9]))
    days = tree_of(x=pd.to_datetime(["2024-01-01", "2024-01-02", "2024-03-01"]), y=list("AAB"))
    text = "STRING" if database.dialect == "spark" else "TEXT"
    for model, kind, cell, complaint in [
        (words, "INTEGER", 77, "x needs a column of text"),
        (numbers, text, "high", "x is not a number|high"),
        (numbers, text, "1,5", "x is not a number|1,5"),
        (days, text, "01/02/2024", "x is not an ISO date"),
        (days, "INTEGER", 45000, "x is not an ISO date"),
    ]:
        database.load({"x": kind}, [(cell,)])
        with pytest.raises(Exception, match=complaint):
            database.score(model)


def test_spark_stops_where_it_would_read_a_zone_in_local_time(spark):
    days = pd.to_datetime(["2024-01-01", "2024-01-02", "2024-03-01"])
    model, database = tree_of(x=days, y=list("AAB")), Spark(spark)
    spark.conf.set("spark.sql.session.timeZone", "Asia/Tokyo")
    try:
        database.load({"x": "STRING"}, [("2024-01-31 11:00",), ("2024-01-31 13:00",)])
        assert database.score(model)["prediction"].tolist() == ["A", "B"]
        for kind in "TIMESTAMP", "STRING":
            database.load({"x": kind}, [("2024-01-31 11:00:00Z",)])
            with pytest.raises(Exception, match="x needs the session in UTC"):
                database.score(model)
    finally:
        spark.conf.set("spark.sql.session.timeZone", "UTC")


def test_bits_as_yes_and_no_and_as_a_query_wrote_them(database):
    types = {"sqlite": "BLOB", "duckdb": "BLOB", "postgres": "BYTEA", "spark": "BINARY"}
    database.load({"x": types.get(database.dialect, "BIT(1)")}, [(b"\0",), (b"\1",), (None,)])
    spellings = [["0x00", "0x01", None]] + [["No", "Yes", None]] * (database.dialect == "mysql")
    for cells in spellings:
        model = tree_of(x=cells * 2, y=[1.0, 2.0, 3.0] * 2)
        assert database.score(model)["prediction"].tolist() == [1, 2, 3]


def test_many_declared_blanks_and_long_classes(database, tmp_path):
    start = "é" * 100
    lines = [f"{x},{start}{'A' if 0 < x < 5 else 'B'}" for x in (1, 2, 8, 9, -3, -12) * 5]
    (tmp_path / "rows.csv").write_text("\n".join(["x,y", *lines]), encoding="utf-8")
    blanks = [word for n in range(1, 13) for word in ("--na", -n)]
    run("build", tmp_path / "rows.csv", *blanks, "--sample", 0, "-o", "m.xml")
    model, rows = load_model("m.xml"), pd.DataFrame({"x": [1, 9, -1, -12, -13, None]})
    assert [name[-1] for name in model.predict(rows)] == list("ABBBAB")
    assert_sql_agrees(model, rows, database)
    # SQL Server's limits, of ten nested cases and 128 characters in a name.
    tsql = sqlglot.parse_one(sql_of(model, "tsql"), "tsql")
    assert not tsql.find(sqlglot.exp.Nullif)
    names = tsql.named_selects
    assert len(set(names)) == len(names) == 6 and max(map(len, names)) <= 128


def test_oracles_null_for_empty_text_and_its_limit(monkeypatch):
    model, database = tree_of(w=list("aab") * 5, y=list("AAB") * 5), Sqlite()
    database.connection.create_function("TRIM", 1, lambda text: (text and text.strip()) or None)
    assert_sql_agrees(model, pd.DataFrame({"w": ["a", "b", "  ", None]}), database)
    monkeypatch.setitem(DIALECTS, "oracle", replace(DIALECTS["oracle"], most_leaves=1))
    with pytest.raises(ModelError, match="Oracle takes at most 1 leaves"):
        sql_lines(model, "oracle")


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_dialect_is_one_statement_that_names_the_right_columns(dialect):
    model = tree_of(
        order=[1, 2, 3, 4] * 5,
        **{"net [income]": ["O'Hare", "C:\\", "R&D", "é", "$"] * 4},
        day=pd.to_datetime(["2024-01-01"] * 10 + ["2025-01-01"] * 10),
        y=np.arange(20) ** 2 / 7,
    )
    (statement,) = sqlglot.parse(sql_of(model, dialect, "my db.t;x"), dialect)
    names = {column.name for column in statement.find_all(sqlglot.exp.Column) if column.table}
    names -= {"value"}
    assert names == {"*", "node", "order", "net [income]", "day"}
    assert ("my db", "t;x") in {(t.db, t.name) for t in statement.find_all(sqlglot.exp.Table)}


def test_names_that_sql_cannot_hold_are_refused_and_new_ones_do_not_clash():
    with pytest.raises(ModelError, match=r"Spark cannot safely take the name '\$\{x\}'"):
        sql_lines(tree_of(**{"${x}": [1, 2], "y": ["A", "B"]}), "spark")
    sql = sql_of(tree_of(Node=[1, 2], prediction=["A", "B"]))
    assert 'AS "node_"' in sql and 'AS "prediction_"' in sql


def test_a_comment_holds_nothing_that_a_client_would_substitute():
    model = tree_of(x=[1, 2], y=["${home} $(home)", "&name"])
    for dialect, sign in ("spark", "$"), ("tsql", "$"), ("oracle", "&"):
        assert sign not in sql_of(model, dialect, "data", "$(a)&b.xml")
