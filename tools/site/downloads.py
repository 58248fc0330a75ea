"""What the site hands over: each student notebook, and the whole course as a zip."""

import shutil
import zipfile
from pathlib import Path

from helpers.base import course

ZIP = "bayes-at-bat.zip"
TOP = ["README.md", "CHANGELOG.md", "LICENSE", "pyproject.toml", "environment.yml", "conftest.py"]
CODE = ["helpers", "tests", "tools", "benchmarks"]  # so that both of the README's commands work


def write_all(site: Path) -> None:
    """Write the folder `student`, and the zip."""
    names = [*TOP, ".python-version", *course.files()]
    for path in (path for folder in CODE for path in sorted((course.ROOT / folder).rglob("*"))):
        name = path.relative_to(course.ROOT)
        if path.is_file() and not any(part.startswith((".", "__pycache")) for part in name.parts):
            names.append(name.as_posix())
    with zipfile.ZipFile(site / ZIP, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for each in names:
            archive.write(course.ROOT / each, f"{Path(ZIP).stem}/{each}")
    (site / "student").mkdir()
    for lesson in course.notebooks():
        shutil.copy(lesson.parent / "student" / lesson.name, site / "student")
