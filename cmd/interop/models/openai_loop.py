"""The agent loop, written by hand with the official openai and mcp packages. Prints the answer.

Usage: openai_loop.py plain|streamed MODEL_URL QUESTION SERVER_COMMAND...
"""

import asyncio
import json
import sys
from typing import Any

from mcp import Client, StdioServerParameters
from mcp.types import TextContent, Tool
from openai import AsyncOpenAI
from openai.types.chat import ChatCompletionMessage


def as_function(tool: Tool) -> dict[str, Any]:
    function = {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
    return {"type": "function", "function": function}


async def reply(model: AsyncOpenAI, mode: str, request: dict[str, Any]) -> ChatCompletionMessage:
    if mode == "plain":
        completion = await model.chat.completions.create(**request)
    else:
        async with model.chat.completions.stream(**request) as stream:
            completion = await stream.get_final_completion()
    message: ChatCompletionMessage = completion.choices[0].message
    return message


async def main(mode: str, model_url: str, question: str, command: str, *args: str) -> None:
    model = AsyncOpenAI(base_url=model_url, api_key="none", max_retries=0)
    name = (await model.models.list()).data[0].id
    async with Client(StdioServerParameters(command=command, args=list(args))) as server:
        tools = [as_function(tool) for tool in (await server.list_tools()).tools]
        messages: list[Any] = [{"role": "user", "content": question}]
        request = {"model": name, "messages": messages, "tools": tools}
        while (message := await reply(model, mode, request)).tool_calls:
            messages.append(message)
            for call in message.tool_calls:
                assert call.type == "function"
                arguments = json.loads(call.function.arguments)
                result = await server.call_tool(call.function.name, arguments)
                text = "".join(c.text for c in result.content if isinstance(c, TextContent))
                messages.append({"role": "tool", "tool_call_id": call.id, "content": text})
        print(message.content)


asyncio.run(main(*sys.argv[1:]))
