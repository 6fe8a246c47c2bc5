"""A Tree window's trees in one file, for recovery: a zip archive of model files."""

import json
import tempfile
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from treewright.engine.exchange.model_file.load import load_own_model
from treewright.engine.exchange.model_file.save import save_model
from treewright.engine.exchange.reopening import with_data
from treewright.engine.messages import DataError
from treewright.engine.progress import Progress
from treewright.engine.tree.model import Model

from ...pauses import last_key

_CONTENTS = "contents.json"


def write_work(
    current: Model, stored: Mapping[str, Model], saved_as: Path | None, path: Path
) -> None:
    contents = {"stored": list(stored), "path": saved_as and str(saved_as.absolute())}
    giving_way = Progress(lambda *_: last_key.wait_for_rest())
    with (
        tempfile.TemporaryDirectory(dir=path.parent) as folder,
        zipfile.ZipFile(path, "w") as archive,
    ):
        archive.writestr(_CONTENTS, json.dumps(contents))
        for number, model in enumerate([current, *stored.values()]):
            save_model(model, Path(folder, "model.xml"), giving_way)
            archive.write(Path(folder, "model.xml"), f"{number}.xml")


def read_work(path: Path, progress: Progress) -> dict[str, Any]:
    """Read the archive, and give the keywords of a Tree window."""
    try:
        with (
            tempfile.TemporaryDirectory(dir=path.parent) as folder,
            zipfile.ZipFile(path) as archive,
        ):
            contents = json.loads(archive.read(_CONTENTS))
            files = (
                archive.extract(f"{n}.xml", folder) for n in range(len(contents["stored"]) + 1)
            )
            current, *stored = (load_own_model(file, progress) for file in files)
    except (zipfile.BadZipFile, KeyError) as error:
        raise DataError("The unsaved work in {path} is damaged.", path=str(path)) from error
    # If the data is gone, the window offers to attach it.
    with suppress(DataError):
        current = with_data(current, progress)
    return {
        "model": current,
        "path": contents["path"] and Path(contents["path"]),
        "stored": dict(zip(contents["stored"], stored, strict=True)),
    }
