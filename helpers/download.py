"""Get the tennis file, which is not ours to ship."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

NAME = "tennis_data.mat"
SHA256 = "c18fa3c8fa81bd60c19f81695467efb1442c0ff3675a51f01df0852b085b4949"
_GITHUB = "https://raw.githubusercontent.com"
SOURCES = (
    f"https://www.cl.cam.ac.uk/teaching/2122/DataSci/data/{NAME}",
    f"https://mlg.eng.cam.ac.uk/teaching/4f13/2425/cw/{NAME}",
    f"{_GITHUB}/ShuowangHe/4F13-Coursework-2/16e149852e693e2c37d5814d7e28c50771a1bb4e/{NAME}",
    f"{_GITHUB}/lbligh/lzb23_4f13_cw2/754186ba51cb27db38692c312d3b0482e3818374/{NAME}",
)
FOLDER_VARIABLE = "BAYES_AT_BAT_DATA"
HEAD_START = 1.0  # seconds that a source gets before the next one is tried as well
PATIENCE = 8.0  # seconds before giving up on them all


class DataUnavailableError(ValueError, FileNotFoundError):
    """The real tennis file cannot be had."""


def folder() -> Path:
    """Return the folder named by BAYES_AT_BAT_DATA, or else this user's cache folder."""
    if chosen := os.environ.get(FOLDER_VARIABLE):
        return Path(chosen).expanduser()
    import pooch

    return Path(pooch.os_cache("bayes-at-bat"))


def is_genuine(path: Path) -> bool:
    """Say whether `path` is the tennis file, byte for byte."""
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == SHA256


def tennis_file() -> Path:
    """Return the path of the tennis file, downloading it once unless BAYES_AT_BAT_DATA is set."""
    path = folder() / NAME
    if is_genuine(path):
        return path
    problem = "is damaged or is a different file" if path.exists() else "is missing"
    if os.environ.get(FOLDER_VARIABLE):
        problem += f", and nothing is downloaded while {FOLDER_VARIABLE} is set"
    elif _download(path):
        return path
    else:
        problem += ", and no source gave a good copy (are you online?)"
    raise DataUnavailableError(
        f"The 2011 tennis file {problem}. Get it from {SOURCES[0]} and save it as {path}"
    )


def _download(path: Path) -> bool:
    """Try each source in turn. Threads let us walk away from one that hangs."""
    deadline = time.monotonic() + PATIENCE
    attempts = []
    for url in SOURCES:
        attempts.append(Thread(target=_fetch, args=(url, path), daemon=True))
        attempts[-1].start()
        attempts[-1].join(HEAD_START)
        if is_genuine(path):
            return True
    while any(attempt.is_alive() for attempt in attempts) and time.monotonic() < deadline:
        if is_genuine(path):
            return True
        time.sleep(0.05)
    return is_genuine(path)


def _fetch(url: str, path: Path) -> None:
    """Download with pooch, which moves a file into place only if its checksum matches."""
    import pooch

    store = pooch.create(path.parent, "", registry={NAME: f"sha256:{SHA256}"}, urls={NAME: url})
    with suppress(OSError, ValueError):  # no connection, or the wrong bytes: on to the next source
        store.fetch(NAME, downloader=pooch.HTTPDownloader(timeout=PATIENCE))
