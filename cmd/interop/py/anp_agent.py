"""A stock OpenANP agent behind the SDK's own verifier. Prints its ad.json URL."""

import secrets
import socket
from typing import Any
from unittest.mock import patch

import uvicorn
from anp.authentication import DidWbaVerifierConfig, create_did_wba_document, did_wba_verifier
from anp.openanp import AgentConfig, Context, anp_agent, interface
from anp.openanp.middleware import create_auth_middleware
from anp_client import resolve_on_localhost
from fastapi import FastAPI


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    port = listener.getsockname()[1]
    url = f"http://localhost:{port}/py/ad.json"
    document, _ = create_did_wba_document(
        "localhost", port=port, path_segments=["py"], agent_description_url=url
    )

    @anp_agent(AgentConfig(name="Python agent", did=document["id"], prefix="/py"))
    class Agent:
        @interface
        async def add(self, a: int, b: int) -> int:
            """Add two integers."""
            return a + b

        @interface(mode="link")  # type: ignore[arg-type]
        async def greet(self, word: str, ctx: Context) -> dict[str, str]:
            """Greet the verified caller."""
            return {"word": word, "caller": ctx.did}

    # The verifier has no setting for plain HTTP, and insists on issuing tokens.
    patch.object(did_wba_verifier, "resolve_did_wba_document", resolve_on_localhost).start()
    secret = secrets.token_hex(32)
    config = DidWbaVerifierConfig(secret, secret, jwt_algorithm="HS256")

    app = FastAPI()
    app.middleware("http")(create_auth_middleware(config, ["*/ad.json", "*/did.json"]))
    app.include_router(Agent.router())  # type: ignore[attr-defined]

    @app.get(f"/py/{document['id'].split(':')[-1]}/did.json")
    def did_document() -> dict[str, Any]:
        return dict(document)

    print(url, flush=True)
    uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])


if __name__ == "__main__":
    main()
