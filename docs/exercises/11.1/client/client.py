"""Finds a tool by its description, and calls it."""

import asyncio
import os
import sys

from mcp import Client
from mcp.types import TextContent, Tool


async def all_tools(client: Client) -> list[Tool]:
    """Returns every tool that the server has."""
    # >>> solution
    tools: list[Tool] = []
    cursor = None
    while True:
        page = await client.list_tools(cursor=cursor)
        tools.extend(page.tools)
        if page.next_cursor is None:
            return tools
        cursor = page.next_cursor
    # >>> starter todo
    # page = await client.list_tools()
    # return page.tools
    # <<<


async def main(wanted: str) -> None:
    async with Client(os.environ["MCP_URL"]) as client:
        tools = await all_tools(client)
        for tool in tools:
            if tool.description == wanted:
                result = await client.call_tool(tool.name, {})
                for block in result.content:
                    if isinstance(block, TextContent):
                        print(block.text)
                return
        print("not among the", len(tools), "tools that I know of")


if __name__ == "__main__":
    asyncio.run(main(sys.stdin.read().strip()))
