"""The course: `python -m tools.course` finds its positions, and writes them for the page."""
