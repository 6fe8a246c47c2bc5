"""Money and decisions through `build`, `decide` and `show`."""

from pathlib import Path

from tests.engine.tree.strategy.books import MONEY, book, built
from tests.support import run, run_json
from treewright.engine import decide_by_profit, label_node, load_model, segments

TREE = "--sample", 0.3, "--select", 6, "--ignore", "balance", "--ignore", "margin"
FLAGS = "--measure", "balance", "--measure", "age", "--profit", "yes", "margin"


def test_the_commands_give_what_python_does():
    book().to_csv("book.csv", index=False)
    flags, tree = (*FLAGS, "--profit", "no", -20), (*TREE, "--ignore", "weight")
    assert "at the peak" in run("build", "book.csv", *tree, *flags, "-o", "first.xml").stdout
    run("build", "book.csv", *tree, "-o", "later.xml")
    run("decide", "later.xml", *flags, "-o", "later.xml")
    Path("book.csv").unlink()
    model = decide_by_profit(built(book(), **MONEY), "offer", max_rows="30%")
    wanted = segments(label_node(model, 2, name="Young"))
    for path in ("first.xml", "later.xml"):
        how = "--by-profit", "offer", "--max-rows", "30%", "--name", 2, "Young"
        assert "offer     test" in run("decide", path, *how, "-o", path).stdout
        for set_name in ("train", "test"):
            shown = run_json("show", path, "--view", "segments", "--set", set_name)
            assert all("age" in each.pop("rule") for each in shown["segments"])
            assert shown["segments"] == wanted.to_dicts(set_name)
            assert shown["decisions"] == wanted.totals()["decisions"]


def test_a_model_on_standard_output_has_nothing_after_it():
    book().to_csv("book.csv", index=False)
    run("build", "book.csv", *TREE, "-o", "tree.xml")
    Path("named.xml").write_text(run("decide", "tree.xml", "--name", 2, "Young", "-o", "-").stdout)
    assert "Young" in load_model("named.xml").names
