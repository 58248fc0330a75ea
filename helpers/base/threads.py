"""Limit the threads that linear algebra uses."""

from contextlib import AbstractContextManager
from functools import cache

from threadpoolctl import ThreadpoolController


@cache
def _controller() -> ThreadpoolController:
    return ThreadpoolController()


def blas_threads(limit: int | None) -> AbstractContextManager[object]:
    """Hold BLAS to so many threads. On a busy computer, threads spend short steps waiting."""
    held: AbstractContextManager[object] = _controller().limit(limits=limit, user_api="blas")
    return held
