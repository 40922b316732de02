import httpx
import pytest

from gin_rummy.api.static import page_folder


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


@pytest.mark.parametrize("encoding", ["gzip", "br"])
def test_the_page_is_compressed_and_revalidated(http, encoding):
    page = http.get("/?match=7&opponent=careful", headers={"Accept-Encoding": encoding})
    assert page.content == (page_folder() / "index.html").read_bytes()
    assert (page.headers["content-encoding"], page.headers["cache-control"]) == (encoding, "no-cache")
    assert http.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert "content-encoding" not in http.get("/", headers={"Accept-Encoding": "identity"}).headers


def test_the_service_worker_is_told_every_script_of_the_page(http):
    worker = http.get("/sw.js").text
    scripts = [f"/assets/{path.name}" for path in page_folder().glob("assets/*.js")]
    assert scripts
    assert all(script in worker and http.get(script).is_success for script in scripts)


@pytest.mark.parametrize("path", ["/%2e%2e/pyproject.toml", "/assets", "/assets/", "/.built-from", "/%00"])
def test_nothing_else_is_served(http, path):
    assert http.get(path).status_code == 404


def test_the_page_is_read_only(http):
    assert http.post("/").status_code == 405
