"""An MCP server with four tools: add, subtract, multiply and divide."""

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("calculator", version="1.0.0")


@server.tool()
def add(a: float, b: float) -> float:
    """Add two numbers: a + b"""
    return a + b


@server.tool()
def subtract(a: float, b: float) -> float:
    """Subtract b from a: a - b"""
    return a - b


@server.tool()
def multiply(a: float, b: float) -> float:
    """Multiply two numbers: a * b"""
    return a * b


@server.tool()
def divide(a: float, b: float) -> float:
    """Divide a by b: a / b"""
    if b == 0:
        # The model can read a ToolError's text, and try something else.
        raise ToolError("cannot divide by zero")
    return a / b


if __name__ == "__main__":
    server.run()  # Read requests from stdin, and write replies to stdout.
