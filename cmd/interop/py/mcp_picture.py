"""An MCP server whose one tool returns an image."""

from mcp.server import MCPServer
from mcp.types import ImageContent

server = MCPServer("picture", log_level="WARNING")


@server.tool()
def draw() -> ImageContent:
    """Draw a picture."""
    return ImageContent(data="iVBORw0KGgo=", mime_type="image/png")


server.run()
