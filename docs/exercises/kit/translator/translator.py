"""An MCP server with a very small dictionary.

Run it when you try the agents of 11.4 by hand. The grader brings a server of its own.
"""

import os

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError

DICTIONARY = {"hello": "你好", "goodbye": "再见", "thanks": "谢谢"}

server = MCPServer("translator", log_level="WARNING")


@server.tool()
def translate(text: str) -> str:
    """Translates an English word into Chinese"""
    if text not in DICTIONARY:
        raise ToolError(f"{text!r} is not in the dictionary; try hello")
    return DICTIONARY[text]


if __name__ == "__main__":
    port = int(os.environ.get("PORT", "8081"))
    print(f"http://127.0.0.1:{port}/mcp", flush=True)
    server.run("streamable-http", port=port, stateless_http=True)
