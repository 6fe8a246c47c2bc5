"""What a reviewer needs to know about a model, for the top of exported code."""

from collections.abc import Iterator
from datetime import date
from importlib.metadata import version

from ...tree.model import Model
from .wording import preparation_in_words, quoted


def heading_lines(model: Model, model_name: str | None) -> Iterator[str]:
    """Yield printable lines, which the caller turns into comments."""
    task, tree = model.task, model.shown
    yield f"Model: {quoted(model_name) if model_name else 'a tree that is not saved'}."
    yield f"Target: {quoted(task.target.name)}."
    edited = " Edited by hand." * model.is_edited
    yield f"Leaves: {model.leaves:,}. Training rows: {int(tree.train.rows[0]):,}.{edited}"
    yield from map(str, preparation_in_words(model.settings))
    if tree.smoothed is not None:
        yield "The tree is optimised: its predictions are smoothed, and not the plain figures of"
        yield "each leaf's training rows."
    if task.classes:
        pairs = zip(task.classes, task.priors.tolist(), strict=True)
        priors = ", ".join(f"{quoted(name)} {prior:.4g}" for name, prior in pairs)
        yield f"P is under {model.settings.priors_in_words}: {priors}."
        if not model.settings.has_train_priors:
            yield "So P is not the rate of a class. Share is, among the leaf's training rows."
        if model.settings.cost:
            yield "The prediction is the class of least expected cost, not always the likeliest."
    yield f"Written on {date.today()} by Treewright {version('treewright')}."
