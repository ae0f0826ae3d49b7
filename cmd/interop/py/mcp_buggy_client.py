"""Call each tool of mcp_buggy.py, as a host would. The arguments are the server's command."""

import asyncio
import contextlib
import os
import sys
from typing import Any

from mcp import Client, MCPError, StdioServerParameters

CALLS: list[tuple[str, dict[str, Any]]] = [
    ("price", {"item": "tea"}),
    ("price", {"item": "Tea"}),
    ("rate", {}),
    ("orders", {}),
    ("refund", {"order": 7}),
    ("discount", {"percent": 10}),
    ("restock", {}),
    ("close_shop", {}),
]


async def main() -> None:
    """Make every call, whatever becomes of the one before."""
    server = StdioServerParameters(command=sys.argv[1], args=sys.argv[2:], env=dict(os.environ))
    async with Client(server) as client:
        await client.list_tools()
        for name, arguments in CALLS:
            timeout = 3 if name == "restock" else None
            with contextlib.suppress(MCPError):
                await client.call_tool(name, arguments, read_timeout_seconds=timeout)


asyncio.run(main())
