"""An MCP server on stdio that says what it is doing."""

import logging
import sys

from mcp.server import MCPServer

# >>> solution
logging.basicConfig(stream=sys.stderr, level=logging.INFO)
# >>> starter todo
# logging.basicConfig(stream=sys.stdout, level=logging.INFO)
# <<<
logger = logging.getLogger("greeter")

server = MCPServer("greeter")


@server.tool()
def greet(name: str) -> str:
    """Greets a person"""
    # >>> solution
    logger.info("greeting %s", name)
    # >>> starter
    # print("greeting", name)
    # <<<
    return f"Hello, {name}!"


if __name__ == "__main__":
    # >>> solution
    logger.info("greeter 1.0")
    # >>> starter
    # print("=== greeter 1.0 ===")
    # <<<
    logger.info("waiting for requests")
    server.run()
    # >>> solution
    logger.info("goodbye")
    # >>> starter
    # sys.stdout.write("goodbye\n")
    # <<<
