"""Commands for the people who maintain the course. Run them as `python -m tools.NAME`."""
