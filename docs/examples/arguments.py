"""An MCP tool that describes its arguments, and says what it does to the world."""

from typing import Annotated, Literal

from mcp.server import MCPServer
from mcp.types import ToolAnnotations
from pydantic import Field

server = MCPServer("thermometer", version="1.0.0")


@server.tool(annotations=ToolAnnotations(read_only_hint=True))
def convert(
    celsius: Annotated[float, Field(description="degrees Celsius, such as 21.5")],
    to: Literal["fahrenheit", "kelvin"] = "fahrenheit",
) -> float:
    """Convert a temperature from Celsius"""
    return celsius + 273.15 if to == "kelvin" else celsius * 9 / 5 + 32


if __name__ == "__main__":
    server.run()
