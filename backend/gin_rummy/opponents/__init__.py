"""The computer players. Each is a function from a `View` to a move and its reason."""
