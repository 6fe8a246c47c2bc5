"""The names of tabs on a short line."""

import pytest

from treewright.tui.widgets.labels import fitted
from treewright.tui.widgets.tabs import tab_labels


@pytest.mark.parametrize("width", range(12, 90))
def test_tab_names_fit_and_only_the_longest_is_cut_while_that_is_enough(width):
    names = ["1 Tree", "2 Lift", "3 Classification", "4 Scoring", "5 Importance", "6 Statistics"]
    labels = fitted(names, width, whole=0)
    assert labels[0] == " 1 Tree " and len("".join(labels)) <= max(width, 18)
    assert [label[1] for label in labels] == list("123456")
    if width >= 62:
        assert "…" not in "".join(labels[3:])


@pytest.mark.parametrize("current", range(8))
def test_the_tree_windows_tabs_have_whole_names_at_80_columns_and_fit_any_width(current):
    titles = ["Tree", "Lift", "Classification", "Scoring", "Importance", "Statistics"]
    titles += ["Segments", "Compare"]
    assert [label.strip()[1:] for label in tab_labels(titles, 80, current)] == titles
    for width in range(32, 100):
        labels = tab_labels(titles, width, current)
        assert len("".join(labels)) <= width and titles[current] in labels[current]
