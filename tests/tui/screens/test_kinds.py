"""What holds for every kind of window."""

import re
import subprocess
import sys
from operator import attrgetter

import pytest
from textual.widget import Widget

from tests.tui.every_window import make_inputs, reach
from tests.tui.harness import running
from treewright.tui import language
from treewright.tui.actions import actions_of
from treewright.tui.screens.kinds import KINDS

SWALLOWED = {"ctrl+b", "ctrl+enter", "shift+enter", "ctrl+h", "ctrl+i", "ctrl+m"}


TRANSLATED = "¤"


class Marking(dict):
    def get(self, template, default):
        return TRANSLATED + template if template != "{text}" else template


@pytest.mark.parametrize("kind", KINDS)
def test_its_actions_exist_and_its_words_follow_the_language(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(language, "_read_catalogue", lambda code: Marking())
    make_inputs()
    with running(size=(160, 48)) as user:
        window = reach(user, kind)
        tabs = window.tabs.all if window.tabs else ()
        for tab in tabs:
            user.call(window.tabs.open, tab.id)
        for widget in user.app.desktop.walk_children(Widget, with_self=True):
            for owner, action in actions_of(widget):
                assert action.movement or action.keywords, action
                assert not action.why_not or "why_not" in action.why_not
                keys = set(action.keys.split())
                for method in filter(
                    None, (f"action_{action.name}", action.why_not, action.checked)
                ):
                    assert callable(attrgetter(method)(owner))
                assert not keys & SWALLOWED
                assert not keys or any(not re.fullmatch(r"f\d+", key) for key in keys)

        user.call(user.app.desktop.preferences_menu.prefer, "language", "de")
        assert TRANSLATED in user.text
        for tab in tabs:
            user.call(window.tabs.open, tab.id)
        user.call(user.app.desktop.preferences_menu.prefer, "language", "en")
        for tab in tabs or [None]:
            if tab:
                user.call(window.tabs.open, tab.id)
            assert TRANSLATED not in user.text


@pytest.mark.parametrize("kind", KINDS)
def test_the_keys_of_tabs_lead_on_from_every_tab_and_change_nothing(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    make_inputs()
    with running() as user:
        window = reach(user, kind)
        tabs = window.tabs.all if window.tabs else []
        usable = {str(key): tab for key, tab in enumerate(tabs, 1) if not tab.why_not}
        for key, tab in usable.items():
            # The tab is reached by its digit and by a step, and left by a digit and by a step.
            for keys, reached in (key, tab), ("][", tab), ("1", tabs[0]):
                user.burst(*keys)
                assert window.tabs.current is reached, user.text
        assert window.unsaved() is None


def test_the_first_paint_needs_no_heavy_library():
    script = """
import sys
from treewright.tui import launch
from treewright.tui.commands import main
from treewright.tui.screens import kinds
from treewright.engine.exchange.pmml import parsing
kinds.window_class("start"), kinds.window_class("builder")
print(*{"numpy", "pandas", "numba", "babel", "plotext"} & set(sys.modules))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == []
