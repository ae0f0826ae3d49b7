"""Uses a math agent through the official Python client, and prints what it got.

python a2a_client.py URL JSONRPC|HTTP+JSON 1.0|0.3 TOKEN
"""

import asyncio
import sys

from a2a.client import A2ACardResolver, Client, ClientConfig, create_client
from a2a.helpers import get_artifact_text, get_message_text, new_text_message
from a2a.types import (
    CancelTaskRequest,
    DeleteTaskPushNotificationConfigRequest,
    GetTaskRequest,
    ListTaskPushNotificationConfigsRequest,
    Role,
    SendMessageRequest,
    SubscribeToTaskRequest,
    Task,
    TaskPushNotificationConfig,
    TaskState,
)
from a2a.utils.errors import A2AError
from httpx import AsyncClient


async def send(client: Client, text: str, task_id: str | None = None) -> Task:
    message = new_text_message(text, role=Role.ROLE_USER, task_id=task_id)
    async for event in client.send_message(SendMessageRequest(message=message)):
        task_id = task_id or event.task.id
        if event.HasField("status_update"):
            print("step:", get_message_text(event.status_update.status.message))
    return await client.get_task(GetTaskRequest(id=task_id))


def outcome(task: Task) -> str:
    return f"{TaskState.Name(task.status.state)} {''.join(map(get_artifact_text, task.artifacts))}"


async def main(url: str, binding: str, version: str, token: str) -> None:
    async with AsyncClient(headers={"Authorization": f"Bearer {token}"}, timeout=60) as http:
        card = await A2ACardResolver(http, url).get_agent_card()
        scheme = card.security_schemes["bearer"].WhichOneof("scheme") or ""
        print("card:", card.name, scheme)
        for interface in list(card.supported_interfaces):
            if (interface.protocol_binding, interface.protocol_version) != (binding, version):
                card.supported_interfaces.remove(interface)
        print("version:", card.supported_interfaces[0].protocol_version)
        config = ClientConfig(httpx_client=http, supported_protocol_bindings=[binding])
        client = await create_client(card, config)

        print("sum:", outcome(await send(client, "9007199254740992+1")))
        await send(client, "(123 + 456) * 2")
        paused = await send(client, "12 /")
        print("paused:", outcome(paused))
        print("resumed:", outcome(await send(client, "4", paused.id)))

        to_cancel = await send(client, "12 /")
        # The task is paused, and the webhook is deleted before anything is posted to it.
        webhook = TaskPushNotificationConfig(task_id=to_cancel.id, id="hook", url=url)
        await client.create_task_push_notification_config(webhook)
        listing = ListTaskPushNotificationConfigsRequest(task_id=to_cancel.id)
        before = await client.list_task_push_notification_configs(listing)
        await client.delete_task_push_notification_config(
            DeleteTaskPushNotificationConfigRequest(task_id=to_cancel.id, id="hook")
        )
        after = await client.list_task_push_notification_configs(listing)
        print(f"webhooks: {len(before.configs)}, then {len(after.configs)}")

        async for event in client.subscribe(SubscribeToTaskRequest(id=to_cancel.id)):
            if event.HasField("task"):
                await client.cancel_task(CancelTaskRequest(id=to_cancel.id))
            else:
                print("watched:", TaskState.Name(event.status_update.status.state))

        try:
            await anext(client.subscribe(SubscribeToTaskRequest(id="none")))
        except A2AError as error:
            print("missing:", error)


asyncio.run(main(*sys.argv[1:]))
