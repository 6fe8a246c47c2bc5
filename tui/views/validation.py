"""The results of a validation."""

from treewright.engine.checking.comparison import MEASURE_NAMES
from treewright.engine.evaluation.linear import LinearModel
from treewright.engine.evaluation.validation import Validation
from treewright.engine.messages import Message

from ..language import _, say
from .grid import Grid, Heading, plain
from .text import count, number

MEASURES = {"cost": Message("Cost"), **MEASURE_NAMES}
LEARNERS = {"tree": Message("tree"), "linear": Message("linear"), "boosting": Message("boosting")}


def learners_of(result: Validation) -> list[Validation]:
    return [result, result.baseline] if result.baseline else [result]


def performance_grid(result: Validation) -> Grid:
    """Lay out the mean and the deviation, then each fold. A baseline stands beside the tree."""
    headings = [Heading(_("Fold"), str), Heading(_("Rows"), count)]
    columns = []
    for name in result.mean:
        for one in learners_of(result):
            learner = f" {say(LEARNERS[one.learner])}" if result.baseline else ""
            headings.append(Heading(say(MEASURES[name]) + learner, number))
            columns.append([one.mean[name], one.std[name], *one.performance[name].tolist()])
    rows = [None, None, *result.performance["rows"].tolist()]
    names = [_("mean"), _("deviation"), *result.performance.index.tolist()]

    def row(index: int) -> list[object]:
        return [names[index], rows[index], *(plain(column[index]) for column in columns)]

    return Grid(headings, len(names), row)


def performance_lines(result: Validation) -> list[str]:
    """Give each learner's measures as mean ± deviation."""

    def measure(one: Validation, name: str) -> str:
        mean, deviation = number(one.mean[name]) or "–", number(one.std[name], 2)
        is_pooled = name in one.pooled_measures
        spread = _("(pooled)") if is_pooled else f"± {deviation}"
        return f"{say(MEASURES[name])} {mean} {spread}"

    return [
        f"{say(LEARNERS[one.learner])}: " + " · ".join(measure(one, name) for name in one.mean)
        for one in learners_of(result)
    ]


def coefficients_grid(model: LinearModel) -> Grid:
    headings = [Heading(_("Variable")), Heading(_("Category")), Heading(_("Coefficient"), number)]
    terms = [
        [variable, _("(blank)") if category == "" else category, value]
        for variable, category, value in model.coefficients()
    ]
    return Grid.of_rows(headings, [[_("(intercept)"), None, model.intercept], *terms])


def predictions_grid(result: Validation) -> Grid:
    """List what each row got while it was held out. A baseline stands beside the tree."""
    classes, learners = result.pooled.task.classes, learners_of(result)
    value = None if classes else number
    headings = [Heading(_("Case"), count), Heading(_("Fold"), count), Heading(_("Actual"), value)]
    headings += [
        Heading(say(LEARNERS[one.learner]) if result.baseline else _("Prediction"), value)
        for one in learners
    ]
    headings += [Heading(f"P({name})", number) for name in classes]

    def row(index: int) -> list[object]:
        values = [result.actual[index], *(one.pooled.prediction[index] for one in learners)]
        return [
            int(result.rows[index]) + 1,
            int(result.fold[index]) + 1,
            *(classes[int(one)] if classes else plain(one) for one in values),
            *result.pooled.probabilities[index].tolist(),
        ]

    return Grid(headings, len(result.rows), row)
