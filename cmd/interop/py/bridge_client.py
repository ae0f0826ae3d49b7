"""Calls a bridge's tools with the official A2A and ANP clients, and prints what comes back.

Usage: bridge_client.py URL FOLDER TOOL ARGUMENTS [MESSAGE...]

TOOL is called with the JSON ARGUMENTS on both protocols. Then each MESSAGE is sent
over A2A as text: as a new task, or as the answer to one that asked a question.
"""

import asyncio
import json
import sys
from pathlib import Path
from typing import Any

from a2a.client import Client, ClientConfig, create_client
from a2a.helpers import get_message_text, new_data_message, new_text_message
from a2a.types import GetTaskRequest, Message, Role, SendMessageRequest, Task, TaskState
from aiohttp import web
from anp.authentication import DIDWbaAuthHeader, create_did_wba_document
from anp.openanp import RemoteAgent
from httpx import AsyncClient


async def send(client: Client, message: Message) -> Task:
    task_id = message.task_id
    async for event in client.send_message(SendMessageRequest(message=message)):
        task_id = task_id or event.task.id
        if event.HasField("status_update"):
            print("status:", get_message_text(event.status_update.status.message))
    task = await client.get_task(GetTaskRequest(id=task_id))
    print("a2a:", TaskState.Name(task.status.state))
    for artifact in task.artifacts:
        for part in artifact.parts:
            print(f"{artifact.name}:", part.text or part.media_type or part.WhichOneof("content"))
    return task


async def call_over_a2a(url: str, tool: str, arguments: dict[str, Any], texts: list[str]) -> None:
    async with AsyncClient(timeout=120) as http:
        client = await create_client(url, ClientConfig(httpx_client=http))
        data = {"tool": tool, "arguments": arguments}
        task = await send(client, new_data_message(data, role=Role.ROLE_USER))
        for text in texts:
            paused = task.status.state == TaskState.TASK_STATE_INPUT_REQUIRED
            task_id = task.id if paused else None
            task = await send(client, new_text_message(text, role=Role.ROLE_USER, task_id=task_id))


async def call_over_anp(url: str, folder: Path, tool: str, arguments: dict[str, Any]) -> None:
    # The bridge fetches our DID document, so serve it.
    site = folder / "site"
    site.mkdir()
    app = web.Application()
    app.router.add_static("/", site)
    runner = web.AppRunner(app)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()

    port = runner.addresses[0][1]
    document, keys = create_did_wba_document("localhost", port=port, path_segments=["py"])
    published = site.joinpath(*document["id"].split(":")[3:], "did.json")
    published.parent.mkdir(parents=True)
    published.write_text(json.dumps(document))
    key = folder / "key.pem"
    key.write_bytes(keys["key-1"][0])

    agent = await RemoteAgent.discover(url + "/ad.json", DIDWbaAuthHeader(str(published), str(key)))
    print("anp:", await agent.call(tool, **arguments))
    await runner.cleanup()


async def main(url: str, folder: str, tool: str, arguments: str, *texts: str) -> None:
    await call_over_a2a(url, tool, json.loads(arguments), list(texts))
    await call_over_anp(url, Path(folder), tool, json.loads(arguments))


asyncio.run(main(*sys.argv[1:]))
