"""The Builder, by keys. What it builds is compared with the batch command that it shows."""

import re
import shlex
import time

import pytest

from tests.support import SAMPLES, run, run_json
from tests.tui.harness import running
from treewright.engine.tree.settings import Settings
from treewright.tui.recovery import leftovers
from treewright.tui.screens.opening import offer_leftovers, open_path

PENGUINS = SAMPLES / "penguins.csv"


@pytest.fixture
def customers(tmp_path):
    """73 who stay and 27 who leave."""
    rows = [
        f"C{row:03}x,{20 + row % 37},{row % 3},{'north' if row % 5 else 'south'},{1 + row % 2},"
        + ("leaves" if row % 37 < 9 else "stays")
        for row in range(100)
    ]
    path = tmp_path / "customers.csv"
    path.write_text("\n".join(["id,age,plan,region,size,churn", *rows]) + "\n")
    return path


def fill(user, name, text):
    user.call(user.window.form.fields[name].focus)
    user.burst("ctrl+u", "backspace", *text)


def last_command(user):
    return next(step for step in reversed(user.app.desktop.steps) if step.command).command_line


def test_one_key_builds_even_before_the_table_is_read():
    with running() as user:
        user.call(open_path, user.app.desktop, SAMPLES / "income-train.txt", wait=False)
        user.press("b")
        assert user.window.kind == "tree"
        assert last_command(user) == shlex.join(
            ["treewright", "build", str(SAMPLES / "income-train.txt")]
        )


def test_every_setting_reaches_the_model_and_the_command_repeats_it(customers):
    with running(customers) as user:
        builder = user.window
        chosen = {"weights": "size", "testing": "cv", "missing": "surrogate", "lookahead": 2}
        for name, value in {**chosen, "prune_by": "brier", "select": "leaves"}.items():
            user.call(builder.form.fields[name].pick, value)
        typed = {"cv": 4, "seed": 7, "min_parent": 4, "min_leaf": 2, "max_depth": 5}
        typed |= {"lookahead_variables": 2, "threads": 1}
        for name, value in {**typed, "leaves": 3}.items():
            fill(user, name, str(value))
        user.do("algorithm entropy")
        user.do("priors mixed")
        user.press("]", "down", "down", "c", "down", "space", "]", "down", "5", "enter")
        del chosen["testing"]
        assert builder.panels.settings() == Settings(
            **chosen | typed,
            prune_by="brier",
            select=3,
            criterion="entropy",
            priors="mix",
            categorical=("plan",),
            ignore=("region",),
            cost=(("leaves", "stays", 5),),
        )
        user.press("b")
        repeated = run_json(*shlex.split(last_command(user))[1:])
        assert repeated["nodes"] == user.window.state.model.to_dict()["nodes"]


def test_a_wrong_field_is_named_and_focused_and_keeps_its_text(customers):
    with running(customers) as user:
        fill(user, "min_leaf", "0")
        user.press("]", "b")
        assert "Minimum leaf is a whole number of at least 1, not 0." in user.text
        assert user.app.focused is user.window.form.fields["min_leaf"].input
        assert user.window.form["min_leaf"] == "0"


def test_the_restrictions_on_variables(customers):
    with running(customers) as user:
        user.press("2")
        assert re.search(r"\[ \] +id ", user.text)
        user.press("t")
        assert "id is not used, so it cannot be the target." in user.text
        user.press("c")
        assert "id holds text, so it cannot be numeric." in user.text
        user.press("end", "space")
        assert "cannot be left out" in user.text
        assert user.window.panels.settings() == Settings()
        user.burst("home", "space", "down", "space", "space", "t")
        assert user.window.panels.settings() == Settings(target="age", use=("id",))


def test_several_variables_change_at_once_by_range_or_filter(customers):
    with running(customers) as user:
        user.press("2", "down", "J", "c")
        assert user.window.panels.settings().categorical == ("age", "plan")
        user.burst("f", *"*e*", "enter", "space")
        assert user.window.panels.settings().ignore == ("age", "region", "size")
        assert "churn" not in user.text
        user.press("escape")
        assert "churn" in user.text


def test_costs_are_edited_in_their_cells():
    with running(PENGUINS) as user:
        user.call(user.window.form.fields["target"].pick, "species")
        user.burst("3", "enter", "2", "tab", "space", "3", ".", "5", "tab", "tab", "9", "escape")
        user.burst("shift+tab", "enter", "4", "enter")
        costs = ("Adelie", "Chinstrap", 2), ("Adelie", "Gentoo", 3.5), ("Chinstrap", "Adelie", 4)
        assert user.window.panels.settings().cost == costs
        user.burst("-", "1", "tab")
        assert "not negative" in user.notice
        user.press("right", "7")
        assert "always costs 0" in user.text
        assert user.window.panels.settings().cost == costs
        user.press(*["tab"] * 4)
        assert user.app.focused.id == "priors"
        user.press("shift+tab", "6")
        user.click("Sum of the priors")
        user.click("3.5", times=2)
        user.press("8")
        user.click("Prior ")
        assert user.window.panels.settings().cost[1:] == (
            ("Adelie", "Gentoo", 8),
            costs[2],
            ("Gentoo", "Chinstrap", 6),
        )


def test_priors_show_their_sum_and_multiply_with_the_costs(customers):
    with running(customers) as user:
        user.press("3", "down", "p", "down", "enter", "5", "tab")
        assert re.search(r"leaves +27 +27.0% +0.5 +13.52", user.text)
        user.burst("tab", *"0.75", "enter")
        assert "sum to 1.25" in user.text
        user.press("b")
        assert user.window.kind == "builder"
        user.press("=")
        assert user.window.panels.settings().prior == (("leaves", 0.6), ("stays", 0.4))
        user.burst(*"0.12345", "tab", *"0.87655", "b")
        assert user.window.state.model.settings.prior == (("leaves", 0.12345), ("stays", 0.87655))


def test_a_numeric_target_has_no_class_parameters_and_loses_none(customers):
    with running(customers) as user:
        user.do("algorithm twoing")
        user.press("3", "down", "5", "enter", "[", "down", "t", "3")
        assert "age is numeric, so it has no priors or costs." in user.text
        assert user.window.panels.settings() == Settings(target="age")
        user.press("end", "t")
        settings = user.window.panels.settings()
        assert (settings.criterion, settings.cost) == ("twoing", (("leaves", "stays", 5),))


def test_a_file_that_cannot_be_read_leaves_the_table_and_the_settings(customers, tmp_path):
    (tmp_path / "empty.csv").touch()
    with running(customers) as user:
        fill(user, "seed", "5")
        user.call(user.window.form.fields["path"].pick, tmp_path / "empty.csv")
        assert "empty" in user.notice
        assert user.window.form["path"] == customers
        user.press("b")
        assert user.window.state.model.settings.seed == 5


def test_the_data_tab_puts_a_wrong_guess_right(tmp_path):
    path = tmp_path / "codes.csv"
    path.write_text("x,y\n" + "".join(f"{row},{'ab'[row > 9]}\n" for row in range(19)) + "-999,b\n")
    with running(path) as user:
        user.press("4")
        user.click("‹ none ›")
        user.burst("down", "enter", *"-999", "enter")
        assert user.window.state.overview.summary.variables[0].missing == 1
        user.press("b")
        assert last_command(user).endswith("--na -999")


def test_a_test_file_is_checked_at_once_and_gives_its_priors(customers, tmp_path):
    lines = customers.read_text().splitlines()
    (tmp_path / "narrow.csv").write_text("plan,churn\n1,stays\n2,leaves\n")
    (tmp_path / "test.csv").write_text("\n".join(lines[:11]))
    with running(customers) as user:
        user.do("test file")
        user.burst(*"narrow.csv", "enter")
        assert "age" in user.notice
        user.do("test file")
        user.burst(*"test.csv", "enter")
        user.do("priors test rows")
        user.press("3")
        assert re.search(r"leaves +27 +27.0% +0.9 ", user.text)


def test_a_saved_model_gives_its_settings_or_opens_as_a_tree(customers, tmp_path):
    saved = tmp_path / "churn.xml"
    flags = "--ignore", "r*", "--cost", "leaves", "stays", 3, "--cv", 3, "--select", "1se"
    run("build", customers, *flags, "--prior", "leaves", 0.3, "--prior", "stays", 0.7, "-o", saved)
    with running(customers) as user:
        user.call(user.window.form.fields["model"].pick, saved)
        assert user.window.panels.settings() == Settings(
            ignore=("r*",),
            cost=(("leaves", "stays", 3),),
            prior=(("leaves", 0.3), ("stays", 0.7)),
            cv=3,
            select="1se",
        )
        user.press("2", "down", "down", "down", "space")
        assert re.search(r"\[✓\] +region", user.text)
    with running(saved) as user:
        assert user.window.kind == "tree"


def test_the_seed_moves_on_after_a_build_if_the_user_prefers(customers):
    with running(customers, preferences={"keep_seed": False}) as user:
        builder = user.window
        user.press("b")
        assert user.window.state.model.settings.seed == 13671
        assert builder.panels.settings().seed != 13671


def test_validating_opens_its_window(customers):
    with running(customers) as user:
        user.press("v", "up", "1", "enter")
        assert "at least 2" in user.text
        user.press("backspace", "3", "enter")
        assert user.window.kind == "validation"
        assert len(run_json(*shlex.split(last_command(user))[1:])["folds"]) == 3


def test_settings_come_back_after_a_lost_terminal_even_if_half_typed(customers):
    with running(customers) as user:
        assert user.window.snapshot() is None
        user.press("2", "down", "space", "3", "down", "5", "tab", "tab", *"0.9", "enter", "escape")
        fill(user, "sample", "0.")
        before = user.window.panels.entries()
    assert len(leftovers()) == 1
    with running() as user:
        user.call(offer_leftovers, user.app.desktop)
        user.press("enter")
        assert user.window.panels.entries() == before
        assert user.window.unsaved()


def test_a_notice_that_was_read_in_the_builder_is_not_repeated_by_the_tree(tmp_path):
    path = tmp_path / "people.csv"
    path.write_text(
        "id,x,y\n" + "".join(f"{row},{row % 7},{'ab'[row % 7 > 3]}\n" for row in range(60))
    )
    with running(path) as user:
        assert "Not used, because" in user.notice and "Variables and Data tabs" in user.notice
        user.press("b")
        assert "Not used, because" not in user.notice and "x alone all but gives" in user.notice
        assert "error (held out) 0.0%" in user.text


def test_a_file_of_baskets_is_one_key_from_its_window():
    with running(SAMPLES / "baskets.csv") as user:
        user.press("a", "r")
        assert user.window.exploring.rule_view.listed


def test_a_cost_means_what_was_typed(customers):
    with running(customers) as user:
        user.press("3", "down", "5", "enter")
        assert re.search(r"leaves +27 +27.0% +0.27 +5 ", user.text)
        user.press("b")
        assert user.window.state.model.settings.pruning_measure == "cost"


def test_baskets_that_are_no_table_lead_to_the_associations_window(tmp_path):
    path = tmp_path / "baskets.csv"
    path.write_text("tea,milk\ntea,jam\n" * 3 + "tea,milk,jam,bread\nmilk\n")
    with running(path) as user:
        assert "press a" in user.notice
        user.press("a")
        assert len(user.window.loader.items.baskets) == 8


def test_it_opens_on_the_target_field_where_typing_finds_a_column():
    with running(PENGUINS) as user:
        builder = user.window
        user.burst(*"sex", "enter")
        assert builder.form["target"] == "sex"
        user.burst(*"Body", "enter")
        assert "Regression of body_mass_g" in user.text
        user.burst("enter", *"flip", "enter", "w")
        assert "Enter or a number goes to a window" in user.text
        user.press("escape", "b")
        assert last_command(user).endswith("--target flipper_length_mm")


def test_a_name_that_starts_with_the_key_that_builds_is_found_too(monkeypatch):
    def until_cancelled(table, settings, progress, reading):
        while True:
            progress.check()
            time.sleep(0.01)

    monkeypatch.setattr("treewright.engine.tree.build.build_model", until_cancelled)
    monkeypatch.setattr("treewright.tui.screens.builder.target_field._TYPING", 60)
    with running(PENGUINS) as user:
        assert "‹ species › (a guess)" in user.text
        user.press("b", "x", wait=False)
        assert "main" in user.window.jobs
        user.burst(*"ody", "enter")
        assert "Regression of body_mass_g" in user.text and "(a guess)" not in user.text
        assert [window.kind for window in user.app.desktop.windows] == ["builder"]


@pytest.mark.parametrize("way", ["3", "2]"])
def test_a_digit_edits_a_cost_only_once_the_user_has_gone_into_the_tab(customers, way):
    with running(customers) as user:
        user.burst(*way, *"4356")
        assert user.window.tabs.current.id == "prepare" and user.window.unsaved() is None
        user.burst("3", "ctrl+t", "ctrl+t", "down", "5", "enter", "]", "3", "1")
        assert user.window.panels.settings().cost == (("leaves", "stays", 5),)
        assert user.window.form.fields["target"].control.has_focus


def test_a_variable_with_many_categories_is_on_trial_until_one_insists(tmp_path):
    rows = [f"shop {row % 25},{row % 7},{'ab'[row % 7 < 3]}" for row in range(200)]
    (tmp_path / "shops.csv").write_text("\n".join(["shop,visits,kind", *rows]) + "\n")
    with running(tmp_path / "shops.csv") as user:
        user.press("2")
        assert "[?]" in user.text and "Space twice insists" in user.text
        user.press("space", "space")
        assert "[?]" not in user.text and user.window.panels.settings().use == ("shop",)
