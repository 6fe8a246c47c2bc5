"""The words that the sections of a report share, and the section that explains them."""

from collections.abc import Collection

from ..checking import comparison
from ..messages import Message
from ..tree.model import Model
from ..tree.task import Task
from .page import FactsBlock, Section, Text, amount

IN_BRIEF = Message("In brief")
TRAINING, TEST = Message("Training rows"), Message("Test rows")
HELD_OUT = Message("Held-out rows")
OFF, PSI = Message("differs"), Message("Shift (PSI)")


MEASURES = {"cost": Message("Cost"), **comparison.MEASURE_NAMES}


_TERMS = {
    "row": (Message("Row"), Message("One case in the data, such as a customer or a loan.")),
    "segment": (
        Message("Segment"),
        Message("A group of rows that give the same answers. It is also called a leaf."),
    ),
    "training": (TRAINING, Message("The rows that the model learned from.")),
    "test": (
        TEST,
        Message("Rows that were held back from learning, to see how it does on new ones."),
    ),
    "held out": (
        HELD_OUT,
        Message(
            "The rows are dealt into parts, called folds. Each fold is predicted by a model that "
            "was built in the same way from the other folds."
        ),
    ),
    "off": (
        OFF,
        Message("A segment differs from its training rows by more than chance would explain."),
    ),
    "psi": (
        PSI,
        Message("The population stability index. It is 0 where rows are spread as in training."),
    ),
    "cost": (MEASURES["cost"], Message("The error, with each kind of mistake at its own weight.")),
    "error": (MEASURES["error"], Message("The share of the rows that are predicted wrongly.")),
    "auc": (MEASURES["auc"], Message("How well the rows are ranked: 0.5 is chance, 1 is perfect.")),
    "ks": (MEASURES["ks"], Message("How far the classes are kept apart, from 0 to 1.")),
    "brier": (MEASURES["brier"], Message("The error of the predicted chances. Lower is better.")),
    "lift": (
        MEASURES["lift"],
        Message("How many times the overall rate is found in the tenth that is ranked highest."),
    ),
    "rmse": (
        MEASURES["rmse"],
        Message("The typical error: the root of the mean squared error, in the target's unit."),
    ),
    "mae": (MEASURES["mae"], Message("The mean distance between prediction and outcome.")),
    "r2": (MEASURES["r2"], Message("The share of the variation that is explained. 1 is perfect.")),
}


def unseen_name(model: Model) -> Message:
    return HELD_OUT if model.held_out else TEST


def subject(task: Task) -> Text:
    """Name what is counted: the class of interest, or a numeric target."""
    name = task.target.name
    if task.is_regression:
        return name
    return Message("{name} “{value}”", name=name, value=task.classes[task.class_of_interest])


def rate_name(model: Model) -> Message:
    if model.task.is_regression:
        return Message("the mean of {name}", name=subject(model.task))
    return Message("the rate of {name}", name=subject(model.task))


def rate_heading(has_classes: bool) -> Message:
    return Message("Rate") if has_classes else Message("Mean")


def measure_text(name: str, value: float) -> str:
    if name in ("rmse", "mae"):
        return amount(value)
    return comparison.measure_text(name, value) or "–"


def glossary_section(used: Collection[str]) -> Section:
    terms = [term for name, term in _TERMS.items() if name in used]
    return Section(Message("Words in this report"), [FactsBlock(terms)])
