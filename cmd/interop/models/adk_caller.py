"""An agent on Google ADK that passes a message to an A2A agent, and prints what its user sees.

Usage: adk_caller.py sub-agent|tool script|MODEL_URL AGENT_URL MESSAGE [typed|result ANSWER]

If the A2A agent asks back, ADK shows the question as a function call. ANSWER is
then typed as the user's next message, or given as that call's result.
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
from google.genai.types import FunctionCall, FunctionResponse, ModelContent, Part, UserContent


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
    # Without rerun_on_resume, ADK keeps an answer that is given as a result to itself.
    remote = RemoteA2aAgent("remote", agent_url, rerun_on_resume=True)
    if role == "tool":
        return LlmAgent(name="caller", model=model, tools=[AgentTool(remote)])
    return LlmAgent(name="caller", model=model, sub_agents=[remote])


def visible_text(event: Event) -> str:
    parts = event.content.parts if event.content else None
    return "".join(part.text for part in parts or [] if part.text and not part.thought)


async def say(runner: InMemoryRunner, part: Part) -> FunctionCall | None:
    """Runs one turn, and returns the question that it ends with, if any."""
    question = None
    message = UserContent(part)
    async for event in runner.run_async(user_id="user", session_id="chat", new_message=message):
        if text := event.error_message or visible_text(event):
            print(f"{event.author}: {text}")
        if event.long_running_tool_ids:
            question = event.get_function_calls()[0]
            print("question:", question.args)
    return question


async def main(role: str, model_url: str, agent_url: str, message: str, *answer: str) -> None:
    async with InMemoryRunner(new_agent(role, model_url, agent_url)) as runner:
        runner.auto_create_session = True
        if question := await say(runner, Part(text=message)):
            how, text = answer
            result = FunctionResponse(id=question.id, name=question.name, response={"result": text})
            await say(runner, Part(text=text) if how == "typed" else Part(function_response=result))


asyncio.run(main(*sys.argv[1:]))
