stray: |
  服务端的 stdout 里有一行不是 JSON-RPC，已跳过（日志应写到 stderr）：
    {line}
other_revision: 服务端选用的协议版本是 {got}，而不是 {want}。
list:
  tools: 工具（{count}）
  resources: 资源（{count}）
  prompts: 提示词（{count}）
ask:
  planner: 当前由基于规则的规划器代替模型。要用真实模型，请加 --model。
  model: 正在询问 {model}……
  missing: "{gap}   空位上该填哪个数？"
  approve: 执行 {call}？y 同意，a 全部同意，N 拒绝（默认）
  no_tools: 模型没有调用任何工具就作答了，这个答案未经验证。
export:
  renamed: "{from} 导出后改名为 {to}，模型调用它时请换回原名。"
  too_many: "{provider} 单次请求最多接受 {limit} 个工具，请从这 {count} 个中挑选。"
install:
  done: 已把“{name}”写入 {file}
  already: "{file} 里已经有“{name}”了"
  backup: 原文件备份在 {file}
  would: 未做任何改动。去掉 --dry-run 后，下面的内容会写入 {file}：
  copied: |
    本程序正从临时目录运行（go run 就是这样），所以给宿主复制了一份长期可用的：
    {program}
  would_copy: |
    本程序正从临时目录运行（go run 就是这样）。正式安装时会把它复制到
    {program}
    如果要手工粘贴配置，请先执行“make install”，再运行本命令。
  temporary: "{program} 位于临时目录。把它放到固定位置后，请重新安装。"
  next: |
    下一步：完全退出宿主应用，再重新打开。也可以先直接试一下这条配置：
      protocols mcp list --config "{file}" --name "{name}"
uninstall:
  done: 已从 {file} 删除“{name}”
  would: 将从 {file} 删除“{name}”
  absent: "{file} 里没有“{name}”"
hint:
  program: 请检查程序名和路径；它的每个参数要分开写，不要放在同一对引号里
  command: 请先单独运行这条命令试试。它只继承少量环境变量，其余的用 --env 传入
  unreachable: 请确认服务端已启动，地址和端口没有写错
  url: 路径通常是 /mcp 或 /sse；令牌用 --header 传入；加 --wire 可以看到回复
  name: 请用 --name 选一个：{names}
  list: 用“protocols mcp list”查看服务端提供了什么
  signature: 该工具的用法：{signature}
  planner: 规划器只会用计算器做四则运算（可带括号）；其他问题请用 --model
  approve: 请输入 y；如果信任这个服务端和模型，也可以加 --yes
  turns: 请调大 --max-turns，或换一个更擅长调用工具的模型
  model: 请检查 --model、--base-url（通常以 /v1 结尾）以及 ${variable} 中的密钥
  mend: 未做任何改动；请先修正该文件，再重新运行
  taken: 未做任何改动；请用 --name 换个名字，或加 --force 覆盖
  not_ours: 该条目未被改动；确实要删除的话，请加 --force
  copy: 如果宿主正在使用这份副本，请先退出；或者执行“make install”后重试
