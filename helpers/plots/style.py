"""One look for the whole course: large type, and a line style to go with every colour."""

import matplotlib as mpl
import pandas as pd
from cycler import cycler
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter

from helpers.base.formatting import avg

# Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE, ORANGE, GREEN, RED, PINK = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
GREY = "#666666"
LINES = cycler(color=[BLUE, ORANGE, GREEN, PINK], linestyle=["-", "-.", ":", (0, (6, 1.5))])


def use_style() -> None:
    """Give figures the course's look, and have tables write averages as .250."""
    mpl.rcParams.update(
        {
            "figure.figsize": (8, 4),
            "figure.dpi": 100,
            "figure.constrained_layout.use": True,
            "font.size": 13,
            "axes.titlesize": 14,
            "axes.titleweight": "bold",
            "axes.titlepad": 10,
            "figure.titlesize": 14,
            "figure.titleweight": "bold",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.prop_cycle": LINES,
            "lines.linewidth": 2.5,
            "boxplot.patchartist": True,
            "boxplot.medianprops.color": "white",
            "boxplot.medianprops.linewidth": 2,
            "boxplot.whiskerprops.linewidth": 1.5,
            "boxplot.capprops.linewidth": 1.5,
            "legend.frameon": False,
            "legend.fontsize": 12,
            "legend.handlelength": 2.6,
        }
    )
    pd.set_option("display.float_format", avg)
    pd.set_option("display.html.use_mathjax", False)  # a $ in a name is only a $


def average_axis(axis: Axis) -> None:
    """Label an axis, such as `ax.xaxis`, with batting averages: .200, .300."""
    axis.set_major_formatter(FuncFormatter(lambda value, _: avg(value)))


def plain(text: object) -> str:
    """Keep matplotlib from reading dollar signs in a name as maths."""
    return str(text).replace("$", r"\$")
