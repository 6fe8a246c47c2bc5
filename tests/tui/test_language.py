"""Numbers in the languages that read a comma as a decimal mark."""

import re

import pytest

from tests.support import SAMPLES, run, run_json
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
