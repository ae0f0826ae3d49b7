"""Judges changed replies for the differential test of "protocols check".

Each line of stdin is a case: the replies of a server, and the method whose reply was changed.
Each line of stdout says whether the official Python client refuses that reply and, for A2A,
whether the spec allows it. The clients are real; only their HTTP transport is replaced.
"""

# Any exception is a verdict here, so they are caught without a type.
# ruff: noqa: BLE001

import asyncio
import json
import logging
import sys
from collections.abc import Awaitable
from dataclasses import dataclass
from typing import Any

import httpx
import httpx2
from a2a import types
from a2a.client import A2ACardResolver, ClientConfig, create_client
from a2a.compat.v0_3 import types as old_types
from a2a.helpers import new_text_message
from google.api import field_behavior_pb2  # type: ignore[import-untyped]
from google.protobuf.json_format import ParseDict  # type: ignore[import-untyped]
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from pydantic import BaseModel, TypeAdapter

ORIGIN = "https://peer.example"


@dataclass
class Case:
    protocol: str
    revision: str
    method: str
    replies: dict[str, Any]

    def respond(self, verb: str, path: str, body: bytes) -> dict[str, Any]:
        """Return the arguments of an HTTP response."""
        if path.endswith("agent-card.json"):
            return {"status_code": 200, "json": self.replies["card"]}
        if verb != "POST":
            return {"status_code": 405}
        request = json.loads(body)
        if "id" not in request:
            return {"status_code": 202}
        reply = self.replies["error" if b'"missing"' in body else request["method"]]
        text, kind = json.dumps(reply), "application/json"
        if isinstance(reply, list):
            text = "".join(f"data: {json.dumps(event)}\n\n" for event in reply)
            kind = "text/event-stream"
        text = text.replace('"$ID"', json.dumps(request["id"]))
        return {"status_code": 200, "content": text, "headers": {"Content-Type": kind}}


async def expect_error(call: Awaitable[object]) -> None:
    """The server's own error must reach the caller."""
    try:
        await call
    except Exception as error:
        if "there is none" in str(error):
            return
    raise ValueError("not the server's error")


async def use_mcp(case: Case) -> None:
    def handle(request: httpx2.Request) -> httpx2.Response:
        return httpx2.Response(**case.respond(request.method, request.url.path, request.content))

    http = httpx2.AsyncClient(transport=httpx2.MockTransport(handle))
    transport = streamable_http_client(f"{ORIGIN}/mcp", http_client=http)
    mode = "auto" if case.revision == "2026-07-28" else "legacy"
    async with Client(transport, mode=mode, read_timeout_seconds=60) as client:
        match case.method:
            case "ping":
                await client.session.send_ping()
            case "tools/list" | "tools/call":
                await client.list_tools()
                await client.call_tool("weather", {"city": "Paris"})
            case "resources/list":
                await client.list_resources()
            case "resources/templates/list":
                await client.list_resource_templates()
            case "resources/read":
                await client.read_resource("notes://today")
            case "prompts/list":
                await client.list_prompts()
            case "prompts/get":
                await client.get_prompt("plan", {"day": "1"})
            case "error":
                await expect_error(client.call_tool("missing"))


async def use_a2a(case: Case) -> None:
    def handle(request: httpx.Request) -> httpx.Response:
        return httpx.Response(**case.respond(request.method, request.url.path, request.content))

    http = httpx.AsyncClient(transport=httpx.MockTransport(handle))
    card = await A2ACardResolver(http, ORIGIN).get_agent_card()
    streaming = isinstance(case.replies[case.method], list)
    client = await create_client(card, ClientConfig(httpx_client=http, streaming=streaming))
    if case.method == "error":
        await expect_error(client.get_task(types.GetTaskRequest(id="missing")))
    elif case.method == "ListTasks":
        await client.list_tasks(types.ListTasksRequest())
    else:
        message = new_text_message("hi", role=types.Role.ROLE_USER)
        async for _ in client.send_message(types.SendMessageRequest(message=message)):
            pass


def require(holds: object) -> None:
    if not holds:
        raise ValueError("the spec does not allow it")


def check_proto_fields(descriptor: Any, data: Any) -> None:  # noqa: ANN401
    """Check what the parser does not: JSON types, REQUIRED fields and oneofs of a2a.proto."""
    if descriptor.full_name.startswith("google."):
        return
    require(isinstance(data, dict))
    for field in descriptor.fields:
        value = data.get(field.json_name)
        behavior = field.GetOptions().Extensions[field_behavior_pb2.field_behavior]
        if field_behavior_pb2.REQUIRED in behavior:
            require(value is not None)
        if value is None:
            continue
        if field.enum_type:
            require(isinstance(value, str))  # Section 5.5 asks for the name.
        inner = field.message_type
        children = value if field.is_repeated else [value]
        if inner and inner.GetOptions().map_entry:
            inner, children = inner.fields_by_name["value"].message_type, value.values()
        for child in children if inner else []:
            check_proto_fields(inner, child)
    for oneof in descriptor.oneofs:
        if len(oneof.fields) > 1:
            names = [field.json_name for field in oneof.fields]
            require("data" in data or sum(data.get(name) is not None for name in names) == 1)


def check_old_fields(value: object) -> None:
    """Check what the models generated from 0.3's JSON Schema lose: no null, and no default."""
    if isinstance(value, BaseModel):
        for name in ("kind", "type", "protocol_version"):
            require(name in value.model_fields_set or name not in type(value).model_fields)
        for name in value.model_fields_set:
            require(getattr(value, name) is not None)
            check_old_fields(getattr(value, name))
    elif isinstance(value, list | dict):
        for child in value.values() if isinstance(value, dict) else value:
            check_old_fields(child)


PROTO_TYPES = {
    "card": types.AgentCard,
    "SendMessage": types.SendMessageResponse,
    "SendStreamingMessage": types.StreamResponse,
    "ListTasks": types.ListTasksResponse,
}
OLD_TYPES: dict[str, TypeAdapter[Any]] = {
    "card": TypeAdapter(old_types.AgentCard),
    "message/send": TypeAdapter(old_types.Task | old_types.Message),
    "message/stream": TypeAdapter(
        old_types.Task | old_types.TaskStatusUpdateEvent | old_types.TaskArtifactUpdateEvent
    ),
}


def check_result(case: Case, result: object) -> None:
    if case.revision == "0.3":
        check_old_fields(OLD_TYPES[case.method].validate_json(json.dumps(result), strict=True))
    else:
        message = PROTO_TYPES[case.method]()
        ParseDict(result, message)
        check_proto_fields(message.DESCRIPTOR, result)


def spec_allows(case: Case) -> bool:
    reply = case.replies[case.method]
    try:
        if case.method == "card":
            check_result(case, reply)
            return True
        for response in reply if isinstance(reply, list) else [reply]:
            require(response["jsonrpc"] == "2.0" and response["id"] == "$ID")
            if case.method == "error":
                old_types.JSONRPCError.model_validate(response["error"], strict=True)
            else:
                check_result(case, response["result"])
    except Exception:
        return False
    return True


async def main() -> None:
    logging.disable()
    for line in sys.stdin:
        case = Case(**json.loads(line))
        verdict: dict[str, object] = {"refusal": ""}
        try:
            await (use_mcp(case) if case.protocol == "mcp" else use_a2a(case))
        except Exception as error:
            verdict["refusal"] = repr(error)[:200]
        if case.protocol == "a2a":
            verdict["allowed"] = spec_allows(case)
        print(json.dumps(verdict), flush=True)


asyncio.run(main())
