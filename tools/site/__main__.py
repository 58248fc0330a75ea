"""Build the website in site/: `python -m tools.site`."""

import sys

from helpers.base import course
from tools.site import build

try:
    build(course.ROOT / "site")
except ValueError as problem:
    sys.exit(str(problem))
print("Built site/. To read it with its search, run: python -m http.server -b 127.0.0.1 -d site")
