"""What stands in the repository, and what installing it does."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

import nbformat
import pytest

from helpers.base import course

TOP_LEVEL = {
    *["README.md", "CHANGELOG.md", "LICENSE", "pyproject.toml", "environment.yml", "conftest.py"],
    *[".ci", ".github", ".gitattributes", ".gitignore", ".python-version"],
    *["benchmarks", "data", "docs", "helpers", "notebooks", "tests", "tools"],
}
PROJECT = tomllib.loads((course.ROOT / "pyproject.toml").read_text(encoding="utf-8"))


def python(code, folder, **options):
    command = [sys.executable, "-c", code]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, **options)


@pytest.mark.skipif(not (course.ROOT / ".git").exists(), reason="needs a git clone")
def test_the_top_level_has_no_loose_files():
    tracked = subprocess.check_output(["git", "ls-files"], cwd=course.ROOT, text=True)
    assert {name.split("/")[0] for name in tracked.splitlines()} == TOP_LEVEL


def test_the_tests_mirror_the_package():
    tests, package = (
        {path.parent.name for path in course.ROOT.glob(pattern)}
        for pattern in ("tests/*/test_*.py", "helpers/*/__init__.py")
    )
    assert tests == package | {"course"}


def test_all_that_a_learner_imports_is_declared():
    sources = [path.read_text(encoding="utf-8") for path in course.ROOT.glob("helpers/**/*.py")]
    for lesson in course.lessons():
        sources += [c.source for c in nbformat.read(lesson, 4).cells if c.cell_type == "code"]
    modules = set()
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            modules.add(getattr(node, "module", node.names[0].name).split(".")[0])
    owners = packages_distributions()
    used = {
        owners[module][0].lower().replace("_", "-")
        for module in modules - sys.stdlib_module_names - {"helpers"}
    }
    declared = {re.match(r"[\w-]+", line)[0] for line in PROJECT["project"]["dependencies"]}
    assert used - declared == set()


def test_installing_makes_only_helpers_importable(tmp_path):
    code = (
        "from importlib.util import find_spec\n"
        "print(*filter(find_spec, ['helpers', 'tools', 'tests', 'benchmarks', 'conftest']))"
    )
    assert python(code, tmp_path).stdout.split() == ["helpers"]


@pytest.mark.parametrize(("before", "warns"), [("", False), ("log.filters.clear()", True)])
def test_windows_with_no_compiler_is_not_told_to_get_one(before, warns, tmp_path):
    """PyTensor looks for g++ at import, and complains only if it finds itself on Windows."""
    code = (
        "import os, sys\n"
        "from pytensor.configdefaults import _get_cxx_default, _logger as log\n"
        f"{before}\n"
        "os.environ['PATH'], sys.platform = '', 'win32'\n"
        "assert _get_cxx_default() == ''"
    )
    assert ("g++" in python(code, tmp_path, check=True).stderr) == warns
