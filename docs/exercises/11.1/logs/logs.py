"""An MCP server on stdio that says what it is doing."""

import sys

from mcp.server import MCPServer

server = MCPServer("greeter")


def note(line: str) -> None:
    """Writes one line of the server's log."""
    # >>> solution
    print(line, file=sys.stderr, flush=True)
    # >>> starter
    # print(line, flush=True)
    # >>> wrong
    # pass
    # <<<


@server.tool()
def greet(name: str) -> str:
    """Greets a person"""
    note(f"greeting {name}")
    return f"Hello, {name}!"


if __name__ == "__main__":
    note("greeter is starting")
    server.run()
