"""The table of segments in plain words, and what each decision adds up to."""

import numpy as np

from ..evaluation.segments import Segments, Total
from ..messages import Message
from ..readable import count
from ..tree.describing.money import Figures
from .boxes import PictureBoxes
from .glossary import OFF, TRAINING, rate_heading, rate_name, unseen_name
from .page import (
    Cell,
    PageBlock,
    Paragraph,
    Section,
    TableBlock,
    TableColumn,
    Text,
    amount,
    estimate,
    rate,
    share,
)
from .plain_words import IN_FULL, IN_SHORT
from .tables import bars, first_of, table_blocks

MOST_SEGMENTS, LEADING = 200, 3


def _totals(table: Segments, figures: Figures) -> list[Text]:
    sums = zip(table.model.money.measures, figures.sums.tolist(), strict=True)
    return [Message("Total {name}: {total}", name=name, total=amount(one)) for name, one in sums]


def _description(table: Segments, boxes: PictureBoxes, at: int, most: int) -> Cell:
    leaf = int(table.leaves[at])
    note = table.model.label_of(leaf).note
    return Cell(
        table.names[at],
        below=[*_totals(table, table.train.take(at)), *filter(None, [note])],
        outcome=_outcome(table, leaf),
        badge=str(table.ids[at]),
        clauses=boxes.rule(leaf, most) or [Message("All rows")],
    )


def _outcome(table: Segments, leaf: int) -> Text:
    tree, decision = table.model.shown, table.model.decisions[leaf]
    predicted = tree.predicted(leaf)
    if decision or not isinstance(predicted, str):
        return f"→ {decision}" if decision else ""
    if len(tree.task.classes) > 2:
        predicted += f" ({share(tree.shares[leaf, tree.prediction[leaf]])})"
    return Message("predicts {value}", value=predicted)


def _columns(
    table: Segments, boxes: PictureBoxes, order: list[int], most: int = IN_FULL
) -> list[TableColumn]:
    model, train, test = table.model, table.train, table.test
    tree, has_classes = model.shown, table.label is not None
    leaves, whole = table.leaves[order].tolist(), train.weight.sum()
    columns: list[TableColumn] = [
        (Message("Segment"), [_description(table, boxes, at, most) for at in order])
    ]
    sizes = [Cell(count(train.rows[at]), [share(train.weight[at] / whole)]) for at in order]
    columns.append((Message("Rows"), sizes))

    def smoothed(leaf: int) -> list[Text]:
        if tree.smoothed is None or not tree.is_smoothed[leaf]:
            return []
        value = rate(tree.smoothed[leaf, table.label or 0], has_classes)
        return [Message("smoothed {rate}", rate=value)]

    rates = train.rate[order].tolist()
    tested = test.rate[order].tolist() if test else []
    lengths = bars(rates + tested, has_classes)
    cells = zip(rates, leaves, lengths, strict=False)
    own = [Cell(rate(value, has_classes), smoothed(leaf), bar) for value, leaf, bar in cells]
    columns.append((rate_heading(has_classes), own))
    if test:
        others = [
            Cell(rate(value, has_classes), bar=bar, warning=OFF if table.is_off[at] else "")
            for value, at, bar in zip(tested, order, lengths[len(order) :], strict=True)
        ]
        columns.append((Message("In test rows"), others))
    if model.money.has_profit:
        columns.append((Message("Profit"), [amount(train.profit[at]) for at in order]))
    return columns


def segments_section(table: Segments, boxes: PictureBoxes) -> Section:
    model = table.model
    # The smallest segments give way, so that the table still covers most rows.
    order = sorted(np.argsort(-table.train.weight, kind="stable")[:MOST_SEGMENTS].tolist())
    by_profit = Message("the profit of a row")
    sentences = [
        Message("Every row belongs to one segment: the one whose conditions it all meets."),
        Message(
            "The figures are those of the training rows, and the order is by {measure}.",
            measure=by_profit if model.money.has_profit else rate_name(model),
        ),
    ]
    if model.task.classes and model.money.has_profit:
        sentences.append(Message("The table gives {measure}.", measure=rate_name(model)))
    asides = [
        Message(
            "The conditions name the values that the training rows had. The model also has a "
            "place for any blank or new value."
        )
    ]
    if model.shown.smoothed is not None:
        asides.append(
            Message(
                "The tree is optimised. It predicts by smoothed values, which lean less on the "
                "luck of a segment's own rows."
            )
        )
    if len(order) < len(table):
        sentences.append(
            Message(
                "Of {total:,} segments, these are the {shown:,} largest.",
                total=len(table),
                shown=len(order),
            )
        )
    blocks = [
        Paragraph(sentences),
        TableBlock.of(_columns(table, boxes, order)),
        Paragraph(asides, "aside"),
    ]
    return Section(Message("The segments"), blocks)


def leading_blocks(table: Segments, boxes: PictureBoxes) -> list[PageBlock]:
    """Pick out of many segments the few that earn most, or that hold most beyond their share."""
    train = table.train
    excess = train.hits - train.weight * train.total().rate
    worth = train.profit if table.model.money.has_profit else excess
    order = np.argsort(-worth, kind="stable")[:LEADING].tolist()
    measure = Message("the profit") if table.model.money.has_profit else rate_name(table.model)
    heading = Message("The segments that add most to {measure}", measure=measure)
    return table_blocks(heading, _columns(table, boxes, order, IN_SHORT))


def decision_sections(table: Segments) -> list[Section]:
    """Add up each decision's segments, in the training rows and in those that were held back."""
    model, has_classes = table.model, table.label is not None
    lines: list[tuple[Text, Message, Total]] = []
    for name, group in list(table.by_decision.items())[:MOST_SEGMENTS]:
        lines.append((name or Message("undecided"), TRAINING, group.train))
        lines += [(lines[-1][0], unseen_name(model), group.test)] if group.test else []
    if not lines:
        return []

    def profit(rows: Message, total: Total) -> Cell:
        margin = [] if rows == TRAINING else [f"± {estimate(total.margin, 2)}"]
        return Cell(amount(float(total.figures.profit)), margin)

    names = [Cell(name, [rows, *_totals(table, one.figures)]) for name, rows, one in lines]
    totals = [total for _, _, total in lines]
    columns: list[TableColumn] = [
        (Message("Decision"), names),
        (
            Message("Rows"),
            [Cell(count(round(one.figures.rows)), [share(one.share)]) for one in totals],
        ),
        (rate_heading(has_classes), [rate(float(one.figures.rate), has_classes) for one in totals]),
        (Message("Share of the total"), [share(one.class_share) for one in totals]),
    ]
    sentences = [
        Message(
            "The table gives {measure} under each decision, and how much of its total lies there.",
            measure=rate_name(model),
        )
    ]
    if model.money.has_profit:
        columns.append((Message("Profit"), [profit(rows, total) for _, rows, total in lines]))
        sentences.append(
            Message(
                "The profit is what acting on those rows would earn, whatever the decision is. "
                "The margin is that of a 95% interval."
            )
        )
    shown = min(len(table.by_decision), MOST_SEGMENTS)
    blocks: list[PageBlock] = [Paragraph(sentences), TableBlock.of(columns)]
    return [Section(Message("The decisions"), blocks + first_of(shown, len(table.by_decision)))]
