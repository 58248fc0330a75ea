"""Read batting tables and lists of results as people really save them. See docs/your-data.md.

`files` turns a file into tables of text, `batting` and `matches` each take one through a list of
steps, and `pipeline` runs them. The other modules hold the steps that both readers share.
"""

from helpers.readers.batting import read_batting
from helpers.readers.either import read_either
from helpers.readers.errors import ReadError
from helpers.readers.matches import read_matches

__all__ = ["ReadError", "read_batting", "read_either", "read_matches"]
