"""A small MCP server on a framework's defaults, over HTTP on a free port, or on stdio.

python mcp_server.py fastmcp|sdk1 [--stdio]
"""

# This runs in a Python environment of its own, whose packages mypy does not see.
# mypy: ignore-errors

import socket
import sys

import uvicorn
from pydantic import BaseModel

if sys.argv[1] == "fastmcp":
    from fastmcp import FastMCP
else:
    from mcp.server.fastmcp import FastMCP

server = FastMCP("notes")


class Place(BaseModel):
    city: str
    zip_code: str | None = None


class Weather(BaseModel):
    place: Place
    celsius: float


@server.tool()
def add(a: float, b: float) -> float:
    """Add two numbers."""
    return a + b


@server.tool()
def weather(place: Place) -> Weather:
    """Give the weather. Its schemas use $ref."""
    return Weather(place=place, celsius=21.5)


@server.resource("notes://today")
def today() -> str:
    """Today's note."""
    return "Water the plants."


@server.resource("notes://day/{day}")
def note(day: str) -> str:
    """The note of a day."""
    return f"Nothing on {day}."


@server.prompt()
def review(code: str) -> str:
    """Review some code."""
    return f"Review this: {code}"


if "--stdio" in sys.argv:
    server.run()
else:
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/mcp", flush=True)
    app = server.http_app() if sys.argv[1] == "fastmcp" else server.streamable_http_app()
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])
