"""The Score window, and opening a saved model in the app, by keys."""

import shutil
from pathlib import Path

import pytest

from tests.engine.exchange.pmml.foreign.made_up import field, node, simple, write_tree
from tests.engine.tree.strategy.books import book, built
from tests.support import SAMPLES, run
from tests.tui.harness import running
from treewright.engine import decide_by_profit, load_model

MODEL = Path("model.xml")


@pytest.fixture(autouse=True)
def _folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("data").mkdir()
    heading, *lines = (SAMPLES / "penguins.csv").read_text().splitlines(keepends=True)
    Path("data/train.csv").write_text("".join([heading, *lines[::2]]))
    Path("data/test.csv").write_text("".join([heading, *lines[1::2]]))
    run("build", "data/train.csv", "--test", "data/test.csv", "--target", "species", "-o", MODEL)


def pick(user, name):
    """From the cursor's field or option, which opens a file dialog."""
    user.press("enter")
    user.type(str(Path(name).absolute()))
    user.press("enter")


def test_scoring_writes_what_the_command_does_and_shows_it():
    with running("score") as user:
        pick(user, MODEL)
        pick(user, "data/test.csv")
        assert "Press r to write test.csv.sco." in user.text
        user.press("up")
        user.type("island")
        user.press("enter")
        expected = run("score", MODEL, "data/test.csv", "--keep", "island").stdout
        assert Path("data/test.csv.sco").read_text() == expected
        assert "Rows scored: 172 · Cost" in user.text and "P(Adelie)" in user.text
        user.press("2")
        assert "scored  all rows" in user.text


def test_the_console_names_the_model_file_only_while_it_holds_the_tree_that_scored():
    with running(MODEL) as user:
        tree = user.window
        for name, keys in (("model.xml", ""), ("MODEL.xml", "<")):
            user.call(user.app.desktop.bring_to_front, tree)
            user.press(*keys)
            user.do("Score data with this tree")
            pick(user, "data/test.csv")
            user.press("enter")
            assert user.app.desktop.steps[-1].command[:2] == ["score", name]
            Path("data/test.csv.sco").unlink()


def test_an_older_score_file_is_not_replaced_unasked():
    Path("data/test.csv.sco").write_text("old")
    with running("score", model=load_model(MODEL)) as user:
        pick(user, "data/test.csv")
        user.press("r", "enter")
        assert Path("data/test.csv.sco").read_text() == "old"
        user.press("r", "up", "enter")
        assert Path("data/test.csv.sco").read_text().startswith("Case")


def test_a_wrong_file_is_explained_and_can_be_put_right():
    Path("other.csv").write_text("a,b\n1,2\n")
    with running("score", model=Path("other.csv")) as user:
        assert "other.csv is not a PMML model" in user.text
        pick(user, MODEL)
        pick(user, "other.csv")
        user.press("r")
        assert "lacks columns that the model needs" in user.text
        assert not Path("other.csv.sco").exists()


def test_a_model_opens_with_its_data():
    with running(MODEL) as user:
        assert user.window.kind == "tree" and user.window.state.model.data
        assert "The model's data" not in user.text


def test_moved_data_is_asked_for_while_the_tree_shows():
    shutil.move("data", "moved")
    with running(MODEL) as user:
        assert "no longer at" in user.text and user.window.state.model.data is None
        pick(user, "moved/train.csv")
        model = user.window.state.model
        assert model.data and model.sequence and Path(model.settings.test).parent.name == "moved"


def test_the_question_can_wait():
    shutil.move("data", "moved")
    with running(MODEL) as user:
        user.press("escape")
        assert "Adelie" in user.text and user.window.state.model.data is None
        shutil.move("moved", "data")
        user.do("attach")
        assert user.window.state.model.data


def test_changed_data_can_run_through_the_same_splits():
    saved, train = load_model(MODEL), Path("data/train.csv")
    train.write_text("".join(train.read_text().splitlines(keepends=True)[:-7]))
    with running(MODEL) as user:
        assert "differs" in user.text
        user.press("enter")
        tree = user.window.state.model.shown
        assert tree.train.rows[0] == saved.shown.train.rows[0] - 7
        assert tree.ids.tolist() == saved.shown.ids.tolist()


def test_a_test_file_that_is_gone_for_good():
    Path("data/test.csv").unlink()
    with running(MODEL) as user:
        user.press("down", "enter")
        model = user.window.state.model
        assert len(model.data.train) == 172 and model.data.test is None


def test_another_tools_tree_is_drawn_and_scores():
    leaves = [
        node(name, simple("island", "equal", name), score=name[0]) for name in ("Biscoe", "Dream")
    ]
    write_tree(MODEL, node("root", "<True/>", *leaves), {"island": field("island", "string")})
    with running(MODEL, size=(160, 48)) as user:
        assert "Biscoe" in user.text and "Dream" in user.text
        user.do("score")
        pick(user, "data/test.csv")
        user.press("r")
        assert "gives no prediction: 26" in user.text


def test_a_list_may_be_empty_and_what_the_user_keeps_stays():
    model = decide_by_profit(built(book(), profit={"yes": 40, "no": -20}), "offer")
    rows = book(200, 2)
    rows[model.predict_segment(rows)["decision"] == "skip"].to_csv("new.csv", index=False)
    with running("score", model=model, only="offer", likeliest="yes") as user:
        pick(user, "new.csv")
        assert user.window.form.kept.value == "id"
        user.press("up")
        user.type("plan")
        user.press("up", "up", "up")
        pick(user, "new.csv")
        assert user.window.form.kept.value == "plan"
        user.press("r")
        assert "written: 0" in user.text and Path("new-offer.csv").read_text().count("\n") == 1
