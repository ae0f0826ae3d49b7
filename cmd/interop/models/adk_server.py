"""An agent on Google ADK with the tools of an MCP server, served over A2A on a free port.

Usage: adk_server.py MODEL_URL SERVER_COMMAND...
"""

import socket
import sys

import uvicorn
from google.adk.a2a.utils.agent_to_a2a import to_a2a
from google.adk.agents import LlmAgent
from google.adk.integrations.openai import OpenAILlm
from google.adk.tools.mcp_tool.mcp_session_manager import StdioConnectionParams
from google.adk.tools.mcp_tool.mcp_toolset import McpToolset
from mcp import StdioServerParameters
from openai import AsyncOpenAI, DefaultAioHttpClient


def main(model_url: str, command: str, *args: str) -> None:
    server = StdioServerParameters(command=command, args=list(args))
    tools = McpToolset(
        connection_params=StdioConnectionParams(server_params=server),
        tool_list_cache_ttl_seconds=3600,  # Or it lists them before each request to the model.
    )
    client = AsyncOpenAI(base_url=model_url, api_key="none", http_client=DefaultAioHttpClient())
    model = OpenAILlm(model="stand-in", client=client)
    agent = LlmAgent(name="assistant", model=model, tools=[tools])

    listener = socket.create_server(("127.0.0.1", 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    port = listener.getsockname()[1]
    app = to_a2a(agent, host="127.0.0.1", port=port)
    print(f"http://127.0.0.1:{port}", flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


main(*sys.argv[1:])
