"""Targets, kinds and identifiers, for files and for any DataFrame."""

from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

from tests.data.looking import cells, plain, said
from tests.support import run
from treewright.engine import DataError, TreewrightError, read_table
from treewright.engine.data.choices import Choices
from treewright.engine.data.roles import assign_roles
from treewright.engine.data.summary import summarize
from treewright.engine.data.table import as_table

ROWS = np.arange(40)


def roles(columns, **choices):
    frame = pd.DataFrame({"x": ROWS % 7, **columns, "y": np.where(ROWS % 2, "a", "b")})
    return assign_roles(as_table(frame), Choices(**choices))


def used(columns, **choices):
    return [column.name for column in roles(columns, **choices).predictors]


@pytest.mark.parametrize(
    ("name", "values", "is_identifier"),
    [
        ("name", [f"n{row}" for row in ROWS], True),
        ("n", ROWS + 1, True),
        ("customer_id", ROWS * 7 % 41, True),
        ("OrderID", ROWS * 7 % 41, True),
        ("town", [f"n{row % 20}" for row in ROWS], False),
        ("paid", ROWS * 7 % 41, False),
        ("shop_id", ROWS % 9, False),
        ("year", ROWS + 1980, False),
        ("day", pd.date_range("2024-01-01", periods=40), False),
    ],
)
def test_identifiers_start_unused(name, values, is_identifier):
    assert (name not in used({name: values})) == is_identifier
    assert (name in said(roles({name: values}))) == is_identifier
    assert (name not in used({name: values}, categorical=("*",))) == is_identifier
    assert name in used({name: values}, use=(name,))
    assert used({name: values}, ignore=("x",)) == [name]


def test_a_long_column_of_names_is_an_identifier(write):
    rows = "".join(f"user {n:x},{n % 5},{n % 3}\n" for n in range(60_000))
    table = as_table(read_table(write("name,x,y\n" + rows)))
    assert list(assign_roles(table, Choices()).unused) == ["name"]
    (name,) = assign_roles(table, Choices(ignore=("x",))).predictors
    assert len(name.variable.categories) == 60_000


def test_names_and_globs():
    columns = dict.fromkeys(("Skew.Maxis", "Skew.maxis", "a[1]", "Net income"), ROWS % 3)
    assert used(columns, ignore=("Skew.maxis", "a[1]", "NET INCOME")) == ["x", "Skew.Maxis"]
    assert used(columns, ignore=("*",), use=("skew*",)) == ["Skew.Maxis", "Skew.maxis"]
    chosen = roles(columns, categorical=("*",), numeric=("x",)).predictors
    assert [column.variable.is_categorical for column in chosen] == [False, *[True] * 4]
    with pytest.raises(DataError, match="several columns"):
        roles(columns, target="skew.maxis")
    with pytest.raises(DataError, match=r"no column Net incom\. .*Net income"):
        roles(columns, target="Net incom")


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        ({"ignore": ("y",)}, "y is the target"),
        ({"numeric": ("y",)}, "y cannot be numeric: on row 1, b is text"),
        ({"numeric": ("x",), "categorical": ("x",)}, "both"),
        ({"weights": "x", "target": "x"}, "both"),
        ({"ignore": ("x", "day")}, "No column is left"),
        ({"target": "day"}, "holds dates"),
    ],
)
def test_restrictions(choices, cause):
    with pytest.raises(TreewrightError, match=cause):
        roles({"day": pd.date_range("2024-01-01", periods=40)}, **choices)


def test_too_many_classes():
    frame = pd.DataFrame({"x": 1, "y": [f"c{n}" for n in range(501)]})
    with pytest.raises(DataError, match="501 classes"):
        assign_roles(as_table(frame), Choices())


def test_numeric_targets():
    two = roles({"t": ROWS % 2 * 10.0}, target="t").target.variable
    assert (two.categories, two.stored_as) == (("0", "10"), "number")
    assert roles({"t": ROWS % 2}, target="t", numeric=("t",)).target.variable.kind == "numeric"
    few = roles({}, target="x")
    assert few.target.variable.kind == "numeric" and "--categorical" in said(few)


def test_codes_can_be_numbers_and_long_numbers_codes():
    columns = {"month": [f"{row % 12 + 1:02}" for row in ROWS], "card": 2**62 + ROWS % 2}
    _, month, card = roles(columns, numeric=("month",), categorical=("card",)).predictors
    assert month.values[:2].tolist() == [1, 2]
    assert card.variable.categories == (str(2**62), str(2**62 + 1))


def test_weights_in_the_last_column_are_not_the_target():
    frame = pd.DataFrame({"x": [1, 2], "y": ["a", "b"], "w": [1, 3]})
    assert assign_roles(as_table(frame), Choices(weights="w")).target.name == "y"


def test_any_frame_will_do_and_stays_as_it_was():
    columns = {
        "whole": (pd.array([1, None], "Int64"), [1, None]),
        "truth": (pd.array([True, None], "boolean"), ["True", None]),
        "huge": ([np.inf, 2], [None, 2]),
        "text": (["1.5", " "], [1.5, None]),
        "mixed": ([1, "a"], ["1", "a"]),
        "lists": ([[1], None], ["[1]", None]),
        "money": ([Decimal("1.250"), None], [1.25, None]),
        "chosen": (pd.Categorical([10, 9], [9, 10, 11]), ["10", "9"]),
        "days": ([date(2024, 2, 1), None], ["2024-02-01", None]),
        "zoned": (pd.to_datetime(["2024-02-01 01:00+01:00", None]), ["2024-02-01", None]),
        "elapsed": (pd.to_timedelta(["1min", None]), [60, None]),
        "nothing": ([None, None], [None, None]),
    }
    frame = pd.DataFrame({name: given for name, (given, _) in columns.items()}, index=[7, 7])
    before = frame.copy()
    assert cells(as_table(frame)) == {name: read for name, (_, read) in columns.items()}
    pd.testing.assert_frame_equal(frame, before)
    odd = pd.DataFrame([[1, 2, 3, 4]], columns=[0, "0", "", ("a", 1)])
    assert as_table(odd).names == ["0", "0_2", "var3", "('a', 1)"]


def test_a_wide_frame():
    values = np.random.default_rng(1).random((50, 5001))
    values[3, 7] = np.inf
    found = assign_roles(as_table(pd.DataFrame(values)), Choices())
    values[3, 7] = np.nan
    np.testing.assert_equal([column.values for column in found.predictors], values.T[:-1])


def test_floats_are_not_copied():
    frame = pd.DataFrame(np.random.default_rng(1).random((50, 3)))
    first = assign_roles(as_table(frame), Choices()).predictors[0]
    assert np.shares_memory(first.values, frame[0].to_numpy())


def test_only_an_unchanged_frame_keeps_its_origin(write):
    path = write("x,y\n1,Yes\n2,YES\n3,Yes\n4,no\n")
    frame = read_table(path)
    assert as_table(frame).origin.path == str(path)
    part = as_table(frame[frame["x"] > 1])
    assert part.origin is None
    assert assign_roles(part, Choices()).target.variable.spellings == {"Yes": ("YES",)}
    frame.loc[0, "x"] = 9
    assert as_table(frame).origin is None


def test_the_fingerprint_follows_the_content(load):
    first, same, other = (load(f"x,y\n1,{y}\n").origin.fingerprint for y in "aab")
    assert first == same != other


def test_summary():
    frame = pd.DataFrame({"x": [0, 0, 1, 10, None], "c": ["01", "2", "2", "2", ""], "y": "a"})
    x, c, y = summarize(as_table(frame), Choices(ignore=("c",))).variables
    assert (x.missing, x.distinct, x.histogram, x.role) == (1, 3, (3, 0, 1), "predictor")
    assert (c.missing, c.distinct, c.histogram, c.used) == (1, 2, (3, 1), False)
    assert c.can_be_numeric and not y.can_be_numeric


def test_row_labels_without_a_name_are_no_predictor(write):
    frame = pd.DataFrame({"x": ROWS % 7, "y": ROWS > 20}).sample(30, random_state=0)
    assert list(assign_roles(as_table(read_table(write(frame.to_csv()))), Choices()).unused) == [
        "var1"
    ]
    nameless = read_table(write(frame.to_csv(header=False)))
    assert not assign_roles(as_table(nameless), Choices()).unused


@pytest.mark.parametrize(("remarks", "target"), [(2, "y"), (30, "var3")])
def test_remarks_beside_the_table_are_no_target(remarks, target, load):
    rows = "".join(f"{row % 7},{row % 2},{'check' * (row < remarks)}\n" for row in range(40))
    assert assign_roles(load("x,y,\n" + rows), Choices()).target.name == target


def test_a_rare_word_among_codes_is_a_category_once_they_are(write):
    codes = ["250", "401"] * 19 + ["V57", "250"]
    frame = pd.DataFrame({"code": codes, "y": ROWS % 2})
    for table in frame, read_table(write(frame.to_csv(index=False))):
        (column,) = assign_roles(as_table(table), Choices(categorical=("code",))).predictors
        assert plain(column.variable, column.values) == codes


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("codes", [["250.1", "250.10"], ["1e5", "+49"], ["1/2/2024", "2/1/2024"]])
def test_text_stays_as_it_is_written(codes, write, tmp_path):
    path = write("code,y\n" + f"{codes[0]},a\n{codes[1]},b\n" * 2000)
    assert read_table(path, text="co*")["code"].tolist() == codes * 2000
    run("build", path, "--text", "code", "--test", path, "-o", tmp_path / "model.xml")
    scored = run("score", tmp_path / "model.xml", path).stdout.splitlines()[1:]
    assert [line.split("\t")[1] for line in scored] == ["a", "b"] * 2000
    assert "There is no column zip" in run("describe", path, "--text", "zip", status=1).stderr
