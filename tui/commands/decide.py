"""`treewright decide`."""

from typing import Any

import click

from treewright.engine.messages import SettingsError

from .output import print_lines, print_notices, terminal_progress
from .tree_options import setting_option


@click.command()
@click.argument("path", metavar="MODEL")
@setting_option("measure")
@setting_option("profit")
@setting_option("spend")
@click.option(
    "--by-profit", metavar="DECISION", help="Give this to each leaf that earns something."
)
@click.option("--otherwise", metavar="DECISION", help="And this to the others.  [default: skip]")
@click.option("--max-rows", metavar="N|N%", help="A budget of training rows, best leaves first.")
@click.option("--name", type=(int, str), multiple=True, metavar="ID TEXT", help="Name a node.")
@click.option(
    "--decision", type=(int, str), multiple=True, metavar="ID TEXT", help="Decide a node's leaves."
)
@click.option("--note", type=(int, str), multiple=True, metavar="ID TEXT", help="Note a node.")
@click.option("-o", "--output", metavar="MODEL.xml", help="Save the result. It may replace MODEL.")
def decide(
    path: str,
    by_profit: str | None,
    otherwise: str | None,
    max_rows: str | None,
    output: str | None,
    **given: Any,
) -> None:
    """Give a saved tree money, names and decisions, and print its segments.

    The flags for nodes repeat, and apply after --by-profit.

    \b
    Examples:
      treewright decide income.xml --profit '>50K' 40 --profit all -20 --by-profit offer
      treewright decide income.xml --name 2 Single --decision 2 skip -o income.xml
    """
    from treewright.engine.evaluation.segments import segments
    from treewright.engine.exchange.model_file.load import load_own_model
    from treewright.engine.exchange.model_file.save import save_model
    from treewright.engine.exchange.reopening import with_data
    from treewright.engine.tree.strategy.deciding import decide_by_profit, label_node
    from treewright.engine.tree.strategy.pricing import MONEY, needs_data, set_money

    from ..views.segments import segment_lines

    if by_profit is None and (otherwise is not None or max_rows is not None):
        raise SettingsError("--otherwise and --max-rows go with --by-profit.")
    with terminal_progress() as progress:
        model = load_own_model(path, progress)
        if money := {name: given[name] for name in MONEY if given[name] not in (None, ())}:
            model = with_data(model, progress) if needs_data(model, **money) else model
            model = set_money(model, progress, **money)
        if by_profit is not None:
            model = decide_by_profit(
                model, by_profit, "skip" if otherwise is None else otherwise, max_rows
            )
        for part in ("name", "decision", "note"):
            for node_id, text in given[part]:
                model = label_node(model, node_id, **{part: text})
        if output:
            save_model(model, output, progress)
    print_notices(model.notices)
    if output != "-":
        print_lines(segment_lines(segments(model)))
