from tools.tutorials.__main__ import texts


def test_the_tutorials_are_what_the_engine_plays():
    for file, text in texts().items():
        assert file.read_text(encoding="utf-8") == text, "Run `python -m tools.tutorials`."
