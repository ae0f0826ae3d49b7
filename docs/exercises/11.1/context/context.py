"""An MCP server with no tools: it offers a resource and a prompt."""

import os
from pathlib import Path

from mcp.server import MCPServer

server = MCPServer("project")

README = Path(os.environ.get("README", "README.md"))


# >>> solution
@server.resource("file:///README.md", mime_type="text/markdown")
def readme() -> str:
    """The project's README"""
    return README.read_text(encoding="utf-8")


@server.prompt()
def code_review(code: str) -> str:
    """Asks for a review of some code"""
    return f"Please review this code:\n{code}"


# >>> starter todo
#
#
# <<<
if __name__ == "__main__":
    server.run()
