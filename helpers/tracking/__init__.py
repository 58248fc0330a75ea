"""Follow skills that change over time."""

from helpers.tracking.fit import track
from helpers.tracking.result import Form

__all__ = ["Form", "track"]
