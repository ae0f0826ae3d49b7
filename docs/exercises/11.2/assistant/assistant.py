"""An A2A agent with a model and a memory, which can ask another agent."""

import os
from typing import Any

import a2a_kit
import host
import httpx
from a2a import helpers, types
from a2a.client import ClientConfig, create_client
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue

web = httpx.AsyncClient(timeout=180)


async def ask_agent(question: str) -> str:
    """Sends the question to the other agent, and returns the text to send to the model."""
    config = ClientConfig(streaming=False, httpx_client=web)
    client = await create_client(os.environ["AGENT_URL"], config)
    message = helpers.new_text_message(question, role=types.Role.ROLE_USER)
    responses = [r async for r in client.send_message(types.SendMessageRequest(message=message))]
    response = responses[0]  # It holds either a message or a task.

    # >>> solution
    status = response.task.status
    if response.HasField("task") and status.state != types.TaskState.TASK_STATE_COMPLETED:
        state = types.TaskState.Name(status.state)
        return f"Error: {state}: {helpers.get_message_text(status.message)}"
    # >>> starter todo_agent
    # <<<
    return helpers.get_stream_response_text(response)  # The message, or the task's artifacts.


class ToolboxWithAgent(host.Toolbox):
    """The tools of an MCP server, and ask_agent."""

    async def describe(self) -> list[Any]:
        properties = {"question": {"type": "string"}}
        schema = {"type": "object", "properties": properties, "required": ["question"]}
        agent = host.as_function("ask_agent", "Asks another agent.", schema)
        return await super().describe() + [agent]

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        if name == "ask_agent":
            return await ask_agent(arguments["question"])
        return await super().call(name, arguments)


# >>> solution
histories: dict[str, list[Any]] = {}


# >>> starter
# <<<
def history_of(context: RequestContext) -> list[Any]:
    """Returns the earlier messages of this conversation. host.ask adds the new ones to the list."""
    # >>> solution
    return histories.setdefault(str(context.context_id), [])
    # >>> starter todo_memory
    # return []
    # <<<


class Assistant(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        updater = await a2a_kit.start_task(context, event_queue)
        question = context.get_user_input()
        async with host.connect([os.environ["MCP_URL"]]) as server:
            try:
                answer = await host.ask(question, history_of(context), ToolboxWithAgent(server))
            except host.NoAnswer:
                await updater.failed(a2a_kit.say(updater, "The model gave no answer."))
                return
        await updater.add_artifact([helpers.new_text_part(answer)])
        await updater.complete()

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        """There is nothing to do: the SDK stops execute, and marks the task as canceled."""


if __name__ == "__main__":
    a2a_kit.serve("answer", Assistant())
