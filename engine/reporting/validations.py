"""The report on a validation: how well a way of building models predicts rows it has not seen."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..evaluation.linear import LinearModel
from ..evaluation.segments import segments
from ..evaluation.validation import Validation
from ..messages import Message
from ..readable import count, number
from ..tree.model import Model
from .boxes import Say, boxes_of
from .charts import ChartAxis, ChartLine, Charts, LineChart, chart
from .checks import MOST_LINES
from .findings import judged_sentences, judged_tiles, unseen_rows
from .glossary import HELD_OUT, IN_BRIEF, MEASURES, glossary_section, measure_text
from .making import HOW_MADE, Fact, command_blocks, file_name, setting_facts
from .page import Cell, FactsBlock, Page, Paragraph, Section, TableBlock, TableColumn, Tile, Tiles
from .performance import class_blocks, gains_charts
from .segments import segments_section
from .tables import first_of, table_blocks
from .trees import picture_sections

_LEARNERS = {
    "tree": Message("Decision tree"),
    "linear": Message("Linear regression"),
    "boosting": Message("Boosting"),
}


def _findings(result: Validation) -> Section:
    folds = len(result.performance)
    method = Message(
        "The rows were dealt into {count:,} folds. Each was predicted by a model that was built "
        "from the others, so the figures tell what to expect on new rows of the same kind.",
        count=folds,
    )
    sentences = list(judged_sentences(result.pooled, unseen_rows(result.pooled)))
    if result.baseline:
        error = measure_text("rmse", result.baseline.pooled.cost() ** 0.5)
        sentences.append(Message("Linear regression is typically off by {error}.", error=error))
    tiles = Tiles([Tile(count(folds), Message("folds")), *judged_tiles(result.pooled)])
    return Section(IN_BRIEF, [tiles, Paragraph([method], "lead"), Paragraph(sentences, "lead")])


def _fold_chart(result: Validation) -> LineChart:
    name = "rmse" if result.pooled.task.is_regression else "error"
    values = result.performance[name].to_numpy()[:MOST_LINES]
    x, mean = np.arange(len(values), dtype=float), result.mean[name]
    series = [
        ChartLine(Message("Mean"), x[[0, -1]], [mean, mean], "guide"),
        ChartLine(Message("Fold"), x, values, "main", np.full(len(x), 4.0)),
    ]
    across = ChartAxis(Message("Fold"), names=[str(fold + 1) for fold in range(len(x))])
    explanation = Message("The closer the folds lie together, the surer the estimate is.")
    up = ChartAxis(MEASURES[name], is_share=name == "error")
    return chart(Message("Error in each fold"), explanation, across, up, series)


def _performance(result: Validation) -> Section:
    def summary(one: Validation, name: str) -> Cell:
        spread = [] if name in one.pooled_measures else [f"± {measure_text(name, one.std[name])}"]
        return Cell(measure_text(name, one.mean[name]), spread)

    means: list[TableColumn] = [(Message("Measure"), [MEASURES[name] for name in result.mean])]
    for one in filter(None, [result, result.baseline]):
        means.append((_LEARNERS[one.learner], [summary(one, name) for name in result.mean]))
    folds = result.performance[:MOST_LINES]
    by_fold: list[TableColumn] = [
        (Message("Fold"), list(map(str, folds.index))),
        (Message("Rows"), list(map(count, folds["rows"]))),
        *((MEASURES[name], [measure_text(name, x) for x in folds[name]]) for name in result.mean),
    ]
    charts = [*gains_charts(result.pooled.task, [(HELD_OUT, result.pooled)]), _fold_chart(result)]
    explanation = Message("Each figure is the mean of the folds, with their standard deviation.")
    blocks = [
        Charts(charts),
        Paragraph([explanation]),
        TableBlock.of(means),
        *class_blocks(result.pooled, HELD_OUT),
        *table_blocks(Message("Fold by fold"), by_fold, len(result.performance)),
    ]
    return Section(Message("How well it works"), blocks)


def _coefficients(model: LinearModel) -> Section:
    terms = list(model.coefficients())
    names, values = [Cell(Message("(intercept)"))], [number(model.intercept)]
    for variable, category, value in terms[:MOST_LINES]:
        names.append(Cell(variable, [] if category is None else [category or Message("(blank)")]))
        values.append(number(value))
    table = TableBlock.of([(Message("Variable"), names), (Message("Coefficient"), values)])
    return Section(_LEARNERS["linear"], [table, *first_of(len(names) - 1, len(terms))])


def validation_page(result: Validation, say: Say, command: Sequence[str]) -> Page:
    model, target = result.model, result.pooled.task.target.name
    sections, terms = [_findings(result), _performance(result)], {"row", "held out", *result.mean}
    facts: list[Fact] = [(Message("Target"), target), (Message("Rows"), count(len(result.rows)))]
    facts.append((Message("Model"), _LEARNERS[result.learner]))
    if isinstance(model, Model):
        boxes = boxes_of(model, say)
        picture, rest = picture_sections(boxes)
        final = Message("This tree was built on all rows. The figures above estimate its worth.")
        picture = replace(picture, blocks=[Paragraph([final]), *picture.blocks])
        sections += [picture, segments_section(segments(model), boxes), *rest]
        facts += [(Message("Data"), file_name(model.origin.path))] if model.origin else []
        facts += setting_facts(model)
        terms |= {"segment", "training"}
    elif model:
        sections.append(_coefficients(model))
    sections += [
        Section(HOW_MADE, [FactsBlock(facts), *command_blocks(command)]),
        glossary_section(terms),
    ]
    title = Message("How well {name} can be predicted", name=target)
    return Page(Message("Validation"), title, sections)
