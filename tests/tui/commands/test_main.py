"""Whatever stops a command, nothing is lost and there is no traceback."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import SAMPLES, run

TREEWRIGHT = Path(sys.executable).with_name("treewright")
PENGUINS = SAMPLES / "penguins.csv"


@pytest.fixture
def model(tmp_path):
    run("build", PENGUINS, "-o", tmp_path / "model.xml")
    return tmp_path / "model.xml"


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_printing_to_a_full_disk():
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(
            [TREEWRIGHT, "describe", PENGUINS], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert result.returncode == 1
    assert result.stderr == "Error: Cannot write stdout: No space left on device.\n"


def test_an_input_behind_a_redirection_is_not_overwritten(model, tmp_path):
    data = tmp_path / "data.csv"
    data.write_bytes(PENGUINS.read_bytes())
    with data.open() as reading, data.open("a") as appending:
        results = [
            subprocess.run([TREEWRIGHT, "score", model, "-", "-o", data], stdin=reading),
            subprocess.run([TREEWRIGHT, "score", model, data], stdout=appending),
        ]
    assert [result.returncode for result in results] == [1, 1]
    assert data.read_bytes() == PENGUINS.read_bytes()


@pytest.mark.skipif(os.geteuid() == 0, reason="root may write anything")
def test_a_read_only_file_stays(model):
    model.chmod(0o444)
    assert "Permission denied" in run("build", PENGUINS, "-o", model, status=1).stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_old_output_and_no_draft(number, model, tmp_path):
    (tmp_path / "out.sco").write_text("old")
    command = [TREEWRIGHT, "score", model, "-", "-o", tmp_path / "out.sco"]
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A shell's background job would inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    ) as process:
        while not list(tmp_path.glob(".*.part")) and process.poll() is None:
            time.sleep(0.02)
        time.sleep(0.1)
        process.send_signal(number)
        assert process.wait(10) == 128 + number and process.stderr.read() == b""
    assert sorted(path.name for path in tmp_path.iterdir()) == ["model.xml", "out.sco"]
    assert (tmp_path / "out.sco").read_text() == "old"


@pytest.mark.parametrize(
    ("before", "status"), [([], 2), (["describe"], 1), (["query", "a", "b"], 2)]
)
def test_a_url_in_the_wrong_place_keeps_its_password(before, status):
    told = run(*before, "postgresql://ann:s3cret@host/shop", status=status).output
    assert "ann:***@host" in told and "s3cret" not in told


WITHOUT_KERNELS = """
import sqlite3
import sys

from treewright.tui.commands.main import main

sqlite3.connect("shop.db").execute("CREATE TABLE sales AS SELECT 1 AS amount")
for command in (
    ["describe", sys.argv[1]],
    ["show", "model.xml"],
    ["show", "model.xml", "--view", "gains", "--select", "2"],
    ["rules", "model.xml"],
    ["rules", "model.xml", "--format", "sql"],
    ["report", "model.xml", "-o", "report.html"],
    ["query", "sqlite:///shop.db", "SELECT * FROM sales", "-o", "sales.csv"],
):
    main(command, standalone_mode=False)
    assert not {"numba", "llvmlite"} & set(sys.modules), command
"""


def test_commands_that_call_no_kernel_do_not_import_numba(model):
    command = sys.executable, "-c", WITHOUT_KERNELS, PENGUINS
    result = subprocess.run(command, cwd=model.parent, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
