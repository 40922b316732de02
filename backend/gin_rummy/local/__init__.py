"""The API's own requests, answered with no server. In a browser, this runs under Pyodide."""

from gin_rummy.local.device import Device

__all__ = ["Device"]
