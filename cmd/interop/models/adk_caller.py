"""An agent on Google ADK that passes a message to an A2A agent, and prints what its user sees.

Usage: adk_caller.py sub-agent|tool script|MODEL_URL AGENT_URL MESSAGE [ANSWER]

ANSWER is given to each question that the A2A agent asks.
"""

import asyncio
import sys
from collections.abc import AsyncGenerator

from google.adk.agents import LlmAgent
from google.adk.agents.remote_a2a_agent import RemoteA2aAgent
from google.adk.events import Event
from google.adk.integrations.openai import OpenAILlm
from google.adk.models.base_llm import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.runners import InMemoryRunner
from google.adk.tools.agent_tool import AgentTool
from google.genai.types import FunctionResponse, ModelContent, Part, UserContent


class Script(BaseLlm):
    """Hands any message on as it is, where the stand-in model would hand on only a sum."""

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        last = (llm_request.contents[-1].parts or [])[0]
        if last.function_response:
            part = Part(text=str(last.function_response.response))
        elif "remote" in llm_request.tools_dict:
            part = Part.from_function_call(name="remote", args={"request": last.text})
        else:
            part = Part.from_function_call(name="transfer_to_agent", args={"agent_name": "remote"})
        yield LlmResponse(content=ModelContent(part))


def new_agent(role: str, model_url: str, agent_url: str) -> LlmAgent:
    model: BaseLlm = Script(model="script")
    if model_url != "script":
        model = OpenAILlm(model="stand-in", base_url=model_url, api_key="none")
    remote = RemoteA2aAgent("remote", agent_url)
    if role == "tool":
        return LlmAgent(name="caller", model=model, tools=[AgentTool(remote)])
    return LlmAgent(name="caller", model=model, sub_agents=[remote])


def visible_text(event: Event) -> str:
    parts = event.content.parts if event.content else None
    return "".join(part.text for part in parts or [] if part.text and not part.thought)


async def main(role: str, model_url: str, agent_url: str, message: str, answer: str = "") -> None:
    runner = InMemoryRunner(new_agent(role, model_url, agent_url))
    session = await runner.session_service.create_session(app_name=runner.app_name, user_id="user")
    parts = [Part(text=message)]
    while parts:
        content, parts = UserContent(parts), []
        async for event in runner.run_async(
            user_id="user", session_id=session.id, new_message=content
        ):
            if text := event.error_message or visible_text(event):
                print(f"{event.author}: {text}")
            # ADK shows a paused task as a call that the user must answer.
            for call in event.get_function_calls():
                if call.id in (event.long_running_tool_ids or ()):
                    print("question:", call.args)
                    reply = FunctionResponse(
                        id=call.id, name=call.name, response={"result": answer}
                    )
                    parts.append(Part(function_response=reply))
    await runner.close()


asyncio.run(main(*sys.argv[1:]))
