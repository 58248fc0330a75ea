"""The figures that lessons draw more than once. Each returns its matplotlib Axes."""

from helpers.plots.careers import careers
from helpers.plots.charts import beliefs, calibration, intervals, league_check, ranking, update
from helpers.plots.diagrams import diagram
from helpers.plots.style import BLUE, GREEN, GREY, ORANGE, RED, average_axis, label, use_style

__all__ = [
    "BLUE",
    "GREEN",
    "GREY",
    "ORANGE",
    "RED",
    "average_axis",
    "beliefs",
    "calibration",
    "careers",
    "diagram",
    "intervals",
    "label",
    "league_check",
    "ranking",
    "update",
    "use_style",
]
