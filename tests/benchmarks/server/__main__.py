"""The server's benchmarks: `python -m tests.benchmarks.server [PART ...]`."""

import asyncio
import sys
import tempfile

from tests.benchmarks.server import disk, friends, growth, people, stalls, throughput

PARTS = {
    "people": ("Real play, at a person's pace", people.people),
    "sqlite": ("64 clients on SQLite, one worker", throughput.sqlite),
    "postgresql": ("64 clients on PostgreSQL, one worker", throughput.postgresql),
    "size": ("1,000 stored matches, then 100,000", growth.size),
    "study": ("A player with 100 matches, then 10,000", growth.study),
    "length": ("A long match", growth.length),
    "memory": ("Resident memory", growth.memory),
    "disk": ("What play stores", disk.disk),
    "stalls": ("Waiting for others", stalls.stalls),
    "delivery": ("A friend's move", friends.delivery),
    "waiting": ("1,000 waiting players", friends.waiting),
}

if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part {min(unknown)}: choose from {', '.join(PARTS)}.")
for name in sys.argv[1:] or PARTS:
    title, measure = PARTS[name]
    print(title)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(folder))
