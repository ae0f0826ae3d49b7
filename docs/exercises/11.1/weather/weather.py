"""An MCP server on stdio, with two tools."""

from datetime import datetime
from zoneinfo import ZoneInfo

from mcp.server import MCPServer

server = MCPServer("weather")


# The SDK makes the tool from the function's name, docstring and type hints.
@server.tool()
def get_time(zone: str) -> str:
    """Tells the time in a time zone, such as Asia/Shanghai"""
    return datetime.now(ZoneInfo(zone)).strftime("%H:%M")


# Made-up weather for a few cities.
FORECASTS = {"Beijing": "sunny, 25°C", "London": "rainy, 14°C"}


# >>> solution
@server.tool()
def get_weather(city: str) -> str:
    """Tells today's weather in a city"""
    forecast = FORECASTS.get(city, "cloudy, 20°C")
    return f"{city}: {forecast}"


# >>> starter todo
#
#
# <<<
if __name__ == "__main__":
    server.run()
