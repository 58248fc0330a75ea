"""Run `bayes-at-bat start` on the loopback address, for tests and benchmarks."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

OFFLINE = [
    "--no-browser",
    "--ip=127.0.0.1",
    "--LabApp.extension_manager=readonly",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
]


@dataclass(frozen=True)
class Server:
    """The running command, and how to reach its JupyterLab."""

    process: subprocess.Popen[bytes]
    port: int
    token: str

    def url(self, path: str) -> str:
        """Return the address of a page, such as "lab/tree/docs/glossary.md"."""
        return f"http://127.0.0.1:{self.port}/{path}?token={self.token}"


@contextmanager
def jupyterlab(folder: Path) -> Iterator[Server]:
    """Lay out and serve a course, with none of this user's own Jupyter settings."""
    private = {f"JUPYTER_{kind}_DIR": str(folder / f".{kind}") for kind in ("RUNTIME", "CONFIG")}
    command = [sys.executable, "-m", "helpers.cli", "start", "--port", "0", str(folder)]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(
        [*command, *OFFLINE], env=os.environ | private, stdout=quiet, stderr=quiet
    ) as process:
        try:
            deadline = time.monotonic() + 60
            while not (
                found := [p for p in folder.glob(".RUNTIME/jpserver-*.json") if p.stat().st_size]
            ):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("JupyterLab did not start.")
                time.sleep(0.1)
            info = json.loads(found[0].read_text(encoding="utf-8"))
            yield Server(process, info["port"], info["token"])
        finally:
            process.terminate()
