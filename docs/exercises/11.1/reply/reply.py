"""Answers JSON-RPC requests, one a line, with no SDK."""

import json
import sys
from typing import Any


def respond(request: dict[str, Any]) -> dict[str, Any]:
    """Returns the response to a call of the method echo.

    A client may send many requests without waiting, and uses the id to match
    each response to its request.
    """
    # >>> solution
    return {"jsonrpc": "2.0", "id": request["id"], "result": request["params"]["text"]}
    # >>> starter todo
    # number = request["id"] if isinstance(request["id"], int) else None
    # return {"jsonrpc": "2.0", "id": number, "result": request["params"]["text"]}
    # <<<


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(respond(json.loads(line))), flush=True)
