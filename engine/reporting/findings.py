"""What a tree's report opens with: a few figures, the verdict in sentences, and any cautions."""

from collections.abc import Iterator

from ..data.table import listing
from ..evaluation.segments import Group, Segments
from ..messages import Message
from ..readable import count
from ..tree.describing.verdict import verdict_on
from ..tree.model import Model
from ..tree.nodes.profiles import Profiles
from .glossary import rate_name, subject
from .page import PageBlock, Paragraph, Tile, Tiles, amount, estimate, rate, share
from .performance import ranked


def judged_tiles(profiles: Profiles) -> list[Tile]:
    """Give the error beside the error of doing without a model, and the worth of the ranking."""
    task, verdict = profiles.task, verdict_on(profiles)
    if task.is_regression:
        label = Message(
            "typical error, against {error} by guessing", error=amount(verdict.baseline)
        )
        tiles = [Tile(amount(verdict.error), label)]
        if verdict.r2 >= 0:
            tiles.append(Tile(f"{verdict.r2:.0%}", Message("of the variation is explained")))
    else:
        label = Message("right, against {share} by guessing", share=share(1 - verdict.baseline))
        tiles = [Tile(share(1 - verdict.error), label)]
    if (found := _found_in_best_fifth(profiles)) is not None:
        label = Message("of all {subject} is in the top fifth of the rows", subject=subject(task))
        tiles.append(Tile(share(found), label))
    return tiles


def _found_in_best_fifth(profiles: Profiles) -> float | None:
    gains = ranked(profiles)
    if gains is None or len(gains.cases) < 2 or len(profiles.task.classes) != 2:
        return None
    return float(gains.deciles().cumulative_class_share[1])


def judged_sentences(profiles: Profiles, rows: Message) -> Iterator[Message]:
    """Say how well some rows are predicted, and whether that beats guessing."""
    task, verdict = profiles.task, verdict_on(profiles)
    if task.is_regression:
        yield Message(
            "On {rows}, the prediction is typically off by {error}. Always guessing the mean would "
            "be off by {baseline}.",
            rows=rows,
            error=amount(verdict.error),
            baseline=amount(verdict.baseline),
        )
    else:
        yield Message(
            "On {rows}, the prediction is right for {right}. Always guessing {name} would be right "
            "for {baseline}.",
            rows=rows,
            right=share(1 - verdict.error),
            name=task.classes[task.commonest_class],
            baseline=share(1 - verdict.baseline),
        )
    if verdict.error >= verdict.baseline * (1 - 1e-9):
        yield Message("So the predictions are no more accurate than guessing.")
    if verdict.auc >= 0:
        yield Message(
            "Given one row with {subject} and one without, it ranks the first higher in {share} of "
            "cases, where a coin would in 50%.",
            subject=subject(task),
            share=f"{verdict.auc:.0%}",
        )


def unseen_rows(profiles: Profiles) -> Message:
    rows = int(profiles.observed.rows.sum())
    return Message("{count:,} rows that were held back from learning", count=rows)


def _on_segments(table: Segments) -> Message:
    task, train = table.model.task, table.train
    if len(table) == 1:
        return Message("The tree asks no question: it gives every row the same prediction.")
    if len(task.classes) > 2:
        return Message(
            "The tree sorts the rows into {count:,} segments, to tell {classes:,} kinds of {name} "
            "apart.",
            count=len(table),
            classes=len(task.classes),
            name=task.target.name,
        )
    # The rates of tiny segments are mostly luck, and would make the range look too good.
    is_large = train.weight >= train.weight.sum() / 100
    is_counted = is_large if is_large.sum() > 1 else train.weight > 0
    rates = train.rate[is_counted]
    low, high, overall = (
        rate(float(one), bool(task.classes))
        for one in (rates.min(), rates.max(), train.total().rate)
    )
    sentence = Message(
        "The tree sorts the rows into {count:,} segments. In its training rows, {measure} is "
        "{overall} overall, and runs from {low} in one segment to {high} in another.",
        count=len(table),
        measure=rate_name(table.model),
        low=low,
        high=high,
        overall=overall,
    )
    if is_counted.all() or not is_large[is_counted].all():
        return sentence
    return Message("{range} That leaves out segments with under 1% of the rows.", range=sentence)


def _on_money(table: Segments) -> tuple[list[Tile], list[Message]]:
    """Say what the best decision earns or, without decisions, the segments that pay."""
    if not table.model.money.has_profit:
        return [], []
    decided = {name: group for name, group in table.by_decision.items() if name}
    group: Group = table.at_peak
    action = Message("Acting on the segments that pay")
    if decided:
        name = max(decided, key=lambda name: float(decided[name].train.figures.profit))
        group, action = decided[name], Message("The decision “{name}”", name=name)
    elif not table.peak:
        return [], [Message("No segment earns anything.")]
    total = group.test or group.train
    scale = 1000 / float(total.whole.weight)
    profit = estimate(scale * float(total.figures.profit), 3)
    figures = {"action": action, "share": share(total.share), "profit": profit}
    if group.test is None:
        sentence = Message(
            "{action} covers {share} of the training rows, and earns {profit} for every 1,000 of "
            "them. Expect less on new rows.",
            **figures,
        )
        return [Tile(profit, Message("profit per 1,000 training rows"))], [sentence]
    sentence = Message(
        "{action} covers {share} of the rows that were held back, and earns {profit} for every "
        "1,000 rows scored, give or take {margin}.",
        margin=estimate(scale * total.margin, 2),
        **figures,
    )
    return [Tile(profit, Message("profit per 1,000 rows scored"))], [sentence]


def _cautions(table: Segments) -> Iterator[Message]:
    model = table.model
    yield from model.leak_warnings
    if not model.is_tested:
        yield Message("The tree was not tested. Its own training rows make it look too good.")
    elif model.is_edited:
        yield Message("The tree was edited by hand, so its test figures may flatter it.")
    if table.is_off.any():
        yield Message(
            "In these segments the test rows differ from the training rows by more than chance: "
            "{numbers}.",
            numbers=listing(map(str, table.ids[table.is_off])),
        )
    if model.breaches:
        yield Message(
            "An edit breaks the rule that the prediction moves only one way with {names}.",
            names=listing(dict.fromkeys(model.breaches.values())),
        )


def _asides(model: Model) -> Iterator[Message]:
    settings = model.settings
    if model.held_out:
        yield Message(
            "Each row was held back in its turn, and predicted by a tree that was built in the "
            "same way from the others."
        )
    if model.is_tested and model.test_rows_chose_size:
        yield Message("The held-back rows also chose the tree's size, which flatters it a little.")
    if settings.cost or (model.task.classes and not settings.has_train_priors):
        yield Message(
            "Some errors were given more weight than others, so a segment may predict a class "
            "that most of its rows do not have."
        )
    if settings.where:
        yield Message("Only rows that meet this condition were used: {text}.", text=settings.where)
    if settings.test_where:
        yield Message("The test rows are those that meet this: {text}.", text=settings.test_where)
    for variable in model.needed_variables:
        if formula := variable.formula:
            yield Message("{name} is worked out as {text}.", name=variable.name, text=formula.text)
    if settings.weights:
        yield Message("Rates, shares and totals are weighted by {name}.", name=settings.weights)


def finding_blocks(table: Segments) -> list[PageBlock]:
    model = table.model
    profiles = model.profiles(model.judged_set)
    own_rows = Message("its {count:,} training rows", count=int(model.shown.train.rows[0]))
    rows = unseen_rows(profiles) if model.is_tested else own_rows
    money_tiles, on_money = _on_money(table)
    tiles, sentences = judged_tiles(profiles), list(judged_sentences(profiles, rows))
    if len(table) > 1:
        tiles.insert(0, Tile(count(len(table)), Message("segments")))
    else:
        # One segment ranks nothing, whatever the trees of its folds may seem to do.
        tiles, sentences = tiles[:1], sentences[:1]
    return [
        Tiles(tiles + money_tiles),
        Paragraph([_on_segments(table)], "lead"),
        Paragraph(on_money, "lead"),
        Paragraph(sentences, "lead"),
        Paragraph(list(_cautions(table)), "caution"),
        Paragraph(list(_asides(model)), "aside"),
    ]
