"""Who votes, with what weight, and who wins. Arrays have one line per query."""

from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knnlab.blocks import pick
from knnlab.inputs import Floats, Ints
from knnlab.metrics import TIE_TOLERANCE, Metric

Flags = NDArray[np.bool_]

TIE_RULES = ("fair", "first", "random")
WEIGHTS = ("uniform", "distance")


def shares(distances: Floats, k: int, ties: str, metric: Metric) -> Floats:
    """Hand out k votes. Rows tied for the last seats split those seats equally."""
    votes = np.zeros_like(distances, dtype=float)
    votes[:, :k] = 1
    if ties == "first" or distances.shape[1] == k:
        return votes
    # Only where the first row without a seat ties with the k-th is there anything to split.
    crowded = np.flatnonzero(distances[:, k] <= metric.reach(distances[:, k - 1]))
    if crowded.size:
        distances = distances[crowded]
        radius = distances[:, k - 1 : k]
        closer = distances < radius - metric.slack(radius)
        tied = ~closer & (distances <= metric.reach(radius))
        seats_left = k - closer.sum(axis=1, keepdims=True)
        votes[crowded] = closer + tied * (seats_left / tied.sum(axis=1, keepdims=True))
    return votes


def by_closeness(shares: Floats, distances: Floats, metric: Metric) -> Floats:
    """Weigh each share by 1/distance, in units of the nearest distance so none overflows."""
    touching = distances <= metric.slack(0.0)
    with np.errstate(divide="ignore", invalid="ignore"):
        return shares * np.where(touching[:, :1], touching, distances[:, :1] / distances)


def tally(votes: Floats, classes: Ints, n_classes: int) -> Floats:
    """Add up the votes for each class."""
    cells = len(votes) * classes + np.arange(len(votes))[:, None]
    totals: Any = np.bincount(cells.ravel("F"), votes.ravel("F"), len(votes) * n_classes)
    return totals.reshape(n_classes, -1).T


def leaders(totals: Floats) -> Flags:
    """The classes with the most votes. More than one means a tied vote."""
    return totals >= totals.max(axis=1, keepdims=True) * (1 - TIE_TOLERANCE)


def with_nearest_member(tied: Flags, classes: Ints, distances: Floats, metric: Metric) -> Flags:
    """Of the tied classes, those whose nearest member is nearest of all."""
    member = pick(tied, classes)
    nearest = np.where(member, distances, np.inf).min(axis=1, keepdims=True)
    return tally(member & (distances <= metric.reach(nearest)), classes, tied.shape[1]) > 0


def flip_coins(tied: Flags, queries: Floats, seed: int) -> Ints:
    """Pick one tied class at random. The same seed and query always get the same pick."""
    salt = str(seed).encode()
    digests = b"".join(blake2b(salt + q.tobytes(), digest_size=4).digest() for q in queries + 0.0)
    picks = np.frombuffer(digests, "<u4") % tied.sum(axis=1)
    return (tied.cumsum(axis=1) > picks[:, None]).argmax(axis=1)
