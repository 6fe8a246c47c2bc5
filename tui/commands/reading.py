"""The options of every command that reads a table."""

from collections.abc import Callable
from dataclasses import fields
from functools import wraps
from typing import TYPE_CHECKING, Any

import click

from treewright.engine.data.options import DEFAULT_SEED, ReadOptions, Sample, sample_of
from treewright.engine.files import FilePath
from treewright.engine.progress import Progress

if TYPE_CHECKING:
    from treewright.engine.data.table import Table

_OPTIONS = (
    click.option(
        "--separator", metavar="TEXT", help="tab, comma, semicolon, bar, space or one character."
    ),
    click.option("--encoding", metavar="NAME", help="Such as utf-8, cp1252 or shift_jis."),
    click.option("--decimal", type=click.Choice([".", ","]), help="The decimal mark."),
    click.option("--header-row", type=int, metavar="N", help="The line that holds the names."),
    click.option("--no-header", is_flag=True, help="Name the columns var1, var2 and so on."),
    click.option("--na", multiple=True, metavar="TEXT", help="A text that means blank. Repeats."),
    click.option(
        "--text", multiple=True, metavar="NAME", help="Keep a column as written. Repeats."
    ),
    click.option("--sheet", metavar="NAME", help="A sheet, or a file in a zip; or its number."),
    click.option("--day-first/--month-first", default=None, help="How to read 01/02/2024."),
    click.option("--year-first", is_flag=True, help="Read 24-03-25 as a day of 2024."),
    click.option("--keep-totals", is_flag=True, help="Rows that look like totals are data."),
    click.option("--keep-rows", is_flag=True, help="All below the names is data: skip nothing."),
)


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the reading flags, and hand them to the command as one argument, `reading`."""

    @wraps(command)
    def with_reading(*arguments: Any, **flags: Any) -> None:
        chosen = {field.name: flags.pop(field.name) for field in fields(ReadOptions)}
        command(*arguments, reading=ReadOptions(**chosen), **flags)

    decorated: Callable[..., None] = with_reading
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated


def sample_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --rows and --seed to a command without a tree's settings, as one argument, `sample`."""

    @click.option("--rows", type=int, metavar="N", help="Take a random sample of so many rows.")
    @click.option("--seed", default=DEFAULT_SEED, metavar="N", help="It decides which rows.")
    @wraps(command)
    def with_sample(*arguments: Any, rows: int | None, seed: int, **flags: Any) -> None:
        command(*arguments, sample=sample_of(rows, seed), **flags)

    return with_sample


def sample_flags(sample: Sample | None) -> list[str]:
    """Give the arguments that draw this sample."""
    if sample is None:
        return []
    seed = [] if sample.seed == DEFAULT_SEED else ["--seed", str(sample.seed)]
    return ["--rows", str(sample.rows), *seed]


def read_data(
    path: FilePath, reading: ReadOptions, sample: Sample | None, progress: Progress
) -> "Table":
    """Read the table to learn from. A file of baskets is refused as what it is."""
    from treewright.engine.data.read.rows import WrongLength
    from treewright.engine.data.read.tables import load_table

    try:
        return load_table(path, reading, progress, sample=sample)
    except WrongLength as error:
        from treewright.engine.associations.sources import refuse_baskets

        refuse_baskets(path, reading, error)
        raise
