import pytest

from treewright.engine.data import blocks, decoding, delimited
from treewright.engine.data.options import ReadOptions
from treewright.engine.data.reading import load_table


@pytest.fixture
def write(tmp_path):
    def write(content, name="table.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def load(write):
    return lambda content, like=(), **options: load_table(
        write(content), ReadOptions(**options), like=like
    )


@pytest.fixture
def column(load):
    def column(texts, separator="\t", **options):
        rows = "".join(f'"{text}"{separator}y\n' for text in texts)
        return load(f"x{separator}label\n{rows}", **options)

    return column


@pytest.fixture
def small_blocks(monkeypatch):
    """Files of a few thousand lines then come in many pieces."""
    monkeypatch.setattr(blocks, "BLOCK_SIZE", 8000)
    monkeypatch.setattr(blocks, "_TAIL", 500)
    monkeypatch.setattr(decoding, "_CHUNK", 1001)
    monkeypatch.setattr(delimited, "_BYTES_PER_COLUMN", 1)
