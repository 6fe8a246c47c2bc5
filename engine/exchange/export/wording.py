"""Conditions in words, for the drawing, the outline, the rules and DOT alike.

People are told what the training rows had: the categories that were in the node, and blanks
where it had any. Where all else goes is said apart, by `unseen_in_words`.
"""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import and_

import numpy as np

from ...data.table import listing
from ...data.values.formatting import format_value
from ...data.variables import Variable
from ...messages import Message
from ...tree.nodes.category_set import CategorySet
from ...tree.nodes.splits import Categories
from ...tree.settings import Settings
from ...tree.tree import Tree
from .paths import Require, Requirement, Turn, requirement_of, turns, turns_into

_NEEDS_QUOTES = re.compile(r"""[,{}]|^['"\s]|\s$|^$""")


@lru_cache(4096)
def quoted(text: str) -> str:
    """Leave a text as it is, unless it would blur into a list or steer a terminal."""
    return text if text.isprintable() and not _NEEDS_QUOTES.search(text) else repr(text)


def preparation_in_words(settings: Settings) -> list[Message]:
    """Say how columns were derived and rows chosen, in lines that are printable."""

    def on_one_line(text: str) -> str:
        return text if text.isprintable() else repr(text)

    lines = [
        Message("Derived: {name} = {text}", name=quoted(name), text=on_one_line(text))
        for name, text in settings.derive
    ]
    if settings.where:
        lines.append(
            Message("Learned from the rows where {text}", text=on_one_line(settings.where))
        )
    if settings.test_where:
        lines.append(
            Message("Tested on the rows where {text}", text=on_one_line(settings.test_where))
        )
    if settings.group:
        lines.append(Message("Rows are held out together by {name}", name=quoted(settings.group)))
    return lines


def value_text(variable: Variable, value: float, digits: int = 15) -> str:
    """Write a number without an exponent, with its whole part and at least two more digits."""
    if variable.kind != "numeric" or not 1e-12 <= abs(value) < 1e21:
        return format_value(variable, value)
    digits = max(digits, len(f"{abs(value):.0f}") + 2)
    return np.format_float_positional(float(value), digits, fractional=False, trim="-")


def _all_listed(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names))


def _few_listed(names: Sequence[str]) -> str:
    return _all_listed(names) if len(names) < 5 else f"{_all_listed(names[:3])}, +{len(names) - 3}"


def as_seen(tree: Tree, turn: Turn) -> Requirement:
    """Narrow what a turn requires to what the training rows of its node had."""
    whole = seen = requirement_of(tree, turn)
    if isinstance(condition := turn.split.condition, Categories):
        present = CategorySet.of(whole.variable.categories, condition.present)
        seen = seen._replace(categories=whole.categories & present)
    if not turn.split.had_blanks:
        seen = seen._replace(admits_blank=False, surrogate_turns=())
    # Other rows than those that made the split may leave one side empty.
    return seen if seen.admits_known or seen.admits_blank else whole


def _required(tree: Tree, taken: Sequence[Turn], require: Require) -> Requirement:
    return reduce(and_, (require(tree, turn) for turn in taken))


@dataclass(frozen=True)
class Wording:
    """A way to put requirements in words. A screen translates them, and has less room."""

    say: Callable[[Message], str] = str
    listed: Callable[[Sequence[str]], str] = _all_listed
    # With 17, a cut reads back as exactly that number.
    digits: int = 17
    # Below the name of its variable, a branch need not repeat it.
    is_named: bool = True

    def __call__(self, requirement: Requirement) -> str:
        """Word one clause of a rule. It is empty where any row passes."""
        known, name = self.known(requirement), quoted(requirement.variable.name)
        if not requirement.admits_blank:
            return known or self.say(Message("{name} has no value that fits", name=name))
        if _admits_all_known(requirement) and not requirement.surrogate_turns:
            return ""
        text = self.or_blank(known, requirement.variable)
        if not requirement.surrogate_turns:
            return text
        ways = ", ".join(
            self.say(
                Message("left at {node}", node=turn.node_id)
                if turn.goes_left
                else Message("right at {node}", node=turn.node_id)
            )
            for turn in requirement.surrogate_turns
        )
        return self.say(Message("{condition} and sent {ways}", condition=text, ways=ways))

    def known(self, requirement: Requirement) -> str:
        """Word the known values that pass. It is empty where none do."""
        variable, name = requirement.variable, quoted(requirement.variable.name)
        if not requirement.admits_known:
            return ""
        if _admits_all_known(requirement):
            named = Message("{name} is not blank", name=name)
            return self.say(named if self.is_named else Message("known"))
        if variable.is_ordered:
            names = self.ranges(requirement.categories)
            named = Message("{name} is {categories}", name=name, categories=names)
            return self.say(named) if self.is_named else names
        if variable.is_categorical:
            names = self.listed(requirement.categories)
            named = Message("{name} in {categories}", name=name, categories=f"{{{names}}}")
            return self.say(named) if self.is_named else names
        low, high = (
            value_text(variable, end, self.digits) if math.isfinite(end) else ""
            for end in (requirement.low, requirement.high)
        )
        if low and high:
            short = Message("> {low} to {high}", low=low, high=high)
            return f"{low} < {name} <= {high}" if self.is_named else self.say(short)
        return f"{name} " * self.is_named + (f"> {low}" if low else f"<= {high}")

    def ranges(self, categories: CategorySet) -> str:
        """Word ordered categories by the ends of each stretch, as in A1 to B3."""
        return ", ".join(
            quoted(low)
            if low == high
            else self.say(Message("{low} to {high}", low=quoted(low), high=quoted(high)))
            for low, high in categories.runs
        )

    def or_blank(self, known: str, variable: Variable) -> str:
        if known:
            return self.say(Message("{condition} or blank", condition=known))
        named = Message("{name} is blank", name=quoted(variable.name))
        return self.say(named if self.is_named else Message("blank"))

    def branch(self, tree: Tree, child: int, fitted: Callable[[str], str] = str) -> str:
        """Word which rows went to a child. `fitted` may shorten all but the blanks."""
        taken = turns_into(tree, child)
        requirement, split = _required(tree, taken, as_seen), taken[-1].split
        known = fitted(self.known(requirement))
        if known and split.had_blanks and (split.surrogates or split.is_imputed):
            return self.say(Message("{condition} or some blanks", condition=known))
        return self.or_blank(known, requirement.variable) if requirement.admits_blank else known


def _admits_all_known(requirement: Requirement) -> bool:
    if requirement.variable.is_categorical:
        return len(requirement.categories) == len(requirement.variable.categories)
    return requirement.low == -math.inf and requirement.high == math.inf


in_words = Wording()
_in_brief = Wording(listed=_few_listed)


def child_for_blanks(tree: Tree, node: int) -> int:
    """Find the child that takes a blank for which no surrogate stands in."""
    return next(
        child
        for child in tree.children(node)
        if turns_into(tree, child)[-1].split.missing_go_to_left == (tree.parent[child] == child - 1)
    )


def unseen_in_words(tree: Tree, node: int) -> list[str]:
    """Say where a split sends what its training rows did not have."""
    split, ways = turns(tree, node)[0].split, []
    name = quoted(split.condition.variable)
    if not split.had_blanks and not split.surrogates:
        ways.append(
            f"a blank {name} goes with {_in_brief.branch(tree, child_for_blanks(tree, node))}"
        )
    if isinstance(split.condition, Categories):
        is_ordered = tree.task.variable(split.condition.variable).is_ordered
        unseen = []
        for child in tree.children(node):
            taken = turns_into(tree, child)
            whole, seen = (_required(tree, taken, way) for way in (requirement_of, as_seen))
            unseen.append((whole.categories & ~seen.categories, child))
        *others, (most, last) = sorted(unseen, key=lambda pair: len(pair[0]))
        for names, child in others:
            if names:
                listed = _in_brief.ranges(names) if is_ordered else _all_listed(names)
                ways.append(f"{{{listed}}} go with {_in_brief.branch(tree, child)}")
        if most:
            ways.append(f"any other {name} goes with {_in_brief.branch(tree, last)}")
    return ways


def blank_notices(tree: Tree, *, names_only: bool = False) -> list[Message]:
    """Name the used variables that had no blanks in training, and where theirs will go."""
    ways: dict[int, str] = {}
    for node in tree.inner[np.argsort(tree.depth[tree.inner], kind="stable")].tolist():
        index = int(tree.split_variable[node])
        if index in ways or tree.task.variables[index].name in tree.task.with_blanks:
            continue
        ways[index] = _in_brief.branch(tree, child_for_blanks(tree, node))
    if not ways:
        return []
    if names_only:
        return [
            Message(
                "The tree never saw a blank in {names}. Its rules say where one would go.",
                names=listing(tree.task.variables[index].name for index in ways),
            )
        ]
    has_surrogates = tree.conditions.records["is_surrogate"].any()
    notice = Message(
        "Some variables of this tree had no blanks in training. At its first split, a blank in "
        "each goes with: {ways}. The rules tell of every split.",
        ways="; ".join(ways.values()),
    )
    return [Message("{notice} Surrogates come first.", notice=notice) if has_surrogates else notice]
