"""Joins a hub and answers questions. There is nothing to edit here. Start with join().

The messages and their signatures are ANP's, and the official anp package makes
and checks them. The way to join a hub is this course's own design.

This is only enough for the exercise. A real agent also refuses old messages,
runs a repeated question only once, and joins again when the hub restarts.
"""

import base64
import json
import sys
import time
import uuid
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

import aiohttp
import anp_kit
from anp.authentication.http_signatures import generate_http_signature_headers
from anp.proof import rfc9421_origin
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

Refused = anp_kit.Refused

# A handler gets the caller's verified DID and the question. It returns the
# answer, or raises Refused to send the caller an error.
Handler = Callable[[str, str], str]


@dataclass
class Identity:
    """A DID and its private key."""

    did: str
    key: Ed25519PrivateKey


def load_identity(path: str) -> Identity:
    """Reads a file that "protocols anp id new" wrote."""
    saved = json.loads(Path(path).read_text(encoding="utf-8"))
    key = Ed25519PrivateKey.from_private_bytes(base64.b64decode(saved["privateKey"]))
    return Identity(did=saved["did"], key=key)


async def join(hub_url: str, identity: Identity, skills: dict[str, Handler]) -> None:
    """Joins the hub with these skills, and answers questions until the hub hangs up."""
    # We join with a signed GET, which then becomes a WebSocket. The signature
    # covers the http form of the URL, with our skills in its query.
    url = hub_url.replace("ws", "http", 1).rstrip("/") + "/"
    if skills:
        url += "?" + urlencode([("skill", name) for name in skills])
    headers = generate_http_signature_headers(
        did_document=await anp_kit.resolve(identity.did),
        request_url=url,
        request_method="GET",
        sign_callback=lambda data, _: identity.key.sign(data),
    )
    async with aiohttp.ClientSession() as web, web.ws_connect(url, headers=headers) as socket:
        async for frame in socket:
            message = frame.json()
            if message.get("method") == "direct.incoming":
                question = message["params"]
                body = await answer(question, skills)
                await socket.send_json(make_reply(identity, question, body))
            elif "error" in message:
                print("the hub refused a reply:", message["error"], file=sys.stderr)


async def answer(question: dict[str, Any], skills: dict[str, Handler]) -> dict[str, Any]:
    """Returns the body of the reply to a question: a text, or an error."""
    try:
        caller = await verify_sender(question)
        skill = question["body"].get("annotations", {}).get("skill")
        if skill not in skills:
            raise Refused("this agent does not have that skill")
        return {"text": skills[skill](caller, question["body"].get("text", ""))}
    except Refused as reason:
        return {"payload": {"error": {"code": -32000, "message": str(reason)}}}


async def verify_sender(message: dict[str, Any]) -> str:
    """Checks a message's origin proof, which is its sender's signature, and returns the sender."""
    sender: str = message["meta"]["sender_did"]
    try:
        rfc9421_origin.verify_rfc9421_origin_proof(
            message["auth"]["origin_proof"],
            "direct.send",
            message["meta"],
            message["body"],
            did_document=await anp_kit.resolve(sender),
            options=rfc9421_origin.Rfc9421OriginProofVerificationOptions(sender),
        )
    except (ValueError, InvalidSignature) as error:
        raise Refused("the origin proof is not valid") from error
    return sender


def make_reply(
    identity: Identity, question: dict[str, Any], body: dict[str, Any]
) -> dict[str, Any]:
    """Returns the signed direct.send request that replies to a question."""
    message_id = str(uuid.uuid4())
    meta = {
        "profile": "anp.direct.base.v1",
        "security_profile": "transport-protected",
        "sender_did": identity.did,
        "target": {"kind": "agent", "did": question["meta"]["sender_did"]},
        "operation_id": message_id,
        "message_id": message_id,
        "content_type": "text/plain" if "text" in body else "application/json",
    }
    body = {"reply_to_message_id": question["meta"]["message_id"], **body}
    # We choose the time and the nonce. Left to itself, anp 1.0.7 signs one nonce
    # and sends another, so the proof is not valid.
    options = rfc9421_origin.Rfc9421OriginProofGenerationOptions(
        created=int(time.time()), nonce=uuid.uuid4().hex
    )
    proof = rfc9421_origin.generate_rfc9421_origin_proof(
        "direct.send", meta, body, identity.key, f"{identity.did}#key-1", options=options
    )
    auth = {"scheme": "anp-rfc9421-origin-proof-v1", "origin_proof": proof}
    params = {"meta": meta, "auth": auth, "body": body}
    return {"jsonrpc": "2.0", "id": message_id, "method": "direct.send", "params": params}
