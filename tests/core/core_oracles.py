"""Slow, independent versions of the rules, which share no code with knnlab."""

from collections import defaultdict
from fractions import Fraction
from math import inf


def exact_rank(a, b, metric, p):
    """An exact number that grows with the distance, for whole-number coordinates."""
    if metric == "cosine":
        dot = sum(x * y for x, y in zip(a, b, strict=True))
        return 1 - Fraction(dot * abs(dot), sum(x * x for x in a) * sum(y * y for y in b))
    gaps = [abs(x - y) for x, y in zip(a, b, strict=True)]
    return max(gaps) if p == inf else sum(gap**p for gap in gaps)


def exact_shares(ranks, k, ties="fair"):
    """{row: share of a vote}"""
    order = sorted(range(len(ranks)), key=ranks.__getitem__)
    if ties == "first":
        return {row: Fraction(1) for row in order[:k]}
    closer = [row for row in order if ranks[row] < ranks[order[k - 1]]]
    tied = [row for row in order if ranks[row] == ranks[order[k - 1]]]
    return dict.fromkeys(closer, Fraction(1)) | dict.fromkeys(
        tied, Fraction(k - len(closer), len(tied))
    )


def exact_weighted(shares, distances):
    touching = {row: share for row, share in shares.items() if distances[row] == 0}
    return touching or {row: share / distances[row] for row, share in shares.items()}


def exact_election(votes, ranks, labels, ties="fair"):
    """The winner, and each label's fraction of the vote."""
    totals = defaultdict(Fraction)
    for row, vote in votes.items():
        totals[labels[row]] += vote / sum(votes.values())

    def standing(label):
        nearest = min(rank for rank, own in zip(ranks, labels, strict=True) if own == label)
        return -totals[label], nearest if ties == "fair" else 0, label

    return min(totals, key=standing), totals
