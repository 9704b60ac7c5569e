"""Build the site. Open index.html in the result, or put the whole folder on any web server.

python -m tools.site           into site/
python -m tools.site FOLDER    into FOLDER
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.course import ROOT
from tools.site.pages import gather

HERE = Path(__file__).parent
STAMP = ".knnlab-site"  # marks a folder as ours to replace


def build(destination: Path, root: Path = ROOT) -> None:
    """Replace `destination` with the site, unless the build has a warning."""
    try:
        from jupyter_server_mathjax.app import STATIC_ASSETS_PATH
        from sphinx.cmd.build import build_main
    except ImportError as error:
        sys.exit(f'Building the site needs {error.name}. Run: python -m pip install -e ".[site]"')

    if destination.exists() and not (destination / STAMP).exists():
        if not destination.is_dir() or any(destination.iterdir()):
            sys.exit(f"{destination} holds something other than the site. Choose another folder.")

    with TemporaryDirectory() as scratch:
        source, html = Path(scratch, "source"), Path(scratch, "html")
        gather(root, source)
        options = ["-q", "-W", "--keep-going", "-c", HERE, "-d", Path(scratch, "doctrees")]
        if build_main([str(argument) for argument in [*options, source, html]]):
            sys.exit(f"The site has the problems listed above, so {destination} is unchanged.")
        unused = shutil.ignore_patterns("localization", "a11y", "SVG")
        shutil.copytree(STATIC_ASSETS_PATH, html / "_static" / "mathjax", ignore=unused)
        (html / STAMP).touch()
        if destination.exists():
            shutil.rmtree(destination)
        shutil.copytree(html, destination)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description="Build the site.")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    destination = parser.parse_args().folder.resolve()
    build(destination)
    print("Built", destination / "index.html")


if __name__ == "__main__":
    main()
