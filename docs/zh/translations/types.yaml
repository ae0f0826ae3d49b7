# 错误类型的译文。写法同 errors.yaml，只是格式字符串前面的括号里写着 Go 类型。
# Error 方法用 %v 输出被包装的错误时，这里写成 %w。没有列出的类型一律不翻译。

? "(*tasks.RepeatError) this message has started the task %s already"
: "这条消息已经创建过任务 {1}"

? "(remote.replyError) %w"
: "{1}"

? "(*agent.Error) %s (JSON-RPC error %d)"
: "{1}（JSON-RPC 错误 {2}）"

? "(*agent.UntrustedError) %s asks for a signed request to another origin, %s"
: "{1} 要求向另一个源 {2} 发送带签名的请求"

? "(*auth.Error) %s: %w"
: "{1}：{2}"

? "(*fetch.StatusError) %s answered %s"
: "{1} 返回了 {2}"

? "(*message.localError) %w (JSON-RPC error %d)"
: "{1}（JSON-RPC 错误 {2}）"

? "(a2acmd.taskError) task %s"
: "任务{1}"

? "(cli.ExitCode) exit status %d"
: "退出码 {1}"

? "(cli.cannotRun) %w"
: "{1}"

? "(cli.hinted) %w"
: "{1}"

? "(cli.usage) %w"
: "{1}"

? "(*scenario.unfinishedTask) task %s"
: "任务没有完成，状态是 {1}"

? "(*host.ExitError) the server %s stopped (%s) with nothing on its stderr"
: "服务端 {1} 退出了（{2}），它的 stderr 没有输出"

? "(*host.ExitError) the server %s stopped (%s); its stderr ended with:\n%s"
: "服务端 {1} 退出了（{2}），它的 stderr 最后是：\n{3}"

? "(limit.TimeoutError) no reply within %s"
: "{1} 内没有收到响应"

? "(*planner.MissingNumberError) a number is missing: %q"
: "缺少一个数：{1}"

? "(*planner.NotUnderstoodError) cannot understand %.40q at character %d"
: "看不懂第 {2} 个字符处的 {1}"

? "(*planner.NotUnderstoodError) cannot understand %.40q at character %d: %w"
: "看不懂第 {2} 个字符处的 {1}：{3}"
? "(model.ReplyError) %w"
: "{1}"

? "(*host.StartError) starting the server: %w"
: "启动服务端时出错：{1}"

? "(*host.SilentError) %w; its stderr ended with:\n%s"
: "{1}；它的 stderr 最后是：\n{2}"

? "(*host.SilentError) %w"
: "{1}"

? "(*host.EndpointError) the server's event stream names the endpoint %s, which answers %w"
: "服务端的事件流给出的消息端点是 {1}，但它返回了 {2}"

? "(*oauth.MetadataError) no login is possible: %w"
: "无法登录：{1}"

? "(*oauth.RefusedError) the authorization server refused the login: %.300s"
: "授权服务器拒绝了登录：{1}"

? "(*oauth.RefusedError) the authorization server gave no token (HTTP %d): %.300s"
: "授权服务器没有发放令牌（HTTP {1}）：{2}"

? "(*oauth.RefreshError) refreshing the login: %w"
: "续期登录时出错：{1}"
