"""An assistant that can ask another agent: python delegate.py PORT AGENT_URL SERVER_COMMAND"""

import sys
from typing import Any

import httpx
from a2a.client import A2ACardResolver, AgentCardResolutionError, ClientConfig, create_client
from a2a.helpers import new_text_message
from a2a.types import AgentCard, Role, SendMessageRequest, TaskState
from mcp import Client

import assistant
import host

web = httpx.AsyncClient(timeout=180)  # An agent with a model needs more than the usual 5 seconds.


async def ask_agent(card: AgentCard, question: str) -> str:
    """An A2A client: it sends one message, and waits until the task ends or pauses."""
    client = await create_client(card, ClientConfig(streaming=False, httpx_client=web))
    request = SendMessageRequest(message=new_text_message(question, role=Role.ROLE_USER))
    responses = [response async for response in client.send_message(request)]
    response = responses[0]  # With no streaming there is only one.
    if response.HasField("message"):
        return assistant.text_of(response.message.parts)

    # A request can succeed while its task fails, so look at the state.
    status = response.task.status
    if status.state != TaskState.TASK_STATE_COMPLETED:
        return f"Error: {TaskState.Name(status.state)}: {assistant.text_of(status.message.parts)}"
    parts = [part for artifact in response.task.artifacts for part in artifact.parts]
    return assistant.text_of(parts or status.message.parts)


class ToolboxWithAgent(host.Toolbox):
    """To the model, the other agent is one more tool. Its card is the tool's description."""

    def __init__(self, server: Client, card: AgentCard) -> None:
        super().__init__(server)
        self.card = card

    async def describe(self) -> list[Any]:
        properties = {"question": {"type": "string"}}
        schema = {"type": "object", "properties": properties, "required": ["question"]}
        agent = host.as_function("ask_agent", self.card.description, schema)
        return await super().describe() + [agent]

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        if name == "ask_agent":
            return await ask_agent(self.card, arguments["question"])
        return await super().call(name, arguments)


async def main(port: int, agent_url: str, command: list[str]) -> None:
    try:
        card = await A2ACardResolver(web, agent_url).get_agent_card()
    except AgentCardResolutionError as error:
        sys.exit(f"is the other agent running? {error}")
    async with host.connect(command) as server:
        await assistant.serve(port, "Answers everyday questions.", ToolboxWithAgent(server, card))


if __name__ == "__main__":
    if len(sys.argv) < 4 or not sys.argv[1].isdigit():
        sys.exit(__doc__)
    host.run(main(int(sys.argv[1]), sys.argv[2], sys.argv[3:]))
