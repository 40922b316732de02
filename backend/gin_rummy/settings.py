"""The server's settings, and the `GIN_RUMMY_*` variables that carry them."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass
from ipaddress import ip_network
from typing import Any

from platformdirs import user_data_path

PREFIX = "GIN_RUMMY_"
BACKUP_DAYS = 7
"""How long the automatic backups keep a copy, and so an erased player."""


class InvalidSetting(ValueError):
    pass


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    port: int = 8000
    workers: int = 1
    database_url: str = ""
    """Empty for a SQLite file in the user's data folder."""
    rate_limits: bool = True
    backups: bool = True
    """Whether a SQLite database is copied daily, and before an upgrade."""
    quota_mb: int = 500
    """How much one player's matches may take."""
    push: bool = True
    """Whether players may ask for Web Push."""
    test_push_port: int = 0
    """For tests: the port of a stand-in push service on loopback, which takes the place of the real ones."""
    trusted_proxies: str = "127.0.0.1,::1"
    """The addresses whose `X-Forwarded-For` is believed."""

    @classmethod
    def read(cls, environment: Mapping[str, str], options: Mapping[str, object] | None = None) -> Settings:
        """The settings from command-line options, or else from the environment, or else by default."""
        values = {}
        for name, parse in _PARSERS.items():
            text, origin = (options or {}).get(name), "--" + name.replace("_", "-")
            if text is None:
                origin = PREFIX + name.upper()
                text = _variable(environment, origin)
            if text is not None:
                try:
                    values[name] = parse(str(text).strip())
                except ValueError as error:
                    raise InvalidSetting(f"{origin} can't be {text!r}: {error}.") from None
        return cls(**values)

    def as_environment(self) -> dict[str, str]:
        """The variables from which a worker process reads these same settings."""
        return {PREFIX + name.upper(): str(value) for name, value in asdict(self).items()}

    def resolved_database_url(self) -> str:
        if self.database_url:
            return self.database_url
        return f"sqlite:///{user_data_path('gin-rummy', appauthor=False, ensure_exists=True) / 'gin-rummy.sqlite3'}"


def _variable(environment: Mapping[str, str], name: str) -> str | None:
    text = environment.get(name, "")
    # Kubernetes sets GIN_RUMMY_PORT=tcp://ADDRESS:PORT in every pod beside a service named gin-rummy.
    return None if not text or (name.endswith("_PORT") and text.startswith("tcp://")) else text


def _whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not (text.isdecimal() and lowest <= int(text) <= highest):
            raise ValueError(f"give a whole number from {lowest} to {highest}")
        return int(text)

    return parse


def _host(text: str) -> str:
    if not text:
        raise ValueError("give an address, such as 127.0.0.1 or 0.0.0.0")
    return text


def _database_url(text: str) -> str:
    if not text:
        raise ValueError("give a URL, or leave it out to use the file in your data folder")
    return text


def _switch(text: str) -> bool:
    if text.lower() not in ("on", "true", "1", "off", "false", "0"):
        raise ValueError("give on or off")
    return text.lower() in ("on", "true", "1")


def _networks(text: str) -> str:
    if text != "*":
        for network in text.split(","):
            ip_network(network.strip())
    return text


_PARSERS: dict[str, Callable[[str], Any]] = {
    "host": _host,
    "port": _whole_number(0, 65535),
    "workers": _whole_number(1, 256),
    "database_url": _database_url,
    "rate_limits": _switch,
    "backups": _switch,
    "quota_mb": _whole_number(1, 10**9),
    "push": _switch,
    "test_push_port": _whole_number(0, 65535),
    "trusted_proxies": _networks,
}
