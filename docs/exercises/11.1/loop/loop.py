"""A host: it answers one question with a model and the tools of an MCP server."""

import asyncio
import json
import os
import sys
from typing import Any

from mcp import Client
from mcp.types import TextContent
from openai import AsyncOpenAI
from openai.types.chat.chat_completion_message_function_tool_call import Function

provider = AsyncOpenAI()  # It reads OPENAI_BASE_URL and OPENAI_API_KEY.


async def run_call(server: Client, function: Function) -> str:
    """Makes one call, and returns the text to send to the model."""
    # >>> solution
    try:
        arguments = json.loads(function.arguments)
    except json.JSONDecodeError as error:
        function.arguments = "{}"  # Some providers refuse a conversation with broken JSON in it.
        return f"Error: the arguments are not valid JSON: {error}"
    try:
        result = await server.call_tool(function.name, arguments)
    except Exception as error:
        return f"Error: {error}"
    # >>> starter todo_call
    # arguments = json.loads(function.arguments)
    # result = await server.call_tool(function.name, arguments)
    # <<<
    text = "\n".join(block.text for block in result.content if isinstance(block, TextContent))
    # >>> solution
    if result.is_error:
        return f"Error: {text}"
    # >>> starter todo_error
    # <<<
    return text


async def ask(server: Client, question: str) -> str | None:
    """Returns the model's answer, or None if it gives none."""
    tools: list[Any] = []
    for tool in (await server.list_tools()).tools:
        spec = {"name": tool.name, "description": tool.description, "parameters": tool.input_schema}
        tools.append({"type": "function", "function": spec})

    messages: list[Any] = [{"role": "user", "content": question}]
    # >>> solution
    max_requests = 10
    # >>> starter todo_limit
    # max_requests = 1_000_000
    # <<<
    for _ in range(max_requests):
        completion = await provider.chat.completions.create(
            model=os.environ["OPENAI_MODEL"], messages=messages, tools=tools
        )
        reply: Any = completion.choices[0].message
        messages.append(reply)
        if not reply.tool_calls:
            return str(reply.content)

        # >>> solution
        for call in reply.tool_calls:
            result = await run_call(server, call.function)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
        # >>> starter todo_several
        # call = reply.tool_calls[0]
        # result = await run_call(server, call.function)
        # messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
        # <<<
    return None


async def main(question: str) -> str | None:
    async with Client(os.environ["MCP_URL"]) as server:
        return await ask(server, question)


if __name__ == "__main__":
    answer = asyncio.run(main(input()))
    if answer is None:
        sys.exit("the model gave no answer")
    print(answer)
