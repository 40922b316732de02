"""The server's benchmarks: `python -m tests.benchmarks.server [PART ...]`."""

import asyncio
import sys
import tempfile

from tests.benchmarks.server import growth, overhead, stalls

PARTS = {
    "sqlite": ("64 clients on SQLite, one worker", overhead.sqlite),
    "postgresql": ("64 clients on PostgreSQL, two workers", overhead.postgresql),
    "size": ("1,000 stored matches, then 100,000", growth.size),
    "length": ("A long match", growth.length),
    "memory": ("Resident memory", growth.memory),
    "stalls": ("Waiting for others", stalls.stalls),
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {min(unknown)}: choose from {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    title, measure = PARTS[name]
    print(title)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(folder))
