"""A check in two or three plain sentences: who the rows are, how the leaves hold, how it ranks."""

import math

from ..data.table import listing
from ..messages import Figure, Message
from .figures import MOVED, MOVED_FAR
from .result import Check, VariableCheck


def has_moved(found: Check | VariableCheck) -> bool:
    """Tell whether a PSI is both large enough to matter and beyond chance."""
    return found.psi >= max(MOVED, found.psi_by_chance)


def _shows_a_shift(period: Check) -> bool:
    """Tell whether a period's leaves have moved. Of many, some pass the usual bound by chance."""
    return bool(period.variables) and period.psi >= max(MOVED, 2 * period.psi_by_chance)


def check_sentences(check: Check) -> tuple[Message, ...]:
    sentences = [_on_routing(check), _on_population(check), _on_leaves(check), _on_power(check)]
    return tuple(filter(None, sentences))[:3]


def _on_routing(check: Check) -> Message | None:
    if not check.misrouted:
        return None
    return Message(
        "Do not trust these figures or the exported SQL: of {rows:,} fetched rows, the database "
        "sent {count:,} to another leaf than Treewright does.",
        rows=check.fetched_rows,
        count=len(check.misrouted),
    )


def _on_population(check: Check) -> Message:
    if math.isnan(check.psi):
        return Message("The model has no counts by which to tell whether the population has moved.")
    moved = [each for each in check.variables if has_moved(each)]
    figures = {"rows": check.rows, "psi": f"{check.psi:.2f}"}
    names = listing([each.name for each in moved or check.variables[:1]], 3)
    if has_moved(check) and check.psi > MOVED_FAR:
        return Message(
            "These {rows:,} rows are a very different population from the training rows "
            "(PSI {psi}), most of all in {names}.",
            names=names,
            **figures,
        )
    if has_moved(check):
        return Message(
            "These {rows:,} rows have moved somewhat from the training rows (PSI {psi}), most of "
            "all in {names}.",
            names=names,
            **figures,
        )
    if moved:
        return Message(
            "These {rows:,} rows fall into the leaves much as the training rows did (PSI {psi}), "
            "but there is a shift in {names}.",
            names=names,
            **figures,
        )
    shifted = [name for name, each in check.periods.items() if _shows_a_shift(each)]
    # Rows that were parted by one of the tree's own variables are bound to differ.
    if shifted and all(each.name != check.by for each in check.variables):
        worst = max(shifted, key=lambda name: check.periods[name].psi)
        return Message(
            "These {rows:,} rows are like the training rows as a whole (PSI {psi}), but not when "
            "taken by {by}: least of all in {period}, where {name} has moved.",
            by=check.by,
            period=worst or Message("(blank)"),
            name=check.periods[worst].variables[0].name,
            **figures,
        )
    if check.psi >= MOVED:
        return Message(
            "The rows are too few ({rows:,}) to tell whether the population has moved: chance "
            "alone could give their PSI of {psi}.",
            **figures,
        )
    return Message("These {rows:,} rows are like the training rows (PSI {psi}).", **figures)


def _on_leaves(check: Check) -> Message | None:
    if not check.judged_rows:
        return Message(
            "They have no {name}, so whether the predictions still hold is not known.",
            name=check.target or Message("target"),
        )
    if math.isnan(check.expected_rate):
        return None
    subject = Message("the mean of {name}", name=check.target)
    rate, expected = (Figure(f"{each:,.4g}") for each in (check.rate, check.expected_rate))
    if abs(check.expected_rate) >= 1000:
        rate, expected = (Figure(f"{each:,.0f}") for each in (check.rate, check.expected_rate))
    if check.class_name is not None:
        subject = Message("the rate of {name}", name=f"{check.target} = {check.class_name}")
        digits = 1 if check.expected_rate >= 0.01 else 3
        rate, expected = (
            Figure(f"{each:.{digits}%}") for each in (check.rate, check.expected_rate)
        )
    figures = {"subject": subject, "rate": rate, "expected": expected}
    if not check.off:
        return Message(
            "No leaf is off by more than chance, and {subject} is {rate} where {expected} was "
            "expected.",
            **figures,
        )
    return Message(
        "The prediction is off in {count:,} of {leaves:,} leaves ({nodes}), with {share} of the "
        "rows, and {subject} is {rate} where {expected} was expected.",
        count=len(check.off),
        leaves=len(check.leaves),
        nodes=listing(str(leaf.node) for leaf in sorted(check.off, key=lambda leaf: -leaf.rows)),
        share=f"{sum(leaf.share for leaf in check.off):.1%}",
        **figures,
    )


def _on_power(check: Check) -> Message | None:
    name = "r2" if check.class_name is None else "auc"
    now, then = (each.get(name, math.nan) for each in (check.measures, check.expected_measures))
    if math.isnan(now):
        return None
    figures = {"measure": "R²" if name == "r2" else "AUC", "now": f"{now:.3f}"}
    if math.isnan(then):
        return Message("The tree's {measure} is {now}.", **figures)
    if check.was_tested:
        return Message(
            "The tree's {measure} is {now}, against {then} when it was tested.",
            then=f"{then:.3f}",
            **figures,
        )
    return Message(
        "The tree's {measure} is {now}, against {then} on its training rows.",
        then=f"{then:.3f}",
        **figures,
    )
