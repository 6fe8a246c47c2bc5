"""What shows only late in a file, rows of totals, and files that are damaged or change."""

import gzip
import io
import random
import zipfile
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest

from tests.data.looking import cells, said
from tests.support import run
from treewright.engine import DataError, build_tree, frequent_itemsets, memory, read_table
from treewright.engine.associations.settings import BasketSettings
from treewright.engine.associations.sources import BasketSource
from treewright.engine.data.choices import Choices
from treewright.engine.data.reading import load_table, stream_table
from treewright.engine.data.summary import summarize
from treewright.engine.data.table import as_table
from treewright.engine.progress import Progress


def german(number):
    return f"{number:,}".replace(",", ".")


def scores(*arguments):
    result = run("score", *arguments)
    return [line.split("\t")[1] for line in result.stdout.splitlines()[1:]], result.stderr


@pytest.mark.usefixtures("small_blocks")
@pytest.mark.parametrize("separator", ["\t", ";"])
@pytest.mark.parametrize(
    ("value", "spelled"),
    [
        (lambda n: 1000 + n * 400, german),
        (lambda n: n * 400, lambda x: f"{x:,}"),
        (lambda n: n if n < 1000 else n * 400, german),
        (lambda n: 1 + n / 1000 + (n > 2900) / 1e4, lambda x: str(round(x, 4)).replace(".", ",")),
        (lambda n: n + (n > 2000) / 2, lambda x: f"{x:g}".replace(".", ",")),
        (lambda n: n, lambda x: f"{x} €" if x > 2000 else x),
        (lambda n: pd.Timestamp(2024, 3, 1 + n // 200), lambda x: f"{x:%d/%m/%Y}"),
    ],
)
def test_a_stream_scores_as_the_whole_table(value, spelled, separator, write, tmp_path):
    clean = pd.DataFrame({"x": [value(n) for n in range(3000)]})
    clean["y"] = ["ab"[n // 600 % 2] for n in range(3000)]
    model = build_tree(clean, sample=0, use=["x"])
    model.save(tmp_path / "model.xml")
    rows = (f"{spelled(x)}{separator}{y}\n" for x, y in clean.itertuples(index=False))
    path = write(f"x{separator}y\n{''.join(rows)}")
    assert scores(tmp_path / "model.xml", path)[0] == clean["y"].tolist()
    assert model.predict(read_table(path)).tolist() == clean["y"].tolist()


def test_thousands_that_first_show_after_many_rows(load):
    rows = "".join(f"{german(n * 3)};{'2,5' if n > 800 else 1}\n" for n in range(900))
    assert cells(load("x;y\n" + rows))["x"] == list(range(0, 2700, 3))


def test_a_file_too_large_for_memory_is_refused_early(write, monkeypatch, small_blocks):
    monkeypatch.setattr(memory, "physical_memory", lambda: 10_000_000)
    with pytest.raises(DataError, match="GB of memory"):
        load_table(write("x,y\n" + "1,a\n" * 200_000 + "too,many,cells\n"))


def test_true_and_false_are_known_by_their_other_spellings(write):
    model = build_tree(read_table(write("x,y\n" + "true,a\nfalse,b\n" * 9)), sample=0)
    for values in [1, 0], ["t", "f"]:
        assert model.predict(pd.DataFrame({"x": values})).tolist() == ["a", "b"]


def test_a_file_without_names_may_not_lack_a_column(write, tmp_path):
    model = tmp_path / "model.xml"
    run("build", write("a,1,5\nb,9,5\n" * 9), "--target", "var1", "--sample", 0, "-o", model)
    assert scores(model, write("?,1,5\n?,9,5\n"), "--no-header")[0] == ["a", "b"]
    assert "var3" in run("score", model, write("1,5\n9,5\n"), status=1).stderr


def test_an_array_of_flags_has_a_column_for_each_item():
    found = frequent_itemsets(np.array([[True, False], [True, True]]), min_count=1).to_frame()
    assert sorted(found["count"]) == [1, 1, 2] and ("0", "1") in found.iloc[:, 0].tolist()


def test_points_in_one_column_do_not_settle_a_file_with_commas(load):
    table = load("lat;amount;rate\n48.1234;900;1,5\n48.2345;1.200;2,5\n")
    assert cells(table)["amount"] == [900, 1200] and "--decimal" in said(table)


def test_spellings_of_ledgers_and_databases(load):
    assert cells(load('x\n $-   \n" $1,200.50 "\n-   €\n'))["x"] == [0, 1200.5, 0]
    dates = cells(load("t,y\n01-MAR-24 02.15.30.000000 PM,a\n0000-00-00,b\n"))["t"]
    assert dates == ["2024-03-01 14:15:30", None]
    assert cells(load("# a b y\n1 2 3\n4 5 6\n7 8 9\n"))["y"] == [3, 6, 9]
    assert len(load("text,n,y\nhello,1,a\nbye,2,b\nso,4,b\nNote: call back,3,a\n")) == 4


def test_day_counts_are_not_scored_as_blank_dates(write, tmp_path):
    frame = pd.DataFrame(
        {"day": pd.date_range("2024-01-01", periods=20), "y": [*"a" * 10, *"b" * 10]}
    )
    build_tree(frame, sample=0).save(tmp_path / "model.xml")
    result = run("score", tmp_path / "model.xml", write("day\n45292\n45311\n"), status=1)
    assert "line 2: 45292 is a number" in result.stderr


GROUPS = ["north,1,10\nnorth,2,25\nnorth,4,5\n", "south,3,7\nsouth,5,2\nsouth,9,11\n"]


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        ("{0}north Total,7,40\n{1}south Total,17,20\nGrand Total,24,60\n", (3, 7, 8)),
        ("Subtotal,7,40\n{0}Subtotal,17,20\n{1}", (0, 4)),
        ("Total,24,60\n{0}{1}", (0,)),
        ("{0}{1}Total,24,60\nAverage,4,10\n", (6, 7)),
        ("{0}{1},,\nMean,4,10\nSD,2.8,8\nMin,1,2\nMax,9,25\n", (6, 7, 8, 9)),
        ("{0}{1}Total: Search,20,50\nTotal: Account,30,70\n", (6, 7)),
        ("{0}{1}Min,3,3\nMax,4,4\n", ()),
        ("{0}Total,8,3\n{1}Total,2,2\nAverage,9,1\n", ()),
    ],
)
def test_totals_are_found_by_name_and_by_sum(rows, totals, load):
    table = load("area,x,y\n" + rows.format(*GROUPS))
    assert table.totals == totals
    if totals:
        clean = load("area,x,y\n" + "".join(GROUPS))
        for target in "area", "y":
            one, other = (
                build_tree(each, target=target, sample=0, min_parent=2).to_dict()
                for each in (table, clean)
            )
            assert (one["classes"], one["pruning"]) == (other["classes"], other["pruning"])


def test_a_last_row_of_a_sum_and_averages_needs_no_name(load):
    rows = "".join(f"a,{n},{n * n},{n + 10}\n" for n in range(1, 9))
    assert load(f"c,x,y,z\n{rows},4.5,25.5,116\n").totals == (8,)
    assert load(f"c,x,y,z\n{rows},4.5,25.5,14.5\n").totals == ()


def test_a_row_of_totals_is_scored_and_not_judged(write, tmp_path):
    text = "area,x,y\n" + "".join(GROUPS)
    run("build", write(text, "a"), "--sample", 0, "--min-parent", 2, "-o", tmp_path / "model.xml")
    found, told = scores(tmp_path / "model.xml", write(text + "Total,24,60\n"))
    assert len(found) == 7 and "line 8 stands what looks like a row of totals" in told
    assert "RMSE 0" in told


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_a_merged_cell_counts_on_each_of_its_rows(suffix, tmp_path):
    frame = pd.DataFrame({"area": [*"aaabb"], "shop": [*"pqrpq"], "x": [1, 2, 3, 4, 5]})
    with pd.ExcelWriter(path := str(tmp_path / f"a.{suffix}")) as book:
        frame.to_excel(book, sheet_name="Other")
        frame.set_index(["area", "shop"]).to_excel(book, sheet_name="Shops", startrow=2, startcol=1)
    assert cells(as_table(read_table(path, sheet="Shops"))) == frame.to_dict("list")


@pytest.mark.usefixtures("small_blocks")
def test_a_file_that_is_cut_while_it_is_read(write):
    path = write("x,y\n" + "1,a\n" * 100_000)
    chunks = stream_table(path)
    next(chunks)
    path.write_text("x,y\n")
    with pytest.raises(DataError, match="changed while it was read"):
        list(chunks)


def packed(form):
    frame = pd.DataFrame({"x": range(20), "day": "2024-01-02", "y": [*"ab" * 10]})
    stream = io.BytesIO()
    if form == "parquet":
        pytest.importorskip("pyarrow")
        frame.to_parquet(stream)
    elif form == "xlsx":
        frame.to_excel(stream)
    elif form == "zip":
        with zipfile.ZipFile(stream, "w") as archive:
            archive.writestr("a.csv", frame.to_csv())
    else:
        stream.write(gzip.compress(frame.to_csv().encode(), mtime=0))
    return stream.getvalue()


def damaged(content, draw, junk):
    content = bytearray(content)
    for _ in range(draw.choice([1, 2, 6])):
        content[draw.randrange(len(content))] = draw.choice(junk)
    return bytes(content)


@pytest.mark.parametrize("form", ["parquet", "xlsx", "zip", "gzip"])
def test_a_damaged_package_gives_a_table_or_a_sentence(form, write):
    content, draw, refused = packed(form), random.Random(0), 0
    for _ in range(150):
        try:
            summarize(load_table(write(damaged(content, draw, b"\0\xff\x9aa"))), Choices())
        except DataError:
            refused += 1
    assert refused


@pytest.mark.parametrize("layout", [None, "baskets", "long", "table"])
def test_damaged_baskets_give_baskets_or_a_sentence(layout, write):
    draw, read = random.Random(0), 0
    for content in [
        b"tea,milk\njam\ntea,jam,eggs\n" * 3,
        b"id,item\n" + b"1,tea\n1,jam\n2,tea\n",
    ] * 25:
        path = write(damaged(content, draw, b'",;\t\r\n \xe9\x1a0'))
        with suppress(DataError):
            read += len(BasketSource(path).baskets(BasketSettings(layout=layout), Progress())) > 0
    assert read
