"""An A2A agent that turns a text into capitals."""

import os

import uvicorn
from a2a.helpers import new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from starlette.applications import Starlette


class Shouter(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        assert context.message
        task = new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)  # First the task, so that the caller learns its id.
        updater = TaskUpdater(event_queue, task.id, task.context_id)
        answer = new_text_part(context.get_user_input().upper())

        # >>> solution
        await updater.add_artifact([answer])
        await updater.complete()
        # >>> starter
        # await updater.failed()
        # >>> wrong
        # await updater.complete(updater.new_agent_message([answer]))
        # <<<

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        """The work is over at once, so there is nothing to stop."""


if __name__ == "__main__":
    port = int(os.environ.get("PORT", "8080"))
    url = f"http://127.0.0.1:{port}/a2a"
    card = AgentCard(
        name="shouter",
        description="Turns a text into capitals",
        version="1.0.0",
        capabilities=AgentCapabilities(streaming=False),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        supported_interfaces=[
            AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
        ],
        skills=[AgentSkill(id="shout", name="Shout", description="Capitals", tags=["text"])],
    )
    handler = DefaultRequestHandler(Shouter(), InMemoryTaskStore(), card)
    routes = create_agent_card_routes(card) + create_jsonrpc_routes(handler, "/a2a")
    uvicorn.run(Starlette(routes=routes), port=port, log_level="warning")
