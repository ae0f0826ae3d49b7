# 错误信息的译文。“?”后面是代码里的格式字符串，“:”后面是译文。
# {1} 代表原文里的第一个值，{2} 代表第二个，依此类推。
# 值原样保留，只有 %w 包装的错误会另行翻译。错误类型的译文在 types.yaml 里。

? "panic: %v\n%s"
: "程序崩溃（panic）：{1}\n{2}"

? "the agent returned without finishing or pausing the task"
: "智能体没有结束或暂停任务就返回了"

? "%w: it is already %s"
: "{1}：它已经是 {2} 状态"

? "%w: the task is already %s; get it instead"
: "{1}：任务已经是 {2} 状态，请直接查询它"

? "%w: this is an A2A %s call sent as version %q (no header means 0.3); add the header \"A2A-Version: %s\""
: "{1}：这是 A2A {2} 的调用，却按版本 {3} 发送（不带版本头视为 0.3）；请加上请求头 \"A2A-Version: {4}\""

? "send the header \"Content-Type: application/json\""
: "请发送请求头 \"Content-Type: application/json\""

? "the request is over the limit of %s; send a large file as a URL"
: "请求超过了 {1} 的上限；大文件请用 URL 发送"

? "the JSON is nested over the limit of %d levels"
: "JSON 的嵌套超过了 {1} 层的上限"

? "refused"
: "被拒绝"

? "the webhook answered %d"
: "webhook 返回了 {1}"

? "%w: the webhook answered %d"
: "{1}：webhook 返回了 {2}"

? "public URL %q is not like https://agent.example"
: "公开地址 {1} 的格式不对，应形如 https://agent.example"

? "agent card: %w"
: "名片：{1}"

? "a task is still running: the agent ignores its context"
: "还有任务在运行：智能体没有理会它的 context"

? "%w: historyLength is %d, and must be 0 or more"
: "{1}：historyLength 是 {2}，它不能小于 0"

? "%w: message is required"
: "{1}：缺少 message"

? "%w: a part is null; send one like {\"text\": \"1 + 2\"}"
: "{1}：有一个片段是 null；片段应形如 {\"text\": \"1 + 2\"}"

? "%w: role is %.40q, and a caller's must be %q"
: "{1}：role 是 {2}，调用方的 role 必须是 {3}"

? "%w: the agent is shutting down; try again later"
: "{1}：智能体正在关闭，请稍后重试"

? "%w: the agent is at its limit of %d running tasks; try again later"
: "{1}：智能体同时运行的任务已达 {2} 个的上限，请稍后重试"

? "%w: running tasks may take %s in all; try again later"
: "{1}：运行中的任务总共最多占用 {2}，请稍后重试"

? "%w: the task is %s; to follow it up, send only its contextId"
: "{1}：任务已是 {2} 状态；要接着问，请只带它的 contextId"

? "%w: the task is still %s; wait for it or cancel it"
: "{1}：任务仍处于 {2} 状态；请等它结束，或者取消它"

? "%w: the task has %d messages; cancel it and start another"
: "{1}：任务已有 {2} 条消息；请取消它，另开一个"

? "%w: the messages of a task may take %s in all; send less, or start another task"
: "{1}：一个任务的消息总共最多 {2}；请少发一些，或另开一个任务"

? "%w: the webhook is over the limit of %s"
: "{1}：webhook 配置超过了 {2} 的上限"

? "%w: %d webhooks are waiting for delivery; try again later"
: "{1}：已有 {2} 个 webhook 在等待投递，请稍后重试"

? "%w: this agent will not call that webhook: %w"
: "{1}：这个智能体不会调用该 webhook：{2}"

? "webhook origin %q is not like http://127.0.0.1:9000"
: "webhook 的源 {1} 格式不对，应形如 http://127.0.0.1:9000"

? "it is not an http or https URL"
: "它不是 http 或 https 的 URL"

? "%s is not a public address"
: "{1} 不是公网地址"

? "%s is not among the origins that it allows"
: "{1} 不在允许的源之列"

? "%w: no push notification config %q"
: "{1}：没有推送通知配置 {2}"

? "%w: status %.40q is not a task state such as TASK_STATE_WORKING"
: "{1}：status {2} 不是任务状态，应形如 TASK_STATE_WORKING"

? "%w: another call has just answered or canceled the task; get it to see how it stands"
: "{1}：另一个调用刚刚回答或取消了这个任务；请查询它的现状"

? "skipped: an earlier job failed"
: "已跳过：前面的工作失败了"

? "the server wants no more events"
: "服务端不再接收事件"

? "the calculator is not answering"
: "计算器没有响应"

? "the stream ended in mid-task"
: "任务还没结束，流就断了"

? "the task did not finish within %s"
: "任务没有在 {1} 内结束"

? "%s: no reason given"
: "{1}：没有给出原因"

? "the stream ended without an event"
: "流结束了，却没有任何事件"

? "the task's status.state is missing or unknown, so its answer may be incomplete"
: "任务的 status.state 缺失或无法识别，答案可能不完整"

? "the agent sent the same nextPageToken twice"
: "智能体两次发来了同一个 nextPageToken"

? "the list is %w of %d pages"
: "列表{1}（{2} 页）"

? "the agent sent %d empty pages in a row"
: "智能体连续发来了 {1} 个空页"

? "it is over the limit of %s"
: "它超过了 {1} 的上限"

? "it does not say where to call (\"supportedInterfaces\", or \"url\" in 0.3)"
: "它没有说明调用地址（\"supportedInterfaces\"，0.3 里是 \"url\"）"

? "its card has no interface"
: "它的名片里没有任何接口"

? "its protocolBinding is %q, and we speak JSONRPC and HTTP+JSON"
: "它的 protocolBinding 是 {1}，而我们只支持 JSONRPC 和 HTTP+JSON"

? "the url in its card: %w"
: "它名片里的 url：{1}"

? "the result has no task, message, statusUpdate or artifactUpdate"
: "结果里没有 task、message、statusUpdate 或 artifactUpdate"

? "%s is not true or false"
: "{1} 不是 true 或 false"

? "the field %s is not a string"
: "字段 {1} 不是字符串"

? "%s is not base64"
: "{1} 不是 base64"

? "%s has more than one of text, url, raw and data"
: "{1} 同时含有 text、url、raw、data 中的多个"

? "%s has %.40q, but none of text, url, raw and data"
: "{1} 含有 {2}，却没有 text、url、raw、data 中的任何一个"

? "%s is not an object"
: "{1} 不是对象"

? "%s is not a list"
: "{1} 不是列表"

? "the result is not a task: it has no id and no status"
: "结果不是任务：它既没有 id 也没有 status"

? "no agent card"
: "找不到智能体的名片"

? "%w at %s: %w"
: "{1}（{2}）：{3}"

? "cannot call %q: %w"
: "无法调用 {1}：{2}"

? "%q is not a URL like http://127.0.0.1:8080"
: "{1} 不是 URL，应形如 http://127.0.0.1:8080"

? "it is an event stream"
: "它是一个事件流"

? "no agent offers the skill %q"
: "没有智能体提供技能 {1}"

? "the task has not changed for %s"
: "任务已经 {1} 没有变化了"

? "the task is %w of %s"
: "任务{1}（{2}）"

? "it is not JSON: %.80q"
: "它不是 JSON：{1}"

? "the reply is empty"
: "响应是空的"

? "the result is neither a task nor a message"
: "结果既不是任务，也不是消息"

? "%w: pageSize is %d, and must be from 1 to 100"
: "{1}：pageSize 是 {2}，它必须在 1 到 100 之间"

? "%w: pageToken must be the nextPageToken of an earlier page"
: "{1}：pageToken 必须是之前某一页的 nextPageToken"

? "%w: a task may have %d webhooks; delete one first"
: "{1}：一个任务最多有 {2} 个 webhook，请先删掉一个"

? "%d tasks are unfinished; finish or cancel some first"
: "已有 {1} 个任务没有结束；请先完成或取消一些"

? "unfinished tasks may take %d MiB in all; finish or cancel some first"
: "未结束的任务总共最多占用 {1} MiB；请先完成或取消一些"

? "the stored task %s is damaged"
: "保存的任务 {1} 已损坏"

? "another agent is using it"
: "另一个智能体正在使用它"

? "task file %s: %w"
: "任务文件 {1}：{2}"

? "a retention applies only to tasks that are kept in a file"
: "只有保存在文件里的任务才能设置保留期"

? "it is some other program's database"
: "它是别的程序的数据库"

? "it has format %d, and this program reads up to %d; upgrade the program"
: "它的格式版本是 {1}，本程序最高只能读 {2}；请升级程序"

? "the helper is not answering"
: "帮忙的智能体没有响应"

? "not a conversion; ask like \"5 miles in km\""
: "这不是单位换算；请像 \"5 miles in km\" 这样提问"

? "cannot convert %s to %s"
: "无法把 {1} 换算成 {2}"

? "unknown unit %.20q"
: "不认识单位 {1}"

? "%s is not an agent description: it has no name"
: "{1} 不是智能体的描述文件：它没有 name"

? "%s lists more than the limit of %d interfaces"
: "{1} 列出的接口超过了 {2} 个的上限"

? "%s has more than the limit of %d methods"
: "{1} 的方法超过了 {2} 个的上限"

? "no method %.100q; the agent has %.1000s"
: "没有方法 {1}；智能体的方法有 {2}"

? "the server of the method %q has no url"
: "方法 {1} 的 server 没有 url"

? "%s did not send the JSON expected: %w"
: "{1} 发来的不是预期的 JSON：{2}"

? "%s did not answer with a result for this call's id: %.200s"
: "{1} 的响应里没有对应本次调用 id 的结果：{2}"

? "%s lists more than the limit of %d pages or %d agents"
: "{1} 列出的内容超过了 {2} 页或 {3} 个智能体的上限"

? "%s is not a discovery page: it has no items"
: "{1} 不是发现页：它没有 items"

? "%s (JSON-RPC error %d)"
: "{1}（JSON-RPC 错误 {2}）"

? "the request must be signed, and there is no identity to sign with"
: "这个请求必须签名，但没有可用的身份"

? "the target must be a domain or a URL, such as example.com or https://example.com/ad.json"
: "目标必须是域名或 URL，如 example.com 或 https://example.com/ad.json"

? "the URL %.80s… is over the limit of %d bytes"
: "URL {1}… 超过了 {2} 字节的上限"

? "the documents that %s links to are over the limit of %d bytes"
: "{1} 链接到的文档总共超过了 {2} 字节的上限"

? "%s did not send JSON: %w"
: "{1} 发来的不是 JSON：{2}"

? "%s has a JSON %s where it is not allowed, at %q"
: "{1} 在 {3} 处出现了不该有的 JSON {2}"

? "this nonce was used before, so the request is a replay"
: "这个 nonce 已经用过了，所以这是重放的请求"

? "too many recent requests to remember; try again later"
: "近期的请求太多，已经记不下了；请稍后重试"

? "the server cannot record the request's nonce; try again later"
: "服务端无法记录这个请求的 nonce；请稍后重试"

? "a signature or digest header is over the limit of %d bytes"
: "签名或摘要请求头超过了 {1} 字节的上限"

? "the legacy DIDWba header binds no URL or body and is not supported; send Signature-Input and Signature"
: "旧式的 DIDWba 请求头不绑定 URL 和请求体，不予支持；请发送 Signature-Input 和 Signature"

? "no access tokens are issued here; sign each request"
: "这里不签发访问令牌；请给每个请求签名"

? "the request is not signed; send Signature-Input and Signature"
: "请求没有签名；请发送 Signature-Input 和 Signature"

? "the Signature-Input header is malformed: %w"
: "Signature-Input 请求头格式有误：{1}"

? "the Signature-Input header must hold one signature, and holds %d"
: "Signature-Input 请求头必须恰好含一个签名，现在有 {1} 个"

? "the Signature-Input header is not of the form %s=(\"a\" \"b\");x=1;y=\"2\", with nothing repeated"
: "Signature-Input 请求头应形如 {1}=(\"a\" \"b\");x=1;y=\"2\"，且不能有重复项"

? "the Signature header must be %s=:BASE64: and nothing else"
: "Signature 请求头必须是 {1}=:BASE64:，不能有别的内容"

? "the signature covers %q, which the request lacks or which is not supported"
: "签名覆盖了 {1}，但请求里没有这一项，或者我们不支持它"

? "the signature covers %q twice"
: "签名覆盖了两次 {1}"

? "the signature must cover %q, or anyone could change it"
: "签名必须覆盖 {1}，否则任何人都能改动它"

? "the algorithm is %q; only ed25519 is supported"
: "算法是 {1}，而我们只支持 ed25519"

? "the parameter %s has the wrong type: times are integers, the rest quoted strings"
: "参数 {1} 的类型不对：时间用整数，其余用带引号的字符串"

? "the signature needs a created parameter, in Unix seconds"
: "签名需要 created 参数，单位是 Unix 秒"

? "the keyid %q is not of the form DID#key"
: "keyid {1} 不是 DID#key 的形式"

? "the body is not the one that was signed: its %d bytes hash to %s"
: "请求体和签名时的不一样：这 {1} 个字节的哈希是 {2}"

? "the signature is good, but this DID is not allowed here"
: "签名没有问题，但这个 DID 没有访问权限"

? "the DID document could not be fetched from %s"
: "无法从 {1} 获取 DID 文档"

? "created is %d s in the future, and %d s are allowed"
: "created 比现在晚 {1} 秒，最多只允许 {2} 秒"

? "the signature is %d s old, and %d s are allowed"
: "签名是 {1} 秒之前生成的，最多只允许 {2} 秒"

? "the signature expires before it was created"
: "签名的过期时间早于它的生成时间"

? "the signature expired %d s ago"
: "签名已在 {1} 秒前过期"

? "the signature has no nonce, so a replay could not be told from it"
: "签名里没有 nonce，因此无法识别重放"

? "the signature does not fit: the signer saw another method, URL or header, or used another key"
: "签名对不上：签名方看到的方法、URL 或请求头与此不同，或者用了别的密钥"

? "%.100q is not a DID of the form did:wba:HOST[:PATH...]"
: "{1} 不是 did:wba:HOST[:PATH...] 形式的 DID"

? "it is longer than the limit of %d bytes"
: "它超过了 {1} 字节的上限"

? "the port %q is not a number from 1 to 65535"
: "端口 {1} 不是 1 到 65535 之间的数字"

? "the host %q is not a domain name"
: "主机 {1} 不是域名"

? "the host %q is an IP address; a DID needs a domain name, or localhost"
: "主机 {1} 是 IP 地址；DID 需要域名或 localhost"

? "the path segment %q is not a name made of letters, digits, '-', '_' and '.'"
: "路径段 {1} 只能由字母、数字、'-'、'_' 和 '.' 组成"

? "the document does not list the key %q under %s"
: "文档的 {2} 里没有列出密钥 {1}"

? "the document has no key %q under verificationMethod"
: "文档的 verificationMethod 里没有密钥 {1}"

? "the key %q (type %q) is not an Ed25519 key, the only kind supported"
: "密钥 {1}（类型 {2}）不是 Ed25519 密钥，而我们只支持这一种"

? "%s has format version %d, and this program reads %d; upgrade it"
: "{1} 的格式版本是 {2}，本程序只能读 {3}；请升级程序"

? "%s is not an identity file, which is JSON with version, did and privateKey"
: "{1} 不是身份文件；身份文件是含有 version、did 和 privateKey 的 JSON"

? "the DID in %s is not the one of its key"
: "{1} 里的 DID 与其中的密钥不匹配"

? "cannot make a DID: %w"
: "无法生成 DID：{1}"

? "DID %.100q: %w"
: "DID {1}：{2}"

? "the proof's type is %q, not %q"
: "证明的 type 是 {1}，应为 {2}"

? "the proof's cryptosuite is %q, not %q"
: "证明的 cryptosuite 是 {1}，应为 {2}"

? "the proof's purpose is %q, not %q"
: "证明的用途是 {1}，应为 {2}"

? "the proof does not fit the document, which was changed after it was signed"
: "证明与文档对不上：文档在签名之后被改过"

? "the member \"proof\" must be an object"
: "\"proof\" 字段必须是对象"

? "%d other DIDs are being fetched: %w"
: "正在获取另外 {1} 个 DID 的文档：{2}"

? "a k1_ DID has a secp256k1 key; only Ed25519 (e1_) is supported"
: "k1_ 开头的 DID 使用 secp256k1 密钥，而我们只支持 Ed25519（e1_）"

? "the document is over the limit of %d bytes"
: "文档超过了 {1} 字节的上限"

? "not a DID document: %w"
: "这不是 DID 文档：{1}"

? "the document's id is %q, not %q"
: "文档的 id 是 {1}，应为 {2}"

? "the key's fingerprint is %q, not %q"
: "密钥的指纹是 {1}，应为 {2}"

? "the DID is deactivated; its document names %q as successor"
: "这个 DID 已停用；它的文档指明后继者是 {1}"

? "the DID is deactivated"
: "这个 DID 已停用"

? "the document of an e1_ DID needs a proof, and has none"
: "e1_ 开头的 DID，其文档必须带证明，而这份文档没有"

? "reading the reply from %s: %w"
: "读取 {1} 的响应时出错：{2}"

? "the reply from %s is over the limit of %d bytes"
: "{1} 的响应超过了 {2} 字节的上限"

? "only public HTTPS addresses are fetched"
: "只会访问公网的 HTTPS 地址"

? "%w, and this is not one"
: "{1}，而这个地址不是"

? "gave up after %d agents: %w"
: "试过 {1} 个智能体后放弃：{2}"

? "no answer within the minute that a call may take: %w"
: "一次调用最多等一分钟，这段时间内没有得到回答：{1}"

? "the reply in the name of %s is not to be trusted: %w"
: "以 {1} 的名义发来的回复不可信：{2}"

? "%s replied with neither text nor an error"
: "{1} 的回复里既没有文本，也没有错误"

? "this DID has joined already; each agent needs its own"
: "这个 DID 已经加入了；每个智能体都要有自己的 DID"

? "no such agent has joined"
: "这个智能体没有加入 hub"

? "%q is not a hub's URL, such as wss://hub.example"
: "{1} 不是 hub 的 URL，应形如 wss://hub.example"

? "%s: a hub is reached by wss://, or by ws:// on localhost"
: "{1}：连接 hub 要用 wss://，在 localhost 上可以用 ws://"

? "joining %s: %w"
: "加入 {1} 时出错：{2}"

? "the agent is closed"
: "智能体已关闭"

? "the hub is gone (%w): %w"
: "hub 已断开（{1}）：{2}"

? "an agent may have %d skills, each of 1 to %d bytes"
: "一个智能体最多有 {1} 项技能，每项的名字为 1 到 {2} 字节"

? "the hub is shutting down"
: "hub 正在关闭"

? "the hub is full, at %d agents"
: "hub 已满，共 {1} 个智能体"

? "the NATS URL must look like nats://localhost:4222"
: "NATS 的 URL 应形如 nats://localhost:4222"

? "connecting to NATS: %w"
: "连接 NATS 时出错：{1}"

? "JetStream is turned off on this NATS server; start it with -js"
: "这个 NATS 服务没有开启 JetStream；请加上 -js 启动它"

? "opening the NATS bucket %s: %w"
: "打开 NATS 的 bucket {1} 时出错：{2}"

? "the connection to the hub was lost"
: "与 hub 的连接断了"

? "no reply has arrived yet"
: "还没有收到回复"

? "the message cannot be sent"
: "消息无法发送"

? "the hub does not speak JSON-RPC: %w"
: "hub 发来的不是 JSON-RPC：{1}"

? "the hub sent a broken message: %w"
: "hub 发来了一条损坏的消息：{1}"

? "%w: it is over the limit of %d bytes"
: "{1}：它超过了 {2} 字节的上限"

? "the message is over the limit of %d KiB"
: "消息超过了 {1} KiB 的上限"

? "silent for %v"
: "已经 {1} 没有动静"

? "params must be an object of meta and body"
: "params 必须是由 meta 和 body 组成的对象"

? "meta.profile must be %s"
: "meta.profile 必须是 {1}"

? "meta.security_profile must be %s"
: "meta.security_profile 必须是 {1}"

? "params must be an object of meta, auth and body: %.200w"
: "params 必须是由 meta、auth 和 body 组成的对象：{1}"

? "params needs meta and body"
: "params 里必须有 meta 和 body"

? "a member of body has the wrong type: %.200w"
: "body 里有字段的类型不对：{1}"

? "payload_b64u cannot go with text or payload"
: "payload_b64u 不能和 text 或 payload 同时出现"

? "auth.scheme must be %s"
: "auth.scheme 必须是 {1}"

? "a member of meta has the wrong type: %.200w"
: "meta 里有字段的类型不对：{1}"

? "meta has the unknown member %.50q; an extension starts with x_"
: "meta 里有未知字段 {1}；扩展字段要以 x_ 开头"

? "meta.target.kind must be %s"
: "meta.target.kind 必须是 {1}"

? "meta needs sender_did and target.did"
: "meta 里必须有 sender_did 和 target.did"

? "meta needs operation_id and message_id, of up to %d bytes"
: "meta 里必须有 operation_id 和 message_id，各自不超过 {1} 字节"

? "meta.content_type must be %s or %s"
: "meta.content_type 必须是 {1} 或 {2}"

? "the body needs text for %s or payload for %s, not both"
: "类型为 {1} 时 body 里要有 text，为 {2} 时要有 payload，两者不能同时出现"

? "the payload must be a JSON object"
: "payload 必须是 JSON 对象"

? "the number %.50s would be rounded when it is signed; send it as a string"
: "数字 {1} 在签名时会丢失精度；请改用字符串发送"

? "the proof must be labelled sig1 and cover exactly %q"
: "证明的标签必须是 sig1，并且恰好覆盖 {1}"

? "the message is signed by %s, who is not its sender"
: "消息的签名方是 {1}，与发送方不一致"

? "a question is text, with one of this agent's skills in annotations.skill"
: "问题必须是文本，并在 annotations.skill 里写明这个智能体的一项技能"

? "the agent has no skill %.64q; it has %q"
: "智能体没有技能 {1}；它的技能有 {2}"

? "the agent may have taken this question before it restarted, and does not run it twice"
: "智能体重启前可能已经受理过这个问题，不会再执行一次"

? "the agent cannot record the question; try again later"
: "智能体无法记录这个问题；请稍后重试"

? "the agent has too many recent answers to remember; try again later"
: "智能体近期的回答太多，已经记不下了；请稍后重试"

? "the message was written to another agent"
: "这条消息是发给另一个智能体的"

? "the hub cannot reach its other replicas; try again"
: "hub 连不上它的其他副本；请重试"

? "your DID document does not name this hub as its ANPMessageService, so other hubs would refuse your message"
: "你的 DID 文档没有把这个 hub 列为 ANPMessageService，其他 hub 会拒收你的消息"

? "the hub has %d requests on their way to other hubs"
: "这个 hub 已有 {1} 个请求正在发往其他 hub"

? "you have %d unanswered questions with agents on other hubs"
: "你发给其他 hub 上智能体的问题，已有 {1} 个还没得到回答"

? "%.300s is not connected to the hub, and its DID did not resolve: %.300w"
: "{1} 没有连接到这个 hub，它的 DID 也解析失败：{2}"

? "%.300s is not connected to the hub, and its DID document names no other hub"
: "{1} 没有连接到这个 hub，它的 DID 文档里也没有列出别的 hub"

? "the recipient's hub at %.300s answered %d: %.300s"
: "接收方的 hub（{1}）返回了 {2}：{3}"

? "the recipient's hub at %.300s could not be reached, or did not answer within %v"
: "接收方的 hub（{1}）连不上，或者没有在 {2} 内响应"

? "the recipient's hub at %.300s did not say that it accepted the message"
: "接收方的 hub（{1}）没有确认已接受这条消息"

? "the sender is not allowed on the recipient's hub"
: "发送方无权访问接收方的 hub"

? "the sender's DID document does not name %s as its ANPMessageService"
: "发送方的 DID 文档没有把 {1} 列为 ANPMessageService"

? "the recipient's DID document does not name this hub as its ANPMessageService"
: "接收方的 DID 文档没有把这个 hub 列为 ANPMessageService"

? "you have %d requests on their way to other hubs"
: "你已有 {1} 个请求正在发往其他 hub"

? "no other agent has the skill %.64q"
: "没有别的智能体提供技能 {1}"

? "no agent has the skill %.64q"
: "没有智能体提供技能 {1}"

? "params must be {\"skill\": NAME}, and \"except\" up to %d DIDs"
: "params 应形如 {\"skill\": NAME}，\"except\" 里最多列 {1} 个 DID"

? "an agent sends as the DID that it joined with"
: "智能体只能用它加入时的 DID 发送消息"

? "%s is not reading its messages"
: "{1} 没有在读取发给它的消息"

? "you have %d unanswered questions with this agent"
: "你发给这个智能体的问题，已有 {1} 个还没得到回答"

? "this id was used for a message with other content"
: "这个 id 已经用在另一条内容不同的消息上"

? "nobody awaits this reply: it is late, or not the first"
: "没有人在等这条回复：它来得太晚，或者之前已经回复过"

? "%.300s is not connected to the hub"
: "{1} 没有连接到这个 hub"

? "%s left before it answered"
: "{1} 还没回答就离开了"

? "%s timed out before it answered"
: "{1} 还没回答就超时了"

? "send one request in each frame"
: "每一帧只能发送一个请求"

? "the id must be a string of 1 to %d bytes"
: "id 必须是 1 到 {1} 字节的字符串"

? "failed"
: "失败"

? "the input %q is over the limit of %s"
: "输入 {1} 超过了 {2} 的上限"

? "the course is in en and zh"
: "课程只有 en 和 zh 两种语言"

? "find this program, to start the calculator: %w"
: "要启动计算器，但找不到本程序的位置：{1}"

? "the output is incomplete: %w"
: "输出不完整：{1}"

? "no command %q"
: "没有 {1} 这条命令"

? "the task is paused at %s"
: "任务已暂停，正在{1}"

? "--data: %w"
: "--data：{1}"

? "--data takes JSON such as '{\"a\": 1}', or @FILE"
: "--data 的值应是 JSON（如 '{\"a\": 1}'）或 @FILE"

? "cannot save a file: %w"
: "无法保存文件：{1}"

? "cannot save the file at %s: %w"
: "无法保存 {1} 处的文件：{2}"

? "the file is over the limit of %s"
: "文件超过了 {1} 的上限"

? "--save needs the result; with --detach or --webhook, give it to task watch instead"
: "--save 需要等到结果；用了 --detach 或 --webhook 时，请把它加在 task watch 上"

? "there is nothing to send: give some text, --data or --file"
: "没有可发送的内容：请给出文本、--data 或 --file"

? "unexpected %q: an address goes after --addr, and a calculator's command after --"
: "多出了 {1}：地址要写在 --addr 后面，计算器的命令要写在 -- 后面"

? "name one calculator: --calculator or a command"
: "只能指定一个计算器：--calculator 或一条命令"

? "--agent is math, which may take a calculator, or unit, which needs --peer"
: "--agent 要么是 math（可以指定计算器），要么是 unit（必须给 --peer）"

? "calculator: %w"
: "计算器：{1}"

? "--retention must be more than zero and have a unit, such as 30d or 12h"
: "--retention 必须大于零并带单位，如 30d 或 12h"

? "no state %q"
: "没有 {1} 这种状态"

? "--limit must be 0 or more"
: "--limit 不能小于 0"

? "no answer within %v; --timeout allows more: %w"
: "{1} 内没有得到回答，可以用 --timeout 延长：{2}"

? "the list of methods is incomplete: %w"
: "方法列表不完整：{1}"

? "the DID's document lists no AgentDescription service"
: "这个 DID 的文档里没有 AgentDescription 服务"

? "%s lists more than one agent"
: "{1} 列出了不止一个智能体"

? "%s lists no agent"
: "{1} 没有列出任何智能体"

? "--choose is round-robin or least-load, not %q"
: "--choose 只能是 round-robin 或 least-load，不能是 {1}"

? "--hub needs --document"
: "--hub 要和 --document 一起用"

? "--to: %w"
: "--to：{1}"

? "give the host and path, such as example.com/user/alice; the DID is made from them"
: "请给出主机和路径，如 example.com/user/alice；DID 由它们生成"

? "%s exists, and a key is never replaced"
: "{1} 已存在，密钥不会被覆盖"

? "%q is not a hub's address, such as localhost:8080 or wss://hub.example"
: "{1} 不是 hub 的地址，应形如 localhost:8080 或 wss://hub.example"

? "want a line such as POST /rpc HTTP/1.1, headers, an empty line and the body, with LF or CRLF line ends: %w"
: "需要依次给出请求行（如 POST /rpc HTTP/1.1）、请求头、一个空行和请求体，换行符用 LF 或 CRLF：{1}"

? "the request needs a Host header, or an absolute URL in its first line"
: "请求需要有 Host 请求头，或者在第一行写绝对 URL"

? "the body is shorter than its Content-Length of %d; were its line ends changed?"
: "请求体比 Content-Length（{1}）短；是不是换行符被改过？"

? "reading the chunked body: %w"
: "读取分块的请求体时出错：{1}"

? "%d more bytes follow the body of %d that the headers announce"
: "请求头声明请求体是 {2} 字节，但后面还多出 {1} 字节"

? "the request's keyid names this DID, and --did is %s"
: "请求的 keyid 指向这个 DID，而 --did 是 {1}"

? "name one server: a URL, a command after --, or --config"
: "请指定一个服务端：URL、-- 后面的命令或 --config，三选一"

? "--tool needs a name"
: "--tool 后面要写工具名"

? "a bridge that other machines can reach needs --allow"
: "其他机器能访问的桥接必须加 --allow"

? "there is no file %s"
: "文件 {1} 不存在"

? "%s has lines that end in CR alone: save it with LF or CRLF"
: "{1} 里有只用 CR 换行的行；请改用 LF 或 CRLF 保存"

? "%s, line %d: write a check's id and then fail or warning, as in \"mcp.origin fail\""
: "{1} 第 {2} 行：请先写检查的 id，再写 fail 或 warning，如 \"mcp.origin fail\""

? "--call %s: %w"
: "--call {1}：{2}"

? "--args goes with --call, and is a JSON object such as '{\"a\":1}'"
: "--args 要跟在 --call 后面，它的值是 JSON 对象，如 '{\"a\":1}'"

? "name the tool to call with --call TOOL"
: "请用 --call TOOL 指定要调用的工具"

? "--expect-json takes JSON, such as '{\"result\":3}'"
: "--expect-json 的值应是 JSON，如 '{\"result\":3}'"

? "check needs one address, or a command after --"
: "check 需要一个地址，或者在 -- 后面写一条命令"

? "--protocol is mcp, a2a or anp, not %q"
: "--protocol 只能是 mcp、a2a 或 anp，不能是 {1}"

? "--revision is one of %s, not %q"
: "--revision 只能是 {1} 之一，不能是 {2}"

? "--update-baseline needs --baseline FILE"
: "--update-baseline 要和 --baseline FILE 一起用"

? "--skip: there is no check %q"
: "--skip：没有 {1} 这项检查"

? "--allow: %w"
: "--allow：{1}"

? "only MCP runs on stdio"
: "只有 MCP 能在 stdio 上运行"

? "nothing could be checked"
: "没有一项能够检查"

? "--call is for MCP, and this server speaks another protocol"
: "--call 只适用于 MCP，而这个服务端用的是别的协议"

? "--send is for A2A, and this server speaks another protocol"
: "--send 只适用于 A2A，而这个服务端用的是别的协议"

? "the run reached its time limit before all checks were done"
: "检查还没做完，就到了总的时间上限"

? "the result of --call could not be checked"
: "无法检查 --call 的结果"

? "the result of --send could not be checked"
: "无法检查 --send 的结果"

? "the server's lists could not be read"
: "无法读取服务端的列表"

? "the input ended before the questions did"
: "问题还没问完，输入就结束了"

? "no page %q"
: "没有 {1} 这个页面"

? "--out needs a folder"
: "--out 后面要写目录"

? "--json is for the list of examples, and takes no name"
: "--json 用于列出示例，后面不能跟名字"

? "no example %q"
: "没有 {1} 这个示例"

? "%s is there already, and was left as it is"
: "{1} 已存在，没有改动它"

? "check takes one NAME, or --all, or NAME -- COMMAND…"
: "check 的用法是：一个 NAME、--all，或者 NAME -- COMMAND…"

? "%s lacks the SDKs, or has other versions"
: "{1} 没有安装所需的 SDK，或者版本不对"

? "no exercise %q"
: "没有 {1} 这个练习"

? "every exercise has passed, so name one"
: "所有练习都已通过，请指定一个练习"

? "init needs the name of one folder"
: "init 需要一个目录名"

? "cannot set up %s: %w"
: "无法初始化 {1}：{2}"

? "ask a question, such as \"123 + 456\""
: "请提一个问题，如 \"123 + 456\""

? "choose either --model or --be-the-model"
: "--model 和 --be-the-model 只能选一个"

? "a model needs both --model and a --base-url such as http://localhost:11434/v1"
: "使用模型需要同时给出 --model 和 --base-url（如 http://localhost:11434/v1）"

? "--max-turns must be 1 or more"
: "--max-turns 不能小于 1"

? "--key-env must name an environment variable that is set"
: "--key-env 必须是一个已设置的环境变量的名字"

? "--model-field: %w"
: "--model-field：{1}"

? "--model-field cannot change %s, which this command sets itself"
: "--model-field 不能修改 {1}，这个字段由本命令自己设置"

? "the call to %s was not approved"
: "对 {1} 的调用没有得到批准"

? "the input ended before you gave an answer"
: "你还没有回答，输入就结束了"

? "one argument too many: %q"
: "多了一个参数：{1}"

? "name a tool to call, or give --resource or --prompt"
: "请指定要调用的工具，或者给出 --resource 或 --prompt"

? "give the JSON arguments once: with --args or as @FILE"
: "JSON 参数只能给一次：用 --args 或 @FILE"

? "the arguments are not valid JSON at byte %d: %w"
: "参数在第 {1} 个字节处不是合法的 JSON：{2}"

? "the arguments must be one JSON object, such as {\"a\": 1}"
: "参数必须是一个 JSON 对象，如 {\"a\": 1}"

? "%s (JSON-RPC error %d, with the data %.1000s)"
: "{1}（JSON-RPC 错误 {2}，附带数据 {3}）"

? "--name cannot be empty"
: "--name 不能为空"

? "--for: %w"
: "--for：{1}"

? "name one host: %s"
: "请指定一个宿主：{1}"

? "in %s, %q is another server"
: "在 {1} 里，{2} 是另一个服务端"

? "your own server needs a --name"
: "你自己的服务端需要用 --name 起个名字"

? "%s has no server %q"
: "{1} 里没有服务端 {2}"

? "in %s, %q is not a command with a list of arguments"
: "在 {1} 里，{2} 不是“命令加参数列表”的形式"

? "too many answers in a row were not valid"
: "连续多次回答都无效"

? "%s is not a server: a URL starts with http:// or https://, and a command goes after --"
: "{1} 不是服务端：URL 要以 http:// 或 https:// 开头，命令要写在 -- 后面"

? "the server has no tool %q"
: "服务端没有工具 {1}"

? "give the server's URL, and nothing else"
: "请只给出服务端的 URL"

? "--client-secret-env needs --client-id"
: "--client-secret-env 要和 --client-id 一起用"

? "--client-secret-env must name an environment variable that is set"
: "--client-secret-env 必须是一个已设置的环境变量的名字"

? "nobody logged in within %v"
: "{1} 内没有人完成登录"

? "--public-url needs --http"
: "--public-url 要和 --http 一起用"

? "uninstall takes a host or --config, and no command"
: "uninstall 只需要宿主名或 --config，不要写命令"

? "scene %s: %w"
: "场景 {1}：{2}"

? "write a frame: %w"
: "输出报文时出错：{1}"

? "--reply needs --ask, as in: --ask %q --reply 4"
: "--reply 要和 --ask 一起用，如：--ask {1} --reply 4"

? "--agents takes %d to %d, not %d"
: "--agents 应在 {1} 到 {2} 之间，不能是 {3}"

? "all takes no scene"
: "all 后面不能再写场景"

? "no section %q"
: "没有 {1} 这一节"

? "no scene %q in %s"
: "{2} 里没有场景 {1}"

? "--ask needs a question, such as %q"
: "--ask 后面要写问题，如 {1}"

? "scene %s takes no question"
: "场景 {1} 不接受提问"

? "--html cannot be used with --follow or --json"
: "--html 不能和 --follow 或 --json 一起用"

? "there is no recording in %s"
: "{1} 里没有录制文件"

? "nothing has been recorded yet"
: "还没有录到任何内容"

? "--brief cannot be used with --wire, --stderr, --json or --html"
: "--brief 不能和 --wire、--stderr、--json 或 --html 一起用"

? "give one URL, or a command after --"
: "请给出一个 URL，或者在 -- 后面写一条命令"

? "find the folder for recordings, or give --dir: %w"
: "找不到存放录制文件的目录，请用 --dir 指定：{1}"

? "--addr needs a URL"
: "--addr 只在给出 URL 时使用"

? "leave the password or query out of the URL and give it to your client; the tap passes it on"
: "请不要在这个 URL 里写密码或查询参数，把它们交给你的客户端，tap 会原样转发"

? "the tap listens only on this machine; give --addr a port"
: "tap 只监听本机；--addr 请只写端口"

? "--addr is the port in the URL, so the tap would call itself"
: "--addr 和 URL 里的端口相同，tap 会连到自己"

? "write --header as 'Name: value', with the quotes"
: "--header 要写成 'Name: value'，引号不能省"

? "--timeout must be more than zero and have a unit, such as 30s or 2m"
: "--timeout 必须大于零并带单位，如 30s 或 2m"

? "--name picks an entry of --config, which is missing"
: "--name 用来从 --config 里选一项，但没有给出 --config"

? "write --env as NAME=value"
: "--env 要写成 NAME=value"

? "--env %s: that variable is not set"
: "--env {1}：这个环境变量没有设置"

? "%s lists no servers under a key such as mcpServers, servers or context_servers"
: "{1} 的 mcpServers、servers、context_servers 等键下面没有任何服务端"

? "%s lists several servers"
: "{1} 里有多个服务端"

? "cannot keep the record of accepted requests: %w"
: "无法保存已接受请求的记录：{1}"

? "a public agent cannot fetch the document of %s"
: "公网上的智能体取不到 {1} 的文档"

? "--nats needs a URL, such as nats://localhost:4222"
: "--nats 后面要写 URL，如 nats://localhost:4222"

? "--allow needs a DID"
: "--allow 后面要写 DID"

? "--public-url must be an HTTPS origin, such as https://api.example.com, or http://localhost:PORT"
: "--public-url 必须是 HTTPS 的源（如 https://api.example.com）或 http://localhost:PORT"

? "an identity on localhost is served on loopback, and nowhere else"
: "localhost 上的身份只能在本机回环地址上提供服务"

? "the identity is on %s, and cannot be served on port %s"
: "这个身份在 {1} 上，不能改用端口 {2}"

? "no revision %q: choose from %s"
: "没有 {1} 这个版本，可选的有：{2}"

? "no figure %q; the figures are %q"
: "没有插图 {1}，现有的是 {2}"

? "want SECTION SCENE"
: "应写成 SECTION SCENE"

? "no such scene; \"protocols run --list\" names them"
: "没有这个场景；用 \"protocols run --list\" 可以列出全部场景"

? "want SECTION SCENE STEP NAME [FIELD…]"
: "应写成 SECTION SCENE STEP NAME [FIELD…]"

? "no such frame with those fields, or with notes; the scene has %q"
: "没有含这些字段或带注释的报文；这个场景里有 {1}"

? "no language %q"
: "没有 {1} 这种语言"

? "%s.md: %s: %w"
: "{1}.md：{2}：{3}"

? "it is not a file of the site"
: "它不是本站点的文件"

? "%s is in the way: %w"
: "{1} 占用了这个位置：{2}"

? "the go command was not found"
: "找不到 go 命令"

? "no Python was found"
: "找不到 Python"

? "go could not get what the build needs"
: "go 没能取得构建所需的依赖"

? "%w; it said: %.400s"
: "{1}；它的输出是：{2}"

? "it was written by a newer release"
: "它是更新的版本写入的"

? "%s has format version %d, and this program reads %d: %w"
: "{1} 的格式版本是 {2}，本程序只能读 {3}：{4}"

? "%s needs the lines \"version: %d\" and \"language: go\" or \"language: python\""
: "{1} 里需要有 \"version: {2}\" 这一行，以及 \"language: go\" 或 \"language: python\""

? "%s has \"lang: %s\", which must be \"lang: en\" or \"lang: zh\""
: "{1} 里写的是 \"lang: {2}\"，只能是 \"lang: en\" 或 \"lang: zh\""

? "this is not an exercise folder"
: "这里不是练习目录"

? "the folder holds something else"
: "这个目录里已经有别的东西"

? "%w: the exercises in %s"
: "{1}：{2} 里的练习"

? "the tool asks a question, which an ANP call cannot answer; send it as an A2A task"
: "这个工具会提问，而 ANP 调用无法回答；请改用 A2A 任务"

? "the server has no tools"
: "服务端没有任何工具"

? "no tool %.100q; the tools are: %.2000s"
: "没有工具 {1}；现有的工具是：{2}"

? "the MCP server cannot be reached, so the request was not sent"
: "连不上 MCP 服务端，请求没有发出"

? "the MCP server stopped, so the tool may or may not have run"
: "MCP 服务端退出了，不确定工具是否已经运行"

? "the tool did not answer in time, and may or may not have run"
: "工具没有及时响应，不确定它是否已经运行"

? "the MCP server refused the call: %w"
: "MCP 服务端拒绝了这次调用：{1}"

? "the bridge is at its limit of %d running tools; try again later"
: "桥接同时运行的工具已达 {1} 个的上限，请稍后重试"

? "a data part must name its tool, as in {\"tool\": \"add\", \"arguments\": {\"a\": 1}}"
: "数据片段必须写明工具，如 {\"tool\": \"add\", \"arguments\": {\"a\": 1}}"

? "the data part has %.100q, and may have only \"tool\" and the object \"arguments\""
: "数据片段里有 {1}，但它只能包含 \"tool\" 和对象 \"arguments\""

? "%w; give %s"
: "{1}；请给出 {2}"

? "no argument %.100q; the arguments are: %s"
: "没有参数 {1}；现有的参数是：{2}"

? "that is not an answer"
: "这不是一个有效的回答"

? "the argument %.100q is given twice"
: "参数 {1} 给了两次"

? "the value of %.100q: %w"
: "{1} 的值：{2}"

? "check does not apply"
: "这项检查不适用"

? "that is not in the dictionary %s"
: "词典里没有这个词 {1}"

? "the response is too big"
: "响应太大"

? "no answer within the probe's timeout"
: "在检查的时限内没有得到响应"

? "%q is not an http(s) URL, a domain or a DID"
: "{1} 不是 http(s) URL、域名或 DID"

? "%w: it is unknown or has expired"
: "{1}：它不存在或已过期"

? "%w: it was issued for %s"
: "{1}：它是签发给 {2} 的"

? "the calculator's call was not cancelled: %w"
: "对计算器的调用没有被取消：{1}"

? "1 / 0 should be a failed task"
: "1 / 0 应该是一个失败的任务"

? "the reply is not a task"
: "响应不是任务"

? "a forged document should be refused"
: "伪造的文档本应被拒绝"

? "the call ended before the step %s: %w"
: "调用在步骤 {1} 之前就结束了：{2}"

? "there is no weather in the lab"
: "实验环境里没有天气数据"

? "the calculator lists no resource"
: "计算器没有列出任何资源"

? "the prompt does not hold %q"
: "提示词里没有 {1}"

? "an unknown tool should be a protocol error"
: "未知的工具应该导致协议错误"

? "the user refused the call"
: "用户拒绝了这次调用"

? "the refusal should have stopped the call"
: "拒绝之后，调用本应停止"

? "killed"
: "已被终止"

? "the agent lists no A2A interface"
: "智能体没有列出 A2A 接口"

? "another DID should not find the task"
: "其他 DID 不应该能找到这个任务"

? "the first question by %s should be the one with more round trips"
: "通过 {1} 提的第一个问题，往返次数应该更多"

? "waiting for %d replies: %w"
: "等待 {1} 个响应时出错：{2}"

? "%s is %v, and should be %v"
: "{1} 是 {2}，应为 {3}"

? "the agent card is over the limit of %s"
: "名片超过了 {1} 的上限"

? "not a recording of the tap"
: "这不是 tap 的录制文件"

? "the recording has format version %d, and this program reads up to version %d"
: "这份录制文件的格式版本是 {1}，本程序最高只能读到版本 {2}"

? "write the argument %q as NAME=VALUE, such as a=1"
: "参数 {1} 要写成 NAME=VALUE，如 a=1"

? "the value of %s must be of type %s"
: "{1} 的类型必须是 {2}"

? "that is not one of the choices"
: "这不在可选值之内"

? "the value of %s must be at least %v"
: "{1} 的值不能小于 {2}"

? "the value of %s must be at most %v"
: "{1} 的值不能大于 {2}"

? "the length of %s must be at least %v"
: "{1} 的长度不能小于 {2}"

? "the length of %s must be at most %v"
: "{1} 的长度不能大于 {2}"

? "the arguments must be an object, like {\"a\": 1, \"b\": 2}"
: "参数必须是一个对象，如 {\"a\": 1, \"b\": 2}"

? "unknown argument %.40q; give only \"a\" and \"b\""
: "不认识参数 {1}；只需给出 \"a\" 和 \"b\""

? "argument %q is missing; give both \"a\" and \"b\""
: "缺少参数 {1}；\"a\" 和 \"b\" 都要给出"

? "argument %q is %.40q: %w"
: "参数 {1} 是 {2}：{3}"

? "the result is %w"
: "结果{1}"

? "the server did not answer %s in time: %w"
: "服务端没有及时响应 {1}：{2}"

? "the model did not reach an answer"
: "模型没有得出答案"

? "the model's endpoint failed"
: "模型接口调用失败"

? "%w in %d turns"
: "{1}（已用完 {2} 轮）"

? "%w: its reply is not a chat completion: %.300s"
: "{1}：它的响应不是 chat completion：{2}"

? "the model ran out of tokens before it finished"
: "模型还没说完，token 就用完了"

? "the provider's content filter cut the model's answer short"
: "厂商的内容过滤截断了模型的回答"

? "the model refused: %.300s"
: "模型拒绝回答：{1}"

? "the model gave neither an answer nor a tool call"
: "模型既没有给出答案，也没有调用工具"

? "it answered with an event stream, which was not asked for"
: "它返回了事件流，而我们并没有要求"

? "the server's own requests are %w of %d at a time"
: "服务端自己发来的请求{1}（同时 {2} 个）"

? "the client cannot tell which call this question belongs to; try the call again"
: "客户端无法判断这个提问属于哪次调用；请重新调用"

? "the server's questions are %w of %d for one call"
: "服务端的提问{1}（每次调用 {2} 个）"

? "no provider %q: choose openai, anthropic or gemini"
: "没有厂商 {1}，可选的有 openai、anthropic 和 gemini"

? "the input schema of %q: %w"
: "{1} 的输入 schema：{2}"

? "connecting to the server: %w"
: "连接服务端时出错：{1}"

? "the server asks for messages at an address that is not its own"
: "服务端要求把消息发到一个不属于它的地址"

? "the server's list did not end within %v"
: "服务端的列表在 {1} 内没有结束"

? "the server lists a null item"
: "服务端的列表里有一项是 null"

? "the server lists more than %d items"
: "服务端列出的内容超过了 {1} 项"

? "the server sent the same cursor twice, so its list would never end"
: "服务端两次发来同一个游标，这样列表永远不会结束"

? "the server's list is %w of %d pages"
: "服务端的列表{1}（{2} 页）"

? "the server's list is %w of %s in all"
: "服务端的列表{1}（总共 {2}）"

? "the connection to the server is closed"
: "与服务端的连接已关闭"

? "the server sent a message %w of %s"
: "服务端发来的一条消息{1}（{2}）"

? "the session expired, and a new one could not be opened: %w"
: "会话已过期，而且无法建立新会话：{1}"

? "not a JSON-RPC message"
: "不是 JSON-RPC 消息"

? "the server's result for %s is wrong: the field %s must not be a JSON %s"
: "服务端对 {1} 的结果有误：字段 {2} 不能是 JSON {3}"

? "the server's result for %s is wrong: %w"
: "服务端对 {1} 的结果有误：{2}"

? "another install or uninstall is still running; try again when it has ended"
: "另一个 install 或 uninstall 还在运行，请等它结束后再试"

? "%s: %q must be a JSON object, {…}"
: "{1}：{2} 必须是 JSON 对象，即 {…}"

? "each value in args, env and headers must be a string or a number"
: "args、env 和 headers 里的值必须是字符串或数字"

? "it has neither a command nor a url"
: "它既没有 command，也没有 url"

? "its command must be a string"
: "它的 command 必须是字符串"

? "it must be a JSON object, {…}"
: "它必须是 JSON 对象，即 {…}"

? "its field %q cannot be a JSON %s"
: "它的字段 {1} 不能是 JSON {2}"

? "%s is over the limit of %d MiB"
: "{1} 超过了 {2} MiB 的上限"

? "over the limit of %d objects and arrays"
: "对象和数组的数量超过了 {1} 个的上限"

? "its lines end in different ways; save it with LF or CRLF line endings"
: "它混用了不同的换行符；请统一用 LF 或 CRLF 保存"

? "the file must hold a JSON object, {…}"
: "文件内容必须是一个 JSON 对象，即 {…}"

? "%s was changed by another program meanwhile; try again"
: "{1} 刚刚被别的程序改过，请重试"

? "%s is read-only"
: "{1} 是只读的"

? "has no value here"
: "在这里没有值"

? "the variable %s %w"
: "变量 {1} {2}"

? "in the file %s: %w"
: "文件 {1}：{2}"

? "%s: server %q: %w"
: "{1}：服务端 {2}：{3}"

? "%s has a line that is not NAME=value"
: "{1} 里有一行不是 NAME=value 的形式"

? "serving beyond loopback needs bearer tokens"
: "对本机以外提供服务需要设置令牌"

? "want HOST:PORT or PORT to listen on: %w"
: "监听地址应写成 HOST:PORT 或 PORT：{1}"

? "the public URL must look like https://example.com or https://example.com/path"
: "公开地址应形如 https://example.com 或 https://example.com/path"

? "not a public address"
: "不是公网地址"

? "the host %s is %w"
: "主机 {1} {2}"

? "it is set, but holds no NAME=TOKEN entry"
: "它已设置，但里面没有任何 NAME=TOKEN 项"

? "the environment variable %s: %w"
: "环境变量 {1}：{2}"

? "entry %d: %w"
: "第 {1} 项：{2}"

? "remove the quotes; they would become part of a name or a token"
: "请去掉引号，否则它们会成为名字或令牌的一部分"

? "a # comment must be on a line of its own"
: "# 注释必须单独占一行"

? "want NAME=TOKEN, with a token of %d characters or more"
: "应写成 NAME=TOKEN，令牌至少 {1} 个字符"

? "the token has a = inside it; separate entries with commas"
: "令牌中间有 =；多项之间请用逗号分隔"

? "it has an invisible character, or a token that is not ASCII"
: "里面有不可见字符，或者令牌含有非 ASCII 字符"

? "the token is already in use"
: "这个令牌已经被用过了"

? "%q is not an http or https URL"
: "{1} 不是 http 或 https 的 URL"

? "over the limit"
: "超过了上限"

? "the JSON is nested %w of %d levels"
: "JSON 的嵌套{1}（{2} 层）"

? "the reply is %w of %s"
: "响应{1}（{2}）"

? "reading requests: %w"
: "读取请求时出错：{1}"

? "not a number; write one like 12, -0.5, 1e6 or 1/3"
: "不是数字；请写成 12、-0.5、1e6 或 1/3 这样的形式"

? "out of range; the limit is %d digits"
: "超出范围，最多 {1} 位数字"

? "cannot divide by zero"
: "除数不能为零"

? "listening for the browser: %w"
: "等待浏览器连接时出错：{1}"

? "that address does not belong to this login"
: "这个地址不属于本次登录"

? "the server's metadata is about another server: its resource is %q"
: "服务端的元数据描述的是另一个服务端：其 resource 是 {1}"

? "the server's metadata has no authorization_servers"
: "服务端的元数据里没有 authorization_servers"

? "reading the server's metadata: %w"
: "读取服务端的元数据时出错：{1}"

? "the server does not ask for an OAuth login"
: "这个服务端不要求 OAuth 登录"

? "the authorization server does not let this program register itself"
: "授权服务器不允许本程序自行注册"

? "a login needs an https URL, because anyone on the way could read a token sent over http"
: "登录必须使用 https 的 URL，因为通过 http 发送的令牌，沿途任何人都能看到"

? "more than %d redirects"
: "重定向超过了 {1} 次"

? "a redirect leads from https to http"
: "有一次重定向从 https 跳到了 http"

? "a redirect leads to another server"
: "有一次重定向跳到了别的服务端"

? "no saved login"
: "没有保存的登录信息"

? "the login in %s has format version %d, which needs a newer program"
: "{1} 里的登录信息格式版本是 {2}，需要更新的程序才能读取"

? "the login in %s is damaged; log in again"
: "{1} 里的登录信息已损坏，请重新登录"

? "waiting for another program that uses this login: %w"
: "等待另一个使用此登录信息的程序时出错：{1}"

? "the authorization server answered HTTP %d"
: "授权服务器返回了 HTTP {1}"

? "it looks like a date; for a sum, put spaces around the signs"
: "它看起来像日期；如果是算式，请在运算符两边加空格"

? "bracket the divisor, as in 6 ÷ (1/2)"
: "请给除数加上括号，如 6 ÷ (1/2)"

? "it could be a factorial"
: "它可能是阶乘"

? "it could be an imaginary number"
: "它可能是虚数"

? "write the number that it stands for"
: "请直接写出它代表的数"

? "it could be two numbers; leave the comma out, or put a space after it"
: "它可能是两个数；请去掉逗号，或在逗号后面加空格"

? "put a space or a 0 before it"
: "请在它前面加一个空格或 0"

? "not an arithmetic question"
: "这不是算术问题"

? "the question is too large"
: "问题太长了"

? "the planner needs the tools of a calculator"
: "规划器需要计算器的工具"


? "write numbers like 7, 3.5 or 1,000"
: "数字请写成 7、3.5 或 1,000 这样的形式"

? "write it in digits"
: "请用阿拉伯数字写"

? "the question is not missing a number"
: "这个问题并不缺数字"

? "%w: the limit is %d bytes"
: "{1}：上限是 {2} 字节"

? "an operation must follow it"
: "它后面必须跟一个运算"

? "write \"then\" before the next operation"
: "请在下一个运算前面写“再”或 \"then\""

? "use brackets or \"then\" to say what it applies to"
: "请用括号或“再”说明它作用于哪一部分"

? "write * before it, or bracket the divisor"
: "请在它前面写 *，或者给除数加上括号"

? "%w: the limit is %d brackets inside one another"
: "{1}：括号最多嵌套 {2} 层"

? "it is never closed"
: "它没有对应的右括号"

? "it was never opened"
: "它没有对应的左括号"

? "ask one question, on one line"
: "一次只问一个问题，写在一行里"

? "an operator is missing before it"
: "它前面缺少运算符"

? "calling the tool %s: %w"
: "调用工具 {1} 时出错：{2}"

? "%s: the result %.80q is not a number"
: "{1}：结果 {2} 不是数字"

? "it can mean either order; write 除以"
: "它的两种顺序都说得通；请写“除以”"

? "no command to run"
: "没有要运行的命令"

? "cannot write %s: %w"
: "无法写入 {1}：{2}"

? "created in %s must be a time such as 2027-01-02T15:04:05Z"
: "{1} 里的 created 必须是 2027-01-02T15:04:05Z 这样的时间"

? "%s is not an identity file: its JSON is invalid at byte %d"
: "{1} 不是身份文件：它的 JSON 在第 {2} 个字节处有误"

? "%s is not an identity file: its member %s has the wrong type"
: "{1} 不是身份文件：字段 {2} 的类型不对"

? "%s is not a regular file"
: "{1} 不是普通文件"

? "%w: id is required"
: "{1}：缺少 id"

? "there is no task to update: the first event must be the task"
: "还没有任务可以更新：第一个事件必须是任务本身"

? "the tool is no longer waiting for this answer; start a new task"
: "工具已不再等待这个回答，请新建一个任务"

? "this message was sent before; give each answer a new messageId"
: "这条消息之前发过；每个回答都要用新的 messageId"

? "the tasks of running tools may take %s in all; send less, or try again later"
: "运行中的工具对应的任务总共不能超过 {1}；请少发一些，或稍后重试"

? "\"arguments\" must be an object, as in {\"a\": 1}"
: "\"arguments\" 必须是对象，如 {\"a\": 1}"

? "the message has a file or data beside its text; send only the text"
: "消息里除了文本还有文件或数据；请只发送文本"

? "the message has %d requests; send one at a time, such as: %.200s"
: "消息里有 {1} 个请求；请一次只发一个，例如：{2}"

? "the signature is older than this server's record of requests, so it could be a replay; check your clock, and sign the request again"
: "签名时间早于服务端开始记录请求的时间，有可能是重放；请检查本机时钟，然后重新签名"

? "the repeatable skill %q is not one of the agent's skills"
: "声明为可重复的技能 {1} 不在这个智能体的技能之中"

? "the call may have run"
: "这次调用可能已经执行"

? "%s is not a report of this command, so --junit will not replace it"
: "{1} 不是本命令生成的报告，--junit 不会覆盖它"

? "%s is not a page of the tap, so --html will not replace it; name the page to write, as in --html report.html"
: "{1} 不是 tap 生成的网页，--html 不会覆盖它；请给出要生成的网页，例如 --html report.html"

? "--save cannot write in %s: %w"
: "--save 无法写入 {1}：{2}"

? "the message has %d answers; send one"
: "消息里有 {1} 个回答；请只发一个"

? "%w\nIf this is what you mean, send: %s"
: "{1}\n如果你是这个意思，请发送：{2}"

? "a data part must be an object with values, as in {\"city\": \"Paris\"}"
: "数据片段必须是非空的对象，如 {\"city\": \"Paris\"}"

? "%.100q is not NAME=VALUE; a value with spaces needs quotes"
: "{1} 不是“名字=值”的形式；带空格的值要加引号"

? "a tool cannot be given a file part; put the content or its URL in an argument"
: "文件片段无法传给工具；请把内容或它的 URL 写进参数"

? "%w\nFor example, send: %s"
: "{1}\n可以这样发送：{2}"

? "the arguments must be in the same part as the tool's name"
: "参数必须和工具名写在同一个片段里"

? "the message has %d calls; send one at a time"
: "消息里有 {1} 个调用；请一次只发一个"

? "the bridge is shutting down"
: "bridge 正在关闭"

? "a quote is never closed"
: "有引号没有闭合"

? "a value that has quotes in it must be in quotes itself"
: "值里面有引号时，整个值要再用引号括起来"

? "a value that has a backslash in it must be in single quotes"
: "带反斜杠的值要用单引号括起来"

? "another tap is recording in it"
: "另一个 tap 正在往里面录制"

? "%s is not a recording, so the tap will not replace it"
: "{1} 不是录制文件，tap 不会覆盖它"

? "the authorization server %s publishes no metadata, which MCP requires"
: "授权服务器 {1} 没有发布元数据，而 MCP 要求必须发布"

? "the login has expired, and a new one cannot be saved"
: "登录已过期，而新的登录信息无法保存"

? "no argument %.100q; the tool takes none"
: "没有参数 {1}；这个工具不接受参数"

? "accept is not enough, because the question needs a value"
: "只回复 accept 还不够，这个问题需要填一个值"

? "a closing quote must be followed by a space"
: "右引号后面必须是空格"

? "the tool was not run, because no session with the MCP server could be opened; the bridge's log says why"
: "工具没有运行，因为无法与 MCP 服务端建立会话；原因见桥接的日志"

? "the URL has %s in place of a value; give it as you gave it to the other commands"
: "URL 里有一个值被写成了 {1}；请使用你传给其他命令的那个完整 URL"

? "the value of %s must be more than %v"
: "{1} 的值必须大于 {2}"

? "the value of %s must be less than %v"
: "{1} 的值必须小于 {2}"

? "the server ended the session before it had answered: %w"
: "服务端还没有应答就结束了会话：{1}"

? "the server stopped before it had answered: %w"
: "服务端还没有应答就停止了：{1}"

? "the call failed, and the tool may or may not have run; the bridge's log says why"
: "调用失败，工具可能运行了，也可能没有；原因见桥接的日志"

? "the tool was not run, because it may ask a question and another call is running; try again later, or answer or cancel the task that is at input-required"
: "工具没有运行，因为它可能会提问，而另一个调用还没结束；请稍后再试，或者先回答或取消停在 input-required 的任务"


? "send the answer by itself, because the other text could take it back"
: "请单独发送回答，因为其余的文本可能是在反悔"

? "the question must be in one part, such as: 123 + 456"
: "问题必须写在同一个片段里，例如：123 + 456"

? "the tool was not run, because it may ask a question and a call that was canceled or cut off may still be running; try again in ten minutes, or restart the bridge"
: "工具没有运行，因为它可能会提问，而某个被取消或中断的调用可能还在运行；请十分钟后再试，或者重启桥接"

? "arguments are separated by spaces; a value with a comma or a semicolon before NAME= needs quotes"
: "参数之间用空格分隔；如果值里的 NAME= 前面有逗号或分号，请给值加上引号"
? "there is no message: give one on the command line, or type it on stdin"
: "没有消息：请在命令行上给出，或从 stdin 输入"
? "the input is not UTF-8 text; save it as UTF-8"
: "输入不是 UTF-8 文本；请另存为 UTF-8"
? "the user declined this call, so it was not made"
: "用户拒绝了这次调用，所以没有执行"
? "the calls in one message from the model are %w of %d"
: "模型一条消息里的调用数{1}（{2}）"
? "the messages for one question are %w of %s"
: "一个问题的全部消息{1}（{2}）"
? "the agents ask each other in a circle"
: "智能体在循环地互相提问"
? "%w, or one of them is too busy: the calls that wait for it are %w of %d"
: "{1}，或者其中一个太忙：等待它的调用数{2}（{3}）"
? "%w, or in a chain of more than %d"
: "{1}，或者转问的层数超过了 {2}"
? "%w, which goes: %s"
: "{1}，路径是：{2}"
? "the model stopped before it finished, with the finish_reason %.60q; ask again"
: "模型没写完就停下了，finish_reason 是 {1}；请再问一次"
? "with several agents, it is not clear which one --header is for"
: "指定了多个智能体，无法确定 --header 是给哪一个的"
? "give --config once"
: "--config 只能给一次"
? "with several servers, it is not clear which one --header is for; put it in that server's entry of --config"
: "指定了多个服务端，无法确定 --header 是给哪一个的；请把它写进 --config 里那个服务端的条目"
? "with several servers, it is not clear which one --env is for; put it in that server's entry of --config"
: "指定了多个服务端，无法确定 --env 是给哪一个的；请把它写进 --config 里那个服务端的条目"
? "the agent at %s: %w"
: "位于 {1} 的智能体：{2}"
? "while using the server %s: %w"
: "使用服务端 {1} 时：{2}"
? "the call needs the caller's approval"
: "这次调用需要调用方批准"
? "the caller has canceled the task"
: "调用方取消了任务"
? "this task was not waiting for an approval; start a new task"
: "这个任务并没有在等待批准；请新建一个任务"
? "this agent reads text and data, and no files; send a question in words"
: "这个智能体只读文本和数据，不读文件；请用文字提问"
? "the MCP server did not list its tools; the bridge's log says why"
: "MCP 服务端没有列出工具；原因见桥接的日志"
? "--%s needs --model"
: "--{1} 要和 --model 一起用"
? "--part-metadata: %w"
: "--part-metadata：{1}"
? "the text starts like a JSON object, but is not valid JSON or is nested too deeply"
: "这段文本的开头像 JSON 对象，但它不是合法的 JSON，或者嵌套太深"
? "the tool was not run, because it needs a link to be opened first"
: "工具没有运行，因为它要求先打开一个链接"
? "the stand-in checks no key, so it listens only on loopback; give --addr just a port"
: "替身不校验密钥，所以只监听本机回环地址；--addr 只写端口即可"
? "%w, or one agent to ask, and cannot choose among %.200s"
: "{1}，或者一个可以询问的智能体；现在有多个，无法选择：{2}"
? "the stand-in speaks Chat Completions, not the Responses API; in the OpenAI Agents SDK, call set_default_openai_api(\"chat_completions\")"
: "替身只支持 Chat Completions，不支持 Responses API；使用 OpenAI Agents SDK 时，请调用 set_default_openai_api(\"chat_completions\")"
? "the stand-in has only POST /v1/chat/completions and GET /v1/models; the base URL must end in /v1"
: "替身只提供 POST /v1/chat/completions 和 GET /v1/models；base URL 必须以 /v1 结尾"
? "the request to the stand-in is %w of %s"
: "发给替身的请求{1}（{2}）"
? "the tools in one request are %w of %d"
: "一个请求里的工具数量{1}（{2}）"
? "tool_choice demands a call, but the stand-in has only this answer: %.300s"
: "tool_choice 要求必须调用工具，但替身只能给出这个回答：{1}"
? "the request must name a \"model\"; any name will do"
: "请求必须带 \"model\" 字段，名字可以随便写"
? "\"messages\" must be a list with at least one message"
: "\"messages\" 必须是列表，且至少有一条消息"
? "\"stream_options\" is allowed only when \"stream\" is true"
: "只有 \"stream\" 为 true 时才能带 \"stream_options\""
? "the stand-in writes one answer in plain text; leave out \"n\" and \"response_format\""
: "替身只给出一个纯文本回答；请去掉 \"n\" 和 \"response_format\""
? "the field %q cannot be a JSON %.40s"
: "字段 {1} 不能是 JSON 的 {2} 类型"
? "a JSON object was expected, and this came: %.80q"
: "这里应当是 JSON 对象，收到的却是：{1}"
? "in messages[%d]: %w"
: "messages[{1}] 有误：{2}"
? "the tool_call_id %.80q answers no open call; first send back the assistant's message with its \"tool_calls\""
: "tool_call_id {1} 不对应任何在等结果的调用；请先把带 \"tool_calls\" 的 assistant 消息发回来"
? "each tool call needs an \"id\" of its own"
: "每个工具调用都要有各不相同的 \"id\""
? "the call %.80q has no result; a message with the role \"tool\" and this tool_call_id must follow it"
: "调用 {1} 没有结果；它后面必须跟一条 role 为 \"tool\"、带这个 tool_call_id 的消息"
? "there is no role %.40q; use system, developer, user, assistant or tool"
: "没有 {1} 这种角色；请用 system、developer、user、assistant 或 tool"
? "\"content\" must be a string, or a list of parts such as {\"type\": \"text\", \"text\": \"hi\"}"
: "\"content\" 必须是字符串，或由 {\"type\": \"text\", \"text\": \"hi\"} 这类片段组成的列表"
? "the arguments of the call to %s must be a string that has JSON in it"
: "调用 {1} 的 arguments 必须是内容为 JSON 的字符串"
? "write each tool and each call as {\"type\": \"function\", \"function\": {\"name\": …}}"
: "每个工具和每个调用都要写成 {\"type\": \"function\", \"function\": {\"name\": …}}"
? "the tool name %.80q must be at most 64 letters, digits, _ or -"
: "工具名 {1} 只能由字母、数字、_ 和 - 组成，最长 64 个字符"
? "two tools in the request have the name %s"
: "请求里有两个工具都叫 {1}"
? "\"tool_choice\" must be \"none\" or \"auto\" or, if there are tools, \"required\" or one of them"
: "\"tool_choice\" 只能是 \"none\" 或 \"auto\"；带了工具时，还可以是 \"required\" 或其中某个工具"
? "the tool %s must have its JSON Schema in \"parameters\", as {\"type\": \"object\", \"properties\": …}"
: "工具 {1} 的 JSON Schema 必须写在 \"parameters\" 里，形如 {\"type\": \"object\", \"properties\": …}"
? "that is not a clear answer, so nothing was run"
: "这不是明确的回答，所以什么都没有运行"
? "%w: this answers an earlier question; get the task to see what it asks now"
: "{1}：这是对之前某个问题的回答；请获取任务，看看它现在问的是什么"
? "the model stopped to call a tool, but its message has no tool_calls; check that the endpoint supports tools"
: "模型停下来是为了调用工具，但消息里没有 tool_calls；请确认该接口支持工具调用"
? "%w, and it was given no tools at all"
: "{1}，但它一个工具也没拿到"
? "%w, and the arguments of %q are not two numbers named a and b"
: "{1}，但 {2} 的参数不是名为 a 和 b 的两个数"
? "%w, and none of the tools is named %q"
: "{1}，但没有名为 {2} 的工具"
? "that is only a number; to go on from the last answer, write \"then minus 5\" or the like"
: "这只是一个数；要接着上一个答案算，请写成“再减 5”这样的形式"
? "this scene needs a sum, such as 123 + 456"
: "这个场景需要一个算式，如 123 + 456"

? "line %d is not a call: %w"
: "第 {1} 行不是有效的调用：{2}"

? "it is in another encoding, such as GBK; save the file as UTF-8"
: "它用的是 GBK 之类的其他编码；请把文件另存为 UTF-8"

? "start it with \"works:\" or \"fails:\", or with # if it is a comment"
: "请以 \"works:\" 或 \"fails:\" 开头；如果是注释，请以 # 开头"

? "\\n and \\t are not escapes here; to keep the backslash, put the value in single quotes"
: "这里的 \\n 和 \\t 不是转义；要保留反斜杠，请用单引号把值括起来"
? "the model did not ask for this key"
: "模型要求的不是这个 key"
? "write the tool's name after the colon, with no brackets, and then a space before each NAME=VALUE"
: "冒号后面先写工具名，不加括号，再写各个“名字=值”，之间用空格分隔"
? "a comment needs a line of its own"
: "注释要单独写一行"

? "the server sent a message that is not UTF-8"
: "服务端发来的消息不是 UTF-8 编码"

? "the server's result is not an answer to %s; it sent %.300s"
: "服务端返回的结果不是对 {1} 的回答：{2}"

? "the tool ran, but its result has no structuredContent, which its outputSchema promises"
: "工具已运行，但它声明了 outputSchema，结果里却没有 structuredContent"

? "the tool ran, but its result breaks its outputSchema: %.200s is %.200s, and the schema wants %.200s"
: "工具已运行，但结果不符合它的 outputSchema：{1} 的值是 {2}，而 schema 要求 {3}"

? "%w, and the saved login has ended: %w"
: "{1}，而且保存的登录已经失效：{2}"

? "the issuer in the browser's answer does not match %s, so %w"
: "浏览器带回的 issuer 与 {1} 不一致，所以{2}"

? "the answer was refused"
: "这个结果已被拒绝"

? "reading the metadata of the authorization server %s: %w"
: "读取授权服务器 {1} 的元数据时出错：{2}"

? "the metadata of %s does not list S256 in code_challenge_methods_supported, and MCP forbids a login without PKCE"
: "{1} 的元数据没有在 code_challenge_methods_supported 里列出 S256，而 MCP 不允许不带 PKCE 的登录"

? "the metadata of %s lacks authorization_endpoint or token_endpoint"
: "{1} 的元数据缺少 authorization_endpoint 或 token_endpoint"

? "a redirect URL must be on this machine and have a port, as in http://localhost:8765/callback"
: "重定向地址必须在本机，并且带有端口，如 http://localhost:8765/callback"

? "%s cannot use a server whose name has %q in it; choose a name of a-z, 0-9 and -"
: "{1} 的服务端名字里不能有 {2}；请只用 a-z、0-9 和 - 起名"

? "%s reads only TOML, and the name of %s does not end in .toml"
: "{1} 只读取 TOML，而 {2} 的文件名不以 .toml 结尾"

? "%s is a TOML file, which %s does not read"
: "{1} 是 TOML 文件，{2} 不读取这种文件"

? "%s is written in a form that cannot be edited safely; give the server a [mcp_servers.NAME] table of its own, or edit the file by hand"
: "{1} 的写法无法安全地自动修改；请把该服务端单独写成一个 [mcp_servers.NAME] 表，或手工修改文件"

? "each item of env_vars must be a name, or a table with a name"
: "env_vars 的每一项必须是变量名，或带 name 的表"

? "%s does not let an entry set %s; set it where the host starts"
: "{1} 不允许条目设置 {2}；请在启动宿主的环境里设置它"

? "%s is a batch file, whose command cannot safely have a percent sign or a line break; give that value in a variable, or start the program that the file starts"
: "{1} 是批处理文件，命令里的百分号和换行无法安全传递；请改用环境变量传这个值，或者直接启动它要运行的程序"

? 'a host cannot safely start a batch file with a line break or any of & | < > ^ % " in its command'
: '命令里有换行或 & | < > ^ % " 这些字符时，宿主无法安全地启动批处理文件'

? "the script was not found"
: "找不到脚本"

? "%w at the path %s"
: "{1}，给出的路径是 {2}"

? "the file is in another encoding, such as GBK; save it as UTF-8"
: "文件用的是 GBK 之类的其他编码；请另存为 UTF-8"

? "%s: a backslash is not allowed like this in JSON; in a path, write two of them or a /"
: "{1}：JSON 里的反斜杠不能这样写；路径里请连写两个反斜杠，或者改用 /"
