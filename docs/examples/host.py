"""A host: it gives a model your tools. Run it with: python host.py QUESTION SERVER_COMMAND"""

import asyncio
import json
import os
import sys
from collections.abc import Coroutine
from typing import Any

from mcp import Client, MCPError, StdioServerParameters
from mcp.types import TextContent
from openai import APIConnectionError, AsyncOpenAI, OpenAIError
from openai.types.chat import ChatCompletionMessage
from openai.types.chat.chat_completion_message_function_tool_call import Function

# Unless you set these three variables, the model is "protocols model".
BASE_URL = os.environ.get("OPENAI_BASE_URL", "http://127.0.0.1:8011/v1")
API_KEY = os.environ.get("OPENAI_API_KEY", "none")
MODEL = os.environ.get("OPENAI_MODEL", "stand-in")
STAND_IN = "protocols model --addr 127.0.0.1:8011"
provider = AsyncOpenAI(base_url=BASE_URL, api_key=API_KEY)


def connect(command: list[str]) -> Client:
    """Returns a client for an MCP server, given its command or its URL."""
    if command[0].startswith(("http://", "https://")):
        return Client(command[0])
    # The server gets only a few of your variables, such as PATH. To give it a key, add env={...}.
    return Client(StdioServerParameters(command=command[0], args=command[1:]))


class Toolbox:
    """The tools of an MCP server, in the form that a model needs."""

    def __init__(self, server: Client) -> None:
        self.server = server

    async def describe(self) -> list[Any]:
        try:
            listing = await self.server.list_tools()
        except MCPError as error:
            raise NoAnswer(f"cannot use the MCP server: {error}") from error
        return [as_function(t.name, t.description or "", t.input_schema) for t in listing.tools]

    async def call(self, name: str, arguments: dict[str, Any]) -> str:
        result = await self.server.call_tool(name, arguments)
        text = "\n".join(block.text for block in result.content if isinstance(block, TextContent))
        return f"Error: {text}" if result.is_error else text


def as_function(name: str, description: str, schema: dict[str, Any]) -> dict[str, Any]:
    function = {"name": name, "description": description, "parameters": schema}
    return {"type": "function", "function": function}


async def ask(question: str, history: list[Any], toolbox: Toolbox) -> str:
    """The loop: ask the model, make its calls, and ask again until it answers."""
    tools = await toolbox.describe()
    messages: list[Any] = [{"role": "user", "content": question}]
    for _ in range(10):  # A model may never stop, and each request costs money.
        reply: Any = await ask_model(history + messages, tools)
        messages.append(reply)
        if not reply.tool_calls:
            history.extend(messages)
            return str(reply.content)
        for call in reply.tool_calls:
            result = await run_call(call.function, toolbox)
            print(f"{call.function.name} {call.function.arguments} -> {result}", file=sys.stderr)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    raise NoAnswer("the model was still calling tools after 10 requests")


async def ask_model(messages: list[Any], tools: list[Any]) -> ChatCompletionMessage:
    """Sends one request, and returns the model's message."""
    try:
        reply = await provider.chat.completions.create(model=MODEL, messages=messages, tools=tools)
    except APIConnectionError as error:
        raise NoAnswer(f"no reply from {BASE_URL}. For the stand-in, run: {STAND_IN}") from error
    except OpenAIError as error:
        raise NoAnswer(f"cannot use the model at {BASE_URL}: {error}") from error
    if not reply.choices:
        raise NoAnswer(f"the model sent no message: {reply.to_dict()}")
    choice = reply.choices[0]
    is_empty = not choice.message.content and not choice.message.tool_calls
    if is_empty or choice.finish_reason not in ("stop", "tool_calls"):
        raise NoAnswer(f"the model's message is empty or cut short: {choice.to_dict()}")
    return choice.message


async def run_call(function: Function, toolbox: Toolbox) -> str:
    """Makes one call. A failure is a result too, so that the model can try something else."""
    function.arguments = function.arguments or "{}"
    try:
        arguments = json.loads(function.arguments)
    except json.JSONDecodeError as error:
        function.arguments = "{}"  # Some providers refuse a conversation with broken JSON in it.
        return f"Error: the arguments are not valid JSON: {error}"
    try:
        return await toolbox.call(function.name, arguments)
    except Exception as error:
        return f"Error: {error!r}"


class NoAnswer(Exception):
    """The model has not answered the question."""


def run(program: Coroutine[Any, Any, None]) -> None:
    """Like asyncio.run, but it reports the usual failures in one line."""
    try:
        asyncio.run(program)
    except BaseException as error:
        while isinstance(error, BaseExceptionGroup):  # The SDK wraps exceptions in groups.
            error = error.exceptions[0]
        if isinstance(error, NoAnswer):
            sys.exit(str(error))
        if isinstance(error, OSError | MCPError):
            sys.exit(f"cannot use the server: {error}. Test it with: protocols mcp list -- COMMAND")
        if not isinstance(error, KeyboardInterrupt):
            raise error from None


async def main(question: str, command: list[str]) -> None:
    async with connect(command) as server:
        print(await ask(question, [], Toolbox(server)))


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    run(main(sys.argv[1], sys.argv[2:]))
