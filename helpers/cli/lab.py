"""Open JupyterLab on a course folder."""

import argparse
import os
from pathlib import Path
from typing import Any

FIRST_LESSON = "notebooks/student/00_start_here.ipynb"
# These show the glossary as a page and not as source, and switch on `saving`.
SETTINGS = Path(__file__).with_name("settings")


class PassOn(argparse.Action):
    """Collect an option of JupyterLab's, with its value, in `for_lab`."""

    def __call__(self, parser: Any, namespace: Any, values: Any, option: Any = None) -> None:
        namespace.for_lab = [*getattr(namespace, "for_lab", []), "=".join([option, *values])]


def options_among(arguments: list[str], ours: list[str]) -> dict[str, bool]:
    """Return the options in `arguments` that are JupyterLab's, and whether each takes a value."""
    given = {word.partition("=")[0] for word in arguments if word.startswith("-")} - set(ours)
    if not given:
        return {}
    from jupyter_server import serverapp
    from jupyterlab.labapp import LabApp

    flags, with_value = LabApp.flags | serverapp.flags, LabApp.aliases | serverapp.aliases
    names = {option: option.lstrip("-") for option in given}
    return {
        option: name not in flags
        for option, name in names.items()
        if name in flags or name in with_value or "." in name  # as in --ServerApp.port
    }


def serve(folder: Path, options: list[str]) -> None:
    """Run JupyterLab until it is shut down. It runs in this process, so it cannot outlive it."""
    # Jupyter merges the settings of every folder on this path with the installation's own.
    folders = [os.environ.get("JUPYTER_CONFIG_PATH"), str(SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, folders))
    from jupyterlab.labapp import LabApp

    defaults = [f"--ServerApp.root_dir={folder}", f"--LabApp.default_url=/lab/tree/{FIRST_LESSON}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:  # as in a container
        defaults.append("--allow-root")
    chosen = {option.partition("=")[0] for option in options}
    LabApp.launch_instance([*(d for d in defaults if d.partition("=")[0] not in chosen), *options])
