"""Fields, and the numbers that are typed into them."""

import pytest

from tests.tui.harness import running
from treewright.engine.messages import SettingsError
from treewright.tui.widgets.fields import typed_number

pytestmark = pytest.mark.usefixtures("sample_kind")


def test_a_number_field_leaves_letter_keys_to_the_window():
    with running("sample") as user:
        user.press("2", "down")
        assert "What to call it." in user.text
        user.press("down", "1", "]")
        assert user.window.query_one("#share").value == "1"
        assert user.window.tabs.current.id == "chart"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12", 12),
        (" 0,25", 0.25),
        ("0,125", 0.125),
        ("33%", 0.33),
        ("1e3", 1000),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("-2", -2),
        (".5", 0.5),
        (str(2**60 + 1), 2**60 + 1),
    ],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert typed_number(text, "x") == value


@pytest.mark.parametrize("text", ["", "1,000", "1.2.3", "1,2,3", "ten", "nan", "inf", "9" * 5000])
def test_what_is_not_one_number_is_refused(text):
    with pytest.raises(SettingsError):
        typed_number(text, "x")
