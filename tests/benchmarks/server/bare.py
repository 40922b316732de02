"""The yardstick: a FastAPI endpoint that only returns a given match. `bare.py PORT MATCH_JSON` serves it."""

import sys

import uvicorn
from fastapi import FastAPI

from gin_rummy.wire.matches import Match

if __name__ == "__main__":
    app, match = FastAPI(), Match.model_validate_json(sys.argv[2])

    @app.post("/api/v1/move")
    async def move() -> Match:
        return match

    uvicorn.run(app, port=int(sys.argv[1]), log_level="warning", access_log=False, timeout_keep_alive=600)
