"""A figure that follows its sliders, and the sliders themselves."""

import io
from collections.abc import Callable
from typing import Any

import ipywidgets as ui
import numpy as np
from matplotlib.figure import Figure


class Explorer:
    """Redraws `draw(ax, *values)` whenever one of `sliders` moves."""

    def __init__(self, draw: Callable[..., object], *sliders: Any) -> None:
        self.draw, self.sliders = draw, sliders
        # Fixed margins are quicker than automatic layout, and keep the axes still while dragging.
        self.figure = Figure(figsize=(8, 4), dpi=100)
        self.figure.set_layout_engine("none")
        self.ax = self.figure.add_axes((0.1, 0.15, 0.86, 0.7))
        self.picture = ui.Image(format="png", layout={"max_width": "100%", "width": "800px"})
        for slider in sliders:
            slider.style.description_width, slider.layout.width = "12em", "36em"
            slider.observe(self.redraw, "value")
        self.box = ui.VBox([*sliders, self.picture])
        self.redraw()

    def redraw(self, change: object = None) -> None:
        """Draw the figure for the sliders' present values."""
        self.picture.value = self.png(*(slider.value for slider in self.sliders))

    def png(self, *values: float) -> bytes:
        """Return the figure for any values."""
        self.ax.clear()
        self.draw(self.ax, *values)
        self.figure.savefig(png := io.BytesIO(), format="png")
        return png.getvalue()

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        still = {"image/png": bytes(self.picture.value), "text/plain": "A figure with sliders."}
        return {**self.box._repr_mimebundle_(**options), **still}


def count_slider(label: str, value: int, most: int, least: int = 0) -> Any:
    return ui.IntSlider(value, min=least, max=most, description=label)


def average_slider(label: str, value: float, most: float) -> Any:
    return ui.FloatSlider(
        value, min=0, max=most, step=0.005, readout_format=".3f", description=label
    )


def scale_slider(label: str, value: float, least: float, most: float, digits: str) -> Any:
    ends = {"min": np.log10(least), "max": np.log10(most)}
    return ui.FloatLogSlider(value, **ends, step=0.05, readout_format=digits, description=label)
