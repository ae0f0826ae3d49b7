? "(*host.StartError) starting the server: %w"
: "启动服务端时出错：{1}"

? "(*host.SilentError) %w; its stderr ended with:\n%s"
: "{1}；它的 stderr 最后是：\n{2}"

? "(*host.SilentError) %w"
: "{1}"

? "the server sent a message that is not UTF-8"
: "服务端发来的消息不是 UTF-8 编码"
