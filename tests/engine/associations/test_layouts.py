"""From files and tables to baskets."""

import gzip
import runpy

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import SAMPLES, run, run_json, shared
from treewright.engine import DataError, SettingsError, frequent_itemsets
from treewright.engine.associations.from_tables import quantile_ranges

SAMPLE = SAMPLES / "baskets.csv"
BASKETS = [line.split(",") for line in SAMPLE.read_text().splitlines()][:300]
WIDEST = max(map(len, BASKETS))
NAMES = sorted({item for basket in BASKETS for item in basket})
LONG = [(f"{number:04}", item) for number, basket in enumerate(BASKETS) for item in basket]


def text_of(rows, separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in rows)


def padded(rows):
    return [row + [""] * (WIDEST - len(row)) for row in rows]


def marked(yes, no):
    return text_of([NAMES, *([yes if n in basket else no for n in NAMES] for basket in BASKETS)])


def baskets_of(data, **keywords):
    return frequent_itemsets(data, max_length=1, **keywords).mined.baskets


def contents(baskets):
    return [{baskets.names[item] for item in baskets.items_of(i)} for i in range(len(baskets))]


WAYS = {
    "commas": ("baskets", text_of(BASKETS)),
    "tabs": ("baskets", text_of(BASKETS, "\t")),
    "windows": ("baskets", "\ufeff" + text_of(BASKETS, "; ", "\r\n") + "\r\n\r\n"),
    "blank lines": ("baskets", text_of(BASKETS, ",", ",\n\n")),
    "quoted": ("baskets", text_of([f'"{item}"' for item in basket] for basket in BASKETS)),
    "declared": ("baskets", "sep=;\n" + text_of(BASKETS, ";")),
    "capitals": ("baskets", text_of(BASKETS).replace("milk", "Milk", 3)),
    "spreadsheet": ("baskets", text_of(padded(BASKETS))),
    "numbered header": (
        "baskets",
        text_of([[f"Item {n + 1}" for n in range(WIDEST)], *padded(BASKETS)]),
    ),
    "long": ("long", text_of([("a", "b"), *LONG])),
    "long without header": ("long", text_of(LONG)),
    "long among other columns": (
        "long",
        text_of(
            [
                ("OrderDate", "Product Name", "Price", "Order_ID"),
                *(("2024-01-31", item, "1.5", number) for number, item in LONG),
            ]
        ),
    ),
    "ones": ("table", marked("1", "0")),
    "yes and no": ("table", marked("Yes", "no")),
    "true and false": ("table", marked("TRUE", "FALSE")),
    "German Excel's true and false": ("table", marked("WAHR", "FALSCH")),
    "Dutch yes and no": ("table", marked("ja", "nee")),
    "Spanish yes and no": ("table", marked("Sí", "No")),
    "ones and blanks": ("table", marked("1", "")),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_of_saving_gives_the_same_baskets(tmp_path, way):
    layout, text = WAYS[way]
    (path := tmp_path / "data.csv").write_bytes(text.encode())
    for baskets in baskets_of(path), baskets_of(path, layout=layout):
        assert baskets.settings.layout == layout
        assert contents(baskets) == list(map(set, BASKETS))


@pytest.mark.parametrize("way", ["commas", "long", "ones"])
def test_standard_input_and_packed_files(way):
    packed = gzip.compress(WAYS[way][1].encode())
    result = run("associations", "-", "--top", 1, stdin=packed)
    assert "Baskets: 300 " in result.stdout and "--layout" in result.stderr


@pytest.mark.parametrize(
    ("text", "layout", "count"),
    [
        ("a,b,c\na,b,c\n", "baskets", 2),
        ("a b c\na b c\n", "baskets", 2),
        ("a\nb\nc\n", "baskets", 3),
        ("a,b,c\n", "baskets", 1),
        ("A,B\n" * 7 + "C\n" * 18, "baskets", 25),
        ("A,B\n" * 40 + "C\n", "baskets", 41),
        ("tea,rum\n" + "milk,bread\nmilk\nbread,jam,milk\n" * 9, "baskets", 28),
        ("i1,i2,i3\ni1,i2,i3\n", "baskets", 2),
        ("1 2 3\n1 2 4\n2 3 5\n", "baskets", 3),
        ("basket,item\n1,tea\n1,milk\n2,tea\n", "long", 2),
        ("".join(f"{n // 3} {n % 7}\n" for n in range(60)), "long", 20),
        ("sex,lived\n" + "f,yes\nm,no\nm,yes\n" * 9, "table", 27),
        ("q1,q2,q3\n" + "good,good,bad\nbad,good,good\n" * 9, "table", 18),
        (
            "id,colour,note\n" + "".join(f"{n},red{',x' * (n % 2)}\n" for n in range(30)),
            "table",
            30,
        ),
    ],
)
def test_the_suggested_layout_of_small_files(tmp_path, text, layout, count):
    (path := tmp_path / "data.txt").write_text(text)
    baskets = baskets_of(path)
    assert (baskets.settings.layout, len(baskets)) == (layout, count)


def test_real_tables_are_suggested_as_tables():
    others = ("groceries.csv", "SOURCES.md")
    for path in shared("data").iterdir():
        if path.suffix != ".dat" and path.name not in others and path.stat().st_size < 1e6:
            assert baskets_of(path).settings.layout == "table", path.name


def test_a_tables_items():
    frame = pd.DataFrame(
        {
            "age": [20, 30, 40, 50, 60, None],
            "town": ["Ulm", "Rome", None, "Ulm", "Ulm", "Ulm"],
            "member": [True, False, True, False, False, False],
            "never": [0] * 6,
            "kids": [0, 2, 2, 0, 2, 0],
            "id": range(6),
        }
    )
    assert contents(baskets_of(frame, bins=2, ignore="i*")) == [
        {"age=20..30", "town=Ulm", "member", "kids=0"},
        {"age=20..30", "town=Rome", "kids=2"},
        {"age=40..60", "member", "kids=2"},
        {"age=40..60", "town=Ulm", "kids=0"},
        {"age=40..60", "town=Ulm", "kids=2"},
        {"town=Ulm", "kids=0"},
    ]
    both = baskets_of(frame[["age", "member"]], bins=2, categorical=["member", "age"])
    assert contents(both)[1] == {"age=30", "member=False"}


@given(st.lists(st.integers(-5, 30) | st.just(0), min_size=1, max_size=80), st.integers(2, 6))
def test_ranges_part_the_values(values, bins):
    lows, highs = quantile_ranges(np.array(values, float), bins)
    assert min(2, len(set(values))) <= len(lows) <= bins
    assert all(((lows <= value) & (value <= highs)).sum() == 1 for value in values)


def test_ranges_are_quantiles_and_a_common_value_stands_alone():
    assert quantile_ranges(np.arange(1.0, 101), 4)[1].tolist() == [25, 50, 75, 100]
    lows, highs = quantile_ranges(np.array([0.0] * 92 + [*range(1, 9)]), 4)
    assert (lows.tolist(), highs.tolist()) == ([0, 1], [0, 8])


def test_the_long_layout_in_any_order():
    frame = pd.DataFrame({"what": [7, 8, 7, 9, None, 7], "who": ["b", "a", "a", None, "c", "b"]})
    baskets = baskets_of(frame, basket="WHO")
    assert contents(baskets) == [{"7"}, {"7", "8"}, set()]
    assert list(baskets.labels) == ["b", "a", "c"]
    assert "because who is blank: 1" in str(baskets.notices[0])
    with pytest.raises(DataError, match="no column when"):
        baskets_of(frame, basket="when")
    with pytest.raises(SettingsError, match="both the basket and the item"):
        baskets_of(frame, basket="who", item="who")
    with pytest.raises(SettingsError, match="basket does not go with the table layout"):
        baskets_of(frame, basket="who", layout="table")


def test_a_frame_or_parquet_file_of_baskets(tmp_path):
    frame = pd.DataFrame(padded(BASKETS)).rename(columns=str)
    assert contents(baskets_of(frame, layout="baskets")) == list(map(set, BASKETS))
    frame.to_parquet(path := tmp_path / "data.parquet")
    assert contents(baskets_of(path, layout="baskets")) == list(map(set, BASKETS))
    assert baskets_of(path).settings.layout == "table"


def test_baskets_are_known_by_their_lines(tmp_path):
    (path := tmp_path / "data.txt").write_text('what\n\ntea,"a\nb"\nmilk,?\n')
    baskets = baskets_of(path, layout="baskets", header_row=1, na="?")
    assert list(baskets.labels) == [3, 5]
    assert contents(baskets) == [{"tea", "a\nb"}, {"milk"}]


def test_a_title_is_pointed_out_and_can_be_skipped(tmp_path):
    (path := tmp_path / "data.csv").write_text("Sales of May\n\nshop,Ulm\n" + text_of(BASKETS))
    assert "--header-row 3" in str(baskets_of(path).notices[-1])
    skipped = baskets_of(path, header_row=3)
    assert contents(skipped) == list(map(set, BASKETS)) and len(skipped.notices) == 1
    assert baskets_of(SAMPLES / "penguins.csv", header_row=1).settings.layout == "table"


def test_a_row_of_totals_is_no_basket(tmp_path):
    rows = "".join(f"shop {n},{n},{2 * n}\n" for n in range(1, 11))
    (path := tmp_path / "data.csv").write_text(f"name,a,b\n{rows}Total,55,110\n")
    assert len(baskets_of(path)) == 10


def test_the_sample_is_what_its_script_makes():
    lines = runpy.run_path(str(SAMPLES / "make_baskets.py"))["make_lines"]()
    assert SAMPLE.read_text().splitlines() == list(lines)
    rules = run_json("associations", SAMPLE, "--then-has", "flour")["rules"]
    assert ["sugar"] in [rule["if"] for rule in rules]


def test_a_sales_table_may_call_its_columns_id_and_name():
    sales = pd.DataFrame(LONG, columns=["id", "name"])
    sales.insert(1, "date", "2015-01-01")
    assert contents(baskets_of(sales)) == list(map(set, BASKETS))
    # People who each have two rows are no baskets.
    people = pd.DataFrame({"id": np.arange(100) // 2, "year": [2020, 2021] * 50})
    assert len(baskets_of(people.assign(name="P" + people["id"].astype(str)))) == 100
