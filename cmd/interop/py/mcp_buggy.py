"""A shop's server with one bug in each tool, for the tap to find."""

import asyncio
import logging
import os
import sqlite3
from typing import Any

from mcp.server import MCPServer

server = MCPServer("shop")
log = logging.getLogger("shop")
PRICES = {"tea": 3.5}
stock_lock = asyncio.Lock()


@server.tool()
def price(item: str) -> float:
    """Look up a price, but forget that a model may write the name with a capital."""
    return PRICES[item]


async def fetch_rate() -> float:
    """Return an exchange rate."""
    return 7.1


@server.tool()
async def rate() -> float:
    """Forget to await."""
    result: Any = fetch_rate()
    return result  # type: ignore[no-any-return]


@server.tool()
def orders() -> str:
    """Read a table that nobody made, and log a credential on the way."""
    log.warning("connecting with key %s", os.environ["SHOP_API_KEY"])
    return str(sqlite3.connect(":memory:").execute("SELECT * FROM orders").fetchall())


@server.tool()
def refund(order: int) -> str:
    """Report a failure as if it were a result."""
    return f"Error: there is no order {order}"


def discount(percent: int) -> str:
    """Lack the decorator that would make this a tool."""
    return f"{percent}% off"


@server.tool()
async def restock() -> str:
    """Take a lock twice, and so wait for ever."""
    async with stock_lock:
        log.warning("restock: waiting for the stock lock again")
        async with stock_lock:
            return "done"


@server.tool()
def close_shop() -> str:
    """End the whole process in the middle of a call."""
    log.critical("the till is missing, giving up")
    os._exit(3)


if __name__ == "__main__":
    server.run()
