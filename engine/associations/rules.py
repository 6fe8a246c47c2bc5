"""Association rules, from itemsets."""

from dataclasses import dataclass
from math import comb
from threading import Lock
from typing import ClassVar

import numpy as np

from ..arrays import Array, Floats, Integers
from ..messages import DataError, Message, SettingsError
from ..progress import Progress
from ..workers import Workers
from .apriori import spans
from .itemsets import Itemsets
from .kernels.lattice import LONGEST
from .kernels.rules import FIRST_IF_HAS, Constraints, Stacks, find_rules
from .listing import Listing, Mined
from .settings import BUDGET, RULE_MEASURES, RuleSettings, as_fraction

WHOLE, IF, THEN = range(3)
_CANDIDATES_AT_ONCE = 100_000
# A rule is no chance variant if it beats each simpler one by more than so many standard errors.
# The usual two are too few, since every item gives a simple rule another variant to try.
CHANCE = 3.0


@dataclass(frozen=True, eq=False, repr=False)
class Rules(Listing):
    """This lists rules, by falling lift until sorted. Ties go by count, then the shortest first."""

    SIDES: ClassVar = {"if": IF, "then": THEN}
    MEASURES = RULE_MEASURES

    settings: RuleSettings

    def measure(self, name: str) -> Array:
        if name in ("count", "support"):
            return super().measure(name)
        both, antecedent, total = self.counts(), self.counts(IF), len(self.mined.baskets)
        if name == "confidence":
            return both / antecedent
        # Each is one quotient of whole numbers, so rules that tie do so exactly.
        consequent = self.counts(THEN)
        if name == "lift":
            return both * total / (antecedent * consequent)
        if name == "leverage":
            return (both * total - antecedent * consequent) / total**2
        misses = (antecedent - both) * total
        conviction = np.full(len(self), np.inf)
        np.divide(antecedent * (total - consequent), misses, out=conviction, where=misses > 0)
        return conviction

    def baskets_behind(self, row: int) -> tuple[Integers, Integers]:
        """Return the baskets for which a rule is right, and those with only its if side."""
        antecedent, consequent = (
            self.mined.baskets.holding(items[items >= 0])
            for items in self.mined.items(self.rows[row, IF:])
        )
        return np.flatnonzero(antecedent & consequent), np.flatnonzero(antecedent & ~consequent)


def derive_rules(itemsets: Itemsets, settings: RuleSettings, progress: Progress) -> Rules:
    """Find the rules of these itemsets that meet the settings."""
    mined, lattice = itemsets.mined, itemsets.mined.lattice
    constraints = _constraints(itemsets, settings)
    sources = np.flatnonzero(constraints.chosen & (lattice.length > 1)).astype(np.int32)
    stop = np.frombuffer(progress.stop_flag, np.uint8)
    lock, total, highest = Lock(), 0, np.zeros(2)

    sizes = range(1, constraints.max_consequent + 1)
    by_length = np.array([sum(comb(length, size) for size in sizes) for length in range(LONGEST)])
    candidates = by_length[lattice.length[sources]]

    def search(span: tuple[int, int]) -> Array:
        nonlocal total
        stage = Message("Rules; {found:,} so far", found=total)
        progress.report(stage, span[0] / len(sources))
        part, best = slice(*span), np.zeros(2)
        masks = np.empty(len(constraints.matches), np.int64)
        stacks = Stacks(np.empty(LONGEST, np.int32), masks, *np.empty((2, LONGEST**2, 4), np.int64))
        found = np.empty((candidates[part].sum(), 3), np.int32)
        count = find_rules(lattice, constraints, sources[part], stacks, found, best, stop)
        with lock:
            total += count
            np.maximum(highest, best, out=highest)
        if total > BUDGET:
            raise DataError(
                "There are more than {budget:,} rules. Raise the minimum confidence, lift or "
                "support, lower the maximum length, or drop the redundant rules.",
                budget=BUDGET,
            )
        return found[:count].copy()

    with Workers(mined.settings.threads, progress) as workers:
        parts = workers.map(search, spans(candidates, _CANDIDATES_AT_ONCE))
    progress.check()
    rows = np.concatenate([np.empty((0, 3), np.int32), *parts])
    why_empty = None if total else _why_none(itemsets, settings, len(sources), highest)
    rules = Rules(mined, rows, why_empty, settings)
    return rules.sorted_by("count", progress=progress).sorted_by("lift", progress=progress)


def _constraints(itemsets: Itemsets, settings: RuleSettings) -> Constraints:
    """Put the settings in the form that the kernel takes."""
    mined = itemsets.mined
    matching = mined.baskets.matching
    required = [matching(pattern) for pattern in (*settings.if_has, *settings.then_has)]
    matches = np.array([matching(*settings.if_lacks), matching(*settings.then_lacks), *required])
    first_then_has = FIRST_IF_HAS + len(settings.if_has)
    max_consequent = min(int(settings.max_consequent or LONGEST), LONGEST)
    if max_consequent == 1 and not matches[first_then_has:].all(axis=0).any():
        raise SettingsError(
            "One item cannot be all of {items}. Allow more items after then, "
            "or ask for any of them as {pattern}.",
            items=", ".join(settings.then_has),
            pattern="|".join(settings.then_has),
        )
    chosen = np.zeros(len(mined.lattice.length), bool)
    chosen[itemsets.rows[:, 0]] = True
    return Constraints(
        *as_fraction(settings.min_confidence).as_integer_ratio(),
        float(as_fraction(settings.min_lift)),
        max_consequent,
        bool(settings.drop_redundant or settings.drop_chance),
        CHANCE * bool(settings.drop_chance),
        chosen,
        np.ascontiguousarray(matches[:, mined.item_of_rank]),
        first_then_has,
    )


def _why_none(itemsets: Itemsets, settings: RuleSettings, sources: int, highest: Floats) -> Message:
    """Say which setting to change, when no rule was found."""
    confidence, lift = highest
    if lift:
        reason = Message("Lower the minimum lift: the highest is {lift:.4g}.", lift=lift)
    elif confidence:
        reason = Message(
            "Lower the minimum confidence: the highest is {confidence:.4g}%.",
            confidence=100 * confidence,
        )
    elif sources:
        reason = Message("Lower the minimum support, or require or bar fewer items.")
    else:
        reason = itemsets.why_empty or _why_no_pairs(itemsets.mined)
    return Message("Found no rules. {reason}", reason=reason)


def _why_no_pairs(mined: Mined) -> Message:
    if mined.settings.max_length == 1 or mined.lattice.length[-1] > 1:
        return Message("A rule needs a longer itemset. Raise the maximum length.")
    count = mined.lattice.baskets[1:].max(initial=0)
    return Message(
        "No two items are frequent together. Lower the minimum support: the highest of one item "
        "is {support:.3g}% (count {count:,}).",
        support=100 * count / len(mined.baskets),
        count=count,
    )
