"""Run every benchmark, or those named: `python -m benchmarks ranking batting`."""

import importlib
import sys

PARTS = [
    "ranking",
    "form",
    "batting",
    "readers",
    "homework",
    "sliders",
    "lessons",
    "honesty",
    "form_accuracy",
    "fairness",
]

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No benchmark is called {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
for part in sys.argv[1:] or PARTS:
    importlib.import_module(f"benchmarks.{part}").main()
