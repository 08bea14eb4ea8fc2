"""Each measurement has a process of its own, so that none inherits another's heap or caches."""

import asyncio
import logging
import selectors
from concurrent.futures import ProcessPoolExecutor
from logging.handlers import BufferingHandler
from multiprocessing import get_context
from pkgutil import resolve_name


def measure(name, *arguments):
    """Await `tests.bench.<name>(*arguments)` in a new process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(run, name, *arguments).result()


def run(name, *arguments):
    errors = BufferingHandler(1000)
    logging.basicConfig(level=logging.ERROR, handlers=[errors, logging.StreamHandler()])
    # epoll rounds every timer up to a millisecond, which is as long as a whole click.
    loop = asyncio.SelectorEventLoop(selectors.SelectSelector())
    with asyncio.Runner(loop_factory=lambda: loop) as runner:
        figures = runner.run(resolve_name(f"tests.bench.{name}")(*arguments))
    assert not errors.buffer, "the bot logged an error, so these figures mean nothing"
    return figures
