"""A Jupyter server extension, which saves a slider figure as its picture.

Sliders die with their kernel. A notebook that still asked for them would reopen with an error.
"""

from typing import Any

WIDGET = "application/vnd.jupyter.widget-view+json"


def keep_pictures(notebook: Any) -> None:
    """Drop the widget from each output that has a picture to stand for it."""
    for cell in notebook.get("cells", []):
        for output in cell.get("outputs", []):
            if "image/png" in output.get("data", {}):
                output["data"].pop(WIDGET, None)


def _before_saving(model: dict[str, Any], **_: Any) -> None:
    if model.get("type") == "notebook" and model.get("content"):
        keep_pictures(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    """Wait, since an extension that loads later, such as Jupytext, may replace what saves files."""


async def _start_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(_before_saving)
