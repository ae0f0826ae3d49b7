"""An A2A agent that says hello, and publishes a card to be found by."""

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

port = int(os.environ.get("PORT", "8080"))
origin = f"http://127.0.0.1:{port}"

card = AgentCard(
    name="greeter",
    description="Says hello",
    version="1.0.0",
    capabilities=AgentCapabilities(streaming=False),
    default_input_modes=["text/plain"],
    default_output_modes=["text/plain"],
    # >>> solution
    supported_interfaces=[
        AgentInterface(url=f"{origin}/a2a", protocol_binding="JSONRPC", protocol_version="1.0")
    ],
    skills=[
        AgentSkill(id="greet", name="Greet", description="Greets whoever writes", tags=["greeting"])
    ],
    # >>> starter
    # supported_interfaces=[],
    # skills=[],
    # >>> wrong
    # supported_interfaces=[
    #     AgentInterface(url=origin, protocol_binding="JSONRPC", protocol_version="1.0")
    # ],
    # skills=[AgentSkill(id="greet", name="Greet", description="Greets", tags=["greeting"])],
    # <<<
)


class Greeter(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        await event_queue.enqueue_event(new_text_message("Hello!"))

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        """A greeting starts no task, so there is none to cancel."""


if __name__ == "__main__":
    handler = DefaultRequestHandler(Greeter(), InMemoryTaskStore(), card)
    routes = create_agent_card_routes(card) + create_jsonrpc_routes(handler, "/a2a")
    uvicorn.run(Starlette(routes=routes), port=port, log_level="warning")
