"""The course's website. Nothing in it needs a network, and only its search needs a server."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.site import downloads, frames, pages, search, slides


def build(site: Path) -> None:
    """Build the site afresh. Any warning, such as a broken link, is a ValueError."""
    with tempfile.TemporaryDirectory() as folder:
        source, built = Path(folder, "source"), Path(folder, "built")
        pages.gather(source, frames.draw_all(built / "frames"))
        options = ["-W", "-q", "-c", Path(__file__).parent, "-d", Path(folder, "cache")]
        _run("sphinx", *options, source, built)
        (built / "searchindex.js").unlink()
        search.write_copies(built, words := Path(folder, "words"))
        options = ["--output-path", built / "pagefind", "--include-characters", "._"]
        _run("pagefind", "--silent", "--site", words, *options)
        slides.write_all(built)
        downloads.write_all(built)
        shutil.rmtree(site, ignore_errors=True)
        shutil.move(built, site)


def _run(module: str, *arguments: object) -> None:
    command = [sys.executable, "-m", module, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise ValueError(f"The site was not built. {module} said:\n{done.stdout}{done.stderr}")
