"""An agent on another domain, whose message service checks with the official SDK.

Prints the service's URL. GET / gives the agent's DID. The service refuses every
direct.send, with an error that says what the SDK found.
"""

import asyncio
import socket
from typing import Any
from urllib.parse import quote

from aiohttp import web
from anp.authentication import (
    build_anp_message_service,
    create_did_wba_document,
    verify_federated_http_request,
)
from anp.proof import verify_rfc9421_origin_proof
from anp_client import resolve_on_localhost


async def check(request: web.Request) -> str:
    """Verify the forwarding hub's signature, and then the sender's origin proof."""
    call = await request.json()
    params = call["params"]
    sender = params["meta"]["sender_did"]
    sender_document = await resolve_on_localhost(sender)
    service_document = await resolve_on_localhost(sender_document["service"][0]["serviceDid"])
    result = await verify_federated_http_request(
        sender_did=sender,
        request_method=request.method,
        request_url=str(request.url),
        headers=dict(request.headers),
        body=await request.read(),
        sender_did_document=sender_document,
        service_did_document=service_document,
    )
    verify_rfc9421_origin_proof(
        params["auth"]["origin_proof"],
        call["method"],
        params["meta"],
        params["body"],
        did_document=sender_document,
    )
    return f"verified {params['body']['text']!r} from the hub {result.service_did}"


async def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    service = build_anp_message_service(
        did="",
        service_endpoint=f"http://localhost:{port}/messages",
        service_did="did:wba:" + quote(f"localhost:{port}"),
        priority=1,
    )
    document: dict[str, Any]
    document, _ = create_did_wba_document(
        "localhost", port=port, path_segments=["bob"], services=[service]
    )

    async def did(_: web.Request) -> web.Response:
        return web.Response(text=document["id"])

    async def did_document(_: web.Request) -> web.Response:
        return web.json_response(document)

    async def messages(request: web.Request) -> web.Response:
        try:
            finding = await check(request)
        except ValueError as error:
            finding = f"refused: {error}"
        call = await request.json()
        refusal = {"code": 1010, "message": finding}
        return web.json_response({"jsonrpc": "2.0", "id": call["id"], "error": refusal})

    app = web.Application()
    app.router.add_get("/", did)
    app.router.add_get("/bob/{key}/did.json", did_document)
    app.router.add_post("/messages", messages)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.SockSite(runner, listener).start()
    print(f"http://localhost:{port}/", flush=True)
    await asyncio.Event().wait()


if __name__ == "__main__":
    asyncio.run(main())
