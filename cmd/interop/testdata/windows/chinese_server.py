"""An MCP server with Chinese in its results and in its log."""

import sys

from mcp.server import MCPServer

server = MCPServer("天气")


@server.tool()
def weather(city: str) -> str:
    """查询天气"""
    print(f"正在查询{city}", file=sys.stderr, flush=True)
    if city != "北京":
        raise ValueError(f"没有这个城市：{city}")
    return f"{city}：晴"


server.run()
