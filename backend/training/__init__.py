"""Makes Master's weights: `python -m training`, then `python -m training.fit`. Not part of the installed game."""
