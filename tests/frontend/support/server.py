"""The real server on a SQLite file, which a test can lose or put back to a backup by a line on standard input.

Its chance is seeded too, so that a simulation deals the same cards each time.
"""

import random
import secrets
import sqlite3
import sys
from contextlib import closing
from threading import Thread

from gin_rummy.cli import main
from gin_rummy.store.migrate import migrate

chance = random.Random()


def obey(path):
    copies = {}
    with closing(sqlite3.connect(path, timeout=30)) as live:
        live.backup(copies.setdefault("empty", sqlite3.connect(":memory:")))
        for line in sys.stdin:
            command, name = line.split()
            if command == "seed":
                chance.seed(name)
            elif command == "save":
                live.backup(copies.setdefault(name, sqlite3.connect(":memory:")))
            else:
                copies[name].backup(live)
            print("done", file=sys.stderr, flush=True)


if __name__ == "__main__":
    port, path = sys.argv[1:]
    secrets.token_hex = lambda size: chance.randbytes(size).hex()
    migrate(f"sqlite:///{path}")
    Thread(target=obey, args=(path,), daemon=True).start()
    sys.argv[1:] = ["serve", "--port", port, "--database-url", f"sqlite:///{path}"]
    main()
