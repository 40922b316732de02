from pathlib import Path

from tools.tutorials import learn, watch

FOLDER = Path(__file__).resolve().parents[2] / "frontend" / "src" / "features" / "learn"


def texts() -> dict[Path, str]:
    return {FOLDER / "learn.json": learn.script().text(), FOLDER / "watch.json": watch.script().text()}


if __name__ == "__main__":
    for file, text in texts().items():
        file.write_text(text, encoding="utf-8")
