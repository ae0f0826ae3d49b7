"""Verifies ANP signatures and publishes ANP documents. There is nothing to edit here.

The official anp package does the cryptography. Its ready-made verifier fetches
DID documents only over HTTPS. In the exercises every DID is on localhost, over
plain HTTP, so this file puts the same steps together for that case.
"""

import time
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from anp.authentication import create_did_wba_document, resolve_did_document
from anp.authentication.http_signatures import (
    extract_signature_metadata,
    verify_http_message_signature,
)
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.routing import Route

MAX_AGE = 300  # seconds for which a signature is accepted
MAX_CLOCK_DIFFERENCE = 60  # seconds by which the sender's clock may be ahead


class Refused(Exception):
    """A request or a message is not accepted. The text says why."""


@dataclass
class Signature:
    """What a verified signature says."""

    did: str  # who signed
    nonce: str  # a random text, which the sender makes anew for each request
    created: int  # when, in seconds since 1970


documents: dict[str, dict[str, Any]] = {}  # the DID documents fetched so far


async def resolve(did: str) -> dict[str, Any]:
    """Fetches the document of a DID on localhost, and checks that it belongs to that DID."""
    if did not in documents:
        host = unquote(did.removeprefix("did:wba:").split(":")[0])
        name, _, port = host.partition(":")
        if name != "localhost" or not port.isdigit():
            raise Refused("the exercises accept only DIDs on localhost")
        try:
            url = f"http://{host}"
            document = await resolve_did_document(did, verify_proof=True, base_url_override=url)
        except Exception as error:
            raise Refused("the DID document is missing or not valid") from error
        documents[did] = dict(document)
    return documents[did]


async def verify(request: Request, origin: str) -> Signature:
    """Verifies the signature of a POST to the server at origin, or raises Refused.

    It does not remember nonces, so a copy of an earlier request passes too.
    """
    headers = dict(request.headers)
    try:
        metadata = extract_signature_metadata(headers)
    except ValueError as error:
        raise Refused("the request has no signature that can be read") from error
    params = metadata["params"]
    if not {"@method", "@target-uri", "content-digest"} <= set(metadata["components"]):
        raise Refused("the signature must cover the method, the URL and the body")
    if not params.get("nonce"):
        raise Refused("the signature has no nonce")

    key_id = str(params.get("keyid"))
    did = key_id.partition("#")[0]
    document = await resolve(did)
    if key_id not in document.get("authentication", []):
        raise Refused("the DID document does not list this key for authentication")

    url = origin + request.url.path
    if request.url.query:
        url += "?" + request.url.query
    body = await request.body()
    valid, _, _ = verify_http_message_signature(document, request.method, url, headers, body)
    if not valid:
        raise Refused("the signature does not match the request and the DID's key")

    now = time.time()
    created = params["created"]
    expires = min(params.get("expires") or created + MAX_AGE, created + MAX_AGE)
    if created > now + MAX_CLOCK_DIFFERENCE or expires < now:
        raise Refused("the signature has expired, or is dated in the future")
    return Signature(did=did, nonce=params["nonce"], created=created)


def unauthorized(reason: str) -> Response:
    """Returns the 401 response that refuses a request."""
    return PlainTextResponse(reason, status_code=401, headers={"WWW-Authenticate": "DIDWba"})


def document_routes(port: int, name: str, interfaces: list[dict[str, str]]) -> list[Route]:
    """Makes a DID for an agent on localhost, and returns the routes of its public documents.

    They are the discovery page, the agent description and the DID document.
    Each interface is a dict with the keys "type", "protocol" and "url".
    """
    origin = f"http://localhost:{port}"
    url = f"{origin}/ad.json"
    document, _ = create_did_wba_document(
        "localhost", port=port, path_segments=["agent"], agent_description_url=url
    )
    description = {
        "protocolType": "ANP",
        "protocolVersion": "1.0.0",
        "type": "AgentDescription",
        "url": url,
        "name": name,
        "description": name,
        "did": document["id"],
        "securityDefinitions": {
            "didwba_sc": {"scheme": "didwba", "in": "header", "name": "Authorization"}
        },
        "security": "didwba_sc",
        "interfaces": interfaces,
    }
    discovery_page = {
        "@context": {
            "@vocab": "https://schema.org/",
            "ad": "https://agent-network-protocol.com/ad#",
        },
        "@type": "CollectionPage",
        "url": f"{origin}/.well-known/agent-descriptions",
        "items": [{"@type": "ad:AgentDescription", "name": name, "@id": url}],
    }
    document_path = "/".join(document["id"].split(":")[3:])
    return [
        Route("/.well-known/agent-descriptions", JSONResponse(discovery_page)),
        Route("/ad.json", JSONResponse(description)),
        Route(f"/{document_path}/did.json", JSONResponse(document)),
    ]
