serving: "{agent} 的任务保存在 {db}"
db: "换个地方保存任务：--db 文件，或 --db :memory:"
prompt: "你的回答："
answer: "这样回答它：protocols a2a send {url} --task {id} 内容"
watch: "任务可能还在运行：protocols a2a task watch {url} {id}"
unreachable: "智能体启动了吗？启动本课程的智能体：protocols a2a serve --addr 8080"
no_card: 请给出智能体的根 URL，或名片的完整 URL
token: "请带上令牌：--header 'Authorization: Bearer TOKEN'。请求头只会发给你输入的那个主机和端口"
no_task: "任务只对它的所有者可见。查看你的任务：protocols a2a task list {url}"
no_list: 列出任务是 A2A 1.0 才有的功能；对旧版智能体，请按 id 逐个查询
no_tasks: 没有任务。
more: "共 {total} 个任务，显示了 {shown} 个；加 --limit 0 可显示全部。"
states: 状态有 submitted、working、input-required、auth-required、completed、failed、canceled 和 rejected
did: "智能体拒绝了你的 DID。换一个身份签名：--id 文件"
modes: "查看这个智能体接受哪些媒体类型：protocols a2a card {url}"
extension: "查看它要求哪些扩展：protocols a2a card {url}。如果只需声明扩展：--header 'A2A-Extensions: URI'"
timeout: "想多等一会儿，可以加 --timeout 5m"
replaced: 智能体替换了上面的部分内容。下面是完整结果；加 --json 则只输出最终结果。
empty: 智能体完成了任务，但没有给出结果。
saved: 已保存 {path}
unsaved: 结果里有文件。加 --save 目录 可以把它保存下来。
word:
  # 名片里的标签
  interface: 接口
  streaming: 流式
  push: 推送通知
  accepts: 输入类型
  security: 认证方式
  extension: 扩展
  required: 必需
  optional: 可选
  skill: 技能
  example: 示例
  "true": 支持
  "false": 不支持
  # 任务里的标签
  task: 任务
  context: 上下文
  state: 状态
  updated: 更新时间
  user: 用户
  agent: 智能体
  status: 状态说明
  artifact: 产出物
  # 任务的状态
  submitted: 已提交
  working: 进行中
  input-required: 等待输入
  auth-required: 等待授权
  completed: 已完成
  failed: 失败
  canceled: 已取消
  rejected: 被拒绝
