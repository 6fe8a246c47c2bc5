"""`treewright stability`."""

import click

from ..language import say
from ..views.text import literal
from .output import json_option, print_json, print_lines, terminal_progress


@click.command()
@click.argument("path", metavar="MODEL")
@click.option("--node", type=int, default=1, metavar="ID", help="[default: 1, the root]")
@click.option("--resamples", type=int, default=100, metavar="N", help="[default: 100]")
@json_option
def stability(path: str, node: int, resamples: int, as_json: bool) -> None:
    """Tell how often each variable would split a node, over resamples of its rows.

    The model's data has to be where it was.

    \b
    Example:
      treewright stability income.xml --node 3
    """
    from treewright import engine
    from treewright.engine.exchange.model_file.load import load_own_model
    from treewright.engine.exchange.reopening import with_data

    from ..views.stability import stability_grid, stability_verdict

    with terminal_progress() as progress:
        model = load_own_model(path, progress)
        found = engine.split_stability(with_data(model, progress), node, resamples, progress)
    if as_json:
        print_json(found.to_dict(), ())
    else:
        print_lines([literal(say(stability_verdict(found))), "", *stability_grid(found).lines()])
