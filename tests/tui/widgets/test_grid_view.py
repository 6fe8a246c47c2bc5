"""Tables on screen: showing, finding, copying and saving."""

import csv
from functools import partial

import pytest
from rich.cells import cell_len

from tests.support import SAMPLES
from tests.tui.harness import running
from treewright.tui.views.grid import Grid, Heading
from treewright.tui.views.text import number
from treewright.tui.widgets.grid_view import GridView

pytestmark = pytest.mark.usefixtures("sample_kind")


AWKWARD = [["[bold]x[/]", 1 / 3], ["東京", 2.0], ["a\x1b[31m", None], ['5" nail, big', -4.5]]


AWKWARD_GRID = Grid.of_rows(
    [
        Heading("name"),
        Heading("value", number),
    ],
    AWKWARD,
)


def test_values_are_literal_and_aligned():
    with running("sample", grid=AWKWARD_GRID) as user:
        lines = user.lines[3:7]
    assert [line.split()[0] for line in lines] == ["[bold]x[/]", "東京", r"a\x1b[31m", '5"']
    assert len({cell_len(lines[row]) for row in (0, 1, 3)}) == 1


def test_find_wraps_round_and_says_when_nothing_matches():
    with running("sample", grid=AWKWARD_GRID) as user:
        user.press("end", "/")
        user.type("BOLD")
        user.press("enter")
        assert user.window.table.cursor == 0
        user.press("/")
        user.type("zebra")
        user.press("enter")
        assert "Nothing matches zebra." in user.text


def test_copy_takes_the_selection_or_the_whole_with_full_values():
    with running("sample", grid=AWKWARD_GRID) as user:
        user.press("J", "y")
        assert user.app.clipboard == f"name\tvalue\n[bold]x[/]\t{1 / 3}\n東京\t2.0\n"
        user.press("down", "ctrl+c")
        assert len(user.app.clipboard.splitlines()) == 5


def test_too_much_to_copy_is_refused():
    with running("sample") as user:
        user.press("y")
        assert "Save it to a file instead." in user.text
        assert not user.app.clipboard


def test_saving_asks_before_replacing_and_never_replaces_an_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "table.csv").write_text("old")
    (tmp_path / "input.csv").write_text("precious")
    with running("sample", grid=AWKWARD_GRID, inputs=["input.csv"]) as user:
        user.press("Y", "enter", "enter")
        assert (tmp_path / "table.csv").read_text() == "old"
        user.press("enter", "up", "enter")
        with (tmp_path / "table.csv").open(encoding="utf-8", newline="") as file:
            assert [row[0] for row in csv.reader(file)][1:] == [row[0] for row in AWKWARD]
        user.burst("Y", *"input.csv", "enter", "up", "enter")
        assert "is an input" in user.text
        assert (tmp_path / "input.csv").read_text() == "precious"
        user.burst("Y", *"nowhere/x.csv", "enter")
        assert "There is no folder" in user.text
        assert "nowhere/x.csv" in user.text


def test_a_number_cut_by_the_edge_of_a_table_is_marked(tmp_path):
    path = tmp_path / "wide.csv"
    rows = [",".join(f"{row}2345678{column}" for column in range(10)) for row in range(1, 9)]
    path.write_text("\n".join([",".join("abcdefghij"), *rows]))
    with running(path) as user:
        user.press("4")
        table = user.window.panels.data_tab.query_one(GridView)
        for x in range(12):
            user.call(partial(table.scroll_to, x=x, animate=False))
            cells = next(line for line in user.lines if "223456783" in line).split()
            assert all(len(cell) == 9 or "…" in cell for cell in cells), cells


def test_the_scroll_bar_of_a_list_that_opens_scrolled_is_in_its_place():
    with running(SAMPLES / "income-train.txt", size=(132, 33)) as user:
        user.press("b")
        steps = user.window.panels.pruning_panel.query_one(GridView)
        assert steps.vertical_scrollbar.position == steps.scroll_y > 0


def test_shift_with_home_or_end_selects_as_far_as_the_table_goes():
    with running("sample", grid=AWKWARD_GRID) as user:
        user.press("down", "shift+end")
        assert user.window.table.selected == range(1, 4)
        user.press("shift+home")
        assert user.window.table.selected == range(2)
