import httpx
import pytest

from gin_rummy.api.static import StaticSite, page_folder
from tests.support import loops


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
    reply = http.post("/")
    assert (reply.status_code, reply.headers["allow"]) == (405, "GET, HEAD")


@pytest.mark.parametrize(
    ("accepted", "coding"),
    [
        ("br;q=0, gzip", "gzip"),
        ("gzip;q=1.0, BR; q=0.5", "gzip"),
        ("*", "br"),
        ("*, br;q=0.000", "gzip"),
        ("br;q=0, gzip;q=0", None),
        ("gzip;q=0.5, identity", None),
        ("abracadabra, zstd", None),
        ("", None),
    ],
)
def test_the_coding_follows_the_clients_weights(http, accepted, coding):
    assert http.get("/", headers={"Accept-Encoding": accepted}).headers.get("content-encoding") == coding


def test_any_of_the_tags_held_or_a_star_is_not_modified(http):
    tag = http.get("/").headers["etag"]
    statuses = [http.get("/", headers={"If-None-Match": held}).status_code for held in ("*", f'"a", {tag}', '"a"')]
    assert statuses == [304, 304, 200]


def test_head_has_the_headers_of_get_and_no_body(http):
    got, head = http.get("/"), http.head("/")
    assert (head.status_code, head.content) == (200, b"")
    assert {**head.headers, "date": ""} == {**got.headers, "date": ""}


def test_a_redirect_keeps_the_query(http):
    assert http.get("/index.html?match=7&opponent=a%20b").headers["location"] == "/?match=7&opponent=a%20b"
    assert http.get("/docs/").headers["location"] == "/docs"


def test_a_file_named_by_its_content_is_never_revalidated(http):
    script = next(page_folder().glob("assets/*.js")).name
    assert "immutable" in http.get(f"/assets/{script}").headers["cache-control"]


def test_the_bundled_libraries_licences_are_served(http):
    licences = http.get("/licenses.txt").text
    assert all(library in licences for library in ("workbox-window", "workbox-precaching"))
    assert "Permission is hereby granted" in licences


def test_a_checkout_with_no_build_says_how_to_make_one(tmp_path):
    request = httpx.AsyncClient(transport=httpx.ASGITransport(StaticSite(tmp_path))).get("http://test/")
    reply = loops.run(request)
    assert (reply.status_code, "make page" in reply.text) == (503, True)
