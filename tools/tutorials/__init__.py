"""Learn to play and Watch how to play, played through the engine. `python -m tools.tutorials` writes them."""
