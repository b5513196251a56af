"""Keeps other sites out, and gives every response its protective headers."""

from __future__ import annotations

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

# Any port, so that the server can be reached through a tunnel.
_THIS_MACHINE = re.compile(r"(?:127\.0\.0\.1|localhost|\[::1\])(?::\d{1,5})?", re.IGNORECASE)


class Guard:
    """A site can point its own name at 127.0.0.1, which shows in Host, or post a form here, which shows in Origin."""

    def __init__(self, app: ASGIApp, policy: str) -> None:
        self._app = app
        self._headers = {
            "Content-Security-Policy": f"{policy}; frame-ancestors 'none'",
            "Cache-Control": "no-store",
            "Cross-Origin-Resource-Policy": "same-origin",
            "Referrer-Policy": "same-origin",
            "X-Content-Type-Options": "nosniff",
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(self._headers)
            await send(message)

        refusal = _refusal(Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self._app)(scope, receive, send_guarded)


def _refusal(headers: Headers) -> JSONResponse | None:
    host = headers.get("host", "")
    if not _THIS_MACHINE.fullmatch(host):
        return JSONResponse({"detail": "the Host header must be 127.0.0.1 or localhost"}, 400)
    if headers.get("origin", f"http://{host}").lower() != f"http://{host}".lower():
        return JSONResponse({"detail": "pages of other sites cannot use this server"}, 403)
    return None
