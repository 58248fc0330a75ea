"""Time a call, and print a table row."""

import statistics
import time
from collections.abc import Callable


def timed[T](work: Callable[[], T], repeats: int = 5, warm: bool = True) -> tuple[float, T]:
    """Return the median seconds of `repeats` calls, after one to warm up, and the last result."""
    if warm:
        work()
    seconds = []
    for _ in range(repeats):
        start = time.perf_counter()
        result = work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), result


def duration(seconds: float) -> str:
    """Write a time with three significant figures."""
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def header(*names: str) -> None:
    """Start a Markdown table."""
    print()
    row(*names)
    row(*["---"] * len(names))


def row(*cells: str) -> None:
    """Print a row of a Markdown table."""
    print(f"| {' | '.join(cells)} |", flush=True)


def race(work: str, ours: Callable[[], object], peer: str, theirs: Callable[[], object]) -> None:
    """Print our time, a peer's time and the ratio."""
    (our_time, _), (their_time, _) = timed(ours, 7), timed(theirs, 3)
    row(work, duration(our_time), peer, duration(their_time), f"{their_time / our_time:.2f}×")


def race_header() -> None:
    """Start the table that `race` fills."""
    header("Work", "Ours", "Peer", "Peer's time", "Speed-up")
