"""A calculator on the official Python SDK: on stdio, or with --http on a free port."""

import socket
import sys

import uvicorn
from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("python-calculator", log_level="WARNING")


@server.tool()
async def add(a: float, b: float) -> float:
    """Add two numbers: a + b"""
    return a + b


@server.tool()
async def subtract(a: float, b: float) -> float:
    """Subtract b from a: a - b"""
    return a - b


@server.tool()
async def multiply(a: float, b: float) -> float:
    """Multiply two numbers: a * b"""
    return a * b


@server.tool()
async def divide(a: float, b: float) -> float:
    """Divide a by b: a / b"""
    if b == 0:
        raise ToolError("cannot divide by zero")
    return a / b


if __name__ == "__main__":
    if "--http" in sys.argv:
        listener = socket.create_server(("127.0.0.1", 0))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
        app = server.streamable_http_app(json_response=True, stateless_http=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
    else:
        server.run()
