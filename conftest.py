"""Set up the test run: no downloads, strict checks, and an honest report of what was left out."""

import os

import matplotlib.pyplot as plt  # builds the font cache now, and not noisily inside a lesson
import pytest
from hypothesis import settings

from helpers import course, datasets, download
from helpers.exercises import STRICT_VARIABLE

# With this variable set, nothing is downloaded: we use the tennis file only if it is already here.
os.environ[download.FOLDER_VARIABLE] = str(download.folder().resolve())
os.environ[STRICT_VARIABLE] = "1"
HAVE_TENNIS = download.is_genuine(download.folder() / download.NAME)

plt.switch_backend("agg")
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb" and not HAVE_TENNIS and course.needs_tennis(item.path):
            item.options["check"] = False


def pytest_terminal_summary(terminalreporter):
    if not HAVE_TENNIS:
        names = ", ".join(path.stem for path in course.lessons() if course.needs_tennis(path))
        terminalreporter.section("not checked without the tennis file", yellow=True)
        terminalreporter.line(f"{names}: run on the practice season, outputs not compared.")
        terminalreporter.line("To check everything, run `bayes-at-bat fetch` first.")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="session")
def atp():
    if not HAVE_TENNIS:
        pytest.skip("needs the 2011 tennis file")
    return datasets.atp_2011()
