? "(*host.StartError) starting the server: %w"
: "启动服务端时出错：{1}"

? "(*host.SilentError) %w; its stderr ended with:\n%s"
: "{1}；它的 stderr 最后是：\n{2}"

? "(*host.SilentError) %w"
: "{1}"

? "the server sent a message that is not UTF-8"
: "服务端发来的消息不是 UTF-8 编码"

? "(*host.EndpointError) the server's event stream names the endpoint %s, which answers %w"
: "服务端的事件流给出的消息端点是 {1}，但它返回了 {2}"

? "the server's result is not an answer to %s: %.300s"
: "服务端返回的结果不是对 {1} 的回答：{2}"

? "the tool ran, but its result has no structuredContent, which its outputSchema promises"
: "工具已运行，但它声明了 outputSchema，结果里却没有 structuredContent"

? "the tool ran, but its result breaks its outputSchema: %.200s is %.200s, and the schema wants %.200s"
: "工具已运行，但结果不符合它的 outputSchema：{1} 的值是 {2}，而 schema 要求 {3}"
