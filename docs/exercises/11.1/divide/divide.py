"""The calculator of many a tutorial, cut down to one tool."""

from mcp.server import MCPServer
from mcp.server.mcpserver import exceptions

server = MCPServer("calculator")


@server.tool()
def divide(a: float, b: float) -> str:
    """Divides a by b"""
    if b == 0:
        # >>> solution
        raise exceptions.ToolError("cannot divide by zero")
        # >>> starter
        # return "Error: cannot divide by zero"
        # >>> wrong
        # raise ValueError("cannot divide by zero")
        # <<<
    return str(a / b)


if __name__ == "__main__":
    server.run()
