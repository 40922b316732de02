"""The server's I/O around `game/`: reading, writing under a version check, waiting and queueing."""
