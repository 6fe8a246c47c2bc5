"""`treewright show`."""

from dataclasses import replace
from itertools import chain
from typing import Any

import click

from treewright.engine.messages import ModelError

from .output import json_option, print_json, print_lines, print_notices, terminal_progress

VIEWS = ("tree", "segments", "pruning", "gains", "classification", "importance", "statistics")


@click.command()
@click.argument("path", metavar="MODEL")
@click.option("--view", type=click.Choice(VIEWS), default="tree", help="[default: tree]")
@click.option(
    "--class", "class_name", metavar="NAME", help="For gains and rates.  [default: the model's]"
)
@click.option(
    "--set",
    "set_name",
    type=click.Choice(["train", "test"]),
    help="Which rows. Importance on test rows is measured by shuffling each variable.",
)
@click.option("--deciles", is_flag=True, help="Gains by tenths of the rows.")
@click.option(
    "--training-order/--own-order",
    default=True,
    help="Which rows sort the gains of test rows. Their own order flatters the lift.",
)
@click.option("--node", type=int, metavar="ID", help="Statistics of one node's rows.")
@click.option("--select", metavar="auto|best|1se|full|LEAVES", help="Another tree of the sequence.")
@json_option
def show(path: str, view: str, select: Any, as_json: bool, **details: Any) -> None:
    """Print a saved tree, or one of its tables.

    \b
    Examples:
      treewright show income.xml --select 8
      treewright show income.xml --view gains --class '>50K' --set test
    """
    from treewright.engine.exchange.model_file.load import load_model
    from treewright.engine.tree.completing.reasons import root_notices
    from treewright.engine.tree.model import Model

    from ..views.model_views import ModelViews
    from ..views.printouts import heading_lines
    from ..views.summary import summary_line
    from ..views.tree.nodes import nodes_of
    from ..views.tree.outline import outline_grid

    with terminal_progress() as progress:
        model = load_model(path, progress)
        if isinstance(model, Model):
            if select:
                model = model.select(select)
                model = replace(model, notices=tuple(root_notices(model)))
            model = replace(model, notices=(*model.leak_warnings, *model.notices))
            lines, figures = getattr(ModelViews(model, progress, **details), view)()
            heading = list(heading_lines(model))
        elif view == "tree" and not select:
            lines, figures = outline_grid(nodes_of(model)).lines(), {}
            heading = [summary_line(model)]
        else:
            raise ModelError("{path} is another tool's model, and holds only its tree.", path=path)
    print_notices(model.notices)
    if as_json:
        print_json(model.to_dict() | figures, model.notices)
    else:
        print_lines(chain(heading, [""], lines))
