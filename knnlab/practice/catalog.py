"""Find exercises and questions by id. Each module in `cases` holds one lesson's."""

from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from knnlab.practice import cases


@cache
def by_lesson(kind: str) -> dict[str, list[Any]]:
    """Each lesson's "EXERCISES" or "QUESTIONS", under its two-digit number."""
    names = [
        module.name for module in iter_modules(cases.__path__) if module.name.startswith("lesson_")
    ]
    modules = {
        name.removeprefix("lesson_"): import_module(f"{cases.__name__}.{name}") for name in names
    }
    return {
        number: getattr(modules[number], kind)
        for number in sorted(modules)
        if hasattr(modules[number], kind)
    }


@cache
def by_id(kind: str) -> dict[str, Any]:
    return {item.id: item for items in by_lesson(kind).values() for item in items}


def find(kind: str, item_id: Any) -> Any:
    known = by_id(kind)
    if not isinstance(item_id, str):
        raise ValueError(f"The id comes first, in quotes, such as {next(iter(known))!r}.")
    if item_id not in known:
        nearest = get_close_matches(item_id.lower(), known, n=1, cutoff=0.65)
        advice = (
            f"Did you mean {nearest[0]!r}?"
            if nearest
            else "Use the id in quotes from the notebook's own cell."
        )
        raise ValueError(f"No {kind.lower()[:-1]} has the id {item_id!r}. {advice}")
    return known[item_id]
