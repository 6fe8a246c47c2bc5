"""`treewright score`."""

import io
import sqlite3
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

from tests.support import SAMPLES, run, run_json
from treewright.engine import Progress, build_tree, load_model, read_table
from treewright.engine.evaluation.measures import performance
from treewright.engine.scoring.score_file import Scoring

COLOURS = "colour,y\n" + "red,A\n" * 6 + "blue,B\n" * 3 + "blue,A\n"


@pytest.fixture
def trained(tmp_path):
    def train(text, *options):
        (tmp_path / "train.csv").write_text(text)
        arguments = "--min-parent", 2, "--sample", 0, *options, "-o", tmp_path / "model.xml"
        run("build", tmp_path / "train.csv", *arguments)
        return tmp_path / "model.xml"

    return train


def scores(model, text, *options):
    result = run("score", model, "-", *options, stdin=text)
    return pd.read_csv(io.StringIO(result.stdout), sep="\t", dtype=str), result.stderr


def test_the_columns_under_equal_and_under_train_priors(trained):
    # Equal priors: blue holds 1/7 of A and all of B, so p(t) is 4/7 and P(B) is 7/8.
    equal = trained(COLOURS, "--priors", "equal")
    assert run("score", equal, "-", stdin="colour\nblue\n").stdout.splitlines() == [
        "Case\tScore\tP(A)\tP(B)\tProfile/Node\tP(Node)\tShare(A)\tShare(B)",
        f"1\tB\t0.125\t0.875\t{node_of(equal, 'blue')}\t0.571428571\t0.25\t0.75",
    ]
    table, _ = scores(trained(COLOURS), "colour\nblue\n")
    assert table.drop(columns="Profile/Node").to_dict("records") == [
        {"Case": "1", "Score": "B", "P(A)": "0.25", "P(B)": "0.75", "P(Node)": "0.4"}
        | {"Share(A)": "0.25", "Share(B)": "0.75"}
    ]


def node_of(path, colour):
    return load_model(path).predict_node(pd.DataFrame({"colour": [colour]}))[0]


def test_new_categories_and_unreadable_numbers_are_scored_and_counted(trained):
    table, notices = scores(trained(COLOURS), "colour,z\ngreen,1\nRED,1\n,1\ngreen,1\n")
    assert table["Score"].tolist() == ["A"] * 4
    assert "(green). Rows: 2." in notices
    table, notices = scores(
        trained("x,y\n1,10\n2,10\n3,20.5\n", "--numeric", "y"), "x\n3\n12x\n1\n"
    )
    assert list(table) == ["Case", "Score", "Profile/Node", "P(Node)"]
    assert table["Score"].tolist() == ["20.5", "10", "10"]
    assert "line 3: 12x" in notices


def test_codes_match_as_they_did_in_training(trained):
    model = trained("code,y\n" + "007,A\n07,B\n7,C\n020,D\n" * 2)
    assert scores(model, "code\n7\n7\n")[0]["Score"].tolist() == ["C", "C"]
    assert scores(model, "code\n20\n07\n")[0]["Score"].tolist() == ["D", "B"]


def test_empty_rows_are_scored_among_the_data_but_not_below_it(trained):
    model = trained("x,y\n1,A\n1,A\n5,B\n5,B\n,C\n,C\n")
    table, notices = scores(model, "x,note\n1,a\n,\n5,b\n" + ",\n" * 5000)
    assert table["Score"].tolist() == ["A", "C", "B"] and "Lines like it: 1." in notices
    assert scores(model, "x,note\n,\n")[0]["Score"].tolist() == ["C"]
    kept = run("score", model, "-", "--keep-rows", stdin="x,note\n1,a\n" + ",\n" * 5)
    assert len(kept.stdout.splitlines()) == 7


def test_a_time_belongs_to_its_minute_on_either_clock(trained):
    model = trained("x,y\n" + "5:29,A\n17:29,B\n17:30,C\n17:31,D\n" * 2)
    table, notices = scores(model, "x\n5:30:20 PM\n5:29:59am\n18:31:10+01:00\n17:29:59.9\n")
    assert table["Score"].tolist() == list("CADB") and "new to the model" not in notices


def test_what_meant_blank_in_training_still_does(trained):
    model = trained("x,y\n1,A\n1,A\n5,B\n5,B\n-999,B\n", "--na", "-999")
    assert scores(model, "x\n-999\n-998\n")[0]["Score"].tolist() == ["B", "A"]
    assert (
        'value="-999.0" property="missing"' in run("rules", model, "--format", "plain-pmml").stdout
    )
    # As after sqlite3's .import, which leaves every column text.
    database = sqlite3.connect(":memory:")
    database.execute("CREATE TABLE data (x TEXT)")
    database.execute("INSERT INTO data VALUES ('-999'), ('-998'), ('10'), ('2.5'), (''), ('NA')")
    scored = database.execute(run("rules", model, "--format", "sql").stdout)
    assert [row[2] for row in scored] == list("BABABB")


def test_kept_columns_are_copied_as_they_are(trained):
    text = 'id,Colour,note,price\n0070,red,"a\tb",1.50\n,blue,=1+1,1e3\n'
    table, _ = scores(trained(COLOURS), text, "--keep", "id", "--keep", "note", "--keep", "pr*")
    assert table.iloc[:, -3:].fillna("").to_numpy().tolist() == [
        ["0070", "a\tb", "1.50"],
        ["", "=1+1", "1e3"],
    ]
    result = run("score", trained(COLOURS), "-", "--keep", "nope", stdin=text, status=1)
    assert "no column nope" in result.stderr and not result.stdout


def test_a_missing_column_is_named_and_nothing_is_written(trained, tmp_path):
    output = tmp_path / "out.sco"
    output.write_text("old")
    result = run("score", trained(COLOURS), "-", "-o", output, stdin="a,b\n1,2\n", status=1)
    assert "needs: colour" in result.stderr and output.read_text() == "old"


def test_no_input_is_overwritten(trained, tmp_path):
    model, data = trained(COLOURS), tmp_path / "new.csv"
    data.write_text(COLOURS)
    for output in (model, data, tmp_path / "train.csv"):
        assert "is an input" in run("score", model, data, "-o", output, status=1).stderr


def test_no_rows_and_no_splits(trained):
    assert run("score", trained(COLOURS), "-", stdin="colour,y\n").stdout.count("\n") == 1
    assert len(scores(trained(COLOURS, "--select", 1), "a,b\n1,2\n3,4\n")[0]) == 2


def test_classes_that_the_model_lacks(trained):
    _, notices = scores(trained(COLOURS), "colour,y\nred,A\nred,C\nblue,\nblue,B\n")
    assert "count as errors: C" in notices and "Error 0.3333" in notices
    assert "or a prediction: 1." in notices
    _, notices = scores(trained(COLOURS), "colour,y\nred,A.\nblue,B.\n")
    assert "A., B." in notices and "Error" not in notices


@pytest.mark.parametrize("options", [{}, {"target": "age", "weights": "hours_per_week"}])
def test_a_long_file_scores_as_in_memory_with_the_test_files_performance(options, tmp_path):
    test = SAMPLES / "income-test.txt"
    model = build_tree(read_table(SAMPLES / "income-train.txt"), test=test, max_depth=6, **options)
    heading, rows = test.read_text().split("\n", 1)
    (tmp_path / "long.txt").write_text(f"{heading}\n{rows * 12}")
    chunks = []

    class Sink(io.BytesIO):
        def write(self, data):
            chunks.append(data)

    report = Scoring(model, tmp_path / "long.txt").write(Sink(), Progress())
    assert len(chunks) > 1
    table = pd.read_csv(io.BytesIO(b"".join(chunks)), sep="\t")
    assert table["Case"].tolist() == list(range(1, report.rows + 1))
    assert (table["Profile/Node"] == np.tile(model.predict_node(read_table(test)), 12)).all()
    assert performance(report.profiles) == pytest.approx(performance(model.profiles("test")))


def test_build_then_score_through_real_pipes(tmp_path):
    model = tmp_path / "income.xml"
    assert run_json("build", SAMPLES / "income-train.txt", "--max-depth", 3, "-o", model)["leaves"]
    program = "from treewright.tui.commands.main import main; main()"
    with (
        (SAMPLES / "income-test.txt").open("rb") as data,
        subprocess.Popen(
            [sys.executable, "-E", "-c", program, "score", model, "-"],
            stdin=data,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        ) as process,
    ):
        assert process.stdout.readline().startswith(b"Case\tScore\tP(<=50K)")
        process.stdout.close()
        assert process.stderr.read() == b""


def test_a_column_that_is_blank_throughout_is_pointed_out(trained, small_blocks):
    """The longer files take several chunks."""
    model = trained("x,y\n" + "1,A\n5,B\n" * 10)
    for count in 20, 5000:
        empty = ",a remark\n" * count
        assert f"x is blank in all {count:,} rows." in scores(model, "x,note\n" + empty)[1]
        assert "blank in all" not in scores(model, f"x,note\n{empty}1,a\n")[1]
    assert "blank in all" not in scores(model, "x,note\n" + ",a\n" * 19)[1]
    assert "blank in all" not in scores(model, "x,note\n" + "pending,a\n" * 30)[1]
