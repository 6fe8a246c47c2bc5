"""A CategorySet against Python's own sets."""

from itertools import combinations, product

from treewright.engine.tree.nodes.category_set import CategorySet

KNOWN = ("b", "a", "d", "c")


def every_set():
    for size in range(len(KNOWN) + 1):
        for codes in combinations(range(len(KNOWN)), size):
            names = {KNOWN[code] for code in codes}
            yield CategorySet(KNOWN, codes), names
            yield CategorySet(KNOWN, codes, lacks=True), set(KNOWN) - names


def assert_holds(found, names):
    in_order = tuple(name for name in KNOWN if name in names)
    assert found == in_order and hash(found) == hash(in_order) and len(found) == len(names)
    assert [name in found for name in KNOWN] == [name in names for name in KNOWN]


def test_complements_and_intersections():
    for (one, first), (other, second) in product(every_set(), repeat=2):
        assert_holds(one & ~other, first - second)
        assert_holds(CategorySet.of(KNOWN, list(first)), first)


def test_only_listing_walks_all_categories():
    class Unwalkable(tuple):
        __iter__ = None

    most = CategorySet(Unwalkable(KNOWN), [0], lacks=True)
    assert len(most & most) == 3 and "a" in most and list(~most) == ["b"]
