"""The installed command in tmux, by keys alone."""

import os
import re
import signal
import subprocess
import sys

import pytest

from tests.support import SAMPLES, run, run_json
from tests.tui.terminal import COMMAND, eventually, terminal
from treewright.tui.recovery import leftovers


def test_from_a_file_to_the_lift_chart():
    flags = "--cost", ">50K", "<=50K", 5
    expected = run_json("build", SAMPLES / "income-train.txt", *flags)
    with terminal() as app:
        app.wait_for("Build a tree")
        app.press("b", "samples/income-tr", "Enter")
        app.wait_for("rows: 32,561")
        app.press("3", "Enter", "Tab", "5", "Enter")
        app.wait_for("Predicting <=50K for a row that is >50K costs 5.")
        app.press("b")
        app.wait_for(f"leaves: {expected['leaves']} ")
        app.press("Down", "Right")
        app.wait_for("Node 3")
        app.press("2")
        app.wait_for("Cum lift")
        app.wait_for("100%┤")
        app.press("C-t")
        app.wait_for("treewright build samples/income-train.txt --cost '>50K' '<=50K'")


def split_by_hand(app):
    app.wait_for("rows: 344")
    app.press("b")
    app.wait_for("leaves:")
    app.press("g")
    app.wait_for("Goodness")
    app.press("Down", "Enter")
    app.wait_for("Split node 1")
    app.wait_for("of the best")
    app.press("Enter")
    return app.wait_for("edited by hand")


def test_a_manual_split_survives_the_loss_of_the_terminal():
    with terminal("samples/penguins.csv") as app:
        split_by_hand(app)
        split = re.search(r"◆ \w+", app.wait_for("◆"))[0]
        assert leftovers() == []
    eventually(leftovers)
    with terminal() as app:
        app.wait_for("Unsaved work")
        app.press("Enter")
        app.wait_for(split)
        app.wait_for("edited by hand")
        app.press("Down", "s")
        app.wait_for("leaves: 3")
        app.press("q", "Up", "Enter")
        app.wait_until_ended()
    assert leftovers() == []


def tour(tmp_path, **variables):
    """All that the app sends on a walk through a Builder, a tree, charts, a menu and help."""
    record = tmp_path / "sent"
    script = f'read go; exec {COMMAND} "$0"'
    with terminal(
        "samples/penguins.csv", program=("sh", "-c", script), size=(160, 48), **variables
    ) as app:
        app.record(record)
        app.press("Enter")
        app.wait_for("rows: 344")
        for keys, shown in (
            (["2"], "Histogram"),
            (["3"], "Sum of the priors"),
            (["b"], "leaves:"),
            (["2"], "Cum lift"),
            (["m"], "Close this window"),
            (["m", "?"], "Type to narrow"),
        ):
            app.press(*keys)
            app.wait_for(shown)
        eventually(lambda: shown.encode() in record.read_bytes())
    sent = record.read_bytes()
    assert b"Cum lift" in sent
    return sent


def test_the_c_locale_gets_only_ascii(tmp_path):
    assert tour(tmp_path, LANG="C").isascii()


def test_no_color_is_honoured(tmp_path):
    sent = tour(tmp_path, NO_COLOR="1")
    assert not sent.isascii()
    codes = {
        int(code) for found in re.findall(rb"\x1b\[([\d;]+)m", sent) for code in found.split(b";")
    }
    assert 7 in codes
    assert {code for code in codes if code >= 30} <= {39, 49}


def test_without_a_terminal_it_points_to_the_batch_commands():
    done = subprocess.run([COMMAND], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 2
    assert "describe, build" in done.stderr


def test_ctrl_c_while_the_command_is_still_loading_ends_it_quietly():
    script = """
import runpy, signal, sys
sys.addaudithook(lambda event, values: event == "import" and values[0] == "click" and interrupt())
def interrupt():
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.raise_signal(signal.SIGINT)
runpy.run_module("treewright.tui", run_name="__main__")
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (130, "")


def test_redirected_output_is_utf8_whatever_the_locale(tmp_path):
    (tmp_path / "t.csv").write_text("東京,y\n1,a\n2,b\n", encoding="utf-8")
    plain = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([COMMAND, "describe", tmp_path / "t.csv"], capture_output=True, env=plain)
    assert "東京" in done.stdout.decode()


def test_a_mistyped_command_is_not_taken_for_a_file():
    assert "Did you mean build?" in run("biuld", status=2).stderr


def test_the_shell_completes_commands_and_options():
    script = f"""eval "$({COMMAND} --completion bash)"
    COMP_WORDS=(treewright "$@"); COMP_CWORD=$#; _treewright_completion {COMMAND}
    echo "${{COMPREPLY[@]}}" """
    for words, completed in (
        (("val",), "validate"),
        (("build", "x", "--criterion", "ent"), "entropy"),
    ):
        done = subprocess.run(["bash", "-c", script, "-", *words], capture_output=True, text=True)
        assert done.stdout.strip() == completed, done.stderr


def test_copying_reaches_tmux():
    with terminal("samples/penguins.csv") as app:
        app.wait_for("rows: 344")
        app.press("2", "y")
        app.wait_for("Lines copied")
        assert "\tspecies\t" in app.tmux("show-buffer")


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_keeps_the_work_and_restores_the_terminal(number, tmp_path):
    script = f"""stty -g > before; sh -c 'echo $$ > pid; exec "$@"' - {COMMAND} "$0"
    stty -g > after; echo ended; sleep 60"""
    with terminal(SAMPLES / "penguins.csv", program=("sh", "-c", script), cwd=tmp_path) as app:
        app.wait_for("rows: 344")
        app.press("2", "Down", "Space")
        app.wait_for("[ ]")
        os.kill(int((tmp_path / "pid").read_text()), number)
        app.wait_for("ended")
        modes = app.tmux("display-message", "-p", "#{alternate_on}#{mouse_any_flag}#{cursor_flag}")
        assert modes.strip() == "001"
    assert (tmp_path / "before").read_text() == (tmp_path / "after").read_text()
    assert [leftover.kind for leftover in leftovers()] == ["builder"]
