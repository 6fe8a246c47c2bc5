"""Random keys, actions, clicks and resizes through every window. Nothing may crash.

TREEWRIGHT_SEEDS=1-50 tries more seeds.
"""

import os
import pkgutil
import random
import string
from importlib import import_module
from pathlib import Path

import pytest

from tests.tui.every_window import PLACES, make_inputs, reach, reach_filled, reach_place
from tests.tui.harness import running
from treewright import tui
from treewright.engine.data.databases import drivers
from treewright.tui.actions import ActiveActions
from treewright.tui.screens import kinds, start
from treewright.tui.screens.desktop.file_menu import FileMenu
from treewright.tui.widgets.dialogs import Dialog
from treewright.tui.widgets.file_dialogs import FileDialog
from treewright.tui.widgets.window import Window

FIRST, _, LAST = os.environ.get("TREEWRIGHT_SEEDS", "1").partition("-")
SEEDS = range(int(FIRST), int(LAST or FIRST) + 1)
STEPS = 15
NAMED = [
    "up",
    "down",
    "left",
    "right",
    "enter",
    "escape",
    "tab",
    "shift+tab",
    "pageup",
    "pagedown",
    "home",
    "end",
    "backspace",
]
SIZES = (80, 24), (160, 48), (61, 19), (20, 5), (110, 41)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A folder of small inputs, which the random keys cannot leave."""
    monkeypatch.chdir(tmp_path)
    make_inputs()
    take = FileDialog._take
    monkeypatch.setattr(
        FileDialog,
        "_take",
        lambda self, path: (
            Path(os.path.realpath(path)).is_relative_to(tmp_path) and take(self, path)
        ),
    )
    create_engine = drivers.create_engine

    def only_sqlite(url, **options):
        if url.get_backend_name() != "sqlite":
            raise ValueError("this test reaches no server")
        return create_engine(url, **options)

    monkeypatch.setattr(drivers, "create_engine", only_sqlite)
    monkeypatch.setattr(start, "SAMPLES", {})
    monkeypatch.setattr(FileMenu, "action_quit", lambda self: None)
    monkeypatch.delenv("TMUX", raising=False)
    return tmp_path


def random_step(user):
    """It does not wait for jobs, so keys also arrive while they run."""
    available = ActiveActions(user.app.screen).all
    own = [bound for bound in available if bound.node is not user.app.desktop] or available
    chance = random.random()
    if chance < 0.35:
        user.press(random.choice(NAMED), wait=False)
    elif chance < 0.6:
        keys = [key for bound in own for key in bound.action.keys.split()]
        user.press(random.choice(keys or NAMED), wait=False)
    elif chance < 0.75:
        user.press(
            random.choice(string.ascii_letters + string.digits + string.punctuation), wait=False
        )
    elif chance < 0.92:
        bound = random.choice(own if chance < 0.89 else available)
        user.call(bound.perform, wait=False)
    elif chance < 0.98:
        width, height = user.app.size
        at = random.randrange(width), random.randrange(height)
        user.click_at(*at, button=random.choice([1, 1, 3]), times=random.choice([1, 2]), wait=False)
    else:
        user.resize(*random.choice(SIZES))


def random_steps(user, count):
    for _ in range(count):
        random_step(user)
        assert user.app.is_running
        assert user.text.isascii() or not user.app.desktop.preferences.ascii, user.text


def go_back_to(user, window):
    while len(user.app.screen_stack) > 1:
        user.press("escape", wait=False)
    user.call(user.app.desktop.bring_to_front, window, wait=False)


def kinds_of(base):
    """Name the product's classes that derive from one, and are not merely bases of others."""
    own = [each for each in base.__subclasses__() if each.__module__.startswith("treewright.")]
    return {name for each in own for name in kinds_of(each) or [each.__name__]}


def test_the_random_keys_reach_every_window_and_every_dialog():
    for module in pkgutil.walk_packages(tui.__path__, "treewright.tui."):
        if module.name.split(".")[2] in ("screens", "widgets"):
            import_module(module.name)
    assert kinds_of(Window) == {name for _, name in kinds.KINDS.values()}
    assert kinds_of(Dialog) - PLACES.keys() == set(), "add these to PLACES in every_window.py"


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", kinds.KINDS)
def test_nothing_crashes(kind, seed, folder):
    random.seed(f"{kind} {seed}")
    with running(preferences={"ascii": bool(seed % 2)}) as user:
        window = reach(user, kind, random.choice(["penguins.csv", "cars.txt"]))
        for _ in range(3):
            random_steps(user, STEPS)
            go_back_to(user, window)
        user.settle()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", kinds.KINDS)
def test_nothing_crashes_in_any_tab(kind, seed, folder):
    random.seed(f"{kind} tabs {seed}")
    with running(preferences={"ascii": bool(seed % 2)}) as user:
        window = reach_filled(user, kind)
        for tab in window.tabs.all if window.tabs else ():
            go_back_to(user, window)
            if window not in user.app.desktop.windows:
                break
            user.call(window.tabs.open, tab.id)
            random_steps(user, STEPS // 2)
        user.settle()


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("place", PLACES)
def test_nothing_crashes_in_a_dialog(place, seed, folder):
    random.seed(f"{place} {seed}")
    with running(preferences={"ascii": bool(seed % 2)}) as user:
        reach_place(user, place)
        random_steps(user, STEPS)
        user.settle()


@pytest.mark.parametrize("button", [1, 3])
@pytest.mark.parametrize("place", [(2, 0), (30, 3), (30, 12)])
def test_a_double_click_that_opens_a_menu_comes_to_rest(place, button, folder):
    with running("score") as user:
        user.click_at(*place, button=button, times=2)
        assert user.app.is_running and not user.app.desktop._callbacks
