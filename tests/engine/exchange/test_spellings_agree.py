"""However a category is spelled, every export reads the cell as `score` does."""

import random
from functools import cache
from unicodedata import normalize

import pandas as pd
import pytest

from tests.engine.exchange.databases import TYPES
from tests.engine.exchange.evaluators import by_jpmml, by_pypmml, by_python, export
from treewright.engine import build_tree, load_model

COLUMNS = {
    "words": ["Light blue", "dark RED", "Kiwi", "visa card", "R&D [new]", "🌲 tree", "300 K"],
    "accents": ["Île-de-France", "SÃO JOÃO DE MERITI", "Köln", "Straße", "Koln"],
    "scripts": ["Нижний Новгород", "Άγιος Νικόλαος", "İstanbul", "Diyarbakır", "東京 都", "5 kΩ"],
    "odd case": ["MBps", "McDonald Inc", "Gbps", "iPhone"],
    "case matters": ["AABB", "AaBb", "a b", "A b", "é"],
    "spaces matter": ["a b", "a  b", "a\xa0\xa0b", "c\td", "e f\u3000"],
    "codes": ["020", "007", "150", "0.5"],
    "codes and words": ["020", "250", "4+", "none", "2.5"],
    "yes and no": ["Yes", "No", "NA"],
    "clocks": ["8:30 AM", "17:30:20", "never"],
    "many": [f"Shop {number} é" for number in range(110)],
}
# Texts that look like another form of some category. Each is one everywhere, or nowhere.
OTHERS = ["20", "20.00", "+20", "2e1", "20%", "$20", "20F", "20d", "2_0", "２０", "0020", ".5"]
OTHERS += ["2,5", "2.50", "oui", "SÍ", "1,0", "0.00", "tRUE", "08:30", "5:30:20 PM", "8:30am"]
OTHERS += ["Mbps", "GBps", "VİSA CARD", "300 \u212a", "5 k\u2126", "STRAẞE", "None", "NONE"]
SPACES = [" ", "  ", "   ", "\t", "\xa0", " \xa0", "\r\n"]


def respelled(text, rng):
    """Change the letter case and the spaces in ways that people and programs do."""
    cases = [str.lower, str.upper, str.capitalize, str.title]
    words = [rng.choice(cases)(word) for word in text.split(" ")]
    gaps = [*rng.choices(["", *SPACES]), *rng.choices(SPACES, k=len(words) - 1)]
    return "".join(map(str.__add__, gaps, words)) + rng.choice(["", *SPACES])


def mangled(text, rng):
    """Change a text in ways that may or may not keep its category."""
    changes = [
        lambda: "".join(rng.choice([letter.lower(), letter.upper()]) for letter in text),
        lambda: normalize("NFD", text),
        lambda: text.replace(" ", rng.choice(["", "\u2009", *SPACES])),
        lambda: text + rng.choice(["\u3000", "\u2028", ".", *SPACES]),
        lambda: respelled(text, rng),
    ]
    text = rng.choice(changes)()
    return mangled(text, rng) if rng.random() < 0.3 else text


def own_leaves(texts, **settings):
    """Grow a tree that has a leaf for each text, and one for blanks."""
    cells = [*texts, None]
    frame = pd.DataFrame({"x": cells * 2, "y": [1.5 * at for at in range(len(cells))] * 2})
    return build_tree(frame, **{"use": "x"} | settings, sample=0, min_parent=2, select="full")


@cache
def cases():
    rng, found = random.Random(0), {}
    for name, texts in COLUMNS.items():
        cells = [mangled(rng.choice(texts), rng) for _ in range(120)]
        found[name] = own_leaves(texts), pd.DataFrame({"x": [*texts, *cells, *OTHERS, "\t", None]})
    # In a formula, a new text is not blank, and a text that was named as blank is.
    derive = {"z": "CASE WHEN x IS NULL THEN '🌲 none' WHEN x = 'pink' THEN 'rose' ELSE x END"}
    texts = [*COLUMNS["words"], *COLUMNS["codes and words"], "pink"]
    cells = [mangled(rng.choice([*texts, "rose"]), rng) for _ in range(150)]
    model = own_leaves(texts, derive=derive, blank={"x": "none"}, use="z", ignore="x")
    return found | {"formula": (model, pd.DataFrame({"x": [*cells, *OTHERS, "\t", None]}))}


@pytest.mark.parametrize("name", ["words", "accents", "codes", "codes and words", "many"])
def test_letter_case_and_spaces_keep_a_cell_in_its_category(name):
    rng, model = random.Random(1), cases()[name][0]
    meant = rng.choices(COLUMNS[name], k=200)
    cells = [respelled(text, rng) for text in meant]
    expected = [1.5 * COLUMNS[name].index(text) for text in meant]
    assert model.predict(pd.DataFrame({"x": cells})).tolist() == expected


def assert_same_leaves(model, rows, nodes, name):
    differs = nodes.astype(int).to_numpy() != model.predict_node(rows).to_numpy()
    assert not rows["x"][differs].tolist(), name


def test_sql(database):
    # Spark takes seconds for each query.
    names = ["scripts", "codes", "formula"] if database.dialect == "spark" else cases()
    for name in names:
        model, rows = cases()[name]
        cells = [(None if pd.isna(cell) else cell,) for cell in rows["x"]]
        database.load({"x": TYPES[database.dialect][3]}, cells)
        assert_same_leaves(model, rows, database.score(model)["node"], name)


@pytest.mark.parametrize("evaluate", [by_python, by_jpmml, by_pypmml])
def test_python_and_pmml(evaluate):
    for name, (model, rows) in cases().items():
        assert_same_leaves(model, rows, evaluate(model, rows)["node"], name)


def test_the_reader_of_other_tools_pmml():
    for name, (model, rows) in cases().items():
        # It cuts every kind of space off a cell before the model sees it.
        stripped = pd.DataFrame({"x": rows["x"].str.strip()})
        nodes = load_model(export(model, "pmml", "tree.pmml")).predict_node(stripped)
        assert_same_leaves(model, stripped, nodes, name)
