"""The HTTP face of the game: the JSON API, its documentation and the page."""
