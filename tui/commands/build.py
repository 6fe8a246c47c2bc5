"""`treewright build`."""

import click

from treewright.engine.data.options import ReadOptions
from treewright.engine.files import refuse_overwriting
from treewright.engine.tree.settings import Settings

from .output import json_option, print_json, print_lines, print_notices, terminal_progress
from .reading import read_data, reading_options
from .tree_options import fold_executor, input_files, model_option, scheduler_option, tree_options


@click.command()
@click.argument("data")
@tree_options
@model_option
@json_option
@scheduler_option
@reading_options
def build(
    data: str,
    settings: Settings,
    output: str | None,
    as_json: bool,
    scheduler: str | None,
    reading: ReadOptions,
) -> None:
    """Grow and prune a tree.

    \b
    Examples:
      treewright build samples/income-train.txt --test samples/income-test.txt -o income.xml
      treewright build samples/income-train.txt --cost '>50K' '<=50K' 5
      treewright build samples/cars.txt --cv 5 --select best
      treewright build samples/income-train.txt --optimise --select 16
    """
    from treewright.engine.exchange.export.wording import blank_notices
    from treewright.engine.tree.build import build_model

    from ..views.printouts import build_lines

    if output:
        refuse_overwriting(output, input_files(data, settings))
    with fold_executor(scheduler) as executor, terminal_progress() as progress:
        table = read_data(data, reading, settings.row_sample, progress)
        model = build_model(table, settings, progress, reading=reading, executor=executor)
    notices = model.notices
    if output:
        model.save(output)
        notices += tuple(blank_notices(model.shown))
    print_notices(notices)
    if output == "-":
        return
    if as_json:
        print_json(model.to_dict(), notices)
    else:
        print_lines(build_lines(model))
