"""List the files in a folder or a zip of submissions, with any that students zipped themselves."""

import io
import zipfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

MAX_BYTES = 25_000_000  # of one file
MAX_DEPTH = 2  # of zips within zips
MAX_UNPACKED = 500_000_000  # bytes in one of those
UNREADABLE = (OSError, EOFError, RuntimeError, ValueError, zipfile.BadZipFile, zlib.error)


@dataclass(frozen=True)
class Upload:
    """A file's path within the submissions, and either its bytes or why we have none."""

    path: str
    data: bytes = b""
    fault: str = ""


def uploads(source: Path) -> Iterator[Upload]:
    """Yield every file but the hidden ones. Nothing is unpacked onto the disk."""
    if source.is_dir():
        for path in sorted(source.rglob("*")):
            if path.is_file():
                yield from _open(path.relative_to(source).as_posix(), partial(path.open, "rb"))
    elif not source.is_file():
        raise ValueError(f"There is no folder or zip file at {source}.")
    elif source.suffix.lower() == ".ipynb":
        yield from _open(source.name, partial(source.open, "rb"))
    else:
        try:
            archive = zipfile.ZipFile(source)
        except UNREADABLE:
            raise ValueError(
                f"{source} is not a zip that we can open. Download it again."
            ) from None
        with archive:
            yield from _members(archive, "")


def _members(archive: zipfile.ZipFile, inside: str) -> Iterator[Upload]:
    for member in archive.infolist():
        if not member.is_dir():
            yield from _open(inside + member.filename, partial(archive.open, member))


def _open(path: str, opener: Callable[[], IO[Any]]) -> Iterator[Upload]:
    if any(part[0] == "." or part == "__MACOSX" for part in PurePosixPath(path).parts):
        return
    try:
        with opener() as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) > MAX_BYTES:
            yield Upload(path, data[:100_000], f"it is over the limit of {MAX_BYTES // 10**6} MB")
        elif path.lower().endswith(".zip") and path.lower().count(".zip/") < MAX_DEPTH:
            archive = zipfile.ZipFile(io.BytesIO(data))
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED:
                yield Upload(path, fault="it holds far more than one notebook")
            else:
                yield from _members(archive, f"{path}/")
        else:
            yield Upload(path, data)
    except UNREADABLE:
        yield Upload(path, fault="it cannot be opened")
