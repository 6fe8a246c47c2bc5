"""How well a tree ranks and predicts: the gains and profit charts, and what it relies on."""

import numpy as np

from ..arrays import Flags, Floats
from ..evaluation.gains import Gains
from ..evaluation.importance import split_importance
from ..evaluation.measures import classification_table
from ..evaluation.segments import Segments
from ..messages import Message
from ..readable import count
from ..tree.model import Model
from ..tree.nodes.profiles import Profiles
from ..tree.task import Task
from .charts import ChartAxis, ChartLine, Charts, LineChart, chart
from .glossary import TEST, TRAINING, subject, unseen_name
from .page import Cell, PageBlock, Section, TableColumn, share
from .tables import bars, table_blocks

MOST_CLASSES, MOST_VARIABLES, MOST_DOTS = 30, 12, 300
_BEST_FIRST = ChartAxis(Message("Share of the rows, best first"), is_share=True)


def ranked(profiles: Profiles) -> Gains | None:
    """Order the rows by what was predicted for them, so that their outcomes play no part.

    There is no ranking where shares of the total mean nothing, as with negative values.
    """
    observed, label = profiles.observed, profiles.task.class_of_interest
    score, hits = profiles.prediction, observed.hits(label)
    if profiles.task.classes:
        score = profiles.probabilities[:, label].round(13)
    if hits.min() < 0 or not hits.sum() > 0:
        return None
    rank = np.unique(-score, return_inverse=True)[1]
    return Gains(None, *(np.bincount(rank, one).astype(float) for one in (hits, observed.weight)))


def gains_charts(task: Task, sets: list[tuple[Message, Profiles]]) -> list[LineChart]:
    """Chart the gains of one or two sets of rows. The last is the one that counts."""
    series = [ChartLine(Message("Picking at random"), [0, 1], [0, 1], "guide")]
    for name, profiles in sets:
        if (gains := ranked(profiles)) is None:
            return []
        x, y = gains.cumulative_population_share, gains.cumulative_class_share
        is_last = profiles is sets[-1][1]
        series.append(
            ChartLine(name, np.append(0, x), np.append(0, y), "main" if is_last else "second")
        )
    explanation = Message(
        "Take the rows in the order of their predictions, highest first. The further the curve "
        "rises above the diagonal, the more you find for the same effort."
    )
    up = ChartAxis(Message("Share found of all {subject}", subject=subject(task)), is_share=True)
    return [chart(Message("Gains"), explanation, _BEST_FIRST, up, series)]


def _profit_chart(table: Segments) -> LineChart:
    unseen = table.test or table.held_out
    x, y = table.train.profit_curve()
    series = [ChartLine(TRAINING, x, y, "second" if unseen else "main")]
    if unseen:
        series.append(ChartLine(unseen_name(table.model), *unseen.profit_curve()))
    x, y = x[[table.peak]], y[[table.peak]]
    series.append(ChartLine(Message("peak at {share}", share=share(x[0])), x, y, "alert", [4]))
    explanation = Message(
        "Act on the segments in the order of the table. Profit rises while they pay, and falls "
        "once they cost more than they bring."
    )
    up = ChartAxis(Message("Profit per 1,000 rows"))
    return chart(Message("Profit"), explanation, _BEST_FIRST, up, series)


def agreement_chart(
    expected: Floats, found: Floats, sizes: Floats, is_off: Flags, up: ChartAxis
) -> LineChart:
    """Chart each segment's rate in other rows against its rate in training."""
    largest = np.argsort(-sizes, kind="stable")[:MOST_DOTS]
    both = np.append(expected[largest], found[largest])
    ends = [np.nanmin(both), np.nanmax(both)]
    radii = 2.5 + 7 * np.sqrt(sizes / sizes.max())
    series = [ChartLine(Message("Same as in training"), ends, ends, "guide")]
    usual, off = largest[~is_off[largest]], largest[is_off[largest]]
    series.append(
        ChartLine(Message("Segment"), expected[usual], found[usual], "main", radii[usual])
    )
    if len(off):
        name = Message("Off by more than chance")
        series.append(ChartLine(name, expected[off], found[off], "alert", radii[off]))
    explanation = Message(
        "Each dot is a segment, and a larger one has more rows. A dot near the line behaves as it "
        "did in training."
    )
    across = ChartAxis(TRAINING, up.is_share, up.from_zero)
    return chart(Message("Do the segments hold?"), explanation, across, up, series)


def class_blocks(profiles: Profiles, rows: Message) -> list[PageBlock]:
    """Say for each class how much of it is found, and how often predicting it is right."""
    if not profiles.task.classes:
        return []
    table = classification_table(profiles)
    shown = np.argsort(-table.totals, kind="stable")[:MOST_CLASSES].tolist()
    predicted = np.append(table.counts.sum(axis=0), np.zeros(len(table.actual)))
    right = np.append(table.counts.diagonal(), np.zeros(len(table.actual)))
    found = [float(table.correct_shares[at]) for at in shown]
    sure = [float(right[at] / (predicted[at] or np.nan)) for at in shown]

    def cells(shares: list[float]) -> list[Cell]:
        return [Cell(share(one), bar=one if one >= 0 else None) for one in shares]

    columns: list[TableColumn] = [
        (profiles.task.target.name, [table.actual[at] for at in shown]),
        (rows, [count(table.totals[at]) for at in shown]),
        (Message("Of these, predicted rightly"), cells(found)),
        (Message("Right when predicted"), cells(sure)),
    ]
    return table_blocks(Message("Right and wrong predictions"), columns, len(table.actual))


def _variable_blocks(model: Model) -> list[PageBlock]:
    used = [one for one in split_importance(model) if one.splits]
    if not (shown := used[:MOST_VARIABLES]):
        return []
    lengths = bars([max(one.share, 0) for one in shown], are_shares=True)
    shares = [Cell(share(one.share), bar=bar) for one, bar in zip(shown, lengths, strict=True)]
    explanation = Message(
        "This is each variable's part in what the tree's questions achieve on the training rows. "
        "It shows what goes together, and not what causes what."
    )
    columns = [
        (Message("Variable"), [Cell(one.variable.name) for one in shown]),
        (Message("Questions"), [Cell(count(one.splits)) for one in shown]),
        (Message("Importance"), shares),
    ]
    return table_blocks(Message("What the tree relies on"), columns, len(used), [explanation])


def performance_section(table: Segments) -> Section:
    model = table.model
    sets = [(TRAINING, model.profiles("train"))]
    sets += [(unseen_name(model), model.profiles("test"))] if model.is_tested else []
    charts = gains_charts(model.task, sets)
    if model.money.has_profit:
        charts.append(_profit_chart(table))
    if test := table.test:
        has_classes = bool(model.task.classes)
        up = ChartAxis(TEST, has_classes, has_classes)
        charts.append(agreement_chart(table.train.rate, test.rate, test.weight, table.is_off, up))
    name, profiles = sets[-1]
    blocks = [Charts(charts), *class_blocks(profiles, name), *_variable_blocks(model)]
    return Section(Message("How well it works"), blocks)
