"""A progress bar that appears only when work is slow, and leaves nothing behind."""

import sys
from collections.abc import Iterator, Sequence
from time import monotonic
from typing import TypeVar

Step = TypeVar("Step")

PATIENCE_SECONDS = 1.0


def with_progress(steps: Sequence[Step], unit: str) -> Iterator[Step]:
    """Yield the steps, showing a bar once they have taken long enough to deserve one."""
    started = monotonic()
    for done, step in enumerate(steps):
        if monotonic() - started > PATIENCE_SECONDS:
            from tqdm.auto import tqdm

            # In a notebook the bar is a widget. Elsewhere, disable=None keeps it out of logs.
            disable = False if "ipykernel" in sys.modules else None
            yield from tqdm(steps[done:], unit, len(steps), False, initial=done, disable=disable)
            return
        yield step
