"""Optimising in the window, by keys."""

from threading import Event

from tests.tui.harness import running
from tests.tui.models import cars
from treewright.engine.tree.optimising import optimiser
from treewright.tui.views.text import rounded_number


def test_the_key_optimises_the_tree_or_a_branch_and_can_be_undone():
    model = cars(sample=0.3, select=6)
    with running("tree", model=model) as user:
        user.press("O")
        better = user.window.state.model
        for name, cost in (
            ("before", model.test_cost),
            ("optimised", better.test_cost),
            ("ceiling", better.optimisation.ceiling.cost),
        ):
            assert any(name in line and rounded_number(cost) in line for line in user.lines)
        user.press("enter")
        assert "smoothed" in user.text and f"~{better.shown.prediction[1]:.4g}" in user.text
        assert user.window.state.has_unsaved_edits
        user.press("C")
        assert any("before optimising" in line and " test " in line for line in user.lines)
        assert "95% interval" in user.text
        user.press("1", "u")
        assert user.window.state.model.full is model.full

        user.press("down", "O", "escape")
        assert list(user.window.state.history.stored) == ["before optimising"]
        tree = user.window.state.model.shown
        assert tree.is_smoothed[2 : tree.end[1]].all() and not tree.is_smoothed[tree.end[1] :].any()


def test_the_gains_wait_until_their_window_is_in_front(monkeypatch):
    search, has_left = optimiser.search_tree, Event()

    def after_leaving(*arguments):
        has_left.wait(30)
        return search(*arguments)

    monkeypatch.setattr(optimiser, "search_tree", after_leaving)
    with running("tree", model=cars(sample=0.3, select=6)) as user:
        tree, desktop = user.window, user.app.desktop
        user.press("O", wait=False)
        user.call(desktop.open_window, "start", wait=False)
        user.wait_until(lambda: user.window is not tree)
        has_left.set()
        user.wait_until(lambda: tree.state.model.optimisation)
        user.settle()
        assert user.app.screen is desktop
        user.call(desktop.bring_to_front, tree)
        assert "Before and after" in user.text


def test_cancelling_leaves_no_trace(monkeypatch):
    def until_cancelled(_lesson, _start, _budget, workers):
        while True:
            workers.progress.check()

    monkeypatch.setattr(optimiser, "search_tree", until_cancelled)
    model = cars(sample=0.3, select=6)
    with running("tree", model=model) as user:
        user.press("O", wait=False)
        user.wait_for("Making up rows")
        user.press("escape")
        assert user.window.state.model is model and not user.window.state.history.can_undo
