"""A server that accepts each signed request only once."""

import os
import time

import anp_kit
import uvicorn
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

PORT = int(os.environ.get("PORT", "8080"))

# >>> solution
seen: set[tuple[str, str]] = set()
# >>> starter
# <<<


def is_fresh(signature: anp_kit.Signature) -> bool:
    """Reports whether a request is new.

    Its signature has been verified, so signature.did, signature.nonce and
    signature.created really come from the sender. If you need the time, call
    time.time(), which the grader can move forward.
    """
    # >>> solution
    key = (signature.did, signature.nonce)
    if key in seen:
        return False
    seen.add(key)
    return True
    # >>> starter todo
    # return True
    # <<<


async def pay(request: Request) -> Response:
    try:
        signature = await anp_kit.verify(request, f"http://127.0.0.1:{PORT}")
    except anp_kit.Refused as reason:
        return anp_kit.unauthorized(str(reason))
    if not is_fresh(signature):
        return anp_kit.unauthorized("this nonce was used before")
    return PlainTextResponse("paid")


def follow_graders_clock() -> None:
    """Lets the grader skip four minutes, by making the file $CLOCK_FILE, and not wait for them."""
    real_time = time.time

    def graders_time() -> float:
        if os.path.exists(os.environ.get("CLOCK_FILE", "")):
            return real_time() + 4 * 60
        return real_time()

    time.time = graders_time


if __name__ == "__main__":
    follow_graders_clock()
    app = Starlette(routes=[Route("/pay", pay, methods=["POST"])])
    uvicorn.run(app, port=PORT, log_level="warning")
