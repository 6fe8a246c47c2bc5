"""Bytes in any encoding as UTF-8, in blocks of whole lines."""

import codecs
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from ...arrays import Flags, Integers
from ...messages import DataError
from ..limits import MAX_CELL
from .source import Content, Fingerprint

BLOCK_BYTES = 1 << 22
# A block has at least the head. Each of its columns also has a fixed cost, which lines share.
BLOCK_LINES = 1000
_CHUNK = 1 << 19
_LONGEST_LINE = 64 * MAX_CELL
_FEED, _RETURN = b"\n\r"
_LINE_END = re.compile(rb"[\r\n]")


@dataclass(frozen=True)
class Block:
    path: str
    # UTF-8, which ends in a line feed unless it is empty.
    data: bytes
    first_line: int
    is_last: bool

    @cached_property
    def offsets(self) -> Integers:
        """Give the place where each line starts, and then the length of the data."""
        codes = np.frombuffer(self.data, np.uint8)
        is_end = codes == _FEED
        if b"\r" in self.data:
            is_end[:-1] |= (codes[:-1] == _RETURN) & ~is_end[1:]
        return np.append(0, np.flatnonzero(is_end) + 1)

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def head(self, most_lines: int, most_bytes: int) -> "Block":
        """Give the first lines, and a few of them however long they are."""
        count = min(most_lines, max(16, int(self.offsets.searchsorted(most_bytes))))
        if count >= len(self):
            return self
        return replace(self, data=self.data[: self.offsets[count]], is_last=False)

    def from_line(self, line: int) -> "Block":
        dropped = min(line - self.first_line, len(self))
        data = self.data[self.offsets[dropped] :]
        return replace(self, data=data, first_line=self.first_line + dropped)

    def cut_at(self, offsets: Integers) -> pa.Array:
        """Give the text between each two offsets, without copying it."""
        buffers = pa.py_buffer(offsets), pa.py_buffer(self.data)
        return pa.LargeStringArray.from_buffers(len(offsets) - 1, *buffers)

    def lines(self) -> pa.Array:
        return pc.ascii_rtrim(self.cut_at(self.offsets), "\r\n")

    def with_lines(self, lines: pa.Array) -> "Block":
        text = joined(pa.LargeListArray.from_arrays([0, len(lines)], lines), "\n")[0]
        return replace(self, data=text.as_buffer().to_pybytes() + b"\n") if len(lines) else self


def _count(data: bytes, byte: int) -> int:
    """Count one byte, several times quicker than `bytes.count`."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == byte))


def count_pairs(data: bytes, pair: bytes) -> int:
    """Count two bytes in a row, several times quicker than `bytes.count` where they are common."""
    codes = np.frombuffer(data, np.uint8)
    return int(np.count_nonzero((codes[:-1] == pair[0]) & (codes[1:] == pair[1])))


def joined(lists: pa.Array, separator: str) -> pa.Array:
    return pc.binary_join(lists, pa.scalar(separator, pa.large_string()))


def matches(texts: pa.Array, pattern: str) -> Flags:
    """Tell which texts hold a pattern, in the syntax of RE2. A null holds none."""
    return np.array(pc.match_substring_regex(texts, pattern).fill_null(False), bool)


def rewritten(texts: pa.Array, chosen: Flags, rewrite: Callable[[pa.Array], pa.Array]) -> pa.Array:
    if not chosen.any():
        return texts
    return pc.replace_with_mask(texts, chosen, rewrite(texts.filter(chosen)))


def cell_too_long(path: str, line: int) -> DataError:
    return DataError(
        "{path}, line {line}: a cell is longer than the limit of {limit:,} characters.",
        path=path,
        line=line,
        limit=MAX_CELL,
    )


class BlockReader:
    """This holds one block of a text at a time."""

    def __init__(self, path: str, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._unfinished_line = b""
        self.fingerprint = Fingerprint()
        self.block = Block(path, b"", 1, is_last=False)

    def move_to(self, line: int) -> Block:
        """Drop the lines before this one, and read on."""
        while True:
            self.block = kept = self.block.from_line(line)
            if not kept.is_last:
                data, is_last = self._extended(kept.data, kept.first_line)
                self.block = replace(kept, data=data, is_last=is_last)
            if kept.first_line == line or kept.is_last:
                return self.block

    def _extended(self, kept: bytes, first_line: int) -> tuple[bytes, bool]:
        """Add at least as much as was kept, so that a block that cannot be cut grows quickly."""
        parts = [kept, self._unfinished_line]
        size = lines = unfinished = 0
        try:
            for chunk in self._chunks:
                self.fingerprint.add(chunk)
                parts.append(chunk)
                size += len(chunk)
                lines += _count(chunk, _FEED) if lines < BLOCK_LINES else 0
                unfinished = 0 if b"\n" in chunk else unfinished + len(chunk)
                if unfinished > _LONGEST_LINE:
                    raise _BadLine(lambda line: cell_too_long(self.block.path, line), b"")
                if size >= max(BLOCK_BYTES, len(kept)) and lines >= BLOCK_LINES and not unfinished:
                    parts[-1], end, self._unfinished_line = chunk.rpartition(b"\n")
                    return _without_marks(b"".join([*parts, end])), False
        except _BadLine as bad:
            above = sum(part.count(b"\n") for part in (*parts, bad.before))
            raise bad.refusal(first_line + above) from bad
        # DOS programs end a file with ctrl+z.
        data = b"".join(parts).rstrip(b"\x1a\n")
        return _without_marks(data + b"\n" if data else b""), True


def _with_line_feeds(data: bytes) -> bytes:
    # One byte is several times quicker to replace than two.
    if count_pairs(data, b"\r\n") == _count(data, _RETURN):
        return data.replace(b"\r", b"")
    return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _without_marks(data: bytes) -> bytes:
    """Remove the byte-order mark that each of several joined files may have brought."""
    return data.replace(b"\n" + codecs.BOM_UTF8, b"\n") if codecs.BOM_UTF8[:1] in data else data


class _BadLine(Exception):
    """The text cannot go on after `before`. Only the BlockReader knows which line that is."""

    def __init__(self, refusal: Callable[[int], DataError], before: bytes) -> None:
        self.refusal, self.before = refusal, before


class Decoded:
    """A text file as chunks of UTF-8, which are cut anywhere.

    Fingerprints are taken of these bytes, so any change to them parts saved models from their data.
    """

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
            if has_returns is None and (end := _LINE_END.search(chunk)):
                # Wrapped names hold line feeds in files whose lines end in both.
                has_returns = end[0] == b"\r" or chunk.count(b"\r\n", 0, 1 << 16) > 100
            if has_returns:
                chunk, held = held + chunk, b"\r" * chunk.endswith(b"\r")
                chunk = _with_line_feeds(chunk.removesuffix(held))
            yield chunk

    def _utf8(self) -> Iterator[bytes]:
        while chunk := self._content.stream.read(_CHUNK):
            if self._decoder is None and (not chunk.isascii() or b"\0" in chunk):
                self.encoding = self._detect(chunk)
                self._decoder = codecs.getincrementaldecoder(self.encoding)()
            yield self._decode(chunk)
        self._decode(b"")

    def _decode(self, chunk: bytes) -> bytes:
        try:
            text = self._decoder.decode(chunk, not chunk).encode() if self._decoder else chunk
        except UnicodeError as error:
            raise _BadLine(self._undecodable, chunk[: getattr(error, "start", 0)]) from error
        if b"\0" in text:
            raise _BadLine(self._binary, text.partition(b"\0")[0])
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
            # The chunk may end within a character.
            chunk = chunk if len(chunk) < _CHUNK else chunk.rstrip(bytes(range(128, 256)))
        if not allowed:
            raise _BadLine(self._binary, chunk.partition(b"\0")[0])
        # Tables are not prose, so the library's measure of mess is not to rule anything out.
        found = from_bytes(chunk, cp_isolation=allowed, threshold=1e9, preemptive_behaviour=False)
        possible = {name for match in found for name in match.could_be_from_charset}
        for name in filter(possible.__contains__, allowed):
            return name.replace("_", "-")
        raise DataError(
            "{path} is not UTF-8, UTF-16 or Windows-1252 text. Name its encoding (--encoding).",
            path=self._content.path,
        )

    def _undecodable(self, line: int) -> DataError:
        return DataError(
            "{path}, line {line}: this is not {encoding} text. Name the encoding (--encoding).",
            path=self._content.path,
            line=line,
            encoding=self.encoding,
        )

    def _binary(self, line: int) -> DataError:
        return DataError(
            "{path} is not a table of text: line {line} holds binary data (a zero byte).",
            path=self._content.path,
            line=line,
        )
