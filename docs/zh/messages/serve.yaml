ready: 正在监听 {address}，按 Ctrl-C 停止。
stdio: "正在等待 stdin 上的 JSON-RPC 消息，每行一条。\n想试用计算器，请按 Ctrl-C 退出后运行：protocols mcp list"
tokens: "给每个调用方分配一个足够长的随机令牌：{variable}='alice=TOKEN,bob=TOKEN'"
port: 这个服务可能已经在另一个终端里运行了。如果不是，换一个地址，或者用端口 0 让系统挑一个空闲端口
