"""Calls the tool greet through the official Python client.

It answers the tool's question, and prints the progress and the result.

python mcp_progress.py auto|legacy URL
"""

import asyncio
import sys

from mcp import Client
from mcp.types import ElicitResult


async def answer(context: object, params: object) -> ElicitResult:
    return ElicitResult(action="accept", content={"name": "Ada"})


async def show_progress(progress: float, total: float | None, message: str | None) -> None:
    print(f"progress: {progress:g} of {total or 0:g}")


async def main(mode: str, url: str) -> None:
    async with Client(url, mode=mode, elicitation_callback=answer) as client:
        result = await client.call_tool("greet", {}, progress_callback=show_progress)
        print("result:", result.content)


asyncio.run(main(*sys.argv[1:]))
