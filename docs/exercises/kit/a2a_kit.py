"""What the A2A exercises have in common. There is nothing to edit here."""

import os

import uvicorn
from a2a.helpers import new_task_from_user_message, new_text_part
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore, TaskUpdater
from a2a.types import AgentCapabilities, AgentCard, AgentInterface, AgentSkill, Message
from starlette.applications import Starlette

PORT = int(os.environ.get("PORT", "8080"))


def serve(skill: str, executor: AgentExecutor) -> None:
    """Serves an agent and its card on PORT, until the program is stopped."""
    card = make_card(skill, f"http://127.0.0.1:{PORT}/a2a")
    handler = DefaultRequestHandler(executor, InMemoryTaskStore(), card)
    routes = create_agent_card_routes(card) + create_jsonrpc_routes(handler, "/a2a")
    uvicorn.run(Starlette(routes=routes), port=PORT, log_level="warning")


def make_card(skill: str, url: str) -> AgentCard:
    """Returns the card of an agent that has one skill and answers at url."""
    interface = AgentInterface(url=url, protocol_binding="JSONRPC", protocol_version="1.0")
    return AgentCard(
        name=f"{skill}-agent",
        description="An exercise",
        version="1.0.0",
        capabilities=AgentCapabilities(streaming=True),
        default_input_modes=["text/plain"],
        default_output_modes=["text/plain"],
        supported_interfaces=[interface],
        skills=[AgentSkill(id=skill, name=skill, description=skill, tags=[skill])],
    )


async def start_task(context: RequestContext, event_queue: EventQueue) -> TaskUpdater:
    """Starts a task for the message, and returns the object that sends its later events."""
    assert context.message
    await event_queue.enqueue_event(new_task_from_user_message(context.message))
    return updater_for(context, event_queue)


def updater_for(context: RequestContext, event_queue: EventQueue) -> TaskUpdater:
    """Returns the object that sends the events of a task that has already started."""
    assert context.task_id and context.context_id
    return TaskUpdater(event_queue, context.task_id, context.context_id)


def say(updater: TaskUpdater, text: str) -> Message:
    """Returns a message for the caller, to send with a change of state."""
    return updater.new_agent_message([new_text_part(text)])
