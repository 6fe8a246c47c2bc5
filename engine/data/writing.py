"""Rows as delimited text: the tab-separated format, CSV, and what is copied."""

import math
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..files import FilePath, write_whole
from ..messages import DataError

# Other programs would fail on a text file with one of these endings.
_NOT_TEXT = {".xlsx", ".ods", ".parquet", ".sav", ".dta", ".gz", ".bz2", ".xz", ".zip"}
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?%?|-")


class RowFormat:
    """A format writes rows as lines of delimited text.

    With `for_spreadsheet`, text that would run as a formula gets an apostrophe in front.
    """

    def __init__(self, separator: str = "\t", *, for_spreadsheet: bool = False) -> None:
        self.separator = separator
        self._for_spreadsheet = for_spreadsheet
        # Many spreadsheets split a .csv file at semicolons or tabs, whatever it holds.
        splitting = separator if separator == "\t" else separator + ";\t"
        self._needs_quotes = re.compile(f'[{re.escape(splitting)}"\r\n]').search

    @classmethod
    def for_file(cls, path: FilePath) -> "RowFormat":
        """Choose the format that a file's name promises."""
        suffix = Path(path).suffix.lower()
        if suffix in _NOT_TEXT:
            raise DataError(
                "Rows are saved as plain text, and the name {path} promises something else. End it "
                "in .csv or .txt.",
                path=str(path),
            )
        return cls(",", for_spreadsheet=True) if suffix == ".csv" else cls()

    def cell(self, value: object) -> str:
        """Write one value as a cell. None and NaN are blank, and numbers keep all their digits."""
        if isinstance(value, str):
            text = value
        elif value is None or (isinstance(value, float) and math.isnan(value)):
            return ""
        elif isinstance(value, int | float):
            return str(value)
        else:
            text = str(value)
        if self._for_spreadsheet and _FORMULA.match(text) and not _NUMBER.fullmatch(text):
            text = "'" + text
        return '"' + text.replace('"', '""') + '"' if self._needs_quotes(text) else text

    def line(self, values: Iterable[object]) -> str:
        # A lone blank cell is quoted, or it would pass for an empty line.
        return (self.separator.join(map(self.cell, values)) or '""') + "\n"


CLIPBOARD = RowFormat(for_spreadsheet=True)


def write_rows(
    path: FilePath, rows: Iterable[Sequence[object]], *, inputs: Iterable[FilePath] = ()
) -> None:
    """Write rows to a file.

    The first row holds the names. A .csv file is for spreadsheets; any other has tabs.
    """
    line = RowFormat.for_file(path).line
    with write_whole(path, inputs=inputs) as file:
        file.writelines(line(row).encode(errors="backslashreplace") for row in rows)
