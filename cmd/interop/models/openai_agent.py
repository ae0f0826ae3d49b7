"""An agent on the OpenAI Agents SDK. Prints the first line of its answer.

Usage: openai_agent.py MODEL_URL QUESTION SERVER_COMMAND...

If QUESTION is "-", it answers each line of stdin, as a new conversation.
"""

import sys

import uvloop
from agents import Agent, OpenAIChatCompletionsModel, Runner, set_tracing_disabled
from agents.mcp import MCPServerStdio
from openai import AsyncOpenAI, DefaultAioHttpClient


async def main(model_url: str, question: str, command: str, *args: str) -> None:
    set_tracing_disabled(True)  # Traces would go to OpenAI.
    client = AsyncOpenAI(base_url=model_url, api_key="none", http_client=DefaultAioHttpClient())
    model = OpenAIChatCompletionsModel("stand-in", client)
    server = MCPServerStdio({"command": command, "args": list(args)}, cache_tools_list=True)
    async with client, server:
        agent = Agent(name="assistant", model=model, mcp_servers=[server])
        for line in sys.stdin if question == "-" else [question]:
            result = await Runner.run(agent, line.strip())
            print(result.final_output.splitlines()[0], flush=True)


uvloop.run(main(*sys.argv[1:]))
