"""An A2A agent that greets people. Start it with: python agent.py 8080"""

import sys

import uvicorn
from a2a.helpers import new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from starlette.applications import Starlette


def new_card(url: str) -> AgentCard:
    """The card tells other agents what this one can do, and where to call it."""
    return AgentCard(
        name="hello-agent",
        description="Greets people.",
        version="1.0.0",
        supported_interfaces=[
            AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
        ],
        capabilities=AgentCapabilities(streaming=True),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        skills=[
            AgentSkill(
                id="greet",
                name="Greeting",
                description="Says hello to the name that you send.",
                tags=["greeting"],
            )
        ],
    )


class Greeter(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        """Handles one message, and reports the work as a series of events."""
        # 1. Create a task, so that the caller has an id to follow.
        assert context.message is not None
        task = new_task_from_user_message(context.message)
        await event_queue.enqueue_event(task)
        updater = TaskUpdater(event_queue, task.id, task.context_id)

        # 2. Do the work. The result of a task is called an artifact.
        name = context.get_user_input()
        await updater.add_artifact([new_text_part(f"Hello, {name}!")])

        # 3. Say that the task is finished.
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        """A greeting is finished at once, so there is nothing to stop."""


def main() -> None:
    port = int(sys.argv[1]) if len(sys.argv) > 1 else 8080
    card = new_card(f"http://127.0.0.1:{port}")

    # The handler stores the tasks, and calls Greeter.execute for each message.
    handler = DefaultRequestHandler(Greeter(), InMemoryTaskStore(), card)

    # Callers first GET the card, and then POST JSON-RPC requests to its URL.
    routes = create_agent_card_routes(card) + create_jsonrpc_routes(handler, "/")
    uvicorn.run(Starlette(routes=routes), host="127.0.0.1", port=port)


if __name__ == "__main__":
    main()
