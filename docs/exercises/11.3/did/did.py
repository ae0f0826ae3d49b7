"""Prints where the document of each did:wba identifier is published."""

import sys


def document_url(did: str) -> str:
    """Returns the address of the document of a DID, such as did:wba:example.com:user:alice."""
    name = did.removeprefix("did:wba:")

    # >>> solution
    # Split first, while the port's colon is still written as %3A.
    parts = name.split(":")
    host = parts[0].replace("%3A", ":")
    path = "/".join(parts[1:])
    if path == "":
        path = ".well-known"
    return f"https://{host}/{path}/did.json"
    # >>> starter todo
    # return f"https://{name}/.well-known/did.json"
    # <<<


if __name__ == "__main__":
    for line in sys.stdin:
        print(document_url(line.strip()))
