"""An MCP client. It starts calculator.py, lists its tools and calls two of them."""

import asyncio
import sys

from mcp import Client, StdioServerParameters
from mcp.types import CallToolResult, TextContent


def text_of(result: CallToolResult) -> str:
    """A result is a list of blocks: text, images and so on. This joins the text."""
    return "".join(block.text for block in result.content if isinstance(block, TextContent))


async def main() -> None:
    # The client starts the server as a child process, with this same Python.
    calculator = StdioServerParameters(command=sys.executable, args=["calculator.py"])
    async with Client(calculator) as client:
        listing = await client.list_tools()
        for tool in listing.tools:
            print(f"{tool.name}: {tool.description}")

        result = await client.call_tool("add", {"a": 123, "b": 456})
        print("123 + 456 =", text_of(result))

        # A tool that fails still returns a result, with is_error set.
        result = await client.call_tool("divide", {"a": 1, "b": 0})
        if result.is_error:
            print("1 / 0 failed:", text_of(result))


if __name__ == "__main__":
    asyncio.run(main())
