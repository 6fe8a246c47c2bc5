"""Choosing from a short list."""

import pytest

from tests.tui.harness import running
from treewright.engine.messages import Message
from treewright.tui.widgets.dialogs import choose

NAMES = ["book", "april", "march"]


@pytest.mark.parametrize(
    ("label", "keys", "expected"),
    [
        (str, ["m", "a", "r"], "march"),
        (str, [], "april"),
        (Message, ["end"], "march"),
        (Message, ["home"], "book"),
    ],
)
def test_a_name_can_be_typed_and_the_ends_reached(label, keys, expected):
    chosen, options = [], [(name, label(name)) for name in NAMES]
    with running() as user:
        title = Message("Table")
        user.call(lambda: choose(user.window, title, options, chosen.append, current="april"))
        user.press(*keys, "enter")
    assert chosen == [expected]
