"""Bots against each other on seat-swapped deals, with statistics."""
