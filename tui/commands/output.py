"""What commands write: results to standard output, and all else to standard error."""

import json
import math
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache

import click

from treewright.engine.messages import Message
from treewright.engine.progress import COMPILING_STAGES, Progress

from ..language import say
from ..views.text import literal

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def print_lines(lines: Iterable[str]) -> None:
    sys.stdout.writelines(f"{line}\n" for line in lines)
    sys.stdout.flush()


def print_notices(notices: Iterable[Message]) -> None:
    for notice in notices:
        click.echo(literal(say(notice)), err=True)


def print_json(result: Mapping[str, object], notices: Iterable[Message]) -> None:
    """Print one JSON object. Its lists go out an item at a time, as a tree's may be huge."""
    whole = {**result, "notices": [str(notice) for notice in notices]}
    for place, (name, value) in enumerate(whole.items()):
        sys.stdout.write(f"{', ' if place else '{'}{json.dumps(name)}: ")
        if isinstance(value, list) and value:
            for index, item in enumerate(value):
                sys.stdout.write(f"{', ' if index else '['}{_as_json(item)}")
            sys.stdout.write("]")
        else:
            sys.stdout.write(_as_json(value))
    print_lines(["}"])


def _as_json(value: object) -> str:
    """Write NaN and infinity as null. They are rare, so they are sought only once one is met."""
    try:
        return json.dumps(value, allow_nan=False)
    except ValueError:
        return json.dumps(_finite(value), allow_nan=False)


def _finite(value: object) -> object:
    if isinstance(value, float):
        return value if math.isfinite(value) else None
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_finite(item) for item in value]
    return value


@contextmanager
def terminal_progress() -> Iterator[Progress]:
    """Show a bar while the block runs, if standard error is a terminal."""
    if not sys.stderr.isatty():
        # No bar, but the one long wait is explained.
        announce = cache(lambda stage: print_notices([stage]))
        yield Progress(lambda stage, _: announce(stage) if stage in COMPILING_STAGES else None)
        return
    from rich import progress as bars
    from rich.console import Console

    columns = bars.TextColumn("{task.description}", markup=False), bars.BarColumn()
    with bars.Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as display:
        task = display.add_task("", total=1)
        yield Progress(
            lambda stage, done: display.update(
                task, description=literal(say(stage)), completed=done or 0
            )
        )
