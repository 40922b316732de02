from tools.demo import SCRIPT_FILE, script_text


def test_the_demonstration_is_what_the_engine_plays():
    assert SCRIPT_FILE.read_text(encoding="utf-8") == script_text(), "Run `python tools/demo.py`."
