"""Prints where the document of each did:wba identifier is published."""

import sys


def document_url(did: str) -> str:
    """Returns the address of the document of a DID, such as did:wba:example.com:user:alice."""
    name = did.removeprefix("did:wba:")

    # >>> solution
    host, *path = name.split(":")  # Split first: the port's colon is still hidden.
    return f"https://{host.replace('%3A', ':')}/{'/'.join(path) or '.well-known'}/did.json"
    # >>> starter
    # return f"https://{name}/.well-known/did.json"
    # >>> wrong
    # host, *path = name.replace("%3A", ":").split(":")
    # return f"https://{host}/{'/'.join(path) or '.well-known'}/did.json"
    # <<<


if __name__ == "__main__":
    for line in sys.stdin:
        print(document_url(line.strip()))
