"""Writing a report to a file."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

from ..associations.listing import Listing
from ..checking.check import check
from ..checking.result import Check
from ..checking.rows import NewRows
from ..data.options import AUTOMATIC, ReadOptions
from ..evaluation.validation import Validation
from ..files import FilePath, refuse_overwriting, write_lines
from ..messages import Message, SettingsError
from ..progress import Progress
from ..tree.predictor import Predictor
from .associations import listing_page
from .boxes import Say
from .making import file_name
from .rendering import html
from .trees import tree_page
from .validations import validation_page


def save_report(
    model: Predictor | Validation | Listing,
    path: FilePath,
    data: NewRows | Check | None = None,
    *,
    by: str | None = None,
    title: str | None = None,
    reading: ReadOptions = AUTOMATIC,
    command: Sequence[str] = (),
    language: str = "en",
    say: Say = str,
    inputs: Iterable[FilePath] = (),
    progress: Progress | None = None,
) -> tuple[Message, ...]:
    """Write a tree, a validation or association rules as one HTML file that stands alone.

    A tree is also checked on `data`, which may be a finished check, and `by` names its column of
    periods. The check's notices are returned, and are not in the file, since they may quote cells.

    `command` has the arguments that gave a validation or rules, `say` translates into `language`,
    and `inputs` are more files that must not be written over.
    """
    if data is not None and not isinstance(model, Predictor):
        raise SettingsError("Only a tree can be checked on new rows.")
    if by is not None and data is None:
        raise SettingsError("Periods need new rows to check the tree on (--data).")
    checked = [data] if isinstance(data, str | os.PathLike) else []
    inputs = [*inputs, *checked, *_data_paths(model)]
    refuse_overwriting(path, inputs)
    if isinstance(model, Listing):
        page = listing_page(model, command)
    elif isinstance(model, Validation):
        page = validation_page(model, say, command)
    else:
        if not (data is None or isinstance(data, Check)):
            data = check(model, data, by=by, reading=reading, progress=progress)
        page = tree_page(model, say, data, file_name(checked[0]) if checked else None)
    write_lines(path, [html(replace(page, title=title or page.title), say, language)], inputs)
    return data.notices if isinstance(data, Check) else ()


def _data_paths(model: object) -> Sequence[str]:
    if isinstance(model, Validation):
        return _data_paths(model.model)
    if isinstance(model, Listing):
        return model.mined.baskets.inputs
    return model.data_paths if isinstance(model, Predictor) else ()
