"""A calculator written for version 1.x of the mcp package. It crashes on 2.x."""

# mypy: ignore-errors

import asyncio

from mcp.server import Server
from mcp.server.stdio import stdio_server
from mcp.types import TextContent, Tool

app = Server("calculator")


@app.list_tools()
async def list_tools() -> list[Tool]:
    schema = {
        "type": "object",
        "properties": {"a": {"type": "number"}, "b": {"type": "number"}},
        "required": ["a", "b"],
    }
    return [
        Tool(name="add", description="Add two numbers: a + b", inputSchema=schema),
        Tool(name="divide", description="Divide a by b: a / b", inputSchema=schema),
    ]


@app.call_tool()
async def call_tool(name: str, arguments: dict[str, float]) -> list[TextContent]:
    a, b = arguments["a"], arguments["b"]
    if name == "add":
        return [TextContent(type="text", text=str(a + b))]
    if name == "divide":
        if b == 0:
            return [TextContent(type="text", text="Error: cannot divide by zero")]
        return [TextContent(type="text", text=str(a / b))]
    raise ValueError(f"unknown tool: {name}")


async def main() -> None:
    async with stdio_server() as (read, write):
        await app.run(read, write, app.create_initialization_options())


if __name__ == "__main__":
    asyncio.run(main())
