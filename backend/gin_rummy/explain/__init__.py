"""Why one move beats another, in words. The coach and the opponents both speak from here."""
