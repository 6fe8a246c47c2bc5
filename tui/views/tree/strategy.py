"""What the drawing and the node panel say of a node's money, name and decision."""

from collections.abc import Iterator
from functools import cached_property

from treewright.engine.tree.describing.money import Figures
from treewright.engine.tree.model import Model

from ...language import _, say
from ..grid import Heading
from ..money import Statistic, amount, brief_amount, measure_values, money_cells, money_headings
from ..summary import TEST, TRAIN
from ..text import literal, percent


class Strategy:
    """This words each node's money and labels, by its index. All text is safe to draw."""

    def __init__(self, model: Model) -> None:
        self.model, self.money = model, model.money

    @cached_property
    def has_captions(self) -> bool:
        return any(label.name or label.decision for label in self.model.shown_labels.values())

    def decision(self, node: int) -> str:
        """Give the node's own decision, the one that it inherits, or nothing."""
        return literal(self.model.decisions[node])

    def decision_number(self, node: int) -> int | None:
        """Give the number of the colour for the node's decision, if a leaf has that decision."""
        decision, known = self.model.decisions[node], self.model.leaf_decisions
        return known.index(decision) if decision in known else None

    def caption(self, node: int) -> str:
        """Give the node's decision and its name, as far as it has them."""
        return " · ".join(filter(None, (self.decision(node), literal(self.model.names[node]))))

    def figures(self, node: int, label: int | None = None) -> list[Figures]:
        """Give the node's figures on the training rows and, if there are any, on the test rows."""
        tallies = filter(None, (self.model.scored, self.model.shown.test))
        return [self.money.figures(tally[node : node + 1], label).take(0) for tally in tallies]

    @property
    def titles(self) -> list[str]:
        """Name the lines that a box has for money. The profit comes first, as the last to go."""
        return [_("profit")] * self.money.has_profit + list(map(literal, self.money.measures))

    def texts(self, node: int, statistic: Statistic, label: int) -> list[list[str]]:
        """Give each of those lines its short text for each set of rows."""

        def show(value: float) -> str:
            return (
                f"{value:.0%}" if statistic == "share" and value == value else brief_amount(value)
            )

        by_set = [
            [brief_amount(float(one.profit))] * self.money.has_profit
            + list(map(show, measure_values(one, statistic)))
            for one in self.figures(node, label)
        ]
        return [list(line) for line in zip(*by_set, strict=True)]

    def headings(self, statistic: Statistic) -> list[Heading]:
        """Head the columns that a list of nodes adds for the money and the labels."""
        return money_headings(self.money, statistic) + [Heading(_("Segment"))] * self.has_captions

    def cells(self, node: int, statistic: Statistic, label: int | None = None) -> list[object]:
        """Fill those columns, from the node's training rows."""
        cells = money_cells(self.money, self.figures(node, label)[0], statistic)
        return [*cells, *[self.caption(node)] * self.has_captions]

    def label_facts(self, node: int) -> Iterator[tuple[str, str]]:
        """List the node's name, decision and note, as far as it has them."""
        model, own = self.model, self.model.label_of(node)
        for title, text, is_own in (
            (_("Name"), model.names[node], own.name),
            (_("Decision"), model.decisions[node], own.decision),
            (_("Note"), own.note, True),
        ):
            if text:
                yield title, literal(text) if is_own else _("{text}, inherited", text=literal(text))

    def money_facts(self, node: int) -> Iterator[tuple[str, str]]:
        """List the node's profit and measures in full."""
        if not self.money:
            return
        sets = list(zip(map(say, (TRAIN, TEST)), self.figures(node), strict=False))
        if self.money.has_profit:
            yield _("Profit"), ", ".join(f"{amount(float(one.profit))} {at}" for at, one in sets)
        if self.money.spend:
            returns = (f"{percent(float(one.return_on_spend)) or '–'} {at}" for at, one in sets)
            yield _("Return"), ", ".join(returns)
        task = self.model.task
        for place, name in enumerate(self.money.measures):
            for at, one in sets:
                parts = [amount(one.sums[place]), f"{_('mean')} {amount(one.means[place]) or '–'}"]
                if task.classes and (share := percent(one.class_shares[place])):
                    kind = literal(task.classes[task.class_of_interest])
                    parts.append(_("{share} in {name}", share=share, name=kind))
                yield f"{literal(name)}, {at}", ", ".join(parts)
