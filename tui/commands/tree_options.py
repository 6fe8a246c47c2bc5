"""The flags for a tree's settings."""

from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import wraps
from typing import Any

import click

from treewright.engine.flags import flag_of
from treewright.engine.tree.setting_kinds import OneOf, Switch
from treewright.engine.tree.settings import DEFAULTS, DESCRIPTIONS, Settings


def tree_options(command: Callable[..., None]) -> Callable[..., None]:
    """Hand the command one argument, `settings`."""

    @wraps(command)
    def with_settings(start: str | None, **arguments: Any) -> None:
        flags = {name: arguments.pop(name) for name in DESCRIPTIONS}
        given = {name: value for name, value in flags.items() if value not in (None, ())}
        settings = Settings()
        if start:
            from treewright.engine.exchange.model_file.load import load_settings

            settings = load_settings(start)
        command(settings=settings.updated(**given), **arguments)

    decorated: Callable[..., None] = click.option(
        "--from", "start", metavar="MODEL", help="Take a saved model's settings as the defaults."
    )(with_settings)
    for name in reversed(DESCRIPTIONS):
        decorated = setting_option(name)(decorated)
    return decorated


def setting_option(name: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Make the flag of one setting."""
    description = DESCRIPTIONS[name]
    kind = description.kind
    if isinstance(kind, Switch):
        # The second flag overrules a model given to --from.
        flags = f"{flag_of(name)}/--no-{flag_of(name)[2:]}"
        return click.option(flags, name, default=None, help=str(description.help))
    takes: Any = kind.types if len(kind.types) > 1 else kind.types[0]
    if isinstance(kind, OneOf) and not kind.metavar:
        takes = click.Choice(list(kind.labels), case_sensitive=False)
    default = description.automatic or DEFAULTS[name]
    return click.option(
        flag_of(name),
        name,
        type=takes,
        multiple=kind.repeats,
        metavar=kind.metavar or None,
        help=str(description.help) + ("" if default in (None, ()) else f"  [default: {default}]"),
    )


def input_files(data: str, settings: Settings) -> list[str]:
    return [data, settings.test] if settings.test else [data]


model_option = click.option("-o", "--output", metavar="MODEL.xml", help="Save the tree as PMML.")
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Run the folds on the Dask cluster at this address."
)


@contextmanager
def fold_executor(scheduler: str | None) -> Iterator[Executor | None]:
    if scheduler is None:
        yield None
        return
    from treewright.engine.tree.folds.cluster import connect

    with connect(scheduler) as executor:
        yield executor
