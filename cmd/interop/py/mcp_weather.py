"""A server on the official Python SDK that reports progress and asks a question.

It runs on stdio, with --http on a free port, or with --oauth behind the SDK's own
authorization server, which here agrees to every login.
"""

import secrets
import socket
import sys
import time
from typing import Annotated, Any, Literal

import uvicorn
from mcp.server import MCPServer
from mcp.server.auth.provider import (
    AccessToken,
    AuthorizationCode,
    AuthorizationParams,
    OAuthAuthorizationServerProvider,
    RefreshToken,
    construct_redirect_uri,
)
from mcp.server.auth.settings import AuthSettings, ClientRegistrationOptions, RevocationOptions
from mcp.server.mcpserver import Context, Elicit, Image, Resolve
from mcp.shared.auth import OAuthClientInformationFull, OAuthToken
from pydantic import BaseModel, RootModel


class Provider(OAuthAuthorizationServerProvider[AuthorizationCode, RefreshToken, AccessToken]):
    """Keeps clients and tokens in memory. Each refresh token works once."""

    def __init__(self) -> None:
        self.clients: dict[str, OAuthClientInformationFull] = {}
        self.codes: dict[str, AuthorizationCode] = {}
        self.access_tokens: dict[str, AccessToken] = {}
        self.refresh_tokens: dict[str, RefreshToken] = {}

    async def get_client(self, client_id: str) -> OAuthClientInformationFull | None:
        return self.clients.get(client_id)

    async def register_client(self, client_info: OAuthClientInformationFull) -> None:
        self.clients[client_info.client_id] = client_info

    async def authorize(
        self, client: OAuthClientInformationFull, params: AuthorizationParams
    ) -> str:
        code = secrets.token_hex()
        self.codes[code] = AuthorizationCode(
            code=code,
            client_id=client.client_id,
            expires_at=time.time() + 600,
            **params.model_dump(exclude={"state"}),
        )
        return construct_redirect_uri(str(params.redirect_uri), code=code, state=params.state)

    async def load_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: str
    ) -> AuthorizationCode | None:
        return self.codes.pop(authorization_code, None)

    async def exchange_authorization_code(
        self, client: OAuthClientInformationFull, authorization_code: AuthorizationCode
    ) -> OAuthToken:
        return self.issue(authorization_code)

    async def load_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: str
    ) -> RefreshToken | None:
        return self.refresh_tokens.get(refresh_token)

    async def exchange_refresh_token(
        self, client: OAuthClientInformationFull, refresh_token: RefreshToken, scopes: list[str]
    ) -> OAuthToken:
        return self.issue(self.refresh_tokens.pop(refresh_token.token))

    async def load_access_token(self, token: str) -> AccessToken | None:
        return self.access_tokens.get(token)

    async def revoke_token(self, token: AccessToken | RefreshToken) -> None:
        self.access_tokens.pop(token.token, None)
        self.refresh_tokens.pop(token.token, None)

    def issue(self, grant: AuthorizationCode | RefreshToken) -> OAuthToken:
        granted = grant.model_dump(include={"client_id", "scopes", "resource"})
        access = AccessToken(token=secrets.token_hex(), **granted)
        refresh = RefreshToken(token=secrets.token_hex(), **granted)
        self.access_tokens[access.token] = access
        self.refresh_tokens[refresh.token] = refresh
        return OAuthToken(access_token=access.token, refresh_token=refresh.token, expires_in=3600)


class Zip(RootModel[str]):
    """A ZIP code. Pydantic declares it through $ref."""


class Preferences(BaseModel):
    unit: Literal["C", "F"]
    days: int = 3


def ask_preferences() -> Elicit[Preferences]:
    return Elicit("Which unit?", Preferences)


async def forecast(
    zip_code: Zip,
    preferences: Annotated[Preferences, Resolve(ask_preferences)],
    ctx: Context[Any, Any],
) -> str:
    """The weather at a ZIP code"""
    await ctx.report_progress(1, 2, "reading the stations")
    await ctx.report_progress(2, 2, "done")
    return f"{zip_code.root!r}: {preferences.days} days in {preferences.unit}"


async def radar() -> Image:
    """A picture of the rain"""
    return Image(data=b"not really a PNG", format="png")


def main() -> None:
    listener = socket.create_server(("127.0.0.1", 0))
    origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
    provider = Provider()

    if "--oauth" in sys.argv:
        settings = AuthSettings.model_validate(
            {
                "issuer_url": origin,
                "resource_server_url": origin + "/mcp",
                "validate_token_resource": True,
                "required_scopes": ["weather"],
                "client_registration_options": ClientRegistrationOptions(enabled=True),
                "revocation_options": RevocationOptions(enabled=True),
            }
        )
        server = MCPServer(
            "weather", log_level="WARNING", auth=settings, auth_server_provider=provider
        )
    else:
        server = MCPServer("weather", log_level="WARNING")
    server.add_tool(forecast)
    server.add_tool(radar)

    @server.tool()
    async def expire_tokens() -> int:
        """End every access token, and say how many refresh tokens there are"""
        provider.access_tokens.clear()
        return len(provider.refresh_tokens)

    if len(sys.argv) == 1:
        listener.close()
        server.run()
        return
    print(origin + "/mcp", flush=True)
    config = uvicorn.Config(server.streamable_http_app(), log_level="warning")
    uvicorn.Server(config).run([listener])


if __name__ == "__main__":
    main()
