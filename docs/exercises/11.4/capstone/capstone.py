"""One agent with all three layers.

Callers find it and prove who they are with ANP, they give it tasks with A2A,
and an MCP tool does the work.
"""

import a2a_kit
import anp_kit
import mcp_kit
import uvicorn
from a2a import helpers, types
from a2a.server.agent_execution import AgentExecutor, RequestContext
from a2a.server.events import EventQueue
from a2a.server.request_handlers import DefaultRequestHandler
from a2a.server.routes import create_agent_card_routes, create_jsonrpc_routes
from a2a.server.tasks import InMemoryTaskStore
from starlette.applications import Starlette
from starlette.authentication import SimpleUser
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

ORIGIN = f"http://localhost:{a2a_kit.PORT}"
CARD_URL = f"{ORIGIN}/.well-known/agent-card.json"


class Translator(AgentExecutor):
    async def execute(self, context: RequestContext, event_queue: EventQueue) -> None:
        """Does one task, with the MCP tool translate."""
        updater = await a2a_kit.start_task(context, event_queue)

        # >>> solution
        try:
            result = await mcp_kit.call("translate", {"text": context.get_user_input()})
        except mcp_kit.NoResult as error:
            await updater.failed(a2a_kit.say(updater, str(error)))
            return
        if result.is_error:
            await updater.failed(a2a_kit.say(updater, mcp_kit.text(result)))
            return
        await updater.add_artifact([helpers.new_text_part(mcp_kit.text(result))])
        await updater.complete()
        # >>> starter todo_work
        # await updater.failed(a2a_kit.say(updater, "I cannot translate yet"))
        # <<<

    async def cancel(self, context: RequestContext, event_queue: EventQueue) -> None:
        await a2a_kit.updater_for(context, event_queue).cancel()


def make_card() -> types.AgentCard:
    card = a2a_kit.make_card("translate", f"{ORIGIN}/a2a")

    # >>> solution
    scheme = types.HTTPAuthSecurityScheme(scheme="DIDWba")
    card.security_schemes["didwba"].http_auth_security_scheme.CopyFrom(scheme)
    requirement = types.SecurityRequirement(schemes={"didwba": types.StringList()})
    card.security_requirements.append(requirement)
    # >>> starter todo_card
    # <<<

    return card


card = make_card()
handler = DefaultRequestHandler(Translator(), InMemoryTaskStore(), card)
a2a_route = create_jsonrpc_routes(handler, "/a2a")[0]
# >>> solution
seen: set[tuple[str, str]] = set()
# >>> starter
# <<<


async def endpoint(request: Request) -> Response:
    """Gets every A2A request, before the SDK does."""
    # >>> solution
    try:
        signature = await anp_kit.verify(request, ORIGIN)
    except anp_kit.Refused as reason:
        return anp_kit.unauthorized(str(reason))
    if (signature.did, signature.nonce) in seen:
        return anp_kit.unauthorized("this nonce was used before")
    seen.add((signature.did, signature.nonce))
    # >>> starter todo_verify
    # <<<

    # >>> solution
    # The SDK shows a task only to the user who started it.
    request.scope["user"] = SimpleUser(signature.did)
    # >>> starter todo_owner
    # <<<

    response: Response = await a2a_route.endpoint(request)
    return response


def make_site() -> Starlette:
    """Returns everything that the agent serves."""
    routes = create_agent_card_routes(card) + [Route("/a2a", endpoint, methods=["POST"])]

    # >>> solution
    interface = {"type": "NaturalLanguageInterface", "protocol": "A2A", "url": CARD_URL}
    routes += anp_kit.document_routes(a2a_kit.PORT, "Translator", [interface])
    # >>> starter todo
    # <<<

    return Starlette(routes=routes)


if __name__ == "__main__":
    print(ORIGIN, flush=True)
    uvicorn.run(make_site(), port=a2a_kit.PORT, log_level="warning")
