"""Where the panels stand, and how large they are."""

import pytest

from tests.tui.harness import running
from tests.tui.models import cars, income
from tests.tui.screens.tree.support import LARGE, drag, let_go


def test_panels_hide_resize_and_maximise():
    with running("tree", model=cars(), size=LARGE) as user:
        window = user.window
        width, height = window.panels.pruning_panel.region.size
        user.press("P", ")", "}")
        assert window.panels.pruning_panel.region.size == (width + 4, height + 2)
        user.press("z")
        assert "Goodness" not in user.text and window.panels.pruning_panel.region.width == 160
        user.press("escape", "P", "i")
        user.do("show the map")
        assert not any(title in user.text for title in ("Pruning", "Goodness", "Map"))
        assert window.panels.canvas.size.width == 160


@pytest.mark.parametrize("is_live", [True, False])
def test_dragging_an_edge_redraws_at_once_or_on_release(is_live):
    with running("tree", model=cars(), size=LARGE, preferences={"live_drag": is_live}) as user:
        panel = user.window.panels.node_panel
        x, y, width, _ = panel.region
        drag(user, (x, y + 5), (x - 4, y + 5), (x - 10, y + 5))
        assert panel.region.width == width + 10 * is_live
        let_go(user, x - 10, y + 5)
        assert panel.region.width == width + 10


def test_resizing_keeps_the_selection_and_brings_the_panels():
    with running("tree", model=income()) as user:
        user.press("down", "down")
        user.resize(*LARGE)
        assert all(text in user.text for text in ("╔ 4 ", "Pruning", "Goodness", "Map"))
        user.press("g")
        user.resize(20, 5)
        user.resize(80, 24)
        assert "╔ 4 " in user.text


def test_at_80_columns_the_header_gives_the_verdict_the_priors_and_the_edit():
    with running("tree", model=income(priors="equal", select="best")) as user:
        assert "error (test) 18.4% · always <=50K errs 24.1% · AUC 0.8" in user.lines[1]
        assert "P under equal priors · the same rows chose the size" in user.lines[2]
        user.press("down", "p", "r")
        assert "P under equal priors · edited by hand" in user.lines[2]
