"""Your loop as an A2A agent. Start it with: python assistant.py PORT SERVER_COMMAND"""

import asyncio
import json
import sys
from collections.abc import Iterable
from typing import Any

import uvicorn
from a2a.helpers import get_data_parts, new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, Part
from starlette.applications import Starlette

import host


class Assistant(AgentExecutor):
    def __init__(self, toolbox: host.Toolbox) -> None:
        self.toolbox = toolbox
        self.histories: dict[str, list[Any]] = {}  # The memory: one history for each context.
        self.locks: dict[str, asyncio.Lock] = {}  # The questions of one context take turns.

    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        # 1. Create a task, so that the caller has an id to follow.
        assert context.message is not None
        task = new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)

        # 2. Run the loop, with the history of this conversation.
        history = self.histories.setdefault(task.context_id, [])
        try:
            async with self.locks.setdefault(task.context_id, asyncio.Lock()):
                answer = await host.ask(text_of(context.message.parts), history, self.toolbox)
        except host.NoAnswer as error:
            print(error, file=sys.stderr)  # Not for the caller: it may quote your key.
            reason = new_text_part("There is no answer. The agent's log says why.")
            await updater.failed(updater.new_agent_message([reason]))
            return

        # 3. Send the answer as an artifact, and end the task.
        await updater.add_artifact([new_text_part(answer)])
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        """There is nothing to do: the SDK stops execute, and marks the task as canceled."""


def text_of(parts: Iterable[Part]) -> str:
    """Turns the parts of a message or an artifact into text for the model."""
    texts = []
    for part in parts:
        if part.HasField("text"):
            texts.append(part.text)
        elif part.HasField("data"):
            texts.append(json.dumps(get_data_parts([part])[0], ensure_ascii=False))
        else:
            texts.append("(a file, which you cannot read)")
    return "\n".join(texts)


def new_card(url: str, description: str) -> AgentCard:
    """The card tells other agents what this one can do, and where to call it."""
    interface = AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
    return AgentCard(
        name="assistant",
        description=description,
        version="1.0.0",
        supported_interfaces=[interface],
        capabilities=AgentCapabilities(streaming=True),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[AgentSkill(id="answer", name="Answer", description=description, tags=["chat"])],
    )


async def serve(port: int, description: str, toolbox: host.Toolbox) -> None:
    """Serves the card, and the JSON-RPC endpoint that it names, until you press Ctrl-C."""
    card = new_card(f"http://127.0.0.1:{port}", description)
    handler = DefaultRequestHandler(Assistant(toolbox), InMemoryTaskStore(), card)
    routes = create_agent_card_routes(card) + create_jsonrpc_routes(handler, "/")
    await uvicorn.Server(uvicorn.Config(Starlette(routes=routes), port=port)).serve()


async def main(port: int, command: list[str]) -> None:
    async with host.connect(command) as server:
        await serve(port, "Answers questions about arithmetic.", host.Toolbox(server))


if __name__ == "__main__":
    if len(sys.argv) < 3 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    host.run(main(int(sys.argv[1]), sys.argv[2:]))
