ready: |
  请让客户端改用上面的地址，代替 {target}。按 Ctrl-C 停止。
  录制文件：{file}
  要实时查看，请在另一个终端运行：protocols tap show --follow
cannot_record: protocols tap：通信照常进行，但录制失败了：{reason}
waiting: 正在等待录制文件。按 Ctrl-C 停止。
title: "{target}（{transport}），录制于 {started}"
reply_to: "（回复 #{seq}，耗时 {time}）"
summary: 共 {frames} 条报文。失败的调用 {failed} 次，违反规则的报文 {broken} 条，没有回复的调用 {unanswered} 次。
untracked: 另有 {count} 次调用，无法从录制内容判断结果。
ended: 服务端运行 {time} 后退出：{status}。
not_ended: 录制还没有结束：tap 仍在运行，或者被强制终止了。
killed: tap 被强制终止了，有些宿主就是这样停止服务端的。
not_started: 服务端无法启动：{reason}
cause: 原因：{why}。
next: 下一步：{next}
no_match: 没有符合 --method 或 --tool 的调用。改用 --brief 可以看到有哪些名字。
no_reason: 这次调用失败了，回复里没有说明原因。
wrong_field: "{id}：{path} 是 {got}，应为 {want}"
stderr: 服务端的 stderr：
page_written: 凭据已隐去，但页面里有参数和结果。分享之前，请检查其中有没有隐私数据。
page_full: 页面只能容纳 {count} 条报文：优先保留有问题的，其次是最近的。可以用 --tool、--method 或 --failed 筛选。
finding:
  failed: 这次调用失败了：{reason}
  unanswered: 没有回复。录制内容里没有对这个请求的完整回复。
  cut_off: 回复已经开始，但录制内容里没有它的结尾：可能还在传输，也可能有一方断开了连接。
  cancelled: "#{seq} 没有得到回复。调用方等了 {time} 后取消了它。"
  unknown_id: 没有哪个请求用过这个 id，调用方无法使用这条回复。回复必须原样带回请求的 id。
  unfinished: 这一行末尾没有换行符。接收方要等到换行符才会读取这条报文。
  truncated: 这里只保留了报文的开头，或者报文用了 tap 读不了的压缩方式。接收方收到的是完整报文。
  older_server: 服务端拒绝了 server/discover（{reason}）。早于 2026-07-28 版本的服务端都会这样，这是允许的，客户端应接着发送 initialize。
  card_changed: tap 把名片里的 URL 改成了自己的地址，这样客户端的调用才会经过它。名片如果带签名，签名会因此失效。
  not_reached: 服务端没有回应，这条回复是 tap 生成的。
  leaves_tap: 这个重定向指向另一个服务端，客户端如果跟随它，就会绕过 tap。请改用新的 URL 启动 tap。
  unlisted_tool: 服务端的工具列表里没有 {tool}，它列出的是 {tools}。
  late_cancel: "取消来晚了，#{seq} 已经得到回复。这是允许的，也不会有任何影响。"
  late_reply: "这条回复到达时，调用方已经取消了 #{seq}，所以会忽略它。"
  url_changed: 服务端在这里给出了自己的地址。tap 改写了它，这样客户端之后的调用仍会经过 tap。
  needs_login: 服务端要求 OAuth 登录。令牌是按客户端调用的 URL 签发的，所以客户端无法隔着 tap 登录。请改用 Authorization 请求头给它令牌。
  signed_refused: 签名包含客户端调用的 URL，这里就是 tap 的地址。服务端的公开 URL 必须设为 tap 的地址，才会接受它。
  chunks_joined: "回复是分块发来的，拼起来是：{text}"
gap:
  slow: 缺口：磁盘跟不上通信的速度，这里少了一些报文。通信本身没有受影响。
  write: 缺口：写入失败（可能是磁盘满了），这里少了一些报文。通信本身没有受影响。
  size: 缺口：录制文件达到了大小上限。之前的报文在同名的 .old 文件里。
  damaged: 缺口：录制文件里有一行损坏或不完整。
hint:
  out: 请给 --out 换一个文件，或者去掉它，让 tap 新建一个
  command: 命令要写在 -- 后面，例如：protocols tap -- python server.py
  record: 可以用“protocols mcp install HOST --tap”或“protocols tap URL”来录制
