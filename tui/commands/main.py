"""The `treewright` command: the app, or one of the batch commands."""

import atexit
import gc
import io
import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path
from typing import Any

import click
from click.shell_completion import CompletionItem, get_completion_class

from treewright.engine.messages import SettingsError, TreewrightError

from ..language import LANGUAGES, _, say, use_language
from ..views.text import literal

# Each is a click command of that name, in the module of that name.
COMMANDS = (
    "describe",
    "build",
    "validate",
    "decide",
    "score",
    "check",
    "compare",
    "stability",
    "show",
    "rules",
    "report",
    "associations",
    "query",
)
_OBJECTS_BETWEEN_COLLECTIONS = 200_000

EXAMPLES = """\b
Examples:
  treewright                                   open the app
  treewright customers.csv                     open a table in the app
  treewright build customers.csv --target churn -o churn.xml
  treewright show churn.xml --view gains
  treewright score churn.xml new.csv -o scores.tsv
  treewright check churn.xml new.csv           does the tree still hold?
  treewright build --help                      a command's own options
"""

ascii_option = click.option("--ascii", is_flag=True, help="Draw the app with ASCII only.")
language_option = click.option(
    "--language", type=click.Choice(list(LANGUAGES)), help="The language of this run."
)


class Treewright(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = getattr(import_module(f".{cmd_name}", __package__), cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in COMMANDS:
            # Imports make many objects and no garbage: collecting often, or at exit, wastes time.
            gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
            atexit.register(gc.freeze)
            return super().resolve_command(ctx, args)
        if not (ctx.resilient_parsing or os.path.lexists(args[0])):
            raise click.UsageError(literal(_neither(args[0])), ctx)
        return "", app, args

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        return super().shell_complete(ctx, incomplete) or [CompletionItem(incomplete, type="file")]

    def invoke(self, ctx: click.Context) -> Any:
        use_language(ctx.params["language"] or "en")
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Redirected output is a file, and files are UTF-8 whatever the locale.
            encoding = None if sys.stdout.isatty() else "utf-8"
            sys.stdout.reconfigure(encoding=encoding, errors="backslashreplace")
        with _plain_endings(), _orderly_signals():
            return super().invoke(ctx)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for name, mode in ("stdin", "r"), ("stdout", "w"), ("stderr", "w"):
            if getattr(sys, name) is None:
                setattr(sys, name, Path(os.devnull).open(mode))  # noqa: SIM115
        # --help and --version print from here.
        with _plain_endings():
            return super().parse_args(ctx, args)


@contextmanager
def _plain_endings() -> Iterator[None]:
    """End a command that fails with a sentence or quietly, and with a fitting status."""
    try:
        yield
    except TreewrightError as error:
        failure = click.UsageError if isinstance(error, SettingsError) else click.ClickException
        raise failure(_hiding_password(literal(say(error.message)))) from error
    except click.UsageError as error:
        raise click.UsageError(_hiding_password(error.format_message()), error.ctx) from error
    except MemoryError as error:
        raise click.ClickException(_("There is not enough memory.")) from error
    except KeyboardInterrupt:
        raise click.exceptions.Exit(128 + signal.SIGINT) from None
    except BrokenPipeError:
        _drop_output()
        raise click.exceptions.Exit(128 + signal.SIGPIPE) from None
    except OSError as error:
        # The engine names its own files. What is left is printing, or the cache folder.
        _drop_output()
        path, reason = error.filename or "stdout", error.strerror or error
        sentence = _("Cannot write {path}: {reason}.", path=path, reason=reason)
        raise click.ClickException(literal(sentence)) from error


@contextmanager
def _orderly_signals() -> Iterator[None]:
    """Let a dropped connection or `kill` leave no half-written file, compiler or query behind."""
    # Under nohup, SIGHUP is ignored and stays so.
    fatal = [n for n in (signal.SIGHUP, signal.SIGTERM) if signal.getsignal(n) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda number, _frame: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


def _hiding_password(text: str) -> str:
    """Hide the password of a database's URL that was given where a file's name belongs."""
    return re.sub(r"(\w:/+[^:/\s]*:)\S+@", r"\1***@", text)


def _drop_output() -> None:
    """Drop what is unwritten, or Python would try once more and complain as it exits."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _neither(word: str) -> str:
    if alike := get_close_matches(word, COMMANDS, 1, 0.7):
        return _("There is no command {name}. Did you mean {other}?", name=word, other=alike[0])
    return _("There is no file or command named {name}.", name=word)


def _print_completion(ctx: click.Context, _option: click.Parameter, shell: str | None) -> None:
    if completion := shell and not ctx.resilient_parsing and get_completion_class(shell):
        click.echo(completion(ctx.command, {}, "treewright", "_TREEWRIGHT_COMPLETE").source())
        ctx.exit()


@click.group(
    cls=Treewright,
    invoke_without_command=True,
    subcommand_metavar="[FILE | COMMAND [ARGS]...]",
    epilog=EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@ascii_option
@language_option
@click.option(
    "--completion",
    type=click.Choice(["bash", "zsh", "fish"]),
    callback=_print_completion,
    expose_value=False,
    help="Print the script that completes commands and options in that shell.",
)
@click.version_option(package_name="treewright")
@click.pass_context
def main(ctx: click.Context, ascii: bool, language: str | None) -> None:
    """A terminal workbench for decision trees.

    Without a command it opens the app. FILE is a table or a saved model.
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(app)


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@ascii_option
@language_option
@click.pass_context
def app(
    ctx: click.Context, file: Path | None = None, ascii: bool = False, language: str | None = None
) -> None:
    """Open a table or a saved model in the app."""
    streams = sys.stdin, sys.stdout, sys.stderr
    if not all(stream and stream.isatty() for stream in streams) or os.getenv("TERM") == "dumb":
        raise click.UsageError(
            _(
                "The app needs a terminal; with ssh, add -t. Without one, use a batch command: "
                "{commands}.",
                commands=", ".join(COMMANDS),
            ),
            ctx.find_root(),
        )
    # Starting makes many objects and no garbage. The app turns the collector on again.
    gc.disable()
    from ..launch import launch

    before = ctx.find_root().params
    ctx.exit(launch(file, ascii=ascii or before["ascii"], language=language or before["language"]))
