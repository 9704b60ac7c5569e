"""The working behind one prediction, laid out as plain text."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from numpy.typing import NDArray

from knnlab.inputs import Floats
from knnlab.neighbors import Neighbors

MOST_LINES_SHOWN = 30


class Voter(NamedTuple):
    """A training row with a say: `share` of one seat, and `weight` as a fraction of all votes."""

    row: int
    label: Any
    distance: float
    share: float
    weight: float


@dataclass(frozen=True, repr=False)
class Explanation:
    """What `explain` returns. A regressor's `tally` is empty."""

    prediction: Any
    voters: list[Voter]
    tally: dict[Any, float]
    reason: str

    def __repr__(self) -> str:
        lines = [("row", "label" if self.tally else "target", "distance", "share", "weight")]
        for row, label, distance, share, weight in self.voters[:MOST_LINES_SHOWN]:
            shown = str(label) if self.tally else f"{label:.6g}"
            lines.append((str(row), shown, f"{distance:.4g}", f"{share:.3g}", f"{weight:.1%}"))
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        text = ["  ".join(map(str.rjust, line, widths)) for line in lines]
        if len(self.voters) > MOST_LINES_SHOWN:
            text.append(f"... and {len(self.voters) - MOST_LINES_SHOWN} more in .voters")
        if self.tally:
            text.append("Tally: " + ", ".join(f"{c} {n:.4g}" for c, n in self.tally.items()))
        return "\n".join([*text, self.reason])


def list_voters(
    found: Neighbors, labels: NDArray[Any], shares: Floats, votes: Floats
) -> list[Voter]:
    """The rows that have a say in the one query of `found`."""
    columns = found.rows, labels, found.distances, shares, votes / votes.sum()
    lines = zip(*(column[0].tolist() for column in columns), strict=True)
    return [voter for voter in map(Voter._make, lines) if voter.weight > 0]


def why_it_won(winner: Any, fraction: float, leaders: list[Any], finalists: int, ties: str) -> str:
    """`leaders` have the most votes, and `finalists` of them have the nearest member."""
    if len(leaders) == 1:
        return f"{winner} wins with {fraction:.0%} of the vote."
    if ties == "random":
        why = "a seeded coin flip"
    elif ties == "first":
        why = "because it is the smallest label"
    elif finalists == 1:
        why = "because it has the nearest member"
    else:
        why = "because the nearest members tie too, and it is the smallest label of those"
    return f"{' and '.join(map(str, leaders))} tie on votes. {winner} wins {why}."


def why_this_average(average: float, voters: int) -> str:
    if voters == 1:
        return f"{average:.6g} is the target of the only voter."
    return f"{average:.6g} is the average of these {voters} targets, by weight."
