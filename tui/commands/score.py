"""`treewright score`."""

import sys
from typing import Any

import click

from treewright.engine.data.options import ReadOptions
from treewright.engine.data.writing import RowFormat
from treewright.engine.files import refuse_overwriting
from treewright.engine.progress import Progress

from ..views.text import literal
from .output import print_notices, terminal_progress
from .reading import reading_options


class _Harmless(RowFormat):
    """For a terminal, which a control character in a class or a kept cell could steer."""

    def cell(self, value: object) -> str:
        return literal(super().cell(value))


@click.command()
@click.argument("model")
@click.argument("data")
@click.option(
    "-o", "--output", metavar="FILE", help="Write to a file: with commas if it ends in .csv."
)
@click.option("--keep", multiple=True, metavar="COLUMN", help="Copy a column of DATA. Repeats.")
@click.option("--only", multiple=True, metavar="DECISION", help="Write only these rows. Repeats.")
@click.option(
    "--sort", is_flag=True, help="Write the likeliest rows, or the highest values, first."
)
@click.option(
    "--class", "class_name", metavar="NAME", help="Sort by this class.  [default: that of interest]"
)
@reading_options
def score(model: str, data: str, output: str | None, reading: ReadOptions, **choices: Any) -> None:
    """Score each row of DATA with a saved tree, or another tool's PMML tree.

    DATA may be -, standard input. If it has the target, the performance goes to standard error.

    \b
    Examples:
      treewright score income.xml samples/income-test.txt -o income.sco
      cat samples/income-test.txt | treewright score income.xml - --keep age
      treewright score churn.xml customers.csv --keep id --only offer --sort -o calls.csv
    """
    from treewright.engine.exchange.model_file.load import load_model
    from treewright.engine.scoring.score_file import Scoring

    from ..views.classification import classification_grid
    from ..views.printouts import BRIEF_CLASSES
    from ..views.scores import SCORED, score_summary

    choices["sort"] |= choices["class_name"] is not None
    with terminal_progress() as progress:
        tree = load_model(model, progress)
    print_notices(tree.notices)
    scoring = Scoring(tree, data, reading, **choices)
    inputs = [model, *tree.data_paths]
    refuse_overwriting(output or "-", [data, *inputs])
    if output and output != "-":
        with terminal_progress() as progress:
            report = scoring.save(output, progress, inputs)
    elif sys.stdout.isatty():
        # A bar would be drawn over the scores.
        report = scoring.write(sys.stdout.buffer, Progress(), _Harmless())
    else:
        with terminal_progress() as progress:
            report = scoring.write(sys.stdout.buffer, progress)
    print_notices(report.notices)
    if report.profiles:
        lines = [score_summary(report)]
        if 0 < len(report.profiles.classes) <= BRIEF_CLASSES:
            lines += classification_grid([(SCORED, report.profiles)]).lines()
        click.echo("\n".join(lines), err=True)
