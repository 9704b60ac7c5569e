"""Gather the site's pages in one folder, laid out as in the repository so that links hold."""

import re
import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from tools.course import read

# Any other page of docs/ goes under "The project", after those named there.
GUIDES = {
    "Reference": ["install", "glossary", "measures", "api", "widgets", "exercises", "tables"],
    "For teachers": ["teaching", "grading"],
    "The project": ["architecture", "writing", "performance"],
}
LINK = re.compile(r"(?<!!)\[([^\[\]]+)\]\(([^()\s#:]+)(#[^()\s]*)?\)")


def _relink(text: str, page: Path, root: Path, published: set[Path]) -> str:
    """Reduce a link to its words if it leads to a part of the repository that the site omits."""

    def replace(link: re.Match[str]) -> str:
        words, target = link[1], (page.parent / link[2]).resolve()
        if target == root / "README.md":
            return f"[{words}](/index.md)"
        # A link to nothing stays, for Sphinx to report.
        return words if target.exists() and target not in published else link[0]

    return LINK.sub(replace, text)


def _one_output_per_cell(cell: NotebookNode) -> list[NotebookNode]:
    """Give each picture its description as alt text, which MyST-NB takes only by the cell."""
    if cell.cell_type != "code" or not cell.outputs:
        return [cell]
    parts: list[NotebookNode] = []
    for output in cell.outputs:
        part = nbformat.v4.new_code_cell(cell.source, outputs=[output])
        if parts:
            part.metadata.tags = ["remove-input"]
        if "image/png" in output.get("data", {}):
            # Given a width, Sphinx links the picture to itself at full size.
            alt = output.data.get("text/plain", "")
            part.metadata.mystnb = {"image": {"alt": alt, "width": "100%"}}
            output.metadata = {}  # a fixed height would squash it on a phone
        parts.append(part)
    return parts


def _notebook_page(path: Path, root: Path, published: set[Path]) -> str:
    notebook = read(path)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _relink(cell.source, path, root, published)
    cells = [part for cell in notebook.cells for part in _one_output_per_cell(cell)]
    download = (
        f"{{download}}`Download this notebook </downloads/{path.relative_to(root).as_posix()}>`"
        " to run it. The pictures here are still; choose one to enlarge it."
    )
    title, _, opening = cells[0].source.partition("\n")
    cells[0].source = f"{title}\n\n{{.download-note}}\n{download}\n\n{opening}"
    notebook.cells = cells
    return nbformat.writes(notebook)


def _contents(sections: dict[str, list[Path]], root: Path) -> str:
    blocks = []
    for caption, paths in sections.items():
        names = "\n".join(path.relative_to(root).with_suffix("").as_posix() for path in paths)
        if names:
            blocks.append(f"```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{names}\n```\n")
    return "\n".join(blocks)


def _guides(root: Path) -> dict[str, list[Path]]:
    left = {path.stem: path for path in sorted((root / "docs").glob("*.md"))}
    sections = {
        caption: [left.pop(name) for name in names if name in left]
        for caption, names in GUIDES.items()
    }
    sections["The project"] += left.values()
    return sections


def gather(root: Path, source: Path) -> None:
    root = root.resolve()
    sections = {
        "Lessons": sorted((root / "notebooks").glob("[0-9][0-9]_*.ipynb")),
        "Exercises": sorted((root / "exercises").glob("[0-9][0-9]_*.ipynb")),
        **_guides(root),
    }
    pages = [path for paths in sections.values() for path in paths]
    images = [path for path in (root / "docs" / "images").rglob("*") if path.is_file()]
    published = {*pages, *images}

    for path in published:
        copy = source / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".ipynb":
            copy.write_text(_notebook_page(path, root, published), "utf-8")
            download = source / "downloads" / path.relative_to(root)
            download.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, download)
        elif path.suffix == ".md":
            copy.write_text(_relink(path.read_text("utf-8"), path, root, published), "utf-8")
        else:
            shutil.copyfile(path, copy)

    home = Path(__file__).with_name("home.md").read_text("utf-8")
    (source / "index.md").write_text(f"{home}\n{_contents(sections, root)}", "utf-8")
