"""`treewright validate`."""

from typing import Any

import click

from treewright.engine.data.options import ReadOptions, reading_flags
from treewright.engine.files import refuse_overwriting
from treewright.engine.flags import settings_flags
from treewright.engine.messages import SettingsError
from treewright.engine.tree.settings import Settings

from ..reports import write_report
from .output import json_option, print_json, print_lines, print_notices, terminal_progress
from .reading import read_data, reading_options
from .report import report_option
from .tree_options import fold_executor, input_files, model_option, scheduler_option, tree_options


@click.command()
@click.argument("data")
@click.option("--folds", default=10, show_default=True, metavar="N", help="How many folds.")
@click.option(
    "--sampling",
    type=click.Choice(["linear", "shuffled", "stratified", "loo"]),
    help="How rows get their folds.  [default: stratified for classes, otherwise shuffled]",
)
@click.option(
    "--learner",
    type=click.Choice(["tree", "linear", "boosting"]),
    default="tree",
    help="For a numeric target, the tree is shown beside linear regression. Boosting shows what "
    "a model too large to read would reach.  [default: tree]",
)
@click.option("--predictions", metavar="FILE", help="Save every row's held-out prediction.")
@report_option
@tree_options
@model_option
@json_option
@scheduler_option
@reading_options
def validate(
    data: str,
    settings: Settings,
    predictions: str | None,
    report: str | None,
    output: str | None,
    as_json: bool,
    scheduler: str | None,
    reading: ReadOptions,
    **how: Any,
) -> None:
    """Estimate the performance on new rows, by building anew for each fold.

    \b
    Examples:
      treewright validate samples/penguins.csv --predictions held-out.txt
      treewright validate samples/cars.txt --folds 5 --learner linear
    """
    from treewright.engine.evaluation.validation import cross_validate
    from treewright.engine.exchange.export.wording import blank_notices
    from treewright.engine.tree.model import Model

    from ..views.printouts import validation_lines

    if output and how["learner"] == "linear":
        raise SettingsError("Only a tree can be saved. The coefficients are in the output.")
    if output and how["learner"] == "boosting":
        raise SettingsError("Only a tree can be saved. Boosting is there to compare it with.")
    inputs = input_files(data, settings)
    for path in filter(None, (predictions, output, report)):
        refuse_overwriting(path, inputs)
    with fold_executor(scheduler) as executor, terminal_progress() as progress:
        table = read_data(data, reading, settings.row_sample, progress)
        result = cross_validate(
            table, settings, reading=reading, progress=progress, executor=executor, **how
        )
    notices = result.notices
    if output and isinstance(result.model, Model):
        result.model.save(output)
        notices += tuple(blank_notices(result.model.shown))
    if predictions:
        result.save_predictions(predictions, [*inputs, *filter(None, [output])])
    if report:
        flags = (word for name, value in how.items() if value for word in (f"--{name}", str(value)))
        command = ["validate", data, *flags, *settings_flags(settings), *reading_flags(reading)]
        inputs += filter(None, [output, predictions])
        write_report(result, report, command=command, inputs=inputs)
    print_notices(notices)
    if "-" in (output, predictions, report):
        return
    if as_json:
        print_json(result.to_dict(), notices)
    else:
        print_lines(validation_lines(result))
