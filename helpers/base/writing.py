"""Write a file whole, or not at all."""

import os
from itertools import count
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Put `data` at `path`. If the write is cut short, whatever was there is left as it was."""
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with part.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def write_new(path: Path, data: bytes) -> Path:
    """Write `data` and return where. If another file is at `path`, add "-2" to the name."""
    target = path
    for number in count(2):
        if not target.exists():
            write_whole(target, data)
        if target.is_file() and target.read_bytes() == data:
            break
        target = path.with_stem(f"{path.stem}-{number}")
    return target
