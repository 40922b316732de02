"""The rules of Gin Rummy: immutable states and pure functions, on the standard library alone."""
