"""Windows, menus, jobs and the Console."""

import re

import pytest

from tests.tui.harness import running
from treewright.tui.journal import log_path

pytestmark = pytest.mark.usefixtures("sample_kind")


def test_an_action_is_in_the_footer_menu_palette_and_help():
    with running("sample") as user:
        assert " e edit " in user.lines[-1]
        user.press("e")
        user.press("m", "right", "enter")
        user.do("edit it")
        user.press("?")
        user.type("edit")
        assert re.search(r"Edit it +e", user.text)
        user.press("enter")
        user.click("Tools")
        user.click("Edit it")
        user.click("item 3", button=3)
        user.click("Tools ▸")
        user.press("e")
        user.click("e edit")
        assert user.window.edits == 7


def test_an_action_that_does_not_apply_says_why():
    with running("sample") as user:
        assert "undo" not in user.lines[-1]
        user.press("u")
        assert "Nothing was edited." in user.text
        user.press("m", "right", "down", "enter")
        assert "Nothing was edited." in user.text
        assert user.window.edits == 0
        user.press("escape", "e")
        assert " u undo " in user.lines[-1]


def test_a_panels_key_works_only_there():
    with running("sample") as user:
        user.press("t", "3", "t", "?")
        assert user.window.edits == 1
        assert "Only in the table" not in user.text


def test_keys_that_arrive_at_once_take_effect_in_order():
    with running("sample") as user:
        user.burst("2", "down", *"ab", "down", *"0.5", "down", "right")
        user.burst("ctrl+p", *"edit it", "enter")
        values = [user.window.query_one(f"#{name}").value for name in ("name", "share", "size")]
        assert values == ["ab", "0.5", 2]
        assert user.window.edits == 1


def test_a_job_goes_on_while_its_window_is_hidden():
    with running("sample") as user:
        sample = user.window
        user.press("r", wait=False)
        user.wait_for("Grinding")
        assert "50%" in user.lines[-1]
        user.press("ctrl+t", wait=False)
        assert "Grinding" not in user.text
        sample.may_finish = True
        user.settle()
        assert re.search(r"Ground\. \(\d+\.\d\d s\)", user.text)
        assert "Mind this." in user.text
        user.press("y")
        assert user.app.clipboard == "treewright 'a b' 1"


def test_escape_cancels_a_job():
    with running("sample") as user:
        user.press("r", wait=False)
        job = user.window.jobs["main"]
        user.press("escape")
        job.thread.join(120)
        assert not job.thread.is_alive()
        assert "Cancelled." in user.text
        assert not user.app.desktop.steps


def test_an_error_is_a_sentence_with_its_values_as_text():
    with running("sample") as user:
        user.press("f")
        assert r"[bold]x[/]\x1b[2J is wrong." in user.text
        user.press("down")
        assert "is wrong" not in user.text


def test_a_fault_of_the_program_leaves_the_app_running():
    with running("sample") as user:
        user.window.action_edit = lambda: 1 / 0
        with pytest.raises(AssertionError, match="division by zero"):
            user.press("e")
        user.app.faults.clear()
        user.press("ctrl+t")
        assert "ZeroDivisionError" in user.text


def test_windows_keep_their_focus_and_ask_before_losing_work():
    with running("sample") as user:
        first = user.window
        user.press("e", "2", "down")
        focused = user.app.focused
        user.call(user.app.desktop.open_window, "sample")
        user.press("w")
        assert re.search("2 Sample +not saved", user.text)
        user.press("2")
        assert user.window is first
        assert user.app.focused is focused
        user.press("up", "up", "ctrl+w")
        assert "The edits are not saved." in user.text
        user.press("enter")
        assert user.window is first
        user.press("ctrl+w", "up", "enter", "ctrl+w")
        assert [window.kind for window in user.app.desktop.windows] == ["start"]
        user.press("ctrl+w")
        assert "only window" in user.text


def test_the_console_shows_where_there_is_room_and_follows_the_preferences():
    with running("sample", size=(120, 45)) as user:
        user.window.may_finish = True
        user.do("log file")
        user.press("r")
        assert "Small print." in user.text
        assert "$ treewright 'a b' 1" in log_path().read_text()
        assert log_path().stat().st_mode & 0o077 == 0
        user.do("verbose")
        assert "Mind this." in user.text
        assert "Small print." not in user.text
        user.do("show the console")
        assert "Mind this." not in user.text


def test_resizing_down_to_too_small_and_back_keeps_the_state():
    with running("sample") as user:
        user.press("pagedown", "pagedown")
        before = user.text
        user.resize(30, 6)
        assert "at least" in user.text
        user.resize(80, 24)
        assert user.window.table.cursor == 40
        assert "item 40" in before
        assert "item 40" in user.text


def test_moving_in_a_huge_table_makes_only_the_rows_in_view():
    with running("sample") as user:
        user.press("end")
        assert "item 4999999" in user.text
        assert len(user.window.made) < 300


def test_windows_of_one_kind_have_different_names_that_stay():
    with running("sample") as user:
        desktop = user.app.desktop
        for _ in range(2):
            user.call(desktop.open_window, "sample")
        user.call(desktop.close_window, desktop.windows[-2])
        user.call(desktop.open_window, "sample")
        assert [str(one.title) for one in desktop.windows[-3:]] == [
            "Sample",
            "Sample 3",
            "Sample 4",
        ]
