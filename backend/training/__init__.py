"""Makes Master's weights: `python -m training`. Not part of the installed game."""
