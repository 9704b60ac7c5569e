"""Run the benchmark: `python -m tools.benchmark [section ...]`."""

import argparse
import os
import platform
from collections.abc import Callable
from importlib.metadata import version

from tools.benchmark import course, distances, footprint, models, widgets, workloads
from tools.benchmark.timing import report

# Each takes the metrics and a seed, prints a table, and says whether the answers agreed.
SECTIONS: dict[str, Callable[[list[str], int], bool]] = {
    "usual": lambda *given: report("scikit-learn", models.classification(workloads.USUAL, *given)),
    "awkward": lambda *given: report(
        "scikit-learn", models.classification(workloads.AWKWARD, *given)
    ),
    "large": lambda *given: report("scikit-learn", models.classification(workloads.LARGE, *given)),
    "drawn": lambda metrics, seed: report(
        "scikit-learn", models.classification(workloads.drawn(seed), metrics, seed)
    ),
    "outputs": lambda _, seed: report("scikit-learn", models.other_outputs(seed)),
    "sweep": lambda _, seed: report("GridSearchCV", models.sweep(seed)),
    "points": lambda *given: report("SciPy", distances.two_points(*given)),
    "pairwise": lambda *given: report("SciPy", distances.tables(*given)),
    "import": lambda *_: report("sklearn.neighbors", footprint.imports()),
    "memory": footprint.report_memory,
    "widgets": lambda *_: report("interact", widgets.responses()),
    "tables": lambda _, seed: report("pandas", course.tables(seed)),
    "waits": course.report_waits,
}


def main() -> int:
    parser = argparse.ArgumentParser("python -m tools.benchmark", description=__doc__)
    parser.add_argument("sections", nargs="*", help=f"any of {', '.join(SECTIONS)}; default all")
    parser.add_argument("--metric", action="append", choices=list(workloads.METRICS))
    parser.add_argument("--seed", type=int, default=0, help="for the data and the drawn shapes")
    options = parser.parse_args()
    if unknown := set(options.sections) - set(SECTIONS):
        parser.error(f"no section {', '.join(unknown)}. Choose from {', '.join(SECTIONS)}.")
    libraries = ", ".join(f"{name} {version(name)}" for name in ("numpy", "scipy", "scikit-learn"))
    print(f"{os.cpu_count()} cores, Python {platform.python_version()}, {libraries}")
    agreed = []
    for name in options.sections or SECTIONS:
        print(f"\n## {name}\n")
        agreed.append(SECTIONS[name](options.metric or list(workloads.METRICS), options.seed))
    return 0 if all(agreed) else 1


if __name__ == "__main__":
    raise SystemExit(main())
