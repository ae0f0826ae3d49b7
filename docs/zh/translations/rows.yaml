? "With a command, the tap takes the place of an MCP server on stdio. With a URL, it prints an address on this machine for your MCP, A2A or ANP client to call instead. The URL may also be a model's base URL. \"protocols tap show\" then explains the recording."
: "给出命令时，tap 会顶替 stdio 上的 MCP 服务端。给出 URL 时，它会打印一个本机地址，让你的 MCP、A2A 或 ANP 客户端改连这个地址。URL 也可以是模型的 base URL。之后用 \"protocols tap show\" 查看讲解。"

? "With no message, it holds a conversation: each line of stdin is a message in the same context, or the answer to a task that is paused."
: "不给消息则进入对话：stdin 的每一行都是同一个上下文里的一条消息；如果有任务暂停，这一行就是对它的回答。"

? "put `NAME=VALUE` in the metadata of each part (repeatable)"
: "在每个片段的 metadata 里加上 `NAME=VALUE`（可重复）"

? "--part-metadata: %w"
: "--part-metadata：{1}"

? "the text starts like a JSON object, but is not valid JSON or is nested too deeply"
: "这段文本的开头像 JSON 对象，但它不是合法的 JSON，或者嵌套太深"
