"""Itemsets and rules against a naive counter."""

import math
import random
import threading
import time
from collections import Counter
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import shared
from treewright.engine import (
    Cancelled,
    DataError,
    Progress,
    SettingsError,
    association_rules,
    frequent_itemsets,
)
from treewright.engine.associations import apriori, rules

ITEMS = "abcdefg"
some_baskets = st.lists(st.lists(st.sampled_from(ITEMS), max_size=9), max_size=25).map(
    lambda baskets: [*baskets, list(ITEMS)]
)
few_items = st.lists(st.sampled_from(ITEMS), max_size=1)
kinds = st.sampled_from(["frequent", "closed", "maximal"])


def subsets(items):
    ordered = sorted(set(items))
    return [part for size in range(1, len(ordered) + 1) for part in combinations(ordered, size)]


def count_all(baskets):
    return Counter(part for basket in baskets for part in subsets(basket))


def naive_itemsets(baskets, min_count, kind="frequent", max_length=None):
    frequent = {items: n for items, n in count_all(baskets).items() if n >= min_count}
    return {
        items: count
        for items, count in frequent.items()
        if len(items) <= (max_length or math.inf)
        and (
            kind == "frequent"
            or not any(
                set(items) < set(other) and (kind == "maximal" or frequent[other] == count)
                for other in frequent
            )
        )
    }


def found(itemsets):
    frame = itemsets.to_frame()
    assert frame["items"].is_unique
    return dict(zip(frame["items"], frame["count"], strict=True))


def random_baskets(seed, count, items, size):
    generator = random.Random(seed)
    weights = [1 / (item + 1) for item in range(items)]
    names = [f"i{item}" for item in range(items)]
    return [generator.choices(names, weights, k=generator.randint(1, size)) for _ in range(count)]


@given(some_baskets, st.integers(1, 5), kinds, st.none() | st.integers(1, 4), few_items)
def test_itemsets_are_those_of_a_naive_counter(baskets, min_count, kind, max_length, without):
    itemsets = frequent_itemsets(
        baskets, min_count=min_count, itemsets=kind, max_length=max_length, without=without
    )
    kept = [set(basket) - set(without) for basket in baskets]
    assert found(itemsets) == naive_itemsets(kept, min_count, kind, max_length)


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("kept_words", [apriori.KEPT_WORDS, 40])
def test_many_baskets_in_small_tasks_and_parts(monkeypatch, threads, kept_words):
    monkeypatch.setattr(apriori, "KEPT_WORDS", kept_words)
    monkeypatch.setattr(apriori, "_BASKET_TASK", (300, 300))
    monkeypatch.setattr(apriori, "_LEVEL_TASK", (17, 17))
    baskets = random_baskets(threads, 1500, 40, 10)
    itemsets = frequent_itemsets(baskets, min_count=4, threads=threads)
    assert found(itemsets) == naive_itemsets(baskets, 4)
    assert itemsets.measure("length").max() >= 5


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("least", [{}, {"min_confidence": 0.7}, {"min_lift": 1.6}])
@pytest.mark.filterwarnings("ignore:divide by zero")  # SciPy works out the kurtosis too.
def test_chance_variants_go_and_real_refinements_stay(seed, least):
    from scipy.stats import hypergeom

    pick, baskets = random.Random(seed), []
    for _ in range(1500):
        basket = {item for item in "abcdef" if pick.random() < 0.35}
        chance = (0.95 if "b" in basket else 0.6) if "a" in basket else 0.3
        baskets.append(sorted(basket | ({"z"} if pick.random() < chance else set())))
    itemsets, counts = frequent_itemsets(baskets, min_count=10), count_all(baskets)

    def given_sides(**keywords):
        rules = association_rules(itemsets, then_has="z", **least, **keywords)
        return {given for given, *_ in rules.records(as_text=False)}

    def beats(given, fewer):
        draw = hypergeom(counts[fewer], counts[*fewer, "z"], counts[given])
        return counts[*given, "z"] > draw.mean() + 3 * draw.std()

    every, kept = given_sides(), given_sides(drop_chance=True)
    assert kept == {one for one in every if all(beats(one, s) for s in every if {*s} < {*one})}
    assert ("a", "b") in kept and len(kept) < len(given_sides(drop_redundant=True))


@pytest.mark.parametrize("seed", range(150))
def test_rules_are_those_of_a_naive_search(seed):
    pick = random.Random(seed)
    baskets = [[*pick.choices(ITEMS, k=pick.randint(0, 9))] for _ in range(pick.randint(3, 25))]
    baskets.append(list(ITEMS))
    min_count, kind = pick.randint(1, 3), pick.choice(["frequent", "frequent", "closed", "maximal"])
    confidence, lift = Fraction(pick.randint(0, 6), 6), Fraction(pick.choice([0, 0, 10, 12]), 10)
    longest, drop = pick.choice([1, 2, 7]), pick.random() < 0.5
    sides = {
        name: set(pick.sample(ITEMS, pick.choice([0, 0, 0, 1, 2])))
        for name in ("if_has", "if_lacks", "then_has", "then_lacks")
    }
    longest = max(longest, len(sides["then_has"]))
    counts, total = count_all(baskets), len(baskets)
    expected = {}
    for whole in naive_itemsets(baskets, min_count, kind):
        for then in subsets(whole)[:-1]:
            given = tuple(item for item in whole if item not in then)
            sure, base = Fraction(counts[whole], counts[given]), Fraction(counts[then], total)
            if (
                len(then) <= longest
                and sure >= max(confidence, lift * base)
                and sides["if_has"] <= set(given) <= set(ITEMS) - sides["if_lacks"]
                and sides["then_has"] <= set(then) <= set(ITEMS) - sides["then_lacks"]
            ):
                support = Fraction(counts[whole], total)
                leverage = support - Fraction(counts[given], total) * base
                conviction = (1 - base) / (1 - sure) if sure < 1 else math.inf
                expected[given, then] = (
                    counts[whole],
                    support,
                    sure,
                    sure / base,
                    leverage,
                    conviction,
                )
    redundant = {
        (given, then)
        for (given, then), measures in expected.items()
        for fewer in subsets(given)[:-1]
        if drop and (fewer, then) in expected and expected[fewer, then][2] >= measures[2]
    }
    result = association_rules(
        frequent_itemsets(baskets, min_count=min_count, itemsets=kind),
        min_confidence=float(confidence),
        min_lift=float(lift),
        max_consequent=longest,
        drop_redundant=drop,
        **sides,
    )
    assert sorted(result.records(as_text=False)) == sorted(
        (*rule, *map(float, measures))
        for rule, measures in expected.items()
        if rule not in redundant
    )
    assert bool(result.why_empty) == (not len(result))


def test_the_order_is_the_same_on_any_number_of_threads(monkeypatch):
    monkeypatch.setattr(rules, "_CANDIDATES_AT_ONCE", 50)
    baskets = random_baskets(5, 800, 30, 10)
    one, four = (
        association_rules(frequent_itemsets(baskets, min_count=3, threads=threads)).to_frame()
        for threads in (1, 4)
    )
    assert one.equals(four)
    keys = list(zip(one["lift"], one["count"], strict=True))
    assert keys == sorted(keys, reverse=True)


@pytest.mark.parametrize("descending", [False, True])
def test_sorting_by_each_column_is_stable(descending):
    itemsets = frequent_itemsets(random_baskets(1, 200, 15, 6), min_count=3)
    for listing in itemsets, association_rules(itemsets, min_confidence=0.1, max_consequent=2):
        records = listing.records(as_text=False)
        for place, column in enumerate(listing.columns):
            expected = sorted(records, key=lambda record: record[place], reverse=descending)
            ordered = listing.sorted_by(column, descending=descending)
            assert ordered.records(as_text=False) == expected


def test_filtering_and_the_baskets_behind_a_rule():
    baskets = random_baskets(2, 200, 9, 6)
    result = association_rules(frequent_itemsets(baskets, min_count=3), max_consequent=2)
    records, wanted = result.records(as_text=False), result.mined.baskets.matching("i3|I4")
    for side, items in {
        "if": lambda r: r[0],
        "then": lambda r: r[1],
        None: lambda r: r[0] + r[1],
    }.items():
        expected = [record for record in records if {"i3", "i4"} & set(items(record))]
        assert result.holding(wanted, side).records(as_text=False) == expected
    for row in range(0, len(records), 7):
        given, then = map(set, records[row][:2])
        covered = [place for place, basket in enumerate(baskets) if given <= set(basket)]
        right, wrong = result.baskets_behind(row)
        assert right.tolist() == [place for place in covered if then <= set(baskets[place])]
        assert sorted([*right, *wrong]) == covered


@pytest.mark.parametrize("support", [0.28, 28 / 100, 2.8 / 10])
def test_an_itemset_exactly_at_the_support_is_frequent(support):
    itemsets = frequent_itemsets([["A", "B"]] * 7 + [["C"]] * 18, min_support=support)
    assert found(itemsets)[("A", "B")] == 7


def test_a_rule_exactly_at_the_confidence_is_kept():
    itemsets = frequent_itemsets([["A", "B"]] * 7 + [["A"]] * 18, min_count=1)
    assert len(association_rules(itemsets, min_confidence=0.28)) == 2
    assert len(association_rules(itemsets, min_confidence=0.2801)) == 1


@pytest.mark.parametrize(("longest", "count"), [(1, 9), (2, 12), (0, 12), (None, 12)])
def test_the_size_of_the_consequent(longest, count):
    itemsets = frequent_itemsets([["a", "b", "c"]] * 2)
    assert len(association_rules(itemsets, max_consequent=longest)) == count


def test_items_are_texts_that_count_once():
    baskets = iter([("tea", " tea", "tea"), {7, None}, ["7", math.nan, ""], []])
    itemsets = frequent_itemsets(baskets, min_count=1)
    assert itemsets.records(as_text=False) == [(("tea",), 1, 1, 0.25), (("7",), 1, 2, 0.5)]


def test_past_the_budget_of_itemsets_it_says_which_length_fits():
    baskets = [range(40)] * 2
    with pytest.raises(DataError, match=r"5,000,000 frequent itemsets.*length to 6 or less"):
        frequent_itemsets(baskets)


@pytest.mark.parametrize(("items", "length"), [(200, 1), (40, 1), (9, 2)])
def test_the_budget_holds_at_every_level(monkeypatch, items, length):
    monkeypatch.setattr(apriori, "BUDGET", 100)
    with pytest.raises(DataError, match=f"length to {length} or less"):
        frequent_itemsets([range(items)] * 2)


def test_the_budget_of_rules_is_exact(monkeypatch):
    itemsets = frequent_itemsets([range(8)] * 2)
    monkeypatch.setattr(rules, "BUDGET", 3**8 - 2**9 + 1)
    assert len(association_rules(itemsets, max_consequent=0)) == rules.BUDGET
    monkeypatch.setattr(rules, "BUDGET", rules.BUDGET - 1)
    with pytest.raises(DataError, match=r"rules\. Raise the minimum confidence"):
        association_rules(itemsets, max_consequent=0)


@pytest.mark.parametrize(
    ("baskets", "mining", "demands", "reason"),
    [
        ("a b c", {"min_support": 0.5}, {}, "the highest is 33.3% (count 1)"),
        ("a a b", {}, {}, "of one item is 66.7% (count 2)"),
        ("ab ab", {"max_length": 1}, {}, "Raise the maximum length"),
        ("ab a a a b", {}, {"min_confidence": 0.9}, "confidence: the highest is 50%"),
        ("ab ab c", {}, {"min_lift": 2}, "lift: the highest is 1.5"),
        ("ab ab c", {}, {"then_has": "c"}, "require or bar fewer items"),
    ],
)
def test_no_rules_come_with_what_to_change(baskets, mining, demands, reason):
    itemsets = frequent_itemsets(map(list, baskets.split()), **mining)
    result = association_rules(itemsets, **demands)
    assert "no rules" in str(result.notices[-1]) and reason in str(result.notices[-1])
    assert list(result.to_frame().columns[:3]) == ["if", "then", "count"]


@pytest.mark.parametrize(
    ("baskets", "keywords", "error", "text"),
    [
        ([["a"]], {"min_support": 10}, SettingsError, "For 10%, give 0.1; .* minimum count"),
        ([["a"]], {"min_support": 0}, SettingsError, "above 0"),
        ([["a"]], {"min_support": math.nan}, SettingsError, "above 0"),
        ([["a"]], {"min_support": 0.1, "min_count": 2}, SettingsError, "not both"),
        ([["a"]], {"min_count": 0.5}, SettingsError, "whole number"),
        ([["a"]], {"support": 0.5}, SettingsError, "no setting named support"),
        ([["whole milk"]], {"without": "milk"}, DataError, "No item matches milk.*whole milk"),
        (["milk", "tea"], {}, DataError, "as a list of items"),
        ([[["a"]]], {}, DataError, "as a list of items"),
        ([], {}, DataError, "no items"),
        ([[], [None]], {}, DataError, "no items"),
    ],
)
def test_mistakes_get_a_sentence(baskets, keywords, error, text):
    with pytest.raises(error, match=text):
        frequent_itemsets(baskets, **keywords)


def test_two_items_cannot_both_be_a_single_consequent():
    with pytest.raises(SettingsError, match=r"a\|b"):
        association_rules(frequent_itemsets([["a", "b"]]), then_has=["a", "b"])


def test_each_level_is_reported():
    stages = []
    frequent_itemsets([range(5)], progress=Progress(lambda stage, _: stages.append(stage)))
    lengths = [stage.values["length"] for stage in stages if "length" in stage.values]
    assert list(dict.fromkeys(lengths)) == [2, 3, 4, 5]


def test_cancelling_stops_in_the_middle_of_a_level():
    shares = []

    def cancel_soon(stage, share):
        if stage.values.get("length") == 5:
            shares.append(share)
            if share:
                progress.cancel()

    progress = Progress(cancel_soon)
    with pytest.raises(Cancelled):
        frequent_itemsets([range(40)], max_length=5, threads=1, progress=progress)
    assert len(shares) == 2 and shares[-1] < 0.5


def test_cancelling_stops_a_long_search_for_rules():
    # Half a million itemsets with a billion ways to part them, none of which has the lift.
    itemsets, progress = frequent_itemsets([range(19)], threads=1), Progress()
    longest = itemsets[-4000:]
    # Loading the kernel takes time, which is not the search's.
    association_rules(itemsets[:30])
    threading.Timer(0.05, progress.cancel).start()
    started = time.thread_time()
    with pytest.raises(Cancelled):
        association_rules(longest, max_consequent=0, min_lift=2, progress=progress)
    assert time.thread_time() - started < 0.5


@pytest.mark.parametrize(
    ("name", "min_count", "count"),
    [
        ("groceries.csv", 10, 13_492),
        ("chess.dat", 1918, 254_944),
        ("T10I4D100K.dat", 100, 27_532),
        ("mushroom.dat", 813, 574_431),
    ],
)
def test_the_counts_of_other_miners(name, min_count, count):
    itemsets = frequent_itemsets(shared("data") / name, min_count=min_count)
    assert len(itemsets) == count
    if name == "groceries.csv":
        assert len(association_rules(itemsets, min_confidence=0.5)) == 5668


def test_an_array_of_flags_has_a_column_for_each_item():
    found = frequent_itemsets(np.array([[True, False], [True, True]]), min_count=1).to_frame()
    assert sorted(found["count"]) == [1, 1, 2] and ("0", "1") in found.iloc[:, 0].tolist()
