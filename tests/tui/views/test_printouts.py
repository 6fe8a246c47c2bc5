"""What `build` prints cannot be misread."""

import pytest

from tests.engine.tree.test_settings import loans
from tests.support import SAMPLES, run
from treewright.tui.views.text import number, percent, rounded_number


@pytest.fixture
def book(tmp_path):
    loans(20_000).assign(w=2).to_csv(tmp_path / "loans.csv", index=False)
    return tmp_path / "loans.csv", "--target", "y"


def test_a_rare_event_leads_to_a_cut_off(book):
    text = run("build", *book, "--weights", "w", "--seed", 7).stdout
    assert "seed 7 · weights: w" in text and "the same rows chose the size" in text
    assert "error (test) 4.9% · always good errs 4.9% · AUC 0.7" in text
    assert "Every leaf predicts good. For a cut-off at 5.0%, let a missed bad cost 19." in text
    assert "Share of bad" in text
    assert "Every leaf" not in run("build", *book, "--cost", "bad", "good", 19).stdout


def test_other_priors_are_named_and_a_size_that_was_asked_for_is_not_flattered(book):
    text = run("build", *book, "--priors", "equal", "--select", "full").stdout
    assert "P under equal priors" in text and "chose the size" not in text


@pytest.mark.parametrize(("depth", "stopped"), [(2, True), (40, False)])
def test_the_depth_limit_is_named_where_it_stopped_growth(depth, stopped):
    text = run("build", SAMPLES / "cars.txt", "--max-depth", depth).stdout
    assert ("stopped growth" in text) == stopped
    assert "RMSE (held out)" in text and "deviation 7.806 · R² 0." in text


def test_figures_read_as_people_write_them():
    assert [rounded_number(1_070_123_456), number(0.00001234), number(999.96, 3)] == [
        "1,070,000,000",
        "0.00001234",
        "1,000",
    ]
    assert [*map(percent, (0.013, 0.016, 0.0013, 0.001))] == ["1.3%", "1.6%", "0.13%", "0.1%"]
