# Why a server did not start or answer. Each key is a cause of package diagnose.
slip:
  not-started:
    why: the command could not be started
    next: check the program's name, and that it is on your PATH. A script needs its interpreter, as in python server.py, and each argument is a word of its own
  never-served:
    why: the program ended without an error, and never started to serve
    next: if it printed a reason, start there. If not, end it with the call that runs the server, such as server.run() in Python
  serves-http:
    why: the program serves HTTP, so it does not read the requests on its stdin
    next: make it serve stdio (in Python, call run() with no transport). Or start it yourself, and use its URL, which usually ends in /mcp
  serves-stdio:
    why: the program answers on stdio, and here it has to serve HTTP
    next: make it listen on the address in its ADDR variable. In Python, give run() transport="streamable-http" and the port
  other-address:
    why: the program listens, but not on the address that it was given
    next: take the address from the ADDR variable, or the port from PORT
  port-in-use:
    why: the program tried to listen on a port that another program has, perhaps an earlier copy of itself
    next: stop that program, or use another port. A server on stdio needs no port
  no-script:
    why: the file to run does not exist
    next: check its name and folder. A host may start in any folder, so give it the full path
  script-not-utf8:
    why: a Python file was saved in another encoding, such as GBK, and Python reads only UTF-8
    next: save the file that the error names as UTF-8
  no-program:
    why: Windows did not find the program. A python or python3 that only points to the Microsoft Store ends in this way
    next: write python, not python3. Activate your virtual environment, or install Python and put it on your PATH
  no-sdk:
    why: this Python does not have the MCP SDK, most often because the virtual environment is not active
    next: "activate the environment in which you ran pip install, or give the full path of its python. Lesson 11.1 shows the set-up: protocols docs 11.1"
  no-module:
    why: this Python lacks the module that the error names
    next: install it with python -m pip install, or activate the virtual environment that has it
  no-package:
    why: Node cannot find the package that the error names
    next: run npm install in the server's folder
  old-code:
    why: this code was written for version 1.x of the Python SDK, and the installed mcp package is 2.x
    next: 'lesson 11.1 shows the few lines to change, under "Porting code from SDK 1.x": protocols docs 11.1'
  old-sdk:
    why: this code needs version 2 of the Python SDK, and the installed mcp package is older
    next: "upgrade it: python -m pip install --upgrade mcp"
  hidden-module:
    why: a file of yours probably has the name of the module in the error, such as mcp.py or http.py, and Python imports it instead
    next: give that file another name
  raised:
    why: the program stopped with a Python error
    next: read the end of the traceback. It names the error, the file and the line
  old-question:
    why: this tool asks its question in the way of the older revisions, as ctx.elicit does
    next: add --revision 2025-11-25
  not-utf8:
    why: messages must be UTF-8, and this server writes another encoding. On Chinese Windows that is usually GBK
    next: make it write UTF-8. For Python, give the server PYTHONUTF8=1 (add --env PYTHONUTF8=1, also to mcp install), or call sys.stdout.reconfigure(encoding="utf-8"); for an HTTP body, use .encode("utf-8")
  dead-endpoint:
    why: your URL is right. The server's "endpoint" event says where to send messages, and the server does not serve that address
    next: mend the server's message path. Behind a proxy, it must include the proxy's prefix, and lead to the same process as the stream
