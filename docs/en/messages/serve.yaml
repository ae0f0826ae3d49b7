ready: Listening on {address}. Press Ctrl-C to stop.
stdio: "Waiting for JSON-RPC on stdin, one message a line.\nTo try the calculator, press Ctrl-C and run: protocols mcp list"
tokens: "give each caller a long random token: {variable}='alice=TOKEN,bob=TOKEN'"
port: this server may already be running in another terminal. If not, choose another address, or port 0 for any free one
