"""An A2A agent that says hello. Callers find it by its agent card."""

import os

import uvicorn
from a2a.helpers import new_text_message
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill
from starlette.applications import Starlette


def make_card(origin: str) -> AgentCard:
    """Describes the agent that runs at origin, such as http://127.0.0.1:8080."""
    # >>> solution
    interface = AgentInterface(
        url=f"{origin}/a2a",
        protocol_binding="JSONRPC",
        protocol_version="1.0",
    )
    skill = AgentSkill(id="greet", name="Greet", description="Greets you", tags=["greeting"])
    return AgentCard(
        name="greeter",
        description="Says hello",
        version="1.0.0",
        capabilities=AgentCapabilities(streaming=False),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        supported_interfaces=[interface],
        skills=[skill],
    )
    # >>> starter todo
    # return AgentCard(
    #     name="greeter",
    #     capabilities=AgentCapabilities(streaming=False),
    # )
    # <<<


class Greeter(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        await event_queue.enqueue_event(new_text_message("Hello!"))

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        """A greeting starts no task, so there is none to cancel."""


if __name__ == "__main__":
    port = int(os.environ.get("PORT", "8080"))
    card = make_card(f"http://127.0.0.1:{port}")
    handler = DefaultRequestHandler(Greeter(), InMemoryTaskStore(), card)

    # The agent takes JSON-RPC requests at the path /a2a.
    routes = create_agent_card_routes(card) + create_jsonrpc_routes(handler, "/a2a")
    uvicorn.run(Starlette(routes=routes), port=port, log_level="warning")
