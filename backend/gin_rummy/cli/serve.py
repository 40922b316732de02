"""`gin-rummy serve`, and the bare command."""

import argparse
import errno
import os
import socket
import sys
import threading
import time
import webbrowser
from contextlib import suppress
from dataclasses import replace
from ipaddress import ip_network

from gin_rummy.api.connections import IDLE_SECONDS
from gin_rummy.api.worker import tune_interpreter
from gin_rummy.cli.common import CommandFailed, add_database_option, database_url
from gin_rummy.settings import Settings

_LOOPBACK_FOR = {"0.0.0.0": "127.0.0.1", "::": "::1"}
_OPEN_FILES = 10_240


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", help="the address to listen on; 0.0.0.0 lets other devices in (default: 127.0.0.1)")
    parser.add_argument("--port", help="the port to listen on; 0 picks a free one (default: 8000)")
    parser.add_argument("--workers", metavar="N", help="how many processes serve (default: 1)")
    add_database_option(parser)
    parser.epilog = (
        "Each option can also be a variable: GIN_RUMMY_HOST, GIN_RUMMY_PORT, GIN_RUMMY_WORKERS, "
        "GIN_RUMMY_DATABASE_URL. GIN_RUMMY_RATE_LIMITS=off lifts the rate limits, GIN_RUMMY_BACKUPS=off stops the "
        "automatic backups, GIN_RUMMY_PUSH=off stops Web Push, GIN_RUMMY_QUOTA_MB sets how much one player may store, "
        "and GIN_RUMMY_TRUSTED_PROXIES lists the proxies whose X-Forwarded-For is believed."
    )


def run(options: argparse.Namespace) -> int:
    return _serve(Settings.read(os.environ, vars(options)), open_browser=False)


def run_for_this_computer(_options: argparse.Namespace) -> int:
    return _serve(Settings.read(os.environ, {"host": Settings.host}), open_browser=True)


def _serve(settings: Settings, *, open_browser: bool) -> int:
    settings = replace(settings, port=_usable_port(settings.host, settings.port), database_url=database_url(settings))
    # One thread a worker: the opponents' small matrices gain nothing from more.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.update(settings.as_environment())

    tune_interpreter()

    import uvicorn

    from gin_rummy.cli.start_up import prepare

    report = prepare(settings)
    _allow_many_connections()
    threading.Thread(target=_announce, args=(settings, report, open_browser), daemon=True).start()
    uvicorn.run(
        "gin_rummy.api.worker:start",
        factory=True,
        # With one worker, uvicorn takes "::" to mean IPv6 alone.
        host="" if (settings.host, settings.workers) == ("::", 1) else settings.host,
        port=settings.port,
        workers=settings.workers,
        forwarded_allow_ips=_in_both_forms(settings.trusted_proxies),
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=10,
        timeout_worker_healthcheck=60,
        log_level="warning",
        # A request line is the client's to write, and could carry a token.
        access_log=False,
        server_header=False,
        ws="none",
        http="httptools",
        loop="gin_rummy.api.connections:GuardedLoop",
    )
    return 0


def _in_both_forms(proxies: str) -> str:
    """Adds each IPv4 network as a socket that also takes IPv6 reports it: 127.0.0.1 is then ::ffff:127.0.0.1."""
    networks = [] if proxies == "*" else [ip_network(text.strip()) for text in proxies.split(",")]
    mapped = [f"::ffff:{each.network_address}/{96 + each.prefixlen}" for each in networks if each.version == 4]
    return ",".join([proxies, *mapped])


def _allow_many_connections() -> None:
    """Each waiting player holds one, and most systems start a process with room for a thousand or fewer."""
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError):
            wanted = _OPEN_FILES if most == resource.RLIM_INFINITY else min(_OPEN_FILES, most)
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))


def _usable_port(host: str, port: int) -> int:
    """Try the address before anything else starts, so that a failure is one clear line."""
    try:
        with socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind((host, port))
            probe.listen()
            return int(probe.getsockname()[1])
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandFailed(
                f"Port {port} is already in use. Stop what is on it, or choose another with GIN_RUMMY_PORT or "
                "`gin-rummy serve --port`."
            ) from None
        raise CommandFailed(f"Can't listen on {host} port {port}: {error.strerror}.") from None


def _announce(settings: Settings, report: list[str], open_browser: bool) -> None:
    """Prints the address once it answers, and then the report."""
    host = _LOOPBACK_FOR.get(settings.host, settings.host)
    while not _accepts_connections(host, settings.port):
        time.sleep(0.05)
    address = f"http://{f'[{host}]' if ':' in host else host}:{settings.port}"
    reach = " and on this computer's other addresses" if settings.host in _LOOPBACK_FOR else ""
    print(f"Gin Rummy is at {address}{reach} (Ctrl+C stops it)", *report, sep="\n", flush=True)
    if open_browser:
        webbrowser.open(address)


def _accepts_connections(host: str, port: int) -> bool:
    try:
        socket.create_connection((host, port), timeout=1).close()
    except OSError:
        return False
    return True
