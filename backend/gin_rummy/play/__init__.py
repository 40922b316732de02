"""The use cases: what a player can do, from the rules, the opponents, the coach and the store."""
