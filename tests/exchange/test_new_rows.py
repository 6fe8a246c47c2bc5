"""New rows in another program's spelling reach the leaves of the training rows that they mean."""

import io
import re
import sqlite3
from datetime import date, timedelta

import pandas as pd
import pytest

from tests.support import run
from treewright.engine import DataError, build_tree, load_model, read_table
from treewright.engine.exchange.reopening import with_data

ROWS = range(100)
CLASSES = ["ab"[n >= 60] for n in ROWS]
DAYS = [date(2024, 1, 1) + timedelta(3 * n) for n in ROWS]
AMOUNTS = [1000 + 103 * n for n in ROWS]


def table(values, separator=",", name="x"):
    cells = (f'"{value}"' if separator in str(value) else value for value in values)
    rows = zip([name, *cells], ["y", *CLASSES * 100], strict=False)
    return "".join(f"{value}{separator}{label}\n" for value, label in rows)


def either(no, yes):
    return [yes if label == "b" else no for label in CLASSES]


def german(numbers):
    return [f"{number:,}".replace(",", ".") for number in numbers]


def days(form):
    return [day.strftime(form) for day in DAYS]


@pytest.fixture
def trained(tmp_path):
    def train(text, *options):
        (tmp_path / "train.csv").write_text(text, encoding="utf-8")
        run("build", tmp_path / "train.csv", "--sample", 0, *options, "-o", tmp_path / "m.xml")
        return tmp_path / "m.xml"

    return train


def scores(model, text):
    return pd.read_csv(io.StringIO(run("score", model, "-", stdin=text).stdout), sep="\t")[
        "Score"
    ].tolist()


SPELLINGS = [
    *(("0", "1"), ("0.0", "1.0"), ("False", "True"), ("f", "t"), ("No", "Yes"), ("N", "Y")),
    *(("FALSCH", "WAHR"), ("non", "oui"), ("ONWAAR", "WAAR"), ("No", "Sí")),
]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (table(AMOUNTS), table(german(AMOUNTS), "\t")),
        (table(AMOUNTS), table(german([850, 990, *AMOUNTS[2:]]))),
        (table(AMOUNTS), table([f"{amount:,}" for amount in AMOUNTS], ";")),
        (table([n / 1000 for n in AMOUNTS]), table([f"{n:,}" for n in AMOUNTS])),
        (table([f"{n}%" for n in ROWS]), table(ROWS)),
        (table([n / 100 for n in ROWS]), table([f"{n}%" for n in ROWS])),
        (table([n + 0.5 for n in ROWS]), table([f"{n + 0.5}%" for n in ROWS])),
        (table(either("red", "NA")), table(either("red", ""))),
        (table(either("red", "NA")), table(either("red", "NULL"))),
        (table(either("red", "")), table(either("red", "NA"))),
        (table(["NA", *either("FALSE", "TRUE")[1:]]), table(["", *either(0, 1)[1:]])),
        (table(days("%Y%m%d")), table(DAYS)),
        (table(DAYS), table(days("%Y%m%d"))),
        (table(DAYS), table(days("%y-%m-%d"))),
        (table(either("5:00", "17:30")), table(either("05:00:00", "5:30 PM"))),
    ],
    ids=lambda text: "|".join(text.splitlines()[-1:]),
)
def test_the_same_rows_in_another_spelling(old, new, trained, tmp_path):
    assert scores(trained(old), new) == CLASSES
    (tmp_path / "new.csv").write_text(new, encoding="utf-8")
    assert build_tree(read_table(tmp_path / "train.csv"), test=tmp_path / "new.csv").test_cost == 0


@pytest.mark.parametrize("old", SPELLINGS[::2] + SPELLINGS[5:6])
def test_yes_and_no_in_every_spelling(old, trained):
    model = trained(table(either(*old)))
    for new in SPELLINGS:
        assert scores(model, table(either(*new))) == CLASSES
    frame = pd.DataFrame({"x": either(False, True)})
    assert load_model(model).predict(frame).tolist() == CLASSES


def test_a_target_in_another_spelling(trained):
    def rows(no, yes):
        return "x,y\n" + "".join(f"{n % 50},{yes if n % 50 > 20 else no}\n" for n in ROWS)

    model = trained(rows(0, 1))
    assert "Error 0 " in run("score", model, "-", stdin=rows("FALSCH", "WAHR")).stderr


@pytest.mark.parametrize("is_old_file", [False, True])
def test_a_few_rows_are_read_as_the_training_file_was(is_old_file, trained):
    def saved(*arguments):
        path = trained(*arguments)
        if is_old_file:
            text, count = re.subn(r'name="habits"', 'name="unknown"', path.read_text())
            path.write_text(text * count)
        return path

    numbers = [n**2 * 10 for n in ROWS]
    model = saved(table(german(numbers), "\t"), "--decimal", ",")
    assert scores(model, table(["2.000", "50.000"], "\t")) == ["a", "b"]
    few = table(["10/01/2024", "01/10/2024"])
    assert scores(saved(table(days("%d/%m/%Y"))), few) == ["a", "b"]
    assert scores(saved(table(days("%m/%d/%Y"))), few) == ["b", "a"]
    assert "--day-first" in run("score", saved(table(DAYS)), "-", stdin=few, status=1).stderr


def test_a_model_without_habits_keeps_the_decimals_it_was_grown_on(trained):
    text = table([f"{n + 1}.250 €" for n in ROWS])
    path = trained(text, "--decimal", ".")
    older = path.read_text().replace('name="habits"', 'name="unknown"')
    older, count = re.subn(r'"decimal": ?"\.",', "", older)
    path.write_text(older)
    assert count and scores(path, text) == CLASSES


def test_the_training_dates_show_where_the_year_is(trained):
    few = table(["24-01-03", "24-10-03"])
    assert scores(trained(table(DAYS)), few) == ["a", "b"]
    assert scores(trained(table(days("%y-%m-%d"))), few) == ["a", "b"]
    assert "\tb\t" not in run("score", trained(table(DAYS)), "-", "--day-first", stdin=few).stdout


def test_one_more_decimal_does_not_make_thousands(trained):
    assert scores(trained(table([1.25 + 50 * n for n in ROWS])), table(["4.255"])) == ["a"]


def test_the_sign_of_debits_is_remembered(trained):
    model = trained(table([f"{n}.50 DR" if n >= 60 else f"{n}.50" for n in ROWS]))
    assert scores(model, table(["70.50 DR"])) == ["b"]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ([f"{n}%" for n in ROWS], [0.9] * 9),
        (either(0, 1), [0, -1] * 5),
        (AMOUNTS, ["1.125"]),
    ],
)
def test_plain_numbers_stay_as_they_are_and_the_doubt_is_told(old, new, trained):
    model = trained(table(old))
    assert scores(model, table(new)) == ["a"] * len(new)
    assert "far from" in run("score", model, "-", stdin=table(new)).stderr
    assert set(load_model(model).predict(pd.DataFrame({"x": map(float, new)}))) == {"a"}


def test_a_workbook_stores_percentages_as_shares(trained, tmp_path):
    model, book = trained(table([f"{n}%" for n in ROWS])), tmp_path / "new.xlsx"
    for values, score in ([0.9], "b"), ([0.9, 90], "a"):
        pd.DataFrame({"x": values, "z": "k"}).to_excel(book, index=False)
        assert f"\n1\t{score}\t" in run("score", model, book).stdout


def test_a_long_workbook_that_only_starts_like_shares_is_refused(trained, tmp_path, small_blocks):
    model, book = trained(table([f"{n}%" for n in ROWS])), tmp_path / "new.xlsx"
    frame = pd.DataFrame({"x": [0.5] * 1500 + [90] * 1500})
    # Wide, as a chunk holds a number of cells.
    frame.assign(**{f"c{n}": None for n in range(50)}).to_excel(book, index=False)
    assert "look like shares" in run("score", model, book, status=1).stderr


def test_other_codes_do_not_become_yes(trained):
    model = trained(table(either("N", "Y")))
    for code in "OST":
        assert f"({code})" in run("score", model, "-", stdin=table(["Y", "N", code])).stderr
    assert "T was read as Y" in run("score", model, "-", stdin=table(["T", "F"])).stderr
    assert len(scores(model, table(["No service"] * 9))) == 9
    assert len(scores(trained(table(either("N", "S"))), table(either("E", "W")))) == 100


def test_dates_long_after_training_keep_the_year_last(trained):
    later = [f"{day:02}/03/30" for day in range(1, 32)]
    assert set(scores(trained(table(DAYS)), table(later))) == {"b"}


@pytest.mark.usefixtures("small_blocks")
def test_what_one_chunk_shows_holds_for_the_others(trained):
    model = trained(table([f"{n}%" for n in ROWS]))
    assert scores(model, table([0.9] * 5000 + [90]))[-2:] == ["a", "b"]
    result = run("score", model, "-", stdin=table(["refused"] * 4000 + [70] + ["refused"] * 4000))
    assert result.stdout.count("\n") == 8002
    assert "far from" not in run("score", model, "-", stdin=table([70] + [9000] * 5000)).stderr


def test_values_of_another_order_are_pointed_out(trained):
    notices = run("score", trained(table(AMOUNTS)), "-", stdin=table([2.5, 7.25])).stderr
    assert "such as 2.5, are far from those of training, about 1000 to 11200" in notices


def test_null_goes_with_na_in_sql_too(trained):
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE data AS SELECT NULL AS x")
    query = run("rules", trained(table(either("red", "NA"))), "--format", "sql").stdout
    assert database.execute(query).fetchone()[2] == "b"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (AMOUNTS, either("low", "high")),
        (either("No", "Yes"), either("M", "W")),
        (either("red", "blue"), either(1, 2)),
        (DAYS, either("Q1", "Q3")),
    ],
)
def test_a_column_with_nothing_readable_is_refused(old, new, trained, tmp_path):
    model = trained(table(old))
    result = run("score", model, "-", stdin=table(new), status=1)
    assert "x holds nothing like" in result.stderr and not result.stdout
    assert len(scores(model, table(new[:3]))) == 3
    with pytest.raises(DataError, match="nothing like"):
        load_model(model).predict(pd.DataFrame({"x": new}))
    with pytest.raises(DataError, match="nothing like"):
        build_tree(read_table(tmp_path / "train.csv"), test=pd.DataFrame({"x": new, "y": CLASSES}))


def test_a_batch_of_new_categories_or_of_blanks_is_scored(trained):
    assert len(scores(trained(table(either("Rome", "Oslo"))), table(either("Bern", "Graz")))) == 100
    assert len(scores(trained(table(AMOUNTS)), table(["NA"] * 100))) == 100


@pytest.mark.parametrize("rows", ["1000,a\n9000,b\n", "1,1000\n2,9000\n", "1000\n9000\n"])
def test_the_columns_of_a_file_without_names_are_not_guessed(trained, rows):
    """An id in front and no target behind make a row as wide as in training."""
    refusal = run("score", trained(table(AMOUNTS)), "-", stdin=rows, status=1)
    assert "needs: x" in refusal.stderr and "Add a line of names" in refusal.stderr
    assert not refusal.stdout


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Income (EUR)", "Income..EUR."),
        ("Income (EUR)", "income_eur"),
        ("2023 sales", "X2023.sales"),
        ("% share", "X..share"),
        ("debt/income", "debt.income"),
        ("Net Income", "netIncome"),
        ("age", "# age"),
        ("monthly_charges", "MonthlyCharges"),
    ],
)
def test_names_that_a_program_rewrote(old, new, trained):
    assert scores(trained(table(AMOUNTS, name=old)), table(AMOUNTS, name=new)) == CLASSES


@pytest.mark.parametrize(
    ("old", "new"), [("q1.1", "q11"), ("age<30", "age>30"), ("x1", "1"), ("Sales", "Sales %")]
)
def test_names_that_differ_in_meaning(old, new):
    model = build_tree(pd.DataFrame({old: AMOUNTS, "y": CLASSES}))
    with pytest.raises(DataError, match="lacks columns"):
        model.predict(pd.DataFrame({new: AMOUNTS}))


def test_another_training_column_never_stands_in():
    model = build_tree(pd.DataFrame({"Sales": 1, "Sales %": AMOUNTS, "y": CLASSES}))
    with pytest.raises(DataError, match="needs: Sales %"):
        model.predict(pd.DataFrame({"Sales": AMOUNTS}))


def test_other_sheets_are_offered(trained, tmp_path):
    pytest.importorskip("openpyxl")
    with pd.ExcelWriter(tmp_path / "new.xlsx") as book:
        pd.DataFrame({"name": ["k"], "meaning": ["size"]}).to_excel(book, sheet_name="About")
        pd.DataFrame({"x": AMOUNTS}).to_excel(book, sheet_name="Rows")
    result = run("score", trained(table(AMOUNTS)), tmp_path / "new.xlsx", status=1)
    assert "(--sheet): Rows" in result.stderr


@pytest.mark.parametrize(
    ("levels", "separator"),
    [
        (["1", "2.125", "850", "3.500"], ";"),
        (["1,5", "2,125", "2125", "3,5"], ";"),
        (["15.825 €", "82.482 €", "14.995 €", "20.100 €"], ","),
        (["1,234", "12,345", "776", "1,234,567"], ","),
        (["13/01/24", "01/02/24", "02/01/24", "03/04/24"], ","),
        (["01/13/24", "01/02/24", "02/01/24", "03/04/24"], ","),
    ],
)
def test_numbers_and_dates_that_were_made_categorical_are_recognised(levels, separator, trained):
    values = [levels[n % 2 + 2 * (n >= 60)] for n in ROWS]
    model = trained(table(values, separator), "--categorical", "x")
    assert scores(model, table(values, separator)) == CLASSES
    # On its own, a row has no neighbours that show how it is written.
    assert scores(model, table(values[62:63], separator)) == ["b"]
    assert len(with_data(load_model(model)).data.train) == 100


def test_a_missing_date_is_no_class(trained):
    text = "x,y\n" + "1,2024-01-31\n2,2024-02-29\n3,NA\n" * 20
    model = load_model(trained(text, "--categorical", "y"))
    assert len(with_data(model).data.train) == 40


def test_a_word_among_codes_keeps_its_leaf_in_a_frame(tmp_path):
    codes = [*range(250, 348), "V57", "V57"]
    (tmp_path / "t.csv").write_text("x,y\n" + "".join(f"{x},{x == 'V57'}\n" for x in codes * 2))
    frame = read_table(tmp_path / "t.csv")
    model = build_tree(frame, categorical=["x"], use=["x"], sample=0)
    assert model.predict(frame).tolist() == frame["y"].tolist()


@pytest.mark.parametrize("form", ["{}\n,200,4950", "Total,200,4950\n{}"])
def test_a_model_finds_its_rows_beside_sums_of_what_it_reads_as_categories(form, trained):
    rows = form.format("\n".join(f"{'ab'[n % 2]},{n % 5},{n}" for n in ROWS))
    model = load_model(trained(f"w,x,y\n{rows}\n", "--categorical", "x", "--categorical", "y"))
    assert len(with_data(model).data.train) == 100


def test_dates_are_no_weights():
    frame = pd.DataFrame({"x": pd.to_datetime(DAYS), "z": ROWS, "y": CLASSES})
    with pytest.raises(DataError, match="x holds dates, which cannot be weights"):
        build_tree(frame, target="y", weights="x")
