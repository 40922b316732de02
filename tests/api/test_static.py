import os
from urllib.parse import urljoin

import httpx
import pytest

from gin_rummy.api.static import StaticSite, page_folder
from tests.support import loops


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def get_from(folder, path):
    return loops.run(httpx.AsyncClient(transport=httpx.ASGITransport(StaticSite(folder))).get(f"http://test{path}"))


@pytest.mark.parametrize("encoding", ["gzip", "br"])
def test_the_page_is_compressed_and_revalidated(http, encoding):
    page = http.get("/?match=7&opponent=careful", headers={"Accept-Encoding": encoding})
    assert page.content == (page_folder() / "index.html").read_bytes()
    assert (page.headers["content-encoding"], page.headers["cache-control"]) == (encoding, "no-cache,no-transform")
    assert http.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    assert "content-encoding" not in http.get("/", headers={"Accept-Encoding": "identity"}).headers


def test_the_service_worker_is_told_every_script_of_the_page(http):
    worker = http.get("/sw.js").text
    scripts = [f"assets/{path.name}" for path in page_folder().glob("assets/*.js")]
    assert scripts
    assert all(script in worker and http.get(script).is_success for script in scripts)


@pytest.mark.parametrize("path", ["/%2e%2e/pyproject.toml", "/assets", "/assets/", "/index.html.br", "/%00"])
def test_nothing_else_is_served(http, path):
    assert http.get(path).status_code == 404


def test_the_page_is_read_only(http):
    reply = http.post("/")
    assert (reply.status_code, reply.headers["allow"]) == (405, "GET, HEAD")


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [
        ("br;q=0, gzip", "gzip"),
        ("gzip, BR", "br"),
        ("br;q=0, gzip;q=0", None),
        ("abracadabra, zstd", None),
        ("", None),
    ],
)
def test_the_coding_is_the_smallest_that_the_client_takes(http, accepted, coding):
    assert http.get("/", headers={"Accept-Encoding": accepted}).headers.get("content-encoding") == coding


def test_a_changed_file_has_a_new_tag_even_with_the_same_size_and_date(tmp_path):
    tags = set()
    for content in ("one", "two"):
        (tmp_path / "sw.js").write_text(content)
        os.utime(tmp_path / "sw.js", (1, 1))
        tags.add(get_from(tmp_path, "/sw.js").headers["etag"])
    assert len(tags) == 2


def test_head_has_the_headers_of_get_and_no_body(http):
    got, head = http.get("/"), http.head("/")
    assert (head.status_code, head.content) == (200, b"")
    assert {**head.headers, "date": ""} == {**got.headers, "date": ""}


@pytest.mark.parametrize(
    ("path", "target"),
    [
        ("index.html?match=7&opponent=a%20b", "?match=7&opponent=a%20b"),
        ("docs/", "docs"),
        ("%23/friend/join/7KQ2MX9D4T", "#/friend/join/7KQ2MX9D4T"),
    ],
)
def test_a_redirect_stays_under_the_path_that_a_proxy_adds(http, path, target):
    root = "https://games.example/gin/"
    assert urljoin(root + path, http.get(f"/{path}").headers["location"]) == root + target


def test_the_large_files_are_sent_compressed(http):
    wasm = next(page_folder().glob("python/*/*.wasm")).relative_to(page_folder()).as_posix()
    assert http.head(f"/{wasm}", headers={"Accept-Encoding": "br"}).headers["content-encoding"] == "br"
    assert http.get("/docs/swagger-ui.css").headers["content-encoding"] == "gzip"


def test_a_file_named_by_its_content_is_never_revalidated(http):
    script = next(page_folder().glob("assets/*.js")).name
    assert "immutable" in http.get(f"/assets/{script}").headers["cache-control"]


def test_the_bundled_libraries_licences_are_served(http):
    licences = http.get("/licenses.txt").text
    assert all(library in licences for library in ("preact", "workbox-precaching"))
    assert "Permission is hereby granted" in licences


def test_a_checkout_with_no_build_says_how_to_make_one(tmp_path):
    reply = get_from(tmp_path, "/")
    assert (reply.status_code, "make page" in reply.text) == (503, True)
