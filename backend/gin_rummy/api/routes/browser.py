"""The one route that reads a cookie: a second copy of a browser's token, which outlasts its script storage."""

import re

from fastapi import Request, Response

from gin_rummy.api.dependencies import Services, client_in
from gin_rummy.api.documentation import WITH_BODY, refusals
from gin_rummy.api.routers import router_for
from gin_rummy.play import devices
from gin_rummy.wire.devices import TOKEN_PATTERN, BrowserKey, BrowserVisit
from gin_rummy.wire.problems import Code, InvalidRequest

router = router_for("players", "/browser")

_KEPT_SECONDS = 400 * 86_400
"""The longest that browsers allow."""


@router.post("/key", summary="Keep a browser's token in a cookie", responses=refusals(*WITH_BODY, Code.UNAVAILABLE))
async def keep_key(request: Request, response: Response, services: Services, body: BrowserVisit) -> BrowserKey:
    """For the game's own page, which calls it on each visit. A page whose storage was cleared gets its token back."""
    # Another origin can send a header of ours only with CORS's leave, which never covers cookies.
    if client_in(request) is None or request.headers.get("sec-fetch-site", "same-origin") != "same-origin":
        raise InvalidRequest("Only the game's own page may ask this, with a Gin-Rummy-Client header.")
    # Cookies ignore ports, and two servers on one host must not share one.
    name = "-".join(["gin-rummy", *re.findall(r":(\d{1,5})$", request.headers.get("host", ""))])
    kept = request.cookies.get(name, "")
    in_cookie = kept if re.fullmatch(TOKEN_PATTERN, kept) else None
    token = await devices.token_of_browser(services, body.token, in_cookie, body.device)
    if token or kept:
        response.set_cookie(
            name,
            token or "",
            max_age=_KEPT_SECONDS if token else 0,
            # With no path it goes with this route's folder alone, wherever a proxy has put that.
            path=None,
            secure=request.url.scheme == "https",
            httponly=True,
            samesite="strict",
        )
    return BrowserKey(token=token)
