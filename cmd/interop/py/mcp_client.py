"""Uses a calculator through the official Python client, and prints what it got.

python mcp_client.py auto|legacy URL|COMMAND…
"""

import asyncio
import json
import sys

from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client


def connect(mode: str, target: str, *args: str) -> Client:
    if not target.startswith("http://"):
        return Client(StdioServerParameters(command=target, args=list(args)), mode=mode)
    return Client(sse_client(target) if target.endswith("/sse") else target, mode=mode)


async def main() -> None:
    async with connect(*sys.argv[1:]) as client:
        print("revision:", client.protocol_version)
        print("tools:", *(tool.name for tool in (await client.list_tools()).tools))
        total = await client.call_tool("add", {"a": 123, "b": 456})
        print("sum:", json.dumps(total.structured_content, separators=(",", ":")))
        failure = await client.call_tool("divide", {"a": 1, "b": 0})
        print("error:", json.dumps(failure.is_error))

        resource = (await client.list_resources()).resources[0]
        print("resource:", (await client.read_resource(resource.uri)).contents[0].mime_type)
        prompt = await client.get_prompt("solve", {"problem": "1 + 1"})
        print("prompt:", prompt.messages[0].role)


asyncio.run(main())
