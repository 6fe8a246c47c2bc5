"""Finding the table in a file: containers, encodings, separators, titles and notes."""

import bz2
import gzip
import io
import json
import lzma
import os
import sys
import threading
import zipfile
from datetime import date, datetime

import pandas as pd
import pytest

from tests.data.looking import cells, said
from tests.support import run, run_json
from treewright.engine import Cancelled, DataError, Progress, SettingsError, read_table
from treewright.engine.data.limits import MAX_CELL, MAX_COLUMNS
from treewright.engine.data.options import ReadOptions
from treewright.engine.data.reading import load_table

CLEAN = "size,city,n\n1.5,Köln,1\n2.25,Lyon,2\n3,Köln,4\n"
TABLE = {"size": [1.5, 2.25, 3], "city": ["Köln", "Lyon", "Köln"], "n": [1, 2, 4]}
ROWS = CLEAN.partition("\n")[2]


def zipped(**members):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return packed.getvalue()


TWINS = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "semicolons": CLEAN.replace(",", ";").replace(".", ","),
    "aligned": "  size  city n\n   1.5  Köln 1 \n  2.25  Lyon 2\n     3  Köln 4\n",
    "spaces and decimal commas": CLEAN.replace(",", " ").replace(".", ","),
    "padded": CLEAN.replace(",", " , "),
    "windows": CLEAN.replace("\n", "\r\n").encode("cp1252") + b"\x1a",
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "mixed line ends": CLEAN.replace("1\n", "1\r\n").replace("2\n", "2\r"),
    "no last line end": CLEAN.rstrip(),
    "mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.encode("utf-16"),
    "utf-16 without a mark": CLEAN.encode("utf-16-be"),
    "gzip": gzip.compress(CLEAN.encode()),
    "bzip2": bz2.compress(CLEAN.encode(), 1),
    "xz": lzma.compress(CLEAN.encode()),
    "zip": zipped(**{"a.csv": CLEAN, "__MACOSX/._a.csv": b"\0"}),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "title": "Sales, by city\n\n" + CLEAN,
    "padded title": "Sales,,\nExported,2024-01-31,\n,,\n" + CLEAN,
    "comments": "# made by a script\n# in 2024\n" + CLEAN,
    "title over semicolons": "Sales, 2024\nNorth, South\n" + CLEAN.replace(",", ";"),
    "groups over names": "Place,,Count\n" + CLEAN,
    "notes": CLEAN + "\nAll figures are rounded\nSource: the office, 2024, table 3, page 9\n",
    "a note with semicolons": CLEAN + "Sources: the office; the shop; the till\n",
    "padded note": CLEAN + "Figures are rounded,,\n",
    "empty rows": CLEAN.replace("\n", "\n,,\n \n"),
    "empty columns": "".join(f",{line.replace(',', ',,', 1)},\n" for line in CLEAN.split()),
    "trailing separator on rows": "size,city,n\n" + ROWS.replace("\n", ",\n"),
    "trailing separator on names": "size,city,n,\n" + ROWS,
    "joined files": CLEAN.replace("3,K", "\ufeffsize,city,n\n3,K"),
    "joined files in another case": CLEAN.replace("3,K", "SIZE, City,N\n3,K"),
    "a summary below": CLEAN + "\nFigures\nmeasure,value,rows\nmean,2.25,3\n",
    "psql": " size | city | n\n------+------+---\n" + ROWS.replace(",", " | ") + "(3 rows)\n",
    "units and codes": "size,city,n\nIn cm,Where?,Count\n{q1},{q2},{q3}\n" + ROWS,
    "a title as wide as the table": "Customer:,ACME,25.03.2024\n" + CLEAN,
    "a wider title": "TOA5,Site,CR1000,Table\nsize,city,n\ncm,name,count\n" + ROWS,
    "a small table above": "lat,lon,zone,height\n52.5,13.4,GMT,38\n\n" + CLEAN,
    "settings above": "".join(f"Setting {n},on\n" for n in range(20)) + CLEAN,
    "pages": CLEAN.replace("3,K", "\nPage 2\nsize,city,n\n3,K"),
    "exported by": CLEAN + "\nExported by,Ann,today\n",
    "tabs that line up": "size\t\tcity\tn\n1.5\t\tKöln\t1\n2.25\tLyon\t2\n3\t\t\tKöln\t4\n",
    "sqlcmd": "size city n\n---- ---- -\n" + ROWS.replace(",", " ") + "\n(3 rows affected)\n",
    "sqlplus": "SQL> table t;\n\nsize city n\n---- ---- -\n 1.5 Köln 1\n2.25 Lyon 2\n\n"
    "size city n\n---- ---- -\n   3 Köln 4\n\n3 rows selected.\n\nSQL> exit\n",
    "saved as one column": CLEAN.replace("\n", ";;\n"),
    "quoted as one column": CLEAN.replace("2.25,Lyon,2", '"2.25,""Lyon"",2"'),
    "units": "size,city,n\ncm,,-\n" + ROWS,
    "fenced": f"```csv\n{CLEAN}```\n",
    "markdown": "|size|city|n|\n|---|:---:|---|\n|1.5|Köln|1|\n|2.25|Lyon|2|\n|3|Köln|4|\n",
}


@pytest.mark.parametrize("twin", TWINS)
def test_a_twin_reads_as_the_clean_file(twin, load):
    table = load(TWINS[twin])
    assert cells(table) == TABLE
    assert cells(load(TWINS[twin], **vars(table.options))) == TABLE


@pytest.mark.parametrize("twin", ["tabs", "utf-16", "gzip", "zip"])
def test_a_pipe_is_read_like_a_file(twin, tmp_path):
    content = TWINS[twin] if twin != "tabs" else TWINS[twin].encode()
    assert run_json_from(content)["rows"] == 3
    os.mkfifo(pipe := tmp_path / "pipe")
    threading.Thread(target=pipe.write_bytes, args=[content]).start()
    assert cells(load_table(pipe)) == TABLE


def run_json_from(content):
    return json.loads(run("describe", "-", "--json", stdin=content).stdout)


@pytest.mark.parametrize(
    ("text", "names", "rows"),
    [
        (ROWS, ["var1", "var2", "var3"], 3),
        ("a,x\nb,y\na,y\nb,x\n", ["var1", "var2"], 4),
        ("a,y\nb,y\na,n\n", ["a", "y"], 2),
        ("x,y\nx,n\nb,n\n", ["x", "y"], 2),
        ("1,2,3\n4,5,6\n", ["var1", "var2", "var3"], 2),
        ("?,a,3\n4,a,6\n5,b,7\n", ["var1", "var2", "var3"], 3),
        ("0,1,2\n4.5,5,6\n", ["0", "1", "2"], 1),
        ("land,2019,2020\nFR,5,6\nDE,7,8\n", ["land", "2019", "2020"], 2),
        ("400,402.5,405,kind\n" + "3,1,2,a\n1,5,4,b\n" * 2, ["400", "402.5", "405", "kind"], 4),
        (",y\n0,a\n1,b\n", ["var1", "y"], 2),
        ("id,,id,id\n1,2,3,4\n", ["id", "var2", "id_2", "id_3"], 1),
        ('"net\nincome",y\n1,a\n', ["net income", "y"], 1),
        ('"x" "y"\n"1" 5 "a"\n"2" 6 "b"\n"3" 6 "b"\n', ["var1", "x", "y"], 3),
        ('"x" "y"\n"Ann Lee" 5,5 "a"\n"Bo" 6,25 "b"\n"Cy" 7,5 "b"\n', ["var1", "x", "y"], 3),
        ("x\ty\nTP53\t5\ta\nMYC\t6\tb\nEGFR\t6\tb\n", ["var1", "x", "y"], 3),
        ("   x y\n0  5 a\n4  6 b\n2  6 b\n", ["var1", "x", "y"], 3),
        ("land,2023\n" + "".join(f"L{n},{n}.5\n" for n in range(12)), ["land", "2023"], 12),
        ("".join(f"L{n},{2000 + n}\n" for n in range(12)), ["var1", "var2"], 12),
        ("who,1,2,3,4,5\nAnn,3,2,3,3,1\nBo,2,2,5,4,3\n", ["who", *"12345"], 2),
        ("0,1\n4.5,0.2\n", ["0", "1"], 1),
        ("y,n,y,dem\nn,n,y,rep\n" * 3, ["var1", "var2", "var3", "var4"], 6),
        (
            ",pay,pay,n\n,mean,max,sum\ntown,,,\nLyon,1,2,3\nBonn,4,5,6\nOslo,7,8,9\n",
            ["town", "pay", "pay_2", "n"],
            3,
        ),
        (
            "id,day,age,Which?,\n,,Years,Car,Bus\n1,2024-01-02,5,Car,\n2,2024-01-03,6,,Bus\n"
            "3,2024-01-03,7,Car,Bus\n",
            ["id", "day", "age", "Which?", "var5"],
            3,
        ),
        ("who\tpet\n" + "Ann Lee\tcat\nBo Kim\n" * 5, ["who", "pet"], 10),
        ("who\tn\tx\ty\n" + "a, b\t1\na, c\t2\t3\na, d\t4\t5\t6\n" * 3, ["who", *"nxy"], 9),
        ('"who" "n"\n"Lee, Ann" 1\n"Kim, Bo" 2\n"Ray, Cy" 3\n', ["who", "n"], 3),
        ("?,a\n1,b\n?,a\n2,a\n3,b\n", ["var1", "var2"], 5),
        ("1997,\n1995,2\n1996,4\n2001,5\n", ["var1", "var2"], 4),
        ("Notes\tn\tx\n" + "\t1\t2\n" * 9 + '"Query made today"\n' * 90, ["Notes", "n", "x"], 9),
        ("who,size,y\n,cm,\nAnn,1,a\nBo,2,b\nCy,3,a\n", ["who", "size", "y"], 3),
        ("id,a,b,c\nS1,refused,,\nS2,1,2,3\nS3,4,5,6\nS4,7,8,9\n", ["id", *"abc"], 4),
        ("id,a,b\nS1,<LOD,<LOD\nS2,1,2\nS3,4,5\nS4,7,8\n", ["id", *"ab"], 4),
        ("a,b,c\npending,,\n1,2,3\n4,5,6\n7,8,9\n", [*"abc"], 4),
        ("city\nNew York\nLos Angeles\nSan Jose\n", ["city"], 3),
        ("x\n1,5\n2,25\n", ["x"], 2),
        ('x\n1\n\n2\n""\n', ["x"], 4),
        ("a,b,tags\n1,2,x|y\n3,4,x|z\n5,6,y|z\n", ["a", "b", "tags"], 3),
        ("name;n\nLee, Ann;1\nKim, Bo;2\n", ["name", "n"], 2),
        ('"net\nincome",y\r1,a\r2,b\r', ["net income", "y"], 2),
        ("a,b\n", ["a", "b"], 0),
    ],
)
def test_names(text, names, rows, load):
    table = load(text)
    assert (table.names, len(table)) == (names, rows)


def test_cells_stay_in_their_columns(load):
    short = load("a,b,c\n1,07\n2,08\n", header_row=1)
    assert cells(short) == {"a": [1, 2], "b": ["07", "08"], "c": [None, None]}
    assert cells(load("\ta\tb\nr1\t5\nr2\t\t6\nr3\t7\n"))["b"] == [None, 6, None]
    noted = "who,n\n" + "Ann,1\n" * 20 + '"Lee, Bo",2\n"Source: the office, 2024"\n'
    assert cells(load(noted))["who"][-1] == "Lee, Bo"
    assert cells(load("a,b\nx,k\ny,m\nz,k\n#,m\n"))["a"] == [*"xyz#"]
    assert cells(load("a,b\n1,x\n\r,y\n2,z\n"))["b"] == ["x", "y", "z"]
    assert cells(load("a,b,\n1,01\n2,02\n")) == {"a": [1, 2], "b": ["01", "02"]}
    assert cells(load('a\n01\n" "\n"x\ny"\n'))["a"] == ["01", None, "x\ny"]


def test_what_was_skipped_is_said(load):
    assert "above line 3 were skipped as a title: Sales by city" in said(load(TWINS["title"]))
    assert "from line 6 on were skipped as notes" in said(load(TWINS["notes"]))
    assert "--header-row 1" in said(load(ROWS))
    assert "Line 3 has too few cells" in said(load("a,b,c\n1,2,3\n4,5\n6,7,8\n"))
    assert "--no-header" in said(load("Ann,yes\nBo,no\nCy,yes\nDi,yes\n"))
    assert not load(CLEAN).notices


def test_options_overrule_the_reader(load):
    assert load("1,2\n3,4\n", header_row=1).names == ["1", "2"]
    assert cells(load("a,b\nc,d\n", no_header=True))["var1"] == ["a", "c"]
    assert load("p;q;r\nx:y\n1:2\n", separator=":", header_row=2).names == ["x", "y"]
    assert load("町,n\n東京,1\n".encode("shift_jis"), encoding="shift_jis").names == ["町", "n"]
    for bad in {"separator": "ab"}, {"encoding": "hex"}, {"header_row": 0}, {"decimal": ";"}:
        with pytest.raises(SettingsError):
            ReadOptions(**bad)


@pytest.mark.parametrize("last", ["Total,,", ",21,42", "All cities,21,42"])
def test_a_row_of_totals_is_shown_and_not_learnt(last, write):
    rows = "".join(f"{'ab'[n % 2]},{n},{2 * n}\n" for n in range(1, 7))
    clean, totalled = write(f"c,x,y\n{rows}", "a"), write(f"c,x,y\n{rows}{last}\n", "b")
    described = run_json("describe", totalled)
    assert described["rows"] == 7 and "line 8" in described["notices"][0]
    for target in "cy":
        how = "--min-parent", 2, "--sample", 0, "--target", target, "--use", "x"
        trees = [run_json("build", path, *how) for path in (clean, totalled)]
        assert trees[0]["pruning"] == trees[1]["pruning"]
        assert trees[0]["classes"] == trees[1]["classes"]


def test_rows_that_look_like_totals_can_be_kept(write):
    path = write("brand,x,y\n" + "Esso,1,a\nShell,2,b\n" * 3 + "Total,5,c\n")
    assert "--keep-totals" in run_json("describe", path)["notices"][0]
    assert run_json("build", path, "--sample", 0)["classes"] == ["a", "b"]
    assert run_json("build", path, "--sample", 0, "--keep-totals")["classes"] == ["a", "b", "c"]


@pytest.mark.parametrize(
    "rows",
    [
        "A1,B1\n1,2\n3,4\n5,6\n",
        "x,k\ny,k\nz,k\nNote: call,k\n",
        "x,1\ny,2\n,\nNew York,\n",
        ",\nx,1\ny,2\n,\n,\n,\n,\n",
        "x,y\nA,B\nb,a\n---,---\n",
        "x,1\ny,2\nz,3\nTotal,6\n",
    ],
)
def test_every_row_can_be_kept(rows, load):
    assert len(guessed := load("a,b\n" + rows.replace("b,a\n", ""))) - len(
        guessed.totals
    ) < rows.count("\n")
    table = load(f"a,b\n{rows}\n", header_row=1, keep_rows=True)
    assert table.lines.tolist() == list(range(2, rows.count("\n") + 2)) and not table.totals


def test_quotes(load):
    assert not load('a,b,c\n1,5" nail,\n2,x,\n3,y,z\n').notices
    assert cells(load('a,b\n1,"x,\n""y"""\n2,5" nail\n'))["b"] == ['x,\n"y"', '5" nail']
    assert cells(load('a\tb\n"open\t1\nshut\t2\n5" nail\t3\n'))["a"] == ['"open', "shut", '5" nail']
    assert len(load('a\tb\tc\n1\tx\t1\n2\t"\t1\n3\t"\t1\n')) == 3


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "is empty"),
        (b"\n \n", "is empty"),
        (bytes(range(256)), "not a table"),
        ('<?xml version="1.0"?><a/>', "not a table"),
        ('[{"a": 1}]', "not a table"),
        (b"a,b\n1,x\0y\n", "line 2 holds binary data"),
        (b"a,b\n\x81\x8d,1\n", "--encoding"),
        ("a,b\n1,2,3\n4,5\n6,7\n", "line 2: 3 cells"),
        ('a,b\n"1\n1",2\n4,5\n6,7,8\n9,9\n', "line 5: 3 cells"),
        ("a  b  c\n1  222  x\n2     y\n33  4  z\n", "line 3: 2 cells.*no telling"),
        ("a  b  c \n1  222  x \n2     y \n33  4  z \n", "line 3: 2 cells.*no telling"),
        ("a,b,c\n1,2,x\n3,4,y\n5,6,x\n7;8,5;y\n", "line 5: the separator changes"),
        ("a;b;c\n1;2;x\n3,4,y\n5;6;x\n7;8;y\n", "line 3: the separator changes"),
        ("a,b\n1,2,3,4\n5,6,7,8\n", "line 2: 4 cells"),
        ("a,b,\n1,2,\nLee, Ann,3,\n4,5,\n", "line 3: 4 cells"),
        ("a,b,c\nx,2,\nLee, Ann,3,\ny,5,6\n", "line 3: 4 cells"),
        ('a,b\n1,"x\n2,y\n3,"z"\n', "line 2: a quotation mark"),
        ('a,b\n1,x\n2,"y\n', "line 3: a quotation mark"),
        (gzip.compress(CLEAN.encode())[:-12], "Cannot read"),
        (zipped(a=CLEAN)[:-9], "Cannot read"),
        (zipped(**{"content.xml": "<"}), "Cannot read"),
        (zipped(a=CLEAN, b=ROWS), r"\(--sheet\): a, b"),
        pytest.param("a,b\n1," + "x" * (MAX_CELL + 1), "line 2: a cell is longer", id="cell"),
        pytest.param("a," * MAX_COLUMNS + "a\n", "The limit is", id="columns"),
    ],
)
def test_a_refusal_names_the_cause(content, cause, load):
    with pytest.raises(DataError, match=cause):
        load(content)


def test_a_missing_file_and_a_folder(tmp_path):
    assert "No such file" in run("describe", tmp_path / "none.csv", status=1).stderr
    assert "directory" in run("describe", tmp_path, status=1).stderr


def test_a_file_in_an_archive_is_chosen_by_name_or_number(load):
    archive = zipped(first=ROWS, second=CLEAN)
    assert cells(load(archive, sheet="SECOND")) == cells(load(archive, sheet=2)) == TABLE


@pytest.mark.parametrize("suffix", ["xlsx", "ods"])
def test_workbooks(suffix, tmp_path):
    path = tmp_path / f"book.{suffix}"
    frame = pd.DataFrame(
        {
            "code": ["007", "7", None],
            "rate": [1.234, 2.0, 5.678],
            "text": ["1,5", "2,5", "oops"],
            "day": [date(2024, 2, 1), datetime(2024, 3, 1, 12, 30), None],
        }
    )
    # Given a Path, pandas writes xlsx whatever the name.
    with pd.ExcelWriter(str(path)) as book:
        pd.DataFrame({"Read me": ["Made today"]}).to_excel(book, sheet_name="Cover", index=False)
        pd.DataFrame(TABLE).to_excel(book, sheet_name="Sizes", index=False)
        frame.to_excel(book, sheet_name="More", index=False, startrow=3, startcol=2)
    first = load_table(path)
    assert cells(first) == TABLE and "More" in said(first)
    more = load_table(path, ReadOptions(sheet="More"))
    assert cells(more) == {
        "code": ["007", "7", None],
        "rate": [1.234, 2, 5.678],
        "text": ["1,5", "2,5", "oops"],
        "day": ["2024-02-01", "2024-03-01 12:30:00", None],
    }
    assert more.options.header_row == 4 and "line 7, oops" in said(more)
    with pytest.raises(DataError, match="Cover, Sizes, More"):
        read_table(path, sheet="Less")


def test_parquet(tmp_path, monkeypatch):
    pytest.importorskip("pyarrow")
    path = tmp_path / "table.parquet"
    pd.DataFrame(TABLE, index=[5, 3, 9]).to_parquet(path)
    assert cells(load_table(path)) == TABLE
    assert cells(load_table(path, ReadOptions(na=["4"])))["n"] == [1, 2, None]
    path.write_bytes(path.read_bytes()[:-20])
    with pytest.raises(DataError, match="Cannot read"):
        load_table(path)
    monkeypatch.setitem(sys.modules, "pyarrow.parquet", None)
    with pytest.raises(DataError, match="pip install pyarrow"):
        load_table(path)


def long_file(late):
    rows = [f"{n},{n}.50,word{'ab'[n % 2]}s" for n in range(1, 4000)]
    return "\n".join(["a,b,c", *rows[:3000], late, *rows[3000:]])


@pytest.mark.usefixtures("small_blocks")
class TestWhatShowsLate:
    def test_a_code(self, load):
        column = cells(load(long_file("007,1,x")))["a"]
        assert column[6] == "7" and column[3000] == "007"

    def test_a_slip(self, load):
        table = load(long_file("1,12x,x"))
        assert cells(table)["b"][2999:3002] == [3000.5, None, 3001.5]
        assert "b, line 3002: 12x" in said(table)

    def test_an_encoding(self, load):
        assert cells(load(long_file("1,1,é").encode("cp1252")))["c"][3000] == "é"
        with pytest.raises(DataError, match="line 3002: this is not utf-8"):
            load("é".encode() + long_file("1,1,é").encode("cp1252"))

    def test_an_extra_cell_wherever_the_blocks_end(self, load):
        lines = long_file("1,1,x").split("\n")
        for number in range(900, 1500, 37):
            with pytest.raises(DataError, match=f"line {number + 1}: 4 cells"):
                load("\r\n".join([*lines[:number], "1,2,3,4", *lines[number:]]))

    def test_codes_after_words(self, load):
        text = "a,n\n" + "London,1\n" * 1500 + "007,1\n" * 4000 + ",1\n" * 6000
        assert set(cells(load(text))["a"]) == {"London", "007", None}

    def test_quoted_lines_across_blocks(self, load):
        table = load("n,text\n" + "".join(f'{n},"a\n\nb,{n % 3}"\n' for n in range(3000)))
        assert cells(table)["text"] == [f"a\n\nb,{n % 3}" for n in range(3000)]
        assert table.lines[-1] == 2 + 3 * 2999

    def test_cancelling(self, write):
        progress = Progress(lambda stage, done: progress.cancel())
        with pytest.raises(Cancelled):
            load_table(write(long_file("1,1,x")), progress=progress)
