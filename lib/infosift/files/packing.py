"""Compressed files, and zip archives of one table."""

import bz2
import gzip
import lzma
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

import pyarrow as pa

from infosift.files import limits
from infosift.files.options import InputError

_STREAMS: dict[str, Callable] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": partial(pa.CompressedInputStream, compression="zstd"),
    ".lz4": partial(pa.CompressedInputStream, compression="lz4"),
}
_BLOCK_BYTES = 1 << 22


@contextmanager
def unpacked(path: Path) -> Iterator[Path]:
    """The file itself or, if it is compressed, a temporary copy of its content."""
    suffix = path.suffix.lower()
    if suffix != ".zip" and suffix not in _STREAMS:
        yield path
        return
    with TemporaryDirectory(prefix="infosift-") as folder, path.open("rb") as packed:
        if suffix == ".zip":
            archive = zipfile.ZipFile(packed)
            member = _only_file(archive, path)
            limits.check_unpacked_size(path, member.file_size)
            name, stream = member.filename, archive.open(member)
        else:
            name, stream = path.stem, _STREAMS[suffix](packed)
        copy = Path(folder, PurePosixPath(name.replace("\\", "/").replace(":", "/")).name)
        with copy.open("wb") as file:
            while block := stream.read(_BLOCK_BYTES):
                file.write(block)
                if file.tell() > limits.ALWAYS_UNPACKED_BYTES:  # The start foretells the whole.
                    share = packed.tell() / path.stat().st_size
                    limits.check_unpacked_size(path, file.tell() / share)
        yield copy


def _only_file(archive: zipfile.ZipFile, path: Path) -> zipfile.ZipInfo:
    # macOS adds hidden files, such as __MACOSX/._table.csv.
    members = [
        member
        for member in archive.infolist()
        if not member.is_dir() and not PurePosixPath(member.filename).name.startswith(".")
    ]
    if len(members) != 1:
        listed = "".join(f" {member.filename[:40]!r}" for member in members[:6])
        raise InputError(
            f"{path.name} holds {len(members)} files{listed}, not one. Unpack the table first."
        )
    if members[0].flag_bits & 1:
        raise InputError(f"{path.name} has a password. Unpack the table first.")
    return members[0]
