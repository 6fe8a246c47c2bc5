"""Numbers and long words in the languages other than English."""

import re

import pytest

from tests.support import SAMPLES, run, run_json
from tests.tui.harness import running
from tests.tui.models import noisy
from treewright.engine import build_tree, read_table
from treewright.engine.messages import Message
from treewright.engine.readable import number
from treewright.tui.language import LANGUAGES, say, use_language

ENGLISH_THOUSANDS = re.compile(r"\d,\d{3}\b")


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_language("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_only_numbers_change_and_not_in_the_english_text(language):
    inner = Message("{sum} {name}", sum=number(1234567.0), name="1,000 or more")
    message = Message("{count:,} {mean:,.1f} {inner}", count=1234, mean=1234.5, inner=inner)
    use_language(language)
    english = "1,234 1,234.5 1,234,567 1,000 or more"
    spaced = "1_234 1_234.5 1_234_567 1,000 or more".replace("_", "\u00a0")
    assert (str(message), say(message)) == (english, english if language == "en" else spaced)


def test_what_people_read_follows_the_language_and_what_programs_read_does_not(tmp_path):
    data, model, report = SAMPLES / "customers.csv", tmp_path / "m.xml", tmp_path / "r.html"
    money = "--profit", "Yes", 4000, "--profit", "No", -2000
    run("build", data, *money, "-o", model)
    for command in (
        ("show", model),
        ("show", model, "--view", "segments"),
        ("check", model, data),
        ("compare", model, model, "--data", data),
    ):
        assert ENGLISH_THOUSANDS.search(run(*command).stdout)
        assert not ENGLISH_THOUSANDS.search(run("--language", "de", *command).stdout)
        assert run_json(*command) == run_json("--language", "de", *command)
    run("--language", "de", "report", model, "--data", data, "-o", report)
    words = " ".join(re.findall(r">([^<{]+)<", report.read_text("utf-8")))
    assert re.search(r"\d\u00a0\d{3}", words) and not ENGLISH_THOUSANDS.findall(words)


def test_on_the_screen_a_number_is_never_parted_nor_run_together_with_the_next():
    model = build_tree(read_table(SAMPLES / "customers.csv"), sample=0.25)
    with running("tree", model=model, preferences={"language": "de"}) as user:
        assert "4\u00a0500│1\u00a0500" in user.text
        for indent in range(66, 78):
            user.call(user.window.tell, Message("{text} {n:,}", text="x" * indent, n=5456000))
            assert "5\u00a0456\u00a0000" in user.text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_option_of_a_tab_fits_80_columns(language):
    with running("tree", model=noisy(), preferences={"language": language}) as user:
        for key in "2345678":
            user.press(key)
            for state in user.window.tabs.current.options().values():
                assert say(state)[:12] in user.lines[4]
