"""Keys and clicks at random. Nothing fails, and the window never loses track of its tree."""

import random

import pytest

from tests.tui.harness import running
from tests.tui.models import cars, exact, noisy
from treewright.tui.language import LANGUAGES

KEYS = [
    *["up", "down", "down", "left", "right", "enter", "enter", "escape", "escape", "tab"] * 2,
    *["home", "end", "pagedown", "space", *"12345678"],
    *"psaexXEgggurU<>bSCfFn/dc+-0oiPMz(){}HJKLtvB",
]
MODELS = {
    "classes": lambda: noisy(3, missing="surrogate"),
    "many classes": lambda: noisy(25, cv=3),
    "regression": lambda: noisy(0, missing="impute"),
    "root alone": lambda: exact({"x": [1.0, 1.0, None], "w": ["k", None, "k"], "y": list("aba")}),
}


def wander(model, seed, bursts):
    chance = random.Random(seed)
    size = chance.choice([(60, 18), (80, 24), (130, 36)])
    theme = chance.choice(["dark", "monochrome"])
    with running("tree", model=model, size=size, preferences={"theme": theme}) as user:
        window = user.window
        for _ in range(bursts):
            user.burst(*chance.choices(KEYS, k=6))
            if chance.random() < 0.2:
                user.click_at(chance.randrange(size[0]), chance.randrange(2, size[1] - 1))
            assert window.state.view.model is window.state.model
            assert window.state.view.levels.place[window.state.view.selected] >= 0
            assert user.app.focused is not None or user.app.screen is not user.app.desktop


@pytest.mark.parametrize(("seed", "name"), list(enumerate(MODELS)))
def test_random_keys(seed, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    wander(MODELS[name](), seed, bursts=8)


@pytest.mark.parametrize("language", LANGUAGES)
def test_at_80_columns_it_has_a_title_and_whole_menus_of_which_the_first_saves(language):
    with running("tree", model=cars(), preferences={"language": language}) as user:
        assert "cars.txt" in user.lines[0] and "…" not in user.lines[0]
        user.press("m", "enter")
        assert "cars.xml" in user.text
