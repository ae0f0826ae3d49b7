"""A calculator as many tutorials write it, cut down to one tool."""

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("calculator")


# >>> solution
@server.tool()
def divide(a: float, b: float) -> str:
    """Divides a by b"""
    if b == 0:
        # The SDK turns a ToolError into a result with isError and the error's text.
        raise ToolError("cannot divide by zero")
    return str(a / b)


# >>> starter todo
# @server.tool()
# def divide(a: int, b: int) -> str:
#     """Divides a by b"""
#     if b > 0:
#         return str(a // b)
#     return "Error: something went wrong"
#
#
# <<<
if __name__ == "__main__":
    server.run()
