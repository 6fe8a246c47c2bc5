"""What the standard allows in a tree, against JPMML wherever JPMML has it."""

import itertools
import math
import random

import numpy as np
import pandas as pd
import pytest

from tests.engine.exchange.pmml.foreign.made_up import compound, field, node, simple, write_tree
from tests.pmml_support import jpmml
from tests.support import run
from treewright.engine import ModelError, load_model

FIELDS = {"a": field("a"), "n": field("n", "integer"), "s": field("s", "string")}
ROWS = pd.DataFrame(
    itertools.product([-1.5, 0, 0.1, 2.5, 7, None], [-3, 0, 2, None], ["p", "Q r", "z", None]),
    columns=["a", "n", "s"],
    dtype=object,
)


def assert_like_jpmml(path, rows=ROWS):
    """A row on which JPMML fails gets no prediction from us."""
    theirs = jpmml(path).evaluateAll(rows)
    wanted = theirs["y"] if "y" in theirs else pd.Series([None] * len(rows))
    ours = load_model(path).predict(rows)
    # The standard makes a function of a missing value missing, where JPMML gives up.
    is_judged = ~theirs.get("errors", pd.Series("", rows.index)).str.contains(
        "MissingArgument", na=False
    )
    assert ours[is_judged].fillna("").tolist() == wanted[is_judged].fillna("").tolist()
    return ours


def random_predicate(draw, depth=0):
    if depth < 2 and draw.random() < 0.4:
        parts = [random_predicate(draw, depth + 1) for _ in range(draw.randint(2, 3))]
        return compound(draw.choice(["and", "or", "xor", "surrogate"]), *parts)
    orderings = ["lessThan", "lessOrEqual", "greaterThan", "greaterOrEqual", "equal", "notEqual"]
    operator = draw.choice(["isIn", "isNotIn"])
    return draw.choice(
        [
            simple("a", draw.choice(orderings), draw.choice([0, 0.1, 2.5])),
            simple("n", draw.choice(orderings), draw.choice([0, 2])),
            simple("s", draw.choice(orderings[4:]), "p"),
            simple(draw.choice("ans"), draw.choice(["isMissing", "isNotMissing"])),
            f'<SimpleSetPredicate field="s" booleanOperator="{operator}">'
            '<Array type="string">p "Q r"</Array></SimpleSetPredicate>',
            draw.choice(["<True/>", "<False/>"]),
        ]
    )


def random_node(draw, name, depth):
    names = [f"{name}.{place}" for place in range(draw.randint(2, 4) if depth < 3 else 0)]
    return node(
        name,
        random_predicate(draw) if depth else "<True/>",
        *(random_node(draw, child, depth + 1) for child in names),
        score=name,
        more=f'defaultChild="{draw.choice(names)}"' if names else "",
    )


@pytest.mark.parametrize("missing", ["none", "lastPrediction", "nullPrediction", "defaultChild"])
@pytest.mark.parametrize("dead_end", ["returnNullPrediction", "returnLastPrediction"])
def test_random_multiway_trees_under_each_strategy(missing, dead_end, tmp_path):
    model, reached = f'missingValueStrategy="{missing}" noTrueChildStrategy="{dead_end}"', set()
    for seed in range(6):
        root = random_node(random.Random(seed), "r", 0)
        reached |= set(assert_like_jpmml(write_tree(tmp_path / "t.xml", root, FIELDS, model=model)))
    assert len(reached) > 10


def ladder(name, steps, operator="lessOrEqual"):
    """A tree whose prediction tells where a field's value lies."""
    rungs = [node(f"n{i}", simple(name, operator, v), score=f"{v}!") for i, v in enumerate(steps)]
    blank, rest = (
        node("b", simple(name, "isMissing"), score="blank"),
        node("e", "<True/>", score="+"),
    )
    return node("r", "<True/>", blank, *rungs, rest)


def apply(function, *arguments, more=""):
    parts = (
        each if each[0] == "<" else f'<FieldRef field="{each}"/>' if each in FIELDS else
        f"<Constant>{each}</Constant>"
        for each in arguments
    )  # fmt: skip
    return f'<Apply function="{function}" {more}>{"".join(parts)}</Apply>'


NORMS = (
    '<LinearNorm orig="0" norm="0"/><LinearNorm orig="1" norm="2"/><LinearNorm orig="5" norm="3"/>'
)
TABLE = (
    '<FieldColumnPair field="s" column="k"/><FieldColumnPair field="n" column="m"/><InlineTable>'
    '<row><k xmlns="">p</k><m xmlns="">2</m><v xmlns="">1</v></row>'
    '<row><k xmlns="">Q r</k><m xmlns="">0</m><v xmlns="">2</v></row></InlineTable>'
).replace(' xmlns=""', "")
BINS = (
    '<DiscretizeBin binValue="1"><Interval closure="openOpen" rightMargin="0"/></DiscretizeBin>'
    '<DiscretizeBin binValue="2"><Interval closure="closedOpen" leftMargin="0" rightMargin="2.5"/>'
    "</DiscretizeBin>"
)
EXPRESSIONS = [
    '<FieldRef field="a" mapMissingTo="3"/>',
    '<NormDiscrete field="s" value="p" mapMissingTo="2"/>',
    *(
        f'<NormContinuous field="a" outliers="{outliers}">{NORMS}</NormContinuous>'
        for outliers in ("asIs", "asMissingValues", "asExtremeValues")
    ),
    f'<Discretize field="a" defaultValue="3">{BINS}</Discretize>',
    f'<Discretize field="a" mapMissingTo="4">{BINS}</Discretize>',
    f'<MapValues outputColumn="v" defaultValue="3" mapMissingTo="4">{TABLE}</MapValues>',
    f'<MapValues outputColumn="v">{TABLE}</MapValues>',
    *(apply(name, "a", "n") for name in ("+", "-", "*", "min", "max", "sum", "avg", "threshold")),
    *(apply(name, "a") for name in ("abs", "floor", "ceil", "round", "exp", "sqrt", "ln", "log10")),
    apply("/", "a", "2.5"),
    apply("/", "n", "2"),
    apply("/", "6", "n"),
    apply("/", "6", "n", more='invalidValueTreatment="asMissing" defaultValue="1"'),
    apply("/", "6", "n", more='invalidValueTreatment="asIs"'),
    apply("floor", apply("/", "1.0", "a")),
    apply("pow", "a", "2"),
    apply("if", apply("isMissing", "s"), "a", "n", more='mapMissingTo="9"'),
    apply("if", apply("isIn", "s", "p"), "1", "2"),
    apply("if", apply("isNotIn", "s", "p"), "1", "2"),
    apply("if", apply("equal", "s", "<Constant/>"), "1", "a"),
    apply("+", "a", "n", more='mapMissingTo="4"'),
    apply("+", "a", "n", more='defaultValue="4"'),
    apply("if", apply("greaterThan", "a", "0"), apply("ln", "a"), "n"),
    apply("if", apply("isMissing", "s"), "a"),
    apply("if", apply("matches", "s", "<Constant>^[A-Z] </Constant>"), "1", "2"),
    apply(
        "stringLength",
        apply("replace", "s", "<Constant>( )r</Constant>", "<Constant>$1$1$1</Constant>"),
    ),
    apply("if", apply("isIn", apply("lowercase", "s"), "p", "q r"), "1", "2"),
    apply("if", apply("or", apply("equal", "s", "p"), apply("lessThan", "n", "0.5")), "1", "2"),
    apply(
        "if",
        apply("not", apply("and", apply("isNotMissing", "a"), apply("equal", "n", "2"))),
        "1",
        "2",
    ),
]


def derived(expression, data_type="double"):
    return (
        f'<LocalTransformations><DerivedField name="d" optype="continuous" dataType="{data_type}">'
        f"{expression}</DerivedField></LocalTransformations>"
    )


@pytest.mark.parametrize("expression", EXPRESSIONS, ids=lambda text: text[1:32])
def test_derived_fields(expression, tmp_path):
    # No value lies on a cut, as pow, exp and log differ in the last bit between processors.
    root = ladder("d", [step / 4 + math.pi / 100 for step in range(-30, 60)])
    path = write_tree(tmp_path / "t.xml", root, FIELDS, before=derived(expression))
    assert assert_like_jpmml(path).nunique() > 1


def test_an_integer_field_takes_no_fraction(tmp_path):
    before = derived('<FieldRef field="a"/>', "integer")
    path = write_tree(tmp_path / "t.xml", ladder("d", [0, 7]), FIELDS, before=before)
    assert assert_like_jpmml(path).isna().equals(ROWS["a"].isin([-1.5, 0.1, 2.5]))


def test_a_node_without_a_score_is_no_last_prediction(tmp_path):
    low = node("low", simple("a", "lessThan", 1), score="1", counts=(1, 3))
    root = node("r", "<True/>", low, counts=(5, 3)).replace(' score="0"', "")
    model = 'noTrueChildStrategy="returnLastPrediction"'
    scores = assert_like_jpmml(write_tree(tmp_path / "t.xml", root, FIELDS, model=model))
    assert set(scores.fillna("")) == {"1", ""}


def test_a_rejected_value_spoils_only_the_rows_that_need_it(tmp_path):
    fields = {**FIELDS, "s": field("s", "string", VALUES), "a": field("a", "double", RANGE)}
    spoiled = []
    for seed in range(8):
        root = random_node(random.Random(seed), "r", 0)
        model = 'noTrueChildStrategy="returnLastPrediction"'
        scores = assert_like_jpmml(write_tree(tmp_path / "t.xml", root, fields, model=model))
        spoiled += scores[ROWS["s"] == "z"].isna().tolist()
    assert set(spoiled) == {True, False}


VALUES = '<Value value="p"/><Value value="Q r"/>'
RANGE = '<Interval closure="closedOpen" leftMargin="0" rightMargin="7"/>'


@pytest.mark.parametrize(
    ("declared", "use"),
    [
        (field("s", "string", VALUES), ""),
        (field("s", "string", VALUES), 'invalidValueTreatment="asIs"'),
        (
            field("s", "string", VALUES),
            'invalidValueTreatment="asMissing" missingValueReplacement="p"',
        ),
        (
            field("s", "string", VALUES),
            'invalidValueTreatment="asValue" invalidValueReplacement="p"',
        ),
        (field("s", "string", '<Value value="z" property="missing"/>'), ""),
        (field("s", "string", '<Value value="z" property="invalid"/>'), ""),
        (field("s", "string"), 'missingValueTreatment="returnInvalid"'),
        (field("s", "string", '<Value value="z"/>' + VALUES, "ordinal"), ""),
        (field("a", "double", RANGE), ""),
        (field("a", "double", RANGE), 'invalidValueTreatment="asMissing"'),
        (field("a", "double", '<Value value="7" property="missing"/>'), ""),
        (field("a"), 'outliers="asExtremeValues" lowValue="0" highValue="2"'),
        (
            field("a"),
            'outliers="asMissingValues" lowValue="0" highValue="2" missingValueReplacement="1"',
        ),
        (field("a", "float"), ""),
        (field("a", "integer"), 'invalidValueTreatment="asMissing"'),
    ],
)
def test_value_treatments(declared, use, tmp_path):
    name = declared.split('"')[1]
    root = ladder("a", [-1, 0, 0.1, 1, 2, 7] if "integer" not in declared else [0, 7])
    if name == "s":
        root = ladder("s", ["p"], "lessOrEqual" if "ordinal" in declared else "equal")
    path = write_tree(tmp_path / "t.xml", root, {name: declared}, uses={name: use})
    assert assert_like_jpmml(path, ROWS[[name]]).nunique() > 1


def test_a_target_limits_scales_rounds_and_has_a_default(tmp_path):
    leaves = [node(v, simple("a", "lessOrEqual", v), score=v) for v in (-1.5, 0.1, 2.5)]
    targets = (
        '<Targets><Target field="y" min="-1" max="2" rescaleFactor="3" rescaleConstant="10" '
        'castInteger="round"><TargetValue defaultValue="1.4"/></Target></Targets>'
    )
    root = node("r", "<True/>", *leaves)
    path = write_tree(tmp_path / "t.xml", root, FIELDS, before=targets, classes=False)
    assert set(assert_like_jpmml(path)) == {7, 10, 14, 16}


@pytest.mark.parametrize(
    ("strategy", "both_blank", "s_blank"),
    [
        # The left branch has 40 rows, in leaves of 30 and 10, and the right branch has 60.
        ("weightedConfidence", [0.43, 0.57], [0.4 * 0.1 + 0.6 * 0.25, 0.4 * 0.9 + 0.6 * 0.75]),
        ("aggregateNodes", [0.43, 0.57], [16 / 70, 54 / 70]),
    ],
)
def test_strategies_that_blend_branches(strategy, both_blank, s_blank, tmp_path):
    low = node("low", simple("a", "lessThan", 1), counts=(27, 3))
    high = node("high", simple("a", "greaterOrEqual", 1), score="1", counts=(1, 9))
    left = node("left", simple("s", "equal", "p"), low, high, counts=(28, 12))
    right = node("right", simple("s", "notEqual", "p"), score="1", counts=(15, 45))
    root = node("root", "<True/>", left, right, score="1", counts=(43, 57))
    model = f'missingValueStrategy="{strategy}"'
    tree = load_model(write_tree(tmp_path / "t.xml", root, FIELDS, model=model))
    rows = pd.DataFrame({"a": [None, 5, None, 0], "s": [None, None, "p", "p"]})
    assert np.allclose(tree.predict_proba(rows), [both_blank, s_blank, [0.7, 0.3], [0.9, 0.1]])
    assert tree.predict(rows).tolist() == ["1", "1", "0", "0"]
    assert tree.predict_node(rows).tolist() == ["root", "root", "left", "low"]


def test_only_leaves_that_a_row_could_reach_are_aggregated(tmp_path):
    unknown = node("unknown", simple("a", "lessThan", 1), counts=(3, 1))
    true = node("true", simple("s", "equal", "p"), counts=(4, 2))
    root = node("r", "<True/>", unknown, true, node("rest", "<True/>", score="1", counts=(0, 96)))
    model = 'missingValueStrategy="aggregateNodes"'
    tree = load_model(write_tree(tmp_path / "t.xml", root, FIELDS, model=model))
    rows = pd.DataFrame({"a": np.nan, "s": ["p", "z"]})
    assert np.allclose(tree.predict_proba(rows), [[0.7, 0.3], [0.03, 0.97]])


@pytest.mark.parametrize(
    ("data_type", "score", "predicted"),
    [
        ("integer", "7", 7),
        ("integer", "many", "many"),
        ("date", "2024-12-31", "2024-12-31"),
        ("boolean", "true", True),
        ("boolean", "yes", "yes"),
    ],
)
def test_classes_have_the_declared_type_where_they_can(data_type, score, predicted, tmp_path):
    path = write_tree(tmp_path / "t.xml", node("r", "<True/>", score=score), FIELDS)
    target = field("y", data_type, optype="categorical")
    path.write_text(path.read_text().replace(field("y", "string"), target))
    assert set(load_model(path).predict(ROWS)) == {predicted}


def test_the_score_file_of_another_tools_tree(tmp_path):
    spaced = node("P", simple("s", "equal", " p"), counts=(3, 1))
    root = node(
        "R", "<True/>", spaced, node("Q", simple("s", "equal", "Q r"), score="1"), counts=(4, 4)
    )
    path = write_tree(tmp_path / "t.xml", root, {"s": field("s", "string", VALUES)})
    result = run("score", path, "-", stdin="s,y\np,0\nQ r,0\nnew,1\n,1\np,1\n")
    assert result.stdout.splitlines() == [
        "Case\tScore\tP(0)\tP(1)\tProfile/Node\tP(Node)",
        "1\t0\t0.75\t0.25\tP\t0.5",
        "2\t1\t\t\tQ\t",
        "3\t\t\t\t\t",
        "4\t\t\t\t\t",
        "5\t0\t0.75\t0.25\tP\t0.5",
    ]
    assert "s: values that the model does not know. Rows: 1." in result.stderr
    assert "no prediction: 2." in result.stderr and "Error 0.6667" in result.stderr
    assert "need a tree that Treewright built" in run("rules", path, status=1).stderr


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"before": derived(apply("matches", "s", "s"))}, 'function="matches"'),
        ({"before": derived(apply("matches", "s", "<Constant>(?=p)</Constant>"))}, r"\(\?=p\)"),
        ({"before": derived(apply("formatNumber", "a", "p"))}, 'function="formatNumber"'),
        ({"before": derived('<Lag field="a"/>')}, "Lag"),
        ({"before": derived('<FieldRef field="d"/>')}, "refers to itself"),
        ({}, "field d, which the model does not define"),
        ({"model": 'isScorable="false"'}, "isScorable"),
        ({"model": 'missingValueStrategy="guess"'}, 'missingValueStrategy="guess"'),
        ({"model": 'missingValueStrategy="aggregateNodes"', "classes": False}, "aggregateNodes"),
        ({"root": node("r", "<True/><Regression/>")}, "Regression"),
        ({"root": node("r", simple("s", "lessThan", "p"))}, "lessThan"),
        ({"root": node("r", simple("a", "equal", "many"))}, "no valid double"),
        ({"root": node("r", "")}, "no valid predicate"),
        ({"fields": {"d": field("d", "timeSeconds")}}, "timeSeconds"),
        (
            {"fields": {"d": field("d")}, "uses": {"d": 'invalidValueTreatment="asValue"'}},
            "no valid invalidValueReplacement",
        ),
    ],
)
def test_what_is_not_supported_is_refused_by_name(changes, named, tmp_path):
    path = write_tree(tmp_path / "t.xml", **{"root": ladder("d", [1]), "fields": FIELDS, **changes})
    with pytest.raises(ModelError, match=named):
        load_model(path)


@pytest.mark.parametrize("order", [(3, 2, 1), (2, 3, 1), (1, 2, 3)], ids=str)
def test_ordinal_numbers_follow_their_list(order, tmp_path):
    values = "".join(f'<Value value="{value}"/>' for value in order)
    fields = {"n": field("n", "integer", values, "ordinal")}
    path = write_tree(tmp_path / "t.xml", ladder("n", order), fields)
    assert assert_like_jpmml(path, pd.DataFrame({"n": order}, dtype=object)).nunique() == 3


def test_a_file_without_a_version_has_that_of_its_namespace(tmp_path):
    path = write_tree(tmp_path / "t.xml", ladder("a", [0, 1]), FIELDS)
    expected = load_model(path).predict(ROWS)
    path.write_text(path.read_text().replace('4_4" version="4.4"', '4_2"'))
    assert (
        load_model(path).predict(ROWS).equals(expected) and load_model(path).producer == "PMML 4.2"
    )
    path.write_text(path.read_text().replace("4_2", "5_0"))
    with pytest.raises(ModelError, match=r"This is PMML 5\.0"):
        load_model(path)


def test_the_functions_on_text(tmp_path):
    text = '<Apply function="concat"><FieldRef field="s"/><FieldRef field="n"/></Apply>'
    length = f'<Apply function="stringLength">{text}</Apply>'
    last = f'<Apply function="substring">{text}{length}<Constant>5</Constant></Apply>'
    path = write_tree(tmp_path / "t.xml", ladder("d", [0, 2, 3]), FIELDS, before=derived(last))
    assert assert_like_jpmml(path, ROWS.dropna(subset=["s", "n"])).nunique() == 3
