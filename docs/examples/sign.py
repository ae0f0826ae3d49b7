"""Makes an ANP identity and signs one call. Run it with: python sign.py URL"""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import httpx
from anp.authentication import create_did_wba_document, generate_http_signature_headers
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key


class DocumentHandler(BaseHTTPRequestHandler):
    """Answers every GET with the DID document. It stands in for your web site."""

    def do_GET(self) -> None:
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(document).encode())


def sign(signature_base: bytes, _algorithm: str) -> bytes:
    """The SDK builds the text to sign, and this function signs it."""
    private_key = load_pem_private_key(private_pem, password=None)
    assert isinstance(private_key, Ed25519PrivateKey)
    return private_key.sign(signature_base)


if len(sys.argv) != 2:
    sys.exit("usage: python sign.py URL")
url = sys.argv[1]

# 1. Make a key pair, and a DID that points to a web site on this machine.
site = HTTPServer(("127.0.0.1", 0), DocumentHandler)  # Port 0 picks a free port.
document, keys = create_did_wba_document("localhost", port=site.server_port, path_segments=["me"])
private_pem, _ = keys["key-1"]
print("I am", document["id"])

# 2. Publish the DID document, so that the agent can fetch your public key.
Thread(target=site.serve_forever, daemon=True).start()

# 3. Sign the method, the URL and the body. The result is three headers.
body = b'{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":123,"b":456}}'
headers = generate_http_signature_headers(document, url, "POST", sign, body=body)
headers["Content-Type"] = "application/json"

# 4. Send the request twice. The agent accepts each signature only once.
for attempt in ["first", "replay"]:
    reply = httpx.post(url, content=body, headers=headers, trust_env=False)  # Use no proxy.
    print(f"{attempt}: {reply.status_code} {reply.text.strip()}")
