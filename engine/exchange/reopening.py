"""Finding the data of a saved model, and telling whether it is still the same."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ..data.match.columns import columns_for
from ..data.options import ReadOptions, Sample
from ..data.read.reader import Stretches
from ..data.read.tables import load_table
from ..data.table import Origin, Table
from ..messages import DataError, Message
from ..progress import Progress
from ..tree.editing.saved_rows import attach, rerun
from ..tree.model import Model, SetName
from .model_file.migrations import row_choices, with_blanks_found

Files = Mapping[SetName, Path]


def origins(model: Model) -> dict[SetName, Origin | None]:
    """Give one for each table that the model was built on. None where that was a DataFrame."""
    if model.settings.test is None:
        return {"train": model.origin}
    return {"train": model.origin, "test": model.test_origin}


def saved_files(model: Model) -> dict[SetName, Path]:
    """Find those of the model's files that are where they were."""
    paths = {name: Path(origin.path) for name, origin in origins(model).items() if origin}
    return {name: path for name, path in paths.items() if path.is_file()}


def with_neighbours(model: Model, files: Files) -> dict[SetName, Path]:
    """Look for the model's other files beside those that were found.

    A test file has usually moved along with the training file.
    """
    if "train" in files and model.test_origin:
        beside = files["train"].parent / Path(model.test_origin.path).name
        if beside.is_file():
            return {"test": beside, **files}
    return dict(files)


def absence(model: Model, set_name: SetName) -> Message:
    origin = origins(model)[set_name]
    if origin and origin.path not in ("", "-"):
        return Message("The model's data is no longer at {path}.", path=origin.path)
    return Message("The model's data did not come from a file.")


def without_test_file(model: Model) -> Model:
    """Prepare for `Candidate.rerun`, when the test file is gone for good."""
    return replace(model, settings=model.settings.updated(sample=0.0), test_origin=None)


@dataclass(frozen=True)
class Candidate:
    """Tables that have the columns that a model needs."""

    model: Model
    tables: Mapping[SetName, Table]

    @property
    def changes(self) -> list[Message]:
        """Say how the files differ from those that the model was built on."""
        return [
            Message("{path} differs from the data that the tree was built on.", path=now.path)
            for name, then in origins(self.model).items()
            if (now := self.tables[name].origin) and not _is_same(now, then)
        ]

    def attached(self, progress: Progress) -> Model:
        model = self._at_new_place()
        for tables in row_choices(model, self.tables, progress):
            with suppress(DataError):
                attached = attach(model, tables["train"], tables.get("test"), progress)
                is_format_1 = model.origin and model.origin.set_aside is None
                return with_blanks_found(attached) if is_format_1 else attached
        raise DataError(
            "The data is unchanged, but is now read otherwise than when the tree was built."
        )

    def rerun(self, progress: Progress) -> Model:
        model = rerun(self._at_new_place(), self.tables["train"], self.tables.get("test"), progress)
        if not model.settings.sample_share:
            return model
        notice = Message(
            "The test sample was drawn anew. It may hold rows that the tree was grown on, which "
            "flatters the test cost."
        )
        return replace(model, notices=(*model.notices, notice))

    def _at_new_place(self) -> Model:
        test = self.tables.get("test")
        if test is None or test.origin is None:
            return self.model
        return replace(self.model, settings=replace(self.model.settings, test=test.origin.path))


def _is_same(now: Origin | None, then: Origin | None) -> bool:
    return bool(now and then and now.fingerprint == then.fingerprint)


def read_candidate(model: Model, files: Files, progress: Progress) -> Candidate:
    tables = {
        name: _read(model, files[name], origin, _sample(model, name, origin), progress)
        for name, origin in origins(model).items()
    }
    return Candidate(model, tables)


def _sample(model: Model, set_name: SetName, origin: Origin | None) -> Sample | None:
    if origin:
        return origin.sample
    return model.settings.row_sample if set_name == "train" else None


def _read(
    model: Model, path: Path, then: Origin | None, sample: Sample | None, progress: Progress
) -> Table:
    """Read one of a model's files.

    An unchanged file is read as it was recorded. Any other is read like a test file.
    """
    labels = model.origin.labels if model.origin else ()

    def read(options: ReadOptions, set_aside: Stretches | None) -> Table:
        table = load_table(
            path,
            options,
            progress,
            like=model.columns,
            labels=labels,
            set_aside=set_aside,
            sample=sample,
        )
        columns_for(table, model.columns)
        return table

    saved = then.options if then else ReadOptions()
    with suppress(DataError):
        table = read(saved, (then and then.set_aside) or ())
        if then and (now := table.origin) and _is_same(now, then):
            return replace(table, origin=replace(then, path=now.path, sheets=now.sheets))
    # The saved dialect suits the old file. It serves another only where that shows none.
    try:
        return read(saved.without_guesses(), None)
    except DataError as error:
        with suppress(DataError):
            return read(saved, None)
        raise error


def with_data(model: Model, progress: Progress | None = None) -> Model:
    """Give the model its rows. A DataError says why, if they have moved or changed."""
    progress, files = progress or Progress(), saved_files(model)
    for name in origins(model):
        if name not in files:
            raise DataError.of(absence(model, name))
    candidate = read_candidate(model, files, progress)
    if candidate.changes:
        raise DataError.of(candidate.changes[0])
    return candidate.attached(progress)
