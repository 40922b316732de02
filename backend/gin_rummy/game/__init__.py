"""A match's record and all that can be asked of it. Pure and synchronous: no I/O, clock or random state."""
