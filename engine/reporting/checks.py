"""A check on new rows: whether the population has moved, and whether the segments still hold."""

import math
from collections.abc import Sequence

import numpy as np

from ..checking.result import Check, DecisionCheck, LeafCheck
from ..checking.verdict import has_moved
from ..messages import Message
from ..readable import count
from .boxes import PictureBoxes
from .charts import ChartAxis, ChartLine, Charts, LineChart, chart
from .glossary import MEASURES, OFF, PSI, measure_text, rate_heading
from .page import (
    Cell,
    FactsBlock,
    PageBlock,
    Paragraph,
    Section,
    TableColumn,
    Text,
    amount,
    decimals,
    rate,
    share,
)
from .performance import agreement_chart
from .plain_words import IN_SHORT
from .tables import bars, table_blocks

MOST_LINES, MOST_CHECKED = 60, 15
NEW_ROWS, MOVED = Message("New rows"), Message("moved")


def _was(value: str) -> list[Text]:
    return [] if value == "–" else [Message("was {value}", value=value)]


def _group_columns(check: Check, groups: Sequence[LeafCheck | DecisionCheck]) -> list[TableColumn]:
    """Give the figures that segments and decisions share, each above its value in training."""
    has_classes = check.class_name is not None
    columns: list[TableColumn] = [
        (Message("Rows"), [count(one.rows) for one in groups]),
        (
            Message("Share"),
            [Cell(share(one.share), _was(share(one.expected_share))) for one in groups],
        ),
    ]
    if check.judged_rows:
        rates = [
            Cell(
                rate(one.rate, has_classes),
                _was(rate(one.expected_rate, has_classes)),
                warning=OFF if isinstance(one, LeafCheck) and one.is_off else "",
            )
            for one in groups
        ]
        columns.append((rate_heading(has_classes), rates))
    if not math.isnan(check.profit):
        columns.append((Message("Profit"), [amount(one.profit) for one in groups]))
    return columns


def _segment_blocks(check: Check, boxes: PictureBoxes) -> list[PageBlock]:
    shown = sorted(check.leaves, key=lambda leaf: (not leaf.is_off, -leaf.rows))[:MOST_CHECKED]
    places = {node: at for at, node in enumerate(boxes.ids.tolist())}
    names = [
        Cell(
            one.name,
            clauses=boxes.rule(places[one.node], IN_SHORT) if one.node in places else (),
            badge=str(one.node),
            outcome=one.decision and f"→ {one.decision}",
        )
        for one in shown
    ]
    columns = [(Message("Segment"), names), *_group_columns(check, shown)]
    has_classes = check.class_name is not None
    if check.judged_rows:
        ends = ([rate(end, has_classes) for end in (one.low, one.high)] for one in shown)
        ranges = ["–" if a == "–" else Message("{low} to {high}", low=a, high=b) for a, b in ends]
        columns.insert(4, (Message("95% interval"), ranges))
    sentences = [Message("Segments that are off come first, and then the largest.")]
    if check.swaps:
        pairs = ", ".join(f"{first} ↔ {second}" for first, second in check.swaps[:10])
        pairs += ", …" * (len(check.swaps) > 10)
        sentences.append(Message("These have swapped rank since training: {pairs}.", pairs=pairs))
    return table_blocks(
        Message("The segments in the new rows"), columns, len(check.leaves), sentences
    )


def _decision_blocks(check: Check) -> list[PageBlock]:
    if not (shown := check.decisions[:MOST_LINES]):
        return []
    names = [one.decision or Message("undecided") for one in shown]
    columns = [(Message("Decision"), names), *_group_columns(check, shown)]
    return table_blocks(Message("The decisions in the new rows"), columns, len(check.decisions))


def _variable_blocks(check: Check) -> list[PageBlock]:
    if not (shown := check.variables[:MOST_LINES]):
        return []
    # Bars are measured against a shift that matters, so that small ones look small.
    lengths = bars([*(one.psi for one in shown), 0.25])
    shifts = [
        Cell(decimals(one.psi), bar=bar, warning=MOVED if has_moved(one) else "")
        for one, bar in zip(shown, lengths, strict=False)
    ]
    columns: list[TableColumn] = [(Message("Variable"), [one.name for one in shown]), (PSI, shifts)]
    sentences = [Message("A shift below 0.1 is small, and one above 0.25 is large.")]
    if all(one.distribution for one in shown):
        blanks = [Cell(share(one.blanks), _was(share(one.expected_blanks))) for one in shown]
        columns.append((Message("Blank or new values"), blanks))
    else:
        sentences.append(Message("This model's file lets only shifts between branches be seen."))
    return table_blocks(Message("What has moved"), columns, len(check.variables), sentences)


def _measure_blocks(check: Check) -> list[PageBlock]:
    if not (now := check.measures):
        return []
    then = [measure_text(name, check.expected_measures.get(name, math.nan)) for name in now]
    columns: list[TableColumn] = [
        (Message("Measure"), [MEASURES[name] for name in now]),
        (Message("When tested") if check.was_tested else Message("Training rows"), then),
        (NEW_ROWS, [measure_text(name, value) for name, value in now.items()]),
    ]
    return table_blocks(Message("Then and now"), columns)


def _period_charts(check: Check) -> list[LineChart]:
    if len(check.periods) < 2:
        return []
    periods, x = list(check.periods.values()), np.arange(len(check.periods), dtype=float)
    across = ChartAxis(
        Message("{text}", text=check.by), names=[name or "–" for name in check.periods]
    )
    shifts = [
        ChartLine(Message("A large shift"), x[[0, -1]], [0.25, 0.25], "guide"),
        ChartLine(NEW_ROWS, x, [one.psi for one in periods]),
    ]
    explanation = Message("This is how far the rows' spread over the segments is from training's.")
    charts = [chart(Message("Shift by period"), explanation, across, ChartAxis(PSI), shifts)]
    if check.judged_rows:
        has_classes = check.class_name is not None
        rates = [
            ChartLine(Message("Expected"), x, [one.expected_rate for one in periods], "second"),
            ChartLine(Message("Actual"), x, [one.rate for one in periods]),
        ]
        explanation = Message("While the two lines stay together, the predictions hold.")
        up = ChartAxis(rate_heading(has_classes), has_classes, has_classes)
        charts.append(chart(Message("Outcome by period"), explanation, across, up, rates))
    return charts


def _period_blocks(check: Check) -> list[PageBlock]:
    if not (shown := dict(list(check.periods.items())[:MOST_LINES])):
        return []
    periods, has_classes = shown.values(), check.class_name is not None
    columns: list[TableColumn] = [
        (check.by or "", [name or Message("blank") for name in shown]),
        (Message("Rows"), [count(one.rows) for one in periods]),
        (
            PSI,
            [Cell(decimals(one.psi), warning=MOVED if has_moved(one) else "") for one in periods],
        ),
    ]
    if check.judged_rows:
        columns += [
            (Message("Expected"), [rate(one.expected_rate, has_classes) for one in periods]),
            (Message("Actual"), [rate(one.rate, has_classes) for one in periods]),
            (Message("Segments off"), [count(len(one.off)) for one in periods]),
        ]
    return table_blocks(Message("By period"), columns, len(check.periods))


def _about_segments(sentence: Message) -> Message:
    """Word a sentence of the verdict as a report does, which calls a leaf a segment."""
    values = sentence.values
    by_words = {
        "to another leaf": Message(
            "Do not trust these figures or the exported SQL: of {rows:,} fetched rows, the "
            "database sent {count:,} to another segment than Treewright does.",
            **values,
        ),
        "into the leaves": Message(
            "These {rows:,} rows fall into the segments much as the training rows did (PSI {psi}), "
            "but there is a shift in {names}.",
            **values,
        ),
        "No leaf is off": Message(
            "No segment is off by more than chance, and {subject} is {rate} where {expected} was "
            "expected.",
            **values,
        ),
        "{leaves:,} leaves": Message(
            "The prediction is off in {count:,} of {leaves:,} segments ({nodes}), with {share} "
            "of the rows, and {subject} is {rate} where {expected} was expected.",
            **values,
        ),
    }
    return next((own for words, own in by_words.items() if words in sentence.template), sentence)


def check_verdict(check: Check) -> Paragraph:
    is_amiss = has_moved(check) or check.off or check.misrouted
    sentences = [
        Message("The tree's segments were also checked on new rows."),
        *map(_about_segments, check.verdict),
    ]
    if check.where:
        sentences.insert(
            1, Message("Only those that meet this were taken: {text}.", text=check.where)
        )
    return Paragraph(sentences, "caution" if is_amiss else "lead")


def check_section(check: Check, boxes: PictureBoxes, file_name: str | None) -> Section:
    facts: list[tuple[Text, Text]] = [(Message("File"), file_name)] if file_name else []
    facts.append((Message("Rows"), count(check.rows)))
    if check.judged_rows != check.rows:
        facts.append((Message("With a known outcome"), count(check.judged_rows)))
    if not math.isnan(check.profit):
        figures = {"profit": amount(check.profit), "expected": amount(check.expected_profit)}
        facts.append(
            (Message("Profit"), Message("{profit}, where {expected} was expected", **figures))
        )
    charts = _period_charts(check)
    if not math.isnan(check.expected_rate):
        has_classes = check.class_name is not None
        figures_by_leaf = ((one.expected_rate, one.rate, one.share) for one in check.leaves)
        expected, found, sizes = np.array(list(figures_by_leaf)).T
        is_off = np.array([one.is_off for one in check.leaves])
        up = ChartAxis(NEW_ROWS, has_classes, has_classes)
        charts.insert(0, agreement_chart(expected, found, sizes, is_off, up))
    blocks = [
        Paragraph([Message("Here new rows are sent through the tree, and compared with its own.")]),
        FactsBlock(facts),
        Charts(charts),
        *_variable_blocks(check),
        *_measure_blocks(check),
        *_period_blocks(check),
        *_decision_blocks(check),
        *_segment_blocks(check, boxes),
    ]
    return Section(Message("Does it still hold?"), blocks)
