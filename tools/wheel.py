"""A hatchling build hook: put the course's files inside the wheel's package."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CourseFiles(BuildHookInterface):
    """An editable install gets no copy, since it reads them from the checkout."""

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            course = runpy.run_path(str(Path(self.root, "helpers", "base", "course.py")))
            for name in course["files"]():
                build_data["force_include"][name] = f"helpers/files/{name}"
