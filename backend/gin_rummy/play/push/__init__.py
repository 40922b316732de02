"""Web Push: telling a closed page that a friend match needs its player."""
