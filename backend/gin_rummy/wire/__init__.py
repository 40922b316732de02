"""The shapes of requests, replies and errors, for the server and for play with none. No framework, store or thread."""
