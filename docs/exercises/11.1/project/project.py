"""An MCP server of your own design."""

# >>> solution
# This one keeps a shopping list. Yours can do anything.

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

server = MCPServer("shopping")
counts: dict[str, int] = {}


@server.tool()
def add_item(name: str, count: int) -> str:
    """Adds something to the shopping list: what to buy, and how many"""
    if not name.strip():
        raise ToolError("the name is empty; say what to buy")
    if count < 1:
        raise ToolError(f"the count must be 1 or more, not {count}")
    counts[name] = counts.get(name, 0) + count
    return f"The list now has {counts[name]} x {name}."


@server.tool()
def show_list() -> str:
    """Shows the whole shopping list"""
    lines = [f"{count} x {name}" for name, count in counts.items()]
    return "\n".join(lines) or "The list is empty."


if __name__ == "__main__":
    server.run()
# >>> starter todo
# <<<
