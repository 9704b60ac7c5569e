"""Identical rows are equally far from everything, so one search can serve them all."""

from typing import Any, NamedTuple

import numpy as np

from knnlab.inputs import Floats, Ints


class Repeats(NamedTuple):
    """Row `distinct[i]` occurs `counts[i]` times, at the places in `rows` from `starts[i]` on."""

    distinct: Floats
    counts: Ints
    starts: Ints
    rows: Ints

    def copies(self, groups: Ints, counts: Ints) -> Ints:
        """The first `counts[i]` rows of each `groups[i]`, end to end."""
        shifts = self.starts[groups] - (counts.cumsum() - counts)
        return self.rows[np.arange(counts.sum()) + shifts.repeat(counts)]


def _often_equal(keys: Floats) -> bool:
    in_order = np.sort(keys)
    return bool(np.count_nonzero(in_order[1:] == in_order[:-1]) >= len(keys) / 2)


def find_repeats(table: Floats) -> Repeats | None:
    """The groups of identical rows, or None unless they would halve the work."""
    if len(table) < 256 or not _often_equal(table[:, 0]):
        return None
    # Equal rows get equal keys, so sorting by key brings them together. A clash of keys can
    # only split a group in two, because the rows themselves are compared.
    keys = np.einsum("ij,j->i", table, np.sin(np.arange(1, table.shape[1] + 1)))
    if not _often_equal(keys):
        return None
    rows = keys.argsort(kind="stable")
    ordered = table[rows]
    starts = np.flatnonzero(np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1)))
    if len(starts) > len(table) / 2:
        return None
    return Repeats(ordered[starts], np.diff(starts, append=len(table)), starts, rows)


def without_repeats(table: Floats) -> tuple[Floats, Any]:
    """Fewer rows, and the index that restores the table from them."""
    repeats = find_repeats(table)
    if repeats is None:
        return table, slice(None)
    restore = np.empty_like(repeats.rows)
    restore[repeats.rows] = np.arange(len(repeats.counts)).repeat(repeats.counts)
    return repeats.distinct, restore
