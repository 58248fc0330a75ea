"""Where the course's own files are."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent

# A wheel carries notebooks/, data/ and docs/ inside the package. A checkout has them beside it.
ROOT = _PACKAGE / "files" if (_PACKAGE / "files").is_dir() else _PACKAGE.parent


def lessons() -> list[Path]:
    """Return the worked lessons, in order."""
    return sorted((ROOT / "notebooks").glob("[0-9][0-9]_*.ipynb"))


def needs_tennis(lesson: Path) -> bool:
    """Say whether a lesson loads the real tennis season."""
    return "tennis_season()" in lesson.read_text(encoding="utf-8")
