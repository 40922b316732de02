"""The routers, one for each part of the API."""
