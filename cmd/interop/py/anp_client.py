"""Calls the agent at an ad.json URL with the official SDK, and prints what happens.

Usage: anp_client.py URL FOLDER. The identity's files are written to FOLDER.
"""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import aiohttp
from aiohttp import web
from anp.authentication import DIDWbaAuthHeader, create_did_wba_document, resolve_did_document
from anp.openanp import RemoteAgent
from anp.openanp.client.agent import RpcError


async def resolve_on_localhost(did: str) -> dict[str, Any]:
    """Fetch a document over plain HTTP, and have the SDK check it and its proof."""
    host = unquote(did.split(":")[2])
    if not host.startswith("localhost:"):
        raise ValueError(f"{did} is not on localhost")
    override = f"http://{host}"
    return dict(await resolve_did_document(did, verify_proof=True, base_url_override=override))


async def main(url: str, folder: Path) -> None:
    runner = web.AppRunner(app := web.Application())
    app.router.add_static("/", folder / "site")
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()

    document, keys = create_did_wba_document(
        "localhost",
        port=runner.addresses[0][1],
        path_segments=["py"],
        agent_description_url="https://a.example/计算/ad.json?a=1&b=<2>",
    )
    published = folder.joinpath("site", *document["id"].split(":")[3:], "did.json")
    published.parent.mkdir(parents=True)
    published.write_text(json.dumps(document))
    (folder / "key.pem").write_bytes(keys["key-1"][0])
    files = str(published), str(folder / "key.pem")

    agent = await RemoteAgent.discover(url, DIDWbaAuthHeader(*files))
    print("tools:", *(tool["function"]["name"] for tool in agent.tools))
    print("sum:", await agent.call("add", a=123, b=456))
    try:
        await agent.call("divide", a=1, b=0)
    except RpcError as error:
        print("error:", error)

    async with aiohttp.ClientSession() as http:
        did = (await (await http.get(url)).json())["did"]
        print("resolved:", (await resolve_on_localhost(did))["id"] == did)

        rpc = agent.methods[0].rpc_url
        body = b'{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":1,"b":2}}'
        signed = DIDWbaAuthHeader(*files).get_auth_header(rpc, method="POST", body=body)
        legacy = DIDWbaAuthHeader(*files, auth_mode="legacy_didwba").get_auth_header(rpc)
        for name, headers in ("first", signed), ("replay", signed), ("legacy", legacy):
            reply = await http.post(rpc, data=body, headers=headers)
            print(f"{name}:", reply.status, await reply.text())
    await runner.cleanup()


if __name__ == "__main__":
    Path(sys.argv[2], "site").mkdir()
    asyncio.run(main(sys.argv[1], Path(sys.argv[2])))
