? "With a command, the tap takes the place of an MCP server on stdio. With a URL, it prints an address on this machine for your MCP, A2A or ANP client to call instead. The URL may also be a model's base URL. \"protocols tap show\" then explains the recording."
: "给出命令时，tap 会顶替 stdio 上的 MCP 服务端。给出 URL 时，它会打印一个本机地址，让你的 MCP、A2A 或 ANP 客户端改连这个地址。URL 也可以是模型的 base URL。之后用 \"protocols tap show\" 查看讲解。"
