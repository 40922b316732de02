"""The shapes of requests and replies. Their names and docstrings become the OpenAPI document."""
