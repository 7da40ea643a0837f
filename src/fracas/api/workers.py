"""Processes that work out odds and forecasts beside a server."""

import multiprocessing
import os
from concurrent.futures import Executor, ProcessPoolExecutor

from fracas.analysis.simulation.workers import cores, serve_parent


def odds_pool() -> Executor:
    return _pool(2, niceness=5)


def forecast_pool() -> Executor:
    """They give way to the odds too, which someone is waiting for.

    At the lowest priority of all, a busy computer would never get round to starting them.
    """
    return _pool(min(cores(), 4), niceness=10)


def _pool(size: int, niceness: int) -> Executor:
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start, (niceness,))


def _start(niceness: int) -> None:
    """Give way to the server, leave Ctrl-C to it, and never outlive it."""
    serve_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)
