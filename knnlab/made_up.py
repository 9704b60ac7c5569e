"""Made-up texts and ratings for lesson 15, and word counts to compare texts by."""

import re
from collections.abc import Sequence

import numpy as np

from knnlab.inputs import Floats

NOTES = {
    "Quick bread": "Mix flour, water and yeast. Bake the bread in a hot oven.",
    "Sourdough": (
        "Good bread starts slowly. Feed the yeast with flour and water for a week. Knead the "
        "dough, rest the dough, then shape the dough. Heat the oven until the oven is very hot, "
        "and bake the bread until the crust is dark. Let the bread cool before you cut the bread."
    ),
    "Tomato soup": "Simmer tomato and onion in water. Serve the soup hot, with bread.",
    "Penguin dinner": "A penguin dives under the ice to catch fish and krill in cold water.",
    "Penguin winter": (
        "In winter the penguin colony huddles on the ice. Each penguin keeps one egg warm on his "
        "feet while the other parent crosses the ice to the sea to hunt fish. The egg hatches in "
        "the cold, and the penguin chick is fed fish."
    ),
    "Whale song": "A whale sings in the deep sea, and another whale answers.",
    "Moon phases": "The moon circles the earth, and the sun lights half of the moon.",
    "Night sky": (
        "On a cold clear night, point a telescope at the sky. A star twinkles but a planet "
        "shines steadily. The moon is bright, so wait for the moon to set, and the telescope "
        "will show star after star."
    ),
    "Mars": "Mars is a cold red planet with ice at each pole.",
    "Chess opening": "Move a pawn, guard the king, and keep the queen home.",
}

COMMON_WORDS = frozenset(
    "a after and another at before but each for his how in is of on one other so the then to "
    "under until very what while will with you".split()
)

MOVIES = ["Robot Dawn", "Star Freight", "Slow Summer", "Two Letters", "Moon Heist", "Old Orchard"]
RATINGS = np.array(
    [
        [5, 5, 2, 1, 5, 2],
        [3, 3, 1, 1, 4, 1],
        [1, 2, 5, 5, 2, 4],
        [4, 4, 5, 5, 3, 5],
        [5, 4, 3, 3, 5, 3],
        [2, 1, 4, 3, 1, 5],
    ],
    float,
)


def words(text: str) -> list[str]:
    """The words of a text in lowercase, without the most common ones.

    >>> words("Bake the bread!")
    ['bake', 'bread']
    """
    return [word for word in re.findall(r"\w+", text.lower()) if word not in COMMON_WORDS]


VOCABULARY = sorted({word for text in NOTES.values() for word in words(text)})


def word_counts(text: str, vocabulary: Sequence[str] = VOCABULARY) -> Floats:
    """How often each word of the vocabulary occurs in a text.

    >>> word_counts("Fish, fish and ice", ["bread", "fish", "ice"]).tolist()
    [0.0, 2.0, 1.0]
    """
    found = words(text)
    return np.array([found.count(word) for word in vocabulary], float)
