"""An MCP server on Streamable HTTP.

The file is not called http.py, because that would hide Python's own http module.
"""

import os

import uvicorn
from mcp.server import MCPServer
from starlette.applications import Starlette

server = MCPServer("echo")


@server.tool()
def echo(text: str) -> str:
    """Says the text back"""
    return text


def make_app() -> Starlette:
    """Returns the web application that serves /mcp."""
    # >>> solution
    # For a server on 127.0.0.1, the SDK refuses the Origin of other sites by default.
    return server.streamable_http_app(streamable_http_path="/mcp", stateless_http=True)
    # >>> starter todo
    # return Starlette()
    # <<<


if __name__ == "__main__":
    uvicorn.run(make_app(), port=int(os.environ.get("PORT", "8080")), log_level="warning")
