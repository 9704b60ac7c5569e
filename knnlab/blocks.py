"""Work a block at a time, so that memory stays small and every core has something to do."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

import numpy as np
from numpy.typing import DTypeLike, NDArray

Job = TypeVar("Job")
Result = TypeVar("Result")

# Numbers held at once by one step of work: small enough to stay in the processor's cache.
BLOCK = 2**16
# Each thread needs scratch space of its own, so their number is capped.
THREADS = min(4, os.cpu_count() or 1)


def blocks(count: int, cost: int, budget: int = BLOCK) -> list[slice]:
    """Cut `count` items, each needing `cost` numbers of scratch space, into affordable runs."""
    size = max(1, budget // cost)
    return [slice(start, start + size) for start in range(0, count, size)]


def in_parallel(work: Callable[[Job], Result], jobs: Sequence[Job]) -> Iterator[Result]:
    """Like `map`, on threads. It runs only a little ahead, so results never pile up."""
    if len(jobs) == 1 or THREADS == 1:
        yield from map(work, jobs)
        return
    from concurrent.futures import ThreadPoolExecutor

    with ThreadPoolExecutor(THREADS) as pool:
        running = deque(pool.submit(work, job) for job in jobs[:THREADS])
        for job in jobs[THREADS:]:
            running.append(pool.submit(work, job))
            yield running.popleft().result()
        yield from (future.result() for future in running)


def for_each(work: Callable[[Job], None], jobs: Sequence[Job]) -> None:
    """Do many small jobs. A thread takes a batch, because one job is not worth handing over."""

    def do_batch(batch: slice) -> None:
        for job in jobs[batch]:
            work(job)

    deque(in_parallel(do_batch, blocks(len(jobs), 1, 16)), maxlen=0)


def map_rows(
    function: Callable[[Any], Any], table: NDArray[Any], dtype: DTypeLike = float
) -> NDArray[Any]:
    """A new table of the same shape, from a function that treats each row separately."""
    result = np.empty(table.shape, dtype)

    def fill(rows: slice) -> None:
        result[rows] = function(table[rows])

    for_each(fill, blocks(len(table), table[0].size))
    return result
