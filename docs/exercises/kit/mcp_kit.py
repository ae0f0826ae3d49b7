"""Calls the MCP server that the exercises of 11.4 are given. There is nothing to edit here."""

import os
from typing import Any

from mcp import Client
from mcp.types import CallToolResult, TextContent

# The default is where kit/translator/translator.py listens.
MCP_URL = os.environ.get("MCP_URL", "http://127.0.0.1:8081/mcp")


class NoResult(Exception):
    """A call got no result, for example because the server is down."""


async def call(name: str, arguments: dict[str, Any]) -> CallToolResult:
    """Connects to the server and calls one tool, or raises NoResult.

    A tool that ran and failed still has a result, with is_error set.
    """
    try:
        async with Client(MCP_URL) as client:
            return await client.call_tool(name, arguments)
    except Exception as error:
        raise NoResult(f"the MCP server at {MCP_URL} gave no result") from error


def text(result: CallToolResult) -> str:
    """Returns the text of a result."""
    return "".join(block.text for block in result.content if isinstance(block, TextContent))
