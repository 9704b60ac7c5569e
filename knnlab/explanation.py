"""The working behind one prediction, laid out as plain text."""

from dataclasses import dataclass
from typing import Any, NamedTuple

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
