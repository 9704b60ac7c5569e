"""Commands for the people who maintain the course. Run each with `python -m tools.NAME`."""
