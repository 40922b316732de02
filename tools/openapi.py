"""Regenerates openapi/openapi.json from the routes."""

import json
from pathlib import Path

from gin_rummy.api.app import create_api
from gin_rummy.settings import Settings

DOCUMENT = Path(__file__).parents[1] / "openapi" / "openapi.json"

if __name__ == "__main__":
    text = json.dumps(create_api(Settings()).openapi(), indent=2, ensure_ascii=False)
    DOCUMENT.write_text(text + "\n", encoding="utf-8")
