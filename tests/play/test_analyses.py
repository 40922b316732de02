import asyncio

from gin_rummy import Phase
from gin_rummy.arena.players import new_bot
from gin_rummy.play import analyses, changes, matches
from tests.support import loops


def test_an_analysis_that_is_asked_for_many_times_at_once_is_computed_once(services, start, monkeypatch):
    computed = []

    async def run_here(work, *arguments):
        computed.append(work)
        return await asyncio.to_thread(work, *arguments)

    async def ask_five_times():
        address, bot = await start("keen"), new_bot("baseline")
        record = (await matches.load(services, address)).record
        while record.match.phase is not Phase.HAND_OVER:
            record = (await changes.submit(services, address, bot(record.match.view()), record.version)).record
        return await asyncio.gather(*(analyses.analysis(services, address, 1) for _ in range(5)))

    monkeypatch.setattr(services.analyst, "run", run_here)
    assert (len(set(loops.run(ask_five_times()))), len(computed)) == (1, 1)
