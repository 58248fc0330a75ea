"""Skills through time."""

from collections.abc import Hashable, Iterable
from typing import Any

import matplotlib.dates as mdates
import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes

from helpers.plots.style import GREY, LINES, RED, plain
from helpers.tracking import Form

MAX_CAREERS = 6


def careers(
    form: Form,
    players: Iterable[Hashable] | None = None,
    title: str = "Skill through time, in the light of every match",
) -> Axes:
    """Draw up to six histories from `track`, with 95% bands. The default is today's top four."""
    if not isinstance(form, Form):
        raise ValueError(
            "Careers need skills that change. Give the result of track(matches), or "
            "analyse(path, changing=True).ranking."
        )
    if players is None:
        players = form.table().index[:4]
    names: list[Any] = list(players) if pd.api.types.is_list_like(players) else [players]
    if not 0 < len(names) <= MAX_CAREERS:
        raise ValueError(f"One figure has room for 1 to {MAX_CAREERS} careers, not {len(names)}.")
    histories = form.histories(names)
    title, labels = plain(title), [*map(plain, histories)]  # first, since this may add a font
    _, ax = plt.subplots(figsize=(8, 4.6))
    extra: list[dict[str, Any]] = [
        {"color": RED, "linestyle": "--"},
        {"color": GREY, "linestyle": (0, (4, 1, 1, 1, 1, 1))},
    ]
    lines = []
    for history, style in zip(histories.values(), [*LINES, *extra], strict=False):
        when, colour = history.index, style["color"]
        lines += ax.plot(when, history["skill"], marker="o" * (len(when) == 1), **style)
        ax.fill_between(when, history["low"], history["high"], color=colour, alpha=0.15, lw=0)
    ax.xaxis.set_major_formatter(mdates.ConciseDateFormatter(ax.xaxis.get_major_locator()))
    ax.set(title=title, xlabel="Date", ylabel="Skill (mean and 95% interval)")
    ax.figure.legend(lines, labels, loc="outside lower center", ncols=4 if len(lines) == 4 else 3)
    return ax
