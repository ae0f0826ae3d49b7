"""An MCP server with no SDK, so it writes in the system's code page. It tells its arguments."""

import json
import sys
from typing import Any

RESULTS: dict[str, Any] = {
    "initialize": {
        "protocolVersion": "2025-11-25",
        "capabilities": {"tools": {}},
        "serverInfo": {"name": "plain", "version": "1.0.0"},
    },
    "tools/list": {"tools": [{"name": "arguments", "inputSchema": {"type": "object"}}]},
    "tools/call": {"content": [{"type": "text", "text": json.dumps(sys.argv[1:])}]},
}
escape_chinese = "--gbk" not in sys.argv
if not escape_chinese:
    RESULTS["tools/list"]["tools"][0]["description"] = "列出参数"

for line in sys.stdin:
    request = json.loads(line)
    if "id" not in request:
        continue
    reply = {"jsonrpc": "2.0", "id": request["id"]}
    if request["method"] in RESULTS:
        reply["result"] = RESULTS[request["method"]]
    else:
        reply["error"] = {"code": -32601, "message": "no such method"}
    print(json.dumps(reply, ensure_ascii=escape_chinese), flush=True)
