id:
  key: 私钥保存在 {file}，请勿泄露，并做好备份。
  local: |
    本机的智能体会到这里获取它的 DID 文档：
      {url}
    以这个身份运行 anp call 或 anp serve 时，文档会自动发布在该地址。
  publish: |
    其他智能体会到这里获取它的 DID 文档：
      {url}
    请把文档发布到该地址。导出文档：
      sh:          protocols anp id show{flag} --document > did.json
      PowerShell:  protocols anp id show{flag} --document | Set-Content did.json
check:
  did: DID 的格式应正确
  json: 文档应是合法的 JSON
  id: 文档应属于这个 DID
  active: DID 不应已被停用
  proof-key: 证明所用的密钥应已获授权
  fingerprint: 该密钥应与 DID 中的指纹一致
  proof: 证明应与文档内容相符
  http: 文件应是一个 HTTP 请求
  headers: 签名应覆盖必需的字段
  time: 签名应在有效期内
  nonce: 签名应带有 nonce
  digest: 请求体应与摘要相符
  resolve: 签名者的文档应有效
  key: 该密钥应有权签署请求
  signature: 签名应与签名原文相符
verify:
  document: DID 文档
  text: 服务端还原出的签名原文（行间用 LF 分隔，末尾没有换行）
  request: 请求
  ok: 通过
  fail: 失败
  accepted: 验证通过。
  refused: 验证未通过。
  try_at: 要按签名当时的时间检查，请加上 --at {created}
  compare: |
    请把上面的签名原文与签名方的逐字节对比。如果请求走的是明文 HTTP，
    文件第一行要写完整的 URL。
discover:
  found: 共找到 {count} 个智能体
call:
  other: 还支持 {protocol}：{url}
  unnamed: 未注明的协议
  none: 它没有列出 OpenRPC 方法，而这个命令只能调用这类方法。
hub:
  joined: |
    已加入，按 Ctrl-C 退出。在另一个终端里提问：
      protocols anp hub ask {hub} {skill} "123 + 456"
    要从另一个 hub 提问，把地址换成那个 hub 的，再加上：
      --to {did}
  answered: "回答者：{did}"
  failed: "未能回答：{did}"
  no_worker: "技能名写在问题前面，例如 math 1 + 2。要启动工作节点，请运行：protocols anp hub join {hub} --skill {skill}"
  unreachable: 请检查地址，并确认 hub 正在运行；protocols anp hub 可以启动一个
  name_hub: 请发布一份写明了你的 hub 的 DID 文档：protocols anp id show --document --hub {hub}
  no_recipient: 请确认对方和它的 hub 都在运行。它的 DID 文档里写着用的是哪个 hub：protocols anp resolve {did}
hint:
  nonces: 请让该目录可写，或把 XDG_DATA_HOME 设为一个可写的目录
  nats: 请用 nats-server -js 启动 NATS；如果需要登录，请设置 NATS_USER 和 NATS_PASSWORD，或者 NATS_CREDS
  no_identity: 先用自己的域名创建身份：protocols anp id new example.com/user/me
  exists: 用 protocols anp id show 查看它，或用 --id 另选一个文件
  go_public: 要对其他机器提供服务，请用自己的域名创建身份，再通过 --id 传入：protocols anp id new example.com/agent --id agent.json
  not_public: 请使用公网的 https:// 地址；只有你亲自输入的目标是 localhost 时，才会访问本机
  unreachable: 请检查地址，并确认智能体正在运行；protocols anp serve 可以启动一个
  not_found: 该地址没有发布内容。域名没有发现页就列不出智能体；要查看某一个，请把它的 ad.json 的 URL 交给 protocols anp call
  trust: 如果你愿意以自己的名义调用它，请加上 --trust {origin}
  refused: 请确认 DID 文档已发布（protocols anp resolve DID）、本机时间准确；保存下来的请求可用 protocols anp verify 排查
  pick: 请给出其中一个的 URL：protocols anp discover {target}
refusal:
  invalid_timestamp: 对方认为签名已经过期，或者签名时间在未来；请校准双方的时钟
  invalid_nonce: 对方不接受签名里的 nonce，每个 nonce 只能用一次；请重新运行这条命令
  invalid_content_digest: 请求体在签名之后被改动过；请检查中间是否有代理改写了它
  invalid_did: 对方取不到你的 DID 文档，或者文档没有通过校验；请用 protocols anp resolve DID 检查
  invalid_verification_method: 你发布的 DID 文档不允许这把密钥签署请求；请和 protocols anp id show --document 的输出对比
  invalid_signature: 签名与对方看到的请求不符；请用 realm 里的主机名访问它，localhost 和 127.0.0.1 也不能混用
  forbidden_did: 对方已确认你的身份，但没有给你权限；请把你的 DID（protocols anp id show）告诉它的所有者
