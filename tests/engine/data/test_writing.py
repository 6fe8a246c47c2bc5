"""Rows are saved in the format that the file's name promises."""

import pytest

from treewright.engine.data.writing import write_rows
from treewright.engine.messages import DataError


@pytest.mark.parametrize("name", ["scores.xlsx", "scores.PARQUET", "scores.csv.gz"])
def test_text_is_not_saved_under_the_name_of_another_format(name, tmp_path):
    (tmp_path / name).write_bytes(b"as it was")
    with pytest.raises(DataError, match="plain text"):
        write_rows(tmp_path / name, [["a"], [1]])
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"as it was"]
