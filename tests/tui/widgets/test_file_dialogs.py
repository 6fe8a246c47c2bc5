"""Choosing a file."""

import pytest

from tests.support import SAMPLES
from tests.tui.harness import running
from treewright.tui.preferences import remember_file

pytestmark = pytest.mark.usefixtures("sample_kind")


def test_a_file_is_chosen_by_walking_typing_or_completing(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "deep").mkdir()
    for name in ("deep/alpha.csv", "deep/beta.csv", "gamma.csv"):
        (tmp_path / name).touch()
    with running("sample") as user:
        field = user.window.query_one("#source")
        user.press("2", "down", "up", "enter", "down", "enter", "down", "down", "enter")
        assert str(field.value) == "deep/beta.csv"
        user.burst("enter", *"lph", "enter")
        assert str(field.value) == "deep/alpha.csv"
        user.burst("enter", *f"{tmp_path}/ga", "tab", "enter")
        assert str(field.value) == "gamma.csv"
        user.press("enter")
        user.call(user.app.focused.insert_text_at_cursor, "~nobody-here/" + "y" * 300)
        user.press("enter")
        assert "There is no file" in user.text


def test_a_recent_file_is_found_by_its_name_from_any_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with running("sample") as user:
        user.call(remember_file, user.app.desktop.preferences, SAMPLES / "cars.txt")
        user.burst("2", "down", "up", "enter", *"car", "enter")
        assert user.window.query_one("#source").value == SAMPLES / "cars.txt"
