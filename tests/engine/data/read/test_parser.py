"""Quotes and line ends keep each cell in its row and its column."""

import csv
import io
import random

import pytest

from tests.engine.data.looking import cells, said
from tests.engine.data.read.examples import SIZES, table
from treewright.engine.data.read import parser
from treewright.engine.data.read.parser import parse
from treewright.engine.data.read.text import Block
from treewright.engine.messages import DataError

pytestmark = pytest.mark.usefixtures("small_blocks")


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


def test_quotes(load):
    assert not load('a,b,c\n1,5" nail,\n2,x,\n3,y,z\n').notices
    assert cells(load('a,b\n1,"x,\n""y"""\n2,5" nail\n'))["b"] == ['x,\n"y"', '5" nail']
    assert cells(load('a\tb\n"open\t1\nshut\t2\n5" nail\t3\n'))["a"] == ['"open', "shut", '5" nail']
    assert cells(load('a, b\n1, "x, y"\n2, "z, ""1"""\n3,"a, "\n'))["b"] == ["x, y", 'z, "1"', "a,"]
    assert cells(load('a,b\n"C:\\",1\n"5\\" nail",2\n'))["a"] == ["C:\\", '5" nail']


@SIZES
@pytest.mark.parametrize("odd", ["", "\n", ",,,,\n", "1,2,3\n", '1,2,3,5" nail,4\n' * 2])
def test_quoted_breaks_and_separators_keep_rows_and_lines(rows, odd, load):
    frame = table(rows)
    frame.loc[::7, "town"], frame.loc[3::5, "town"] = 'Bonn,\n"Old"\n\nTown', "Lee, Ann"
    frame.loc[::9, "n"] = None
    text = frame[:20].to_csv(index=False) + odd + frame[20:].to_csv(index=False, header=False)
    reader = csv.reader(io.StringIO(text))
    records = [(reader.line_num - "".join(row).count("\n"), row) for row in reader if any(row)][1:]
    read = load(text)
    assert read.lines.tolist() == [line for line, _ in records]
    assert cells(read)["town"] == [row[3] if len(row) > 3 else None for _, row in records]
    assert ("too few cells" in said(read)) == (odd == "1,2,3\n")


@pytest.mark.parametrize("seed", range(4))
def test_records_are_those_of_the_csv_module(seed):
    draw = random.Random(seed)
    parts = ["", "7", '5"', '5" x 3"', '"a,b"', '"say ""a,b"""', '"a\nb"', '"\r\n\r"', 'a"b']
    lines = [",".join(draw.choices(parts, k=draw.randrange(1, 7))) for _ in range(500)]
    text = "".join(line + draw.choice(["\n", "\r\n", "\r"]) for line in lines) + "end\n"
    reader, line, expected = csv.reader(io.StringIO(text, newline="")), 3, []
    for row in reader:
        expected.append((line, [cell.strip() for cell in row]))
        line = reader.line_num + 3
    records = parse(Block("", text.encode(), 3, True), ",", 4)
    assert list(records) == expected


def test_a_block_gives_the_same_records_in_pieces(monkeypatch):
    def records_of(block):
        try:
            records = parse(block, ",", 2)
        except DataError as error:
            return str(error)
        return list(records), records.lengths.tolist(), records.column(1).to_pylist()

    lines = ["a,b\n"] * 12 + ['"x,y",1\n', "\n", "c\n", "1,2,3\n", "d,e\r", '"two\n', 'lines",2\n']
    texts = ["".join(random.Random(seed).choices(lines, k=9)) + "y,z\n" for seed in range(150)]
    blocks = [Block("file", text.encode(), 1, is_last=True) for text in texts]
    whole = list(map(records_of, blocks))
    monkeypatch.setattr(parser, "_PIECE_LINES", 2)
    monkeypatch.setattr(parser, "_PIECE_CELLS", 1)
    monkeypatch.setattr(parser, "core_count", lambda: 4)
    assert list(map(records_of, blocks)) == whole
