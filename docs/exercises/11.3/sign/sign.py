"""Prints the signature base of a request.

That is the text which the sender signs, and which the receiver builds again to
check the signature.
"""

import base64
import hashlib
import json
import sys
from urllib.parse import urlsplit


def signature_base(components: list[str], values: dict[str, str], params: str) -> str:
    """Returns the text to sign.

    components names the parts of the request that are signed, such as "@method".
    values has the value of every part, signed or not.
    params is the text of the Signature-Input header, after "sig1=".
    """
    # >>> solution
    lines = [f'"{name}": {values[name]}' for name in components]
    lines.append(f'"@signature-params": {params}')
    return "\n".join(lines)
    # >>> starter todo
    # return values["@method"] + " " + values["@target-uri"]
    # <<<


def digest(body: str) -> str:
    """Returns the Content-Digest header of a body."""
    hashed = hashlib.sha256(body.encode()).digest()
    return f"sha-256=:{base64.b64encode(hashed).decode()}:"


if __name__ == "__main__":
    request = json.load(sys.stdin)
    values = {
        "@method": request["method"],
        "@target-uri": request["url"],
        "@authority": urlsplit(request["url"]).netloc,
        "content-digest": digest(request["body"]),
    }
    print(signature_base(request["components"], values, request["params"]), end="")
