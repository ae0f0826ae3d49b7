"""Tests calculator.py through a real MCP client. Run it with: python -m unittest"""

import sys
import unittest

from mcp import Client, StdioServerParameters
from mcp.types import CallToolResult


async def call(tool: str, arguments: dict[str, object]) -> CallToolResult:
    """Starts the server as a host would, and calls one tool."""
    server = StdioServerParameters(command=sys.executable, args=["calculator.py"])
    async with Client(server, read_timeout_seconds=60) as client:
        return await client.call_tool(tool, arguments)


class CalculatorTest(unittest.IsolatedAsyncioTestCase):
    async def test_add(self) -> None:
        result = await call("add", {"a": 123, "b": 456})
        self.assertEqual(result.structured_content, {"result": 579})

    async def test_divide_by_zero_is_a_tool_error(self) -> None:
        result = await call("divide", {"a": 1, "b": 0})
        self.assertTrue(result.is_error)
        self.assertIn("cannot divide by zero", str(result.content))
