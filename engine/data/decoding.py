"""Bytes in any encoding, with any line ends, as UTF-8 whose lines end in a line feed."""

import codecs
import re
from collections.abc import Iterator

import numpy as np

from ..messages import DataError
from .blocks import BadBytes
from .sources import Content

_CHUNK = 1 << 19
_LINE_END = re.compile(rb"[\r\n]")
_OTHER_FORMATS = re.compile(
    rb'\s*(?:<\?xml|<!doctype|<html|<table|<PMML|%PDF|\[\s*\{\s*"|\{\s*"[^"]*"\s*:)', re.IGNORECASE
)


class Decoded:
    """Chunks of UTF-8, cut anywhere."""

    def __init__(self, content: Content, encoding: str | None) -> None:
        self._content = content
        # Unless it was given, it stays unknown until there is a byte outside ASCII.
        self.encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)() if encoding else None

    def __iter__(self) -> Iterator[bytes]:
        has_returns = None
        held = b""
        for number, chunk in enumerate(self._utf8()):
            if number == 0:
                chunk = chunk.removeprefix(codecs.BOM_UTF8)
            if number == 0 and _OTHER_FORMATS.match(chunk):
                raise DataError(
                    "{path} is not a table of delimited text, a workbook or a Parquet file. "
                    "If a spreadsheet opens it, save it from there as xlsx or CSV.",
                    path=self._content.name,
                )
            if has_returns is None and (end := _LINE_END.search(chunk)):
                # Wrapped names hold line feeds in files whose lines end in both.
                has_returns = end[0] == b"\r" or chunk.count(b"\r\n", 0, 1 << 16) > 100
            if has_returns:
                chunk, held = held + chunk, b"\r" * chunk.endswith(b"\r")
                chunk = with_line_feeds(chunk.removesuffix(held))
            yield chunk

    def _utf8(self) -> Iterator[bytes]:
        stream = self._content.stream
        while chunk := stream.read(_CHUNK):
            if self._decoder is None and (not chunk.isascii() or b"\0" in chunk):
                self.encoding = self._detect(chunk)
                self._decoder = codecs.getincrementaldecoder(self.encoding)()
            yield self._decode(chunk)
        self._decode(b"")

    def _decode(self, chunk: bytes) -> bytes:
        try:
            decoded = self._decoder.decode(chunk, not chunk) if self._decoder else ""
            text = chunk if self.encoding in (None, "utf-8") else decoded.encode()
        except UnicodeError as error:
            raise BadBytes(self._undecodable, chunk[: getattr(error, "start", 0)]) from error
        if b"\0" in text:
            raise BadBytes(self._binary, text.partition(b"\0")[0])
        return text

    def _detect(self, chunk: bytes) -> str:
        from charset_normalizer import from_bytes

        if chunk.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            allowed = ["utf_16"]
        elif b"\0" in chunk:
            allowed = ["utf_16_le"] * (b"\n\0" in chunk and chunk[1:2] == b"\0")
            allowed += ["utf_16_be"] * (b"\0\n" in chunk and chunk[:1] == b"\0")
        else:
            allowed = ["utf_8", "cp1252"]
            chunk = chunk if len(chunk) < _CHUNK else chunk.rstrip(bytes(range(128, 256)))
        if not allowed:
            raise BadBytes(self._binary, chunk.partition(b"\0")[0])
        # Tables are not prose, so the library's measure of mess is not to rule anything out.
        matches = from_bytes(chunk, cp_isolation=allowed, threshold=1e9, preemptive_behaviour=False)
        possible = {name for match in matches for name in match.could_be_from_charset}
        for name in filter(possible.__contains__, allowed):
            return name.replace("_", "-")
        raise DataError(
            "{path} is not UTF-8, UTF-16 or Windows-1252 text. Name its encoding (--encoding).",
            path=self._content.name,
        )

    def _undecodable(self, line: int) -> DataError:
        return DataError(
            "{path}, line {line}: this is not {encoding} text. Name the encoding (--encoding).",
            path=self._content.name,
            line=line,
            encoding=self.encoding,
        )

    def _binary(self, line: int) -> DataError:
        return DataError(
            "{path} is not a table of text: line {line} holds binary data (a zero byte).",
            path=self._content.name,
            line=line,
        )


def with_line_feeds(text: bytes) -> bytes:
    codes = np.frombuffer(text, np.uint8)
    returns = np.flatnonzero(codes == ord("\r"))
    if (codes.take(returns + 1, mode="clip") == ord("\n")).all():
        # The usual case, which is several times quicker.
        return text.replace(b"\r", b"")
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
