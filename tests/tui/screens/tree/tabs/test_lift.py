"""The Lift tab, against figures worked by hand."""

import pandas as pd
import pytest

from tests.tui.harness import running
from tests.tui.models import exact, income
from tests.tui.screens.tree.support import SMALL, legend, table


def test_lift_options_charts_and_the_jump_to_a_leaf():
    with running("tree", model=income()) as user:
        user.press("2", "v")
        assert legend(user, "Lift") == ["train", "test"]
        order = table(user).Leaf.tolist()
        user.press("t", "b", "v", "o")
        assert legend(user, "Cumulative lift") == ["test"]
        assert table(user)["% leaf"].is_monotonic_decreasing and table(user).Rows.sum() == 10_746
        user.press("o")
        kept = table(user).Leaf.tolist()
        assert kept == [leaf for leaf in order if leaf in kept]
        user.press("d")
        assert table(user)["% pop"].tolist() == pytest.approx([0.1] * 10)
        user.press("d", "home", "down", "enter")
        assert f"╔ {kept[1]} " in user.text


def test_the_lift_tab_offers_brier_pruning():
    with running("tree", model=income(prune_by="cost")) as user:
        user.press("2")
        assert "Brier" in user.lines[-1]
        user.press("B")
        assert "Brier score 0." in user.text and "Brier" not in user.lines[-1]
        assert len(table(user)) == user.window.state.model.leaves != income(prune_by="cost").leaves
        user.press("u")
        assert "cost 0." in user.text


def test_selected_rows_are_copied_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("TMUX", raising=False)
    with running("tree", model=income()) as user:
        user.press("2", "J", "y")
        assert [len(line.split("\t")) for line in user.app.clipboard.splitlines()] == [10] * 3
        user.press("up", "Y", "enter")
        pd.testing.assert_frame_equal(pd.read_csv("gains.csv"), table(user))


@pytest.mark.parametrize(
    ("chart", "height"), [("gain", 2 / 3), ("lift", 20 / 9), ("cumulative", 20 / 9)]
)
def test_the_charts_mark_the_leaf_at_the_cursor(chart, height):
    with running("tree", model=exact(SMALL, priors="equal")) as user:
        user.press("2")
        tab = user.window.tabs.current

        def marked():
            return next(points for one, points in tab.charts[chart].series if one.kind == "marks")

        assert marked() == [pytest.approx((0.3, height))]
        user.press("down")
        user.wait_until(lambda: marked() != [pytest.approx((0.3, height))])
        assert marked()[0][0] == pytest.approx(1)
