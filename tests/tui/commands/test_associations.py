"""`treewright associations`, and the files that it writes."""

import csv
import json
from pathlib import Path

import pandas as pd
import pytest
from lxml import etree

from tests.pmml_support import assert_valid_pmml, jpmml
from tests.support import SAMPLES, run, run_json
from treewright.engine import association_rules, frequent_itemsets
from treewright.engine.data.choices import split_line

SAMPLE = SAMPLES / "baskets.csv"
AWKWARD = ['5" nail', "R&D", "<=50K", "a, b", "=1+1", "東京", "[bold]x[/]", "{}"]


@pytest.fixture
def awkward(tmp_path):
    with (path := tmp_path / "awkward.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([AWKWARD, AWKWARD, AWKWARD[:3]])
    return path


def test_json_by_hand():
    text = "milk,tea\nmilk,tea\nmilk\nrum\n"
    result = json.loads(run("associations", "-", "--json", "--min-count", 2, stdin=text).stdout)
    assert (result["baskets"], result["itemsets"]) == (4, 3)
    both = {"count": 2, "support": 0.5, "lift": 4 / 3, "leverage": 0.125}
    assert result["rules"] == [
        {"if": ["milk"], "then": ["tea"], "confidence": 2 / 3, "conviction": 1.5, **both},
        {"if": ["tea"], "then": ["milk"], "confidence": 1, "conviction": None, **both},
    ]
    assert "one basket a line" in result["notices"][0]


def test_every_rule_is_written_in_every_format(tmp_path):
    flags = SAMPLE, "--min-count", 3, "--min-confidence", 0.5
    rules = run_json("associations", *flags)["rules"]
    assert len(rules) > 10_000
    assert len(run("associations", *flags).stdout.splitlines()) == len(rules) + 2
    for name in "r.csv", "r.tsv", "r.json", "r.xml":
        assert run("associations", *flags, "-o", tmp_path / name).stdout == ""
    assert json.loads((tmp_path / "r.json").read_text())["rules"] == rules
    for name, separator in ("r.csv", ","), ("r.tsv", "\t"):
        frame = pd.read_csv(tmp_path / name, sep=separator, converters={"leverage": float})
        assert frame["if"].tolist() == [", ".join(rule["if"]) for rule in rules]
        assert frame["leverage"].tolist() == [rule["leverage"] for rule in rules]
    assert read_pmml(tmp_path / "r.xml") == [
        (rule["if"], rule["then"], rule["confidence"]) for rule in rules
    ]


def read_pmml(path):
    model = etree.parse(path).find("{*}AssociationModel")
    items = {item.get("id"): item.get("value") for item in model.iter("{*}Item")}
    sets = {s.get("id"): [items[ref.get("itemRef")] for ref in s] for s in model.iter("{*}Itemset")}
    rules = [
        (sets[rule.get("antecedent")], sets[rule.get("consequent")], float(rule.get("confidence")))
        for rule in model.iter("{*}AssociationRule")
    ]
    stated = [int(model.get(f"numberOf{what}")) for what in ("Itemsets", "Rules")]
    assert stated == [len(sets), len(rules)]
    return rules


@pytest.mark.parametrize(
    "flags", [("--max-consequent", 2), ("--show", "itemsets"), ("--min-count", 9)]
)
def test_pmml_is_valid(awkward, tmp_path, flags):
    run("associations", awkward, "--max-length", 3, *flags, "-o", path := tmp_path / "r.pmml")
    named = {item for rule in read_pmml(path) for item in rule[0]}
    assert named == (set(AWKWARD) if "--max-consequent" in flags else set())
    assert f'numberOfItems="{len(AWKWARD)}" numberOfItemsets' in path.read_text()
    assert_valid_pmml(path)


def test_jpmml_applies_the_rules(tmp_path):
    rules = association_rules(frequent_itemsets(SAMPLE), min_confidence=0.6)
    rules.save(path := tmp_path / "rules.xml")
    basket = ["flour", "sugar", "soap"]
    frame = rules.to_frame()
    fits = frame[[set(given) <= set(basket) for given in frame["if"]]]
    fits = fits[[not set(then) <= set(basket) for then in fits["then"]]]
    best = fits.loc[fits["confidence"].idxmax()]
    # The Python wrapper passes no lists, so the basket goes to the Java evaluator itself.
    evaluator = jpmml(path)
    items, case = map(evaluator.backend.newObject, ["java.util.ArrayList", "java.util.HashMap"])
    for item in basket:
        items.add(item)
    case.put("item", items)
    result = evaluator.javaEvaluator.evaluate(case)
    assert tuple(result.get("recommendation")) == best["then"]
    assert result.get("confidence") == best["confidence"]


def test_awkward_items_stay_text(awkward, tmp_path):
    run("associations", awkward, "--max-length", 3, "-o", path := tmp_path / "r.csv")
    with path.open(newline="", encoding="utf-8") as file:
        cells = [row["if"] for row in csv.DictReader(file)]
    assert not any(cell.startswith("=") for cell in cells)
    assert {item for cell in cells for item in split_line(cell.removeprefix("'"))} == set(AWKWARD)
    rules = run_json("associations", awkward, "--then-has", "[bold]*", "--if-has", "a, b")["rules"]
    assert rules and all(rule["then"] == ["[bold]x[/]"] for rule in rules)


def test_control_characters_do_nothing_or_are_refused(tmp_path):
    text = "a\x1b[2J,b\na\x1b[2J,b\n"
    assert "a\\x1b[2J" in run("associations", "-", stdin=text).stdout
    result = run("associations", "-", "-o", tmp_path / "r.xml", stdin=text, status=1)
    assert "control character" in result.stderr and not list(tmp_path.iterdir())


def test_what_leads_to_a_high_income():
    path = SAMPLES / "income-train.txt"
    flags = "--then-has", "income=>50K", "--min-support", 0.05, "--drop-redundant"
    rules = run_json("associations", path, *flags, "--sort", "count")["rules"]
    assert {tuple(rule["then"]) for rule in rules} == {("income=>50K",)}
    assert [rule["count"] for rule in rules] == sorted((r["count"] for r in rules), reverse=True)
    frame = pd.read_csv(path, sep="\t")
    rich = frame["income"][frame["capital_gain"] > 0] == ">50K"
    rule = next(rule for rule in rules if rule["if"] == ["capital_gain=114..99999"])
    assert (rule["count"], rule["confidence"]) == (rich.sum(), rich.sum() / len(rich))


def test_itemsets_come_by_count():
    result = run_json("associations", SAMPLE, "--show", "itemsets", "--top", 2)
    assert [entry["items"] for entry in result["itemset_list"]] == [["milk"], ["bread"]]
    assert result["itemsets"] > 100


def test_no_rules_is_no_error():
    result = run("associations", "-", "--min-support", 0.5, stdin="a\nb\nc\n")
    assert "no rules" in result.stderr and "33.3%" in result.stderr
    assert json.loads(run("associations", "-", "--json", stdin="a\nb\n").stdout)["rules"] == []


@pytest.mark.parametrize(
    ("flags", "text", "status", "said"),
    [
        (("--min-support", 10), "a,b\n", 2, "minimum count"),
        (("--min-confidence", 80), "a,b\n", 2, "such as 0.5"),
        (("--sort", "length"), "a,b\n", 2, "sort is one of"),
        (("--show", "itemsets", "--if-has", "a"), "a,b\n", 2, "--if-has is for rules"),
        ((), "", 1, "no items"),
        ((), " \n,,\n", 1, "no items"),
        (("--then-has", "mlik"), "milk,tea\n", 1, "milk"),
        (("--layout", "long"), "what\ntea\n", 1, "two columns"),
    ],
)
def test_mistakes_get_a_sentence(flags, text, status, said):
    assert said in run("associations", "-", *flags, stdin=text, status=status).stderr


def test_the_input_is_never_replaced(awkward):
    before = awkward.read_bytes()
    assert "is an input" in run("associations", awkward, "-o", awkward, status=1).stderr
    with pytest.raises(ValueError, match="is an input"):
        frequent_itemsets(awkward).save(awkward)
    assert awkward.read_bytes() == before


def test_nothing_follows_a_file_on_standard_output():
    Path("baskets.csv").write_text("a,b\na,b\na,c,d\n")
    for output in ("-o", "-"), ("--report", "-"):
        command = "associations", "baskets.csv", *output
        assert run(*command, "--json").stdout == run(*command).stdout
