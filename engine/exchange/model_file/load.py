"""Opening a model file, be it Treewright's or another tool's."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from ...files import FilePath
from ...messages import Message, ModelError
from ...progress import Progress
from ...tree.model import Model
from ...tree.settings import Settings
from ..pmml.foreign.reading import read_foreign
from ..pmml.foreign.tree import ForeignTree
from ..pmml.parsing import Element, parse_file
from .extensions import FORMAT, Sections, checksum, read_mark, read_sections
from .migrations import migrated
from .sections import UnknownField, model_of, settings_of

T = TypeVar("T")
_DAMAGE = (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError)


def load_model(path: FilePath, progress: Progress | None = None) -> Model | ForeignTree:
    """Open a model file, be it ours or another tool's.

    A Model comes without its rows: `reopening.with_data` gives them back.
    """
    progress = progress or Progress()
    root = parse_file(path, progress)
    notices: tuple[Message, ...] = ()
    if version := _format(root, path):
        if read_mark(root, "checksum") == checksum(root):
            return _built(model_of, root, version, path, progress)
        # The extensions would give other scores than any other evaluator of this file.
        notices = (
            Message(
                "{path} was changed after Treewright saved it. Its tree is read as it now "
                "stands, and cannot be edited.",
                path=str(path),
            ),
        )
    try:
        return replace(read_foreign(root, progress), notices=notices)
    except ModelError as error:
        raise ModelError("{path}: {reason}", path=str(path), reason=error.message) from error


def load_own_model(path: FilePath, progress: Progress | None = None) -> Model:
    """Open a model file for work that needs more than a tree, and so refuse another tool's."""
    model = load_model(path, progress)
    if not isinstance(model, Model):
        raise ModelError("{path} is another tool's model, and holds only its tree.", path=str(path))
    return model


def load_settings(path: FilePath, progress: Progress | None = None) -> Settings:
    progress = progress or Progress()
    root = parse_file(path, progress)
    if not (version := _format(root, path)):
        raise ModelError("{path} holds no settings of a Treewright tree.", path=str(path))
    settings = _built(settings_of, root, version, path, progress)
    # Test rows that were not a file cannot serve another build.
    return replace(settings, test=settings.test or None)


def _format(root: Element, path: FilePath) -> int | None:
    """Give the number of a file's format, or None for another tool's file."""
    version = read_mark(root, "format")
    if version not in (None, *map(str, range(1, FORMAT + 1))):
        raise ModelError(
            "{path} is in format {version}, from a newer Treewright. This one reads format "
            "{known}: upgrade it.",
            path=str(path),
            version=version,
            known=FORMAT,
        )
    return None if version is None else int(version)


def _built(
    build: Callable[[Sections, Path], T],
    root: Element,
    version: int,
    path: FilePath,
    progress: Progress,
) -> T:
    try:
        sections = migrated(read_sections(root, progress), version)
        return build(sections, Path(path).resolve().parent)
    except UnknownField as error:
        raise ModelError(
            "{path} has a setting that this Treewright does not know ({name}). It comes from a "
            "newer one: upgrade it.",
            path=str(path),
            name=str(error),
        ) from error
    except _DAMAGE as error:
        raise ModelError("Treewright's part of {path} is damaged.", path=str(path)) from error
