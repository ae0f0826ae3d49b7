"""Asks many agents with the official Python client, and prints each answer as a line of JSON.

python a2a_answers.py URL COUNT

The agents are at URL/0, URL/1 and so on. A task that does not complete gives null.
"""

import asyncio
import json
import logging
import sys

from a2a.client import A2ACardResolver, ClientConfig, create_client
from a2a.helpers import new_text_message
from a2a.types import Role, SendMessageRequest, TaskState
from httpx import AsyncClient


async def ask(http: AsyncClient, url: str) -> str | None:
    card = await A2ACardResolver(http, url).get_agent_card()
    config = ClientConfig(httpx_client=http, supported_protocol_bindings=["JSONRPC", "HTTP+JSON"])
    client = await create_client(card, config)
    request = SendMessageRequest(message=new_text_message("hello", role=Role.ROLE_USER))

    state = TaskState.TASK_STATE_UNSPECIFIED
    artifacts: dict[str, str] = {}
    async for event in client.send_message(request):
        if event.HasField("task"):
            state = event.task.status.state
            for position, artifact in enumerate(event.task.artifacts):
                artifacts[str(position)] = "".join(part.text for part in artifact.parts)
        elif event.HasField("status_update"):
            state = event.status_update.status.state
        elif event.HasField("artifact_update"):
            artifact = event.artifact_update.artifact
            before = artifacts.get(artifact.artifact_id, "") if event.artifact_update.append else ""
            artifacts[artifact.artifact_id] = before + "".join(part.text for part in artifact.parts)
    return "\n".join(artifacts.values()) if state == TaskState.TASK_STATE_COMPLETED else None


async def main(url: str, count: str) -> None:
    logging.disable()
    async with AsyncClient(timeout=60) as http:
        for number in range(int(count)):
            try:
                answer = await ask(http, f"{url}/{number}")
            except Exception:  # noqa: BLE001 - any failure means that there is no answer
                answer = None
            print(json.dumps(answer))


asyncio.run(main(*sys.argv[1:]))
