"""SAS's data sets and transport files. All of SAS's missing values, from . to .Z, are blank."""

from collections.abc import Mapping
from importlib.util import find_spec
from pathlib import Path
from typing import IO, Any

import numpy as np
import pandas as pd
from pandas.io.sas.sas_constants import sas_date_formats, sas_datetime_formats

from ...messages import DataError, Message
from ..values.declared import Code, Declared
from .formats import installing
from .statistical import StatisticalFile

_CARD = 80
_MEMBER = b"HEADER RECORD*******MEMBER  HEADER RECORD"
# pandas reads the zero of a transport file as 5.4e-79.
_ZERO = 1e-78
_EPOCH = np.datetime64("1960-01-01", "us")
# By a column's format, the unit in which it counts from then.
_MICROSECONDS = dict.fromkeys(sas_date_formats, 86_400e6) | dict.fromkeys(sas_datetime_formats, 1e6)


def _new_reader(file: IO[bytes], form: Any, encoding: str | None) -> Any:
    return pd.read_sas(file, format=form, iterator=True, encoding=encoding)


def _declared(labels: Mapping[Code, str], is_text: bool) -> Declared:
    """Keep the labels of a column's values. Among numbers, .A is a missing value."""
    return Declared({c: text for c, text in labels.items() if isinstance(c, str) == is_text})


class SasDataSet(StatisticalFile):
    def open(self) -> None:
        self._notices: list[Message] = []
        self._reader = _new_reader(self.file, "sas7bdat", None)
        declared = self._reader.inferred_encoding
        encoding = "cp1252" if declared.startswith("unknown") else declared
        self._reader.encoding = self.request.options.encoding or encoding
        # Without an encoding at first, pandas has decoded the names as Latin-1.
        names = (name.encode("latin-1") for name in self._reader.column_names)
        self.names = [name.decode(self._reader.encoding, "replace") for name in names]
        self.row_count = self._reader.row_count
        self._read_catalogue([column.format.upper() for column in self._reader.columns])

    def _read_catalogue(self, formats: list[str]) -> None:
        """SAS keeps value labels in a file of their own, which usually lies beside the data."""
        data = Path(self.content.path)
        beside = (data.with_name(f"{stem}.sas7bcat") for stem in (data.stem, "formats"))
        path = next(filter(Path.is_file, beside), None)
        if path is None or self.content.path == "-" or not any(formats):
            return
        if not find_spec("pyreadstat"):
            raise DataError("{title}: {text}", title=str(path), text=installing("pyreadstat"))
        from .readstat import catalogue_labels

        sets = catalogue_labels(path, self.request.options.encoding)
        self.declarations = {
            name: _declared(sets[used], is_text=used.startswith("$"))
            for name, used in zip(self.names, formats, strict=True)
            if used in sets
        }
        if self.declarations:
            self.fingerprint.add(path.read_bytes())
            self._notices.append(Message("The value labels are those of {path}.", path=str(path)))

    def read(self, start: int, count: int) -> pd.DataFrame:
        rows: pd.DataFrame = self._reader.read(count)
        return rows

    def notices(self) -> list[Message]:
        return self._notices


class SasTransport(StatisticalFile):
    def open(self) -> None:
        members = 0
        while cards := self.file.read(_CARD << 14):
            members += cards.count(_MEMBER)
        if members > 1:
            raise DataError(
                "{path} holds several data sets. Export each to a file of its own.",
                path=self.content.path,
            )
        size = self.file.tell()
        self.file.seek(0)
        encoding = self.request.options.encoding or "cp1252"
        self._reader = _new_reader(self.file, "xport", encoding)
        self.names = list(self._reader.columns)
        self.row_count = self._reader.nobs = self._count_rows(size)

    def _count_rows(self, size: int) -> int:
        """Count the rows. pandas takes a last row's empty text for the spaces that fill a card."""
        start, length = self._reader.record_start, self._reader.record_length
        self.file.seek(last := max(start, size - _CARD))
        filled = last + len(self.file.read().rstrip(b" ")) - start
        self.file.seek(start)
        return int(-(-filled // length))

    def read(self, start: int, count: int) -> pd.DataFrame:
        rows: pd.DataFrame = self._reader.read(count)
        for name, field in zip(self.names, self._reader.fields, strict=True):
            if field["ntype"] == "numeric":
                rows[name] = rows[name].mask(rows[name].abs() < _ZERO, 0.0)
                if unit := _MICROSECONDS.get(field["nform"].decode("latin-1").upper()):
                    rows[name] = _EPOCH + (rows[name] * unit).round().to_numpy().astype("m8[us]")
        return rows
