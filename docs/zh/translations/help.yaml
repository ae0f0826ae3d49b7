# 帮助文字的译文。“?”后面是英文原文的一个段落，“:”后面是译文。
# 反引号里的词会显示为选项的取值名称。

? "A course on MCP, A2A and ANP that you can run"
: "一门能跑起来的课，讲 MCP、A2A 和 ANP"

? "Play a section of the course on real, annotated traffic"
: "播放课程的一节，展示带注释的真实报文"

? "Play a section of the course on real, annotated traffic."
: "播放课程的一节，展示带注释的真实报文。"

? "A section alone plays its core scenes. Each scene starts real servers on this machine, records their messages, checks the outcome and stops them again."
: "只给小节号，就播放它的核心场景。每个场景都会在本机启动真实的服务端，记录报文，核对结果，再把它们停掉。"

? "how many workers join in the network scene"
: "network 场景里加入多少个工作节点"

? "ask your own arithmetic `question`"
: "换成你自己的算术`问题`"

? "print JSON, one object a line"
: "输出 JSON，每行一个对象"

? "list the scenes instead of playing them"
: "只列出场景，不播放"

? "send this `text` when the agent asks for input (can be repeated)"
: "智能体追问时回复这段`文本`（可以写多次）"

? "pause before each reply, so that you can predict it"
: "每个响应出现前暂停，让你先猜"

? "show every message whole"
: "完整显示每条报文"

? "Read the lessons in a browser, beside their code and traffic"
: "在浏览器里对照代码和报文读讲义"

? "Read the lessons in a browser, beside their code and traffic."
: "在浏览器里对照代码和报文读讲义。"

? "The pages are served from this program, to this machine only, and can play a question of your own. A static copy has everything but that."
: "页面由本程序提供，只有本机能访问，还可以用你自己的问题播放场景。静态副本除了不能提问，其余都一样。"

? "print the address, and do not open a browser"
: "只打印地址，不打开浏览器"

? "write a static site into `DIR` instead of serving"
: "不启动服务，把静态站点写到`目录`里"

? "listen on this `port` (default: any free one)"
: "监听这个`端口`（默认任选一个空闲端口）"

? "Write your own servers and agents, graded over the wire"
: "自己动手写服务端和智能体，按真实报文判分"

? "Write the exercises into a new folder"
: "把练习写到一个新目录"

? "Init writes the exercises into a new folder. The folder remembers its --lang. If you run init again, it adds only the files that are missing."
: "把练习写到一个新目录，这个目录会记住当时的 --lang。再次运行 init，只会补上缺少的文件。"

? "write the exercises in Python instead of Go"
: "生成 Python 版的练习，而不是 Go 版"

? "List the exercises, and which have passed"
: "列出所有练习，以及哪些已经通过"

? "Grade an exercise"
: "给练习判分"

? "Check grades the named exercise, or else the next one. After --, it grades that command instead, so a program can be in any language. It exits 1 unless all pass."
: "给指定的练习判分，不指定就是下一个练习。如果 -- 后面写了命令，就改为给那个命令判分，所以程序用什么语言写都行。只要有一项没通过，退出码就是 1。"

? "grade every exercise in the folder"
: "给目录里的所有练习判分"

? "the longest wait for each reply"
: "每个响应最多等多久"

? "Grade each exercise as you save it"
: "每次保存练习时自动判分"

? "Watch grades the named exercise, or else the next one, and then whichever you save. Ctrl-C ends it."
: "先给指定的练习（不指定就是下一个）判分，之后你保存哪个就判哪个。按 Ctrl-C 结束。"

? "Show an exercise's task, and one more hint each time"
: "显示练习的要求，每运行一次多给一条提示"

? "show it for Python, as in a Python folder"
: "显示 Python 版的内容"

? "Print an exercise's solution; your file stays as it is"
: "显示练习的参考答案，不改动你的文件"

? "Start an exercise again, keeping your version as a backup"
: "重做一个练习，你写的版本会留作备份"

? "Get a program that the lessons build"
: "取出讲义里写的某个程序"

? "Get a program that the lessons build."
: "取出讲义里写的某个程序。"


? "print the program, and write no file"
: "只显示程序，不写文件"

? "Find out which layers your project needs, if any"
: "判断你的项目需要哪几层，或者一层都不需要"

? "Find out which layers your project needs, if any."
: "判断你的项目需要哪几层，或者一层都不需要。"

? "With no flags it asks up to four questions. With flags it asks nothing, and a flag that is left out means no."
: "不加选项时，它最多问你四个问题。加了选项就不再提问，没写的选项视为“否”。"

? "work is handed to agents that run on their own"
: "要把工作交给独立运行的智能体"

? "several applications use the tools, or others wrote them"
: "工具要给多个应用使用，或者是别人写的"

? "parties with no shared account must find and identify each other"
: "没有共同账号的各方需要互相发现、确认身份"

? "a model calls tools or reads outside data"
: "模型要调用工具或读取外部数据"

? "Serve and use MCP, the tool layer"
: "提供和使用 MCP（工具层）"

? "Serve the calculator on stdio or HTTP"
: "通过 stdio 或 HTTP 提供计算器"

? "Serve the calculator on stdio, which is how a host starts it, or with --http on Streamable HTTP at /mcp and the older HTTP+SSE at /sse."
: "通过 stdio 提供计算器，宿主就是这样启动它的。加上 --http，则在 /mcp 提供 Streamable HTTP，在 /sse 提供旧的 HTTP+SSE。"

? "Beyond loopback, callers need bearer tokens. Name each caller and their token in the environment: PROTOCOLS_TOKENS='alice=TOKEN,bob=TOKEN'."
: "对本机以外提供服务时，调用方必须带令牌。请在环境变量里写明每个调用方和它的令牌：PROTOCOLS_TOKENS='alice=TOKEN,bob=TOKEN'。"

? "serve HTTP on `ADDR`: PORT (loopback) or HOST:PORT"
: "在这个`地址`上提供 HTTP：PORT（仅本机）或 HOST:PORT"

? "the `URL` that clients use, when behind a proxy"
: "位于代理后面时，客户端实际使用的 `URL`"

? "Show a server's tools, resources and prompts"
: "列出服务端的工具、资源和提示词"

? "Show a server's tools, resources and prompts. With TOOL, show that tool in full: its description, and each argument's type, choices and default."
: "列出服务端的工具、资源和提示词。给出 TOOL 时，完整显示这个工具：它的说明，以及每个参数的类型、可选值和默认值。"

? "The server is our calculator, unless you give a URL, a command after --, or an entry of a host's config file with --config and --name."
: "默认连接我们的计算器。要换成别的服务端，可以给出 URL、在 -- 后面写命令，或者用 --config 和 --name 指定宿主配置里的一项。"

? "take the server from this host config `file`"
: "从这个宿主配置`文件`里取服务端"

? "give the command this variable, as `NAME=value`, or NAME for your own value (repeatable)"
: "给命令传一个环境变量：写 `NAME=value`，或只写 NAME 表示沿用你当前的值（可以写多次）"

? "send this HTTP header to the server, as 'Name: value' (repeatable)"
: "给服务端发送这个 HTTP 请求头，格式为 'Name: value'（可以写多次）"


? "ask for this protocol revision (default the newest)"
: "请求使用这个协议版本（默认最新版）"

? "show the traffic on stderr"
: "在 stderr 显示报文"

? "Call a tool, read a resource or fill a prompt"
: "调用工具、读取资源或填充提示词"

? "Call a tool, read a resource or fill a prompt. If the server reports progress or asks a question on the way, you see it on stderr and answer on stdin."
: "调用工具、读取资源或填充提示词。服务端中途报告进度或提问时，内容显示在 stderr，你从 stdin 回答。"

? "the arguments as one `JSON` object; @FILE reads it from a file, and @- from stdin"
: "用一个 `JSON` 对象给出全部参数；@FILE 表示从文件读，@- 表示从 stdin 读"

? "fill the prompt of this `name` instead"
: "改为填充这个`名字`的提示词"

? "read the resource at this `URI` instead"
: "改为读取这个 `URI` 的资源"

? "save the files in the result to this `folder`"
: "把结果里的文件保存到这个`目录`"

? "Answer a question as a host does, with a server's tools"
: "像宿主那样，用服务端的工具回答一个问题"


? "the model's OpenAI-compatible endpoint (default $OPENAI_BASE_URL)"
: "模型的 OpenAI 兼容接口地址（默认取 $OPENAI_BASE_URL）"

? "pick the tools and fill in their arguments yourself"
: "由你自己挑选工具、填写参数"

? "the environment `variable` that holds the endpoint's key"
: "存放接口密钥的环境`变量`"

? "the most messages that the model may take to answer"
: "模型最多可以用几条消息得出答案"

? "let this model pick the tools"
: "让这个模型来挑选工具"


? "approve every tool call"
: "批准所有工具调用"

? "Print a server's tools in a model provider's format"
: "按模型厂商的格式输出服务端的工具"

? "Print a server's tools as the \"tools\" field of a request to a model provider."
: "把服务端的工具输出成模型厂商请求里的 \"tools\" 字段。"

? "the `provider`: openai, anthropic or gemini"
: "模型`厂商`：openai、anthropic 或 gemini"

? "Log in to a server that is protected by OAuth"
: "登录受 OAuth 保护的服务端"

? "Log in to a server that is protected by OAuth. You agree in a browser, and the token is saved in a file in your user folder. After that, list, call, ask, export and check use the token for that URL, and refresh it when it expires."
: "登录受 OAuth 保护的服务端。你在浏览器里同意授权后，令牌会存进你的用户目录下的一个文件。此后 list、call、ask、export 和 check 访问这个 URL 时都会带上令牌，过期了会自动刷新。"

? "use this registered client `id`, or the URL of a client ID metadata document"
: "使用这个已注册的客户端 `id`，或客户端 ID 元数据文档的 URL"

? "the environment `variable` that holds the secret of --client-id"
: "存放 --client-id 对应密钥的环境`变量`"

? "only print the address to open"
: "只打印需要打开的地址"

? "wait for the browser on this port (default any free one)"
: "在这个端口等待浏览器（默认任选一个空闲端口）"

? "also ask for this `permission` (repeatable)"
: "额外申请这个`权限`（可以写多次）"

? "Delete the saved login for a server"
: "删除为某个服务端保存的登录信息"

? "Delete the saved login for a server, and ask its authorization server to stop accepting the tokens."
: "删除为某个服务端保存的登录信息，并请它的授权服务器作废这些令牌。"

? "Add our calculator, or your own server, to a host's config"
: "把我们的计算器或你自己的服务端加进宿主的配置"

? "Add our calculator, or your own server, to a host's config."
: "把我们的计算器或你自己的服务端加进宿主的配置。"

? "With --tap, the host's traffic with the server is recorded for \"protocols tap show\". That also works on an entry that is already there. Install again without --tap to undo it."
: "加上 --tap，宿主与服务端的通信会被记录下来，可以用 \"protocols tap show\" 查看。对已有的条目同样适用。不带 --tap 再安装一次即可恢复。"

? "edit this `file` instead of the host's usual one"
: "修改这个`文件`，而不是宿主默认的配置文件"

? "show what would change, and change nothing"
: "只显示会改什么，不实际修改"

? "go ahead even if the entry of that name is another server's"
: "即使同名的条目属于别的服务端，也照样执行"

? "the entry's name"
: "条目的名字"

? "start the server through the tap, which records its traffic"
: "通过 tap 启动服务端，记录它的通信"

? "Remove our calculator, or a named server, from a host's config"
: "从宿主的配置里移除我们的计算器或指定的服务端"

? "Remove our calculator, or a named server, from a host's config."
: "从宿主的配置里移除我们的计算器或指定的服务端。"

? "Serve an A2A agent, or call any 1.0 or 0.3 agent"
: "运行 A2A 智能体，或调用任何 1.0 或 0.3 版的智能体"

? "Serve the math agent or the unit agent"
: "运行数学智能体或单位换算智能体"

? "Serve an agent on A2A 1.0 (JSON-RPC and REST) and 0.3 (JSON-RPC), at one URL. The math agent uses the built-in MCP calculator unless you name another. --header, --wire and --timeout apply to the agent's own calls: to that calculator, or from the unit agent to its peers. Only the first peer gets --header."
: "在同一个 URL 上，以 A2A 1.0（JSON-RPC 和 REST）和 0.3（JSON-RPC）提供一个智能体。数学智能体默认使用内置的 MCP 计算器，也可以另行指定。--header、--wire 和 --timeout 作用于智能体自己发出的调用，即对计算器的调用，或单位换算智能体对其他智能体的调用。--header 只发给第一个对端。"

? "listen on this `address`: PORT (loopback) or HOST:PORT; 0 picks a port"
: "监听这个`地址`：PORT（仅本机）或 HOST:PORT；0 表示任选端口"

? "serve this `agent`: math or unit"
: "运行哪个`智能体`：math 或 unit"

? "push only to this `origin`, instead of to public addresses (repeatable)"
: "只向这个`源`推送，不再向公网地址推送（可以写多次）"

? "use the MCP calculator at this `URL`"
: "使用这个 `URL` 上的 MCP 计算器"

? "keep tasks in this SQLite `file`, or :memory: (default: in your data folder)"
: "把任务存进这个 SQLite `文件`，或写 :memory: 只放内存（默认存在你的数据目录）"

? "the unit agent looks for a math agent at this `URL` (repeatable)"
: "单位换算智能体到这个 `URL` 找数学智能体（可以写多次）"

? "delete a finished task after this `time`, such as 30d or 12h (default: never)"
: "已结束的任务过了这段`时间`就删除，如 30d 或 12h（默认永不删除）"

? "Show what an agent offers"
: "显示智能体能做什么"

? "Send a message and follow its task"
: "发送一条消息，并跟踪它的任务"

? "Send a message and follow its task. Progress goes to stderr, and the result goes to stdout as it arrives. If the agent asks for more input, answer at the prompt, or later with --task. If its card asks for a DID, the requests are signed."
: "发送一条消息，并跟踪它的任务。进度写到 stderr，结果随到随写到 stdout。智能体追问时，可以当场回答，也可以之后用 --task 回答。如果它的名片要求 DID，请求会带上签名。"

? "start the task in the context with this `id`"
: "在这个 `id` 的上下文里开始任务"

? "add a data part: `JSON`, @FILE, or - for stdin (repeatable)"
: "添加一个数据片段：`JSON`、@FILE，或用 - 表示 stdin（可以写多次）"

? "print the task's id and do not wait"
: "只打印任务 id，不等待"

? "add a file part: a `path`, a URL, or - for stdin (repeatable)"
: "添加一个文件片段：`路径`、URL，或用 - 表示 stdin（可以写多次）"

? "if the card asks for a DID, sign as the identity in this `file`"
: "名片要求 DID 时，用这个`文件`里的身份签名"

? "answer the paused task with this `id`"
: "回答这个 `id` 的已暂停任务"

? "have the agent post each event to this `URL`; implies --detach"
: "让智能体把每个事件推送到这个 `URL`；同时隐含 --detach"

? "Get, list, watch or cancel an agent's tasks"
: "查看、列出、跟踪或取消智能体的任务"

? "Show a task as it stands"
: "显示任务的现状"

? "List your tasks, newest first"
: "列出你的任务，最新的在前"

? "only tasks in the context with this `id`"
: "只看这个 `id` 的上下文里的任务"

? "show at most `N` tasks; 0 shows all"
: "最多显示 `N` 个任务；0 表示全部"

? "only tasks in this `state`, such as working or input-required"
: "只看这个`状态`的任务，如 working 或 input-required"

? "Follow a task until it finishes or pauses"
: "跟踪任务，直到它结束或暂停"

? "Cancel a task"
: "取消任务"

? "Serve and use ANP, the network layer"
: "提供和使用 ANP（网络层）"

? "Make or show a did:wba identity"
: "生成或显示 did:wba 身份"

? "the identity's `file` (default: yours, in your data folder)"
: "身份`文件`（默认是数据目录里你自己的那个）"

? "Make a key, and a DID bound to it"
: "生成一对密钥，以及与它绑定的 DID"

? "Make an Ed25519 key, and a DID whose document belongs on HOST. The default is a free port on localhost. An existing file is never replaced."
: "生成一对 Ed25519 密钥和一个 DID，它的文档应发布在 HOST 上，默认是 localhost 的一个空闲端口。已有的文件不会被覆盖。"

? "Show the DID and where to publish its document"
: "显示 DID，以及它的文档应该发布在哪里"

? "print the signed DID document, which is public"
: "输出签好名的 DID 文档，它是公开的"

? "name the hub at this `address` in the document, so that agents on other hubs can reach you"
: "在文档里写明这个`地址`的 hub，让其他 hub 上的智能体能找到你"

? "Fetch a DID's document and check it"
: "获取 DID 文档并检查"

? "Fetch a DID's document, show each check on stderr, and print it if all pass."
: "获取 DID 文档，在 stderr 显示每项检查，全部通过后输出文档。"

? "give up after this long"
: "超过这个时间就放弃"

? "Find out why a document or a signature is refused, offline"
: "离线排查文档或签名被拒绝的原因"

? "Check a DID document and, if one is given, a raw HTTP/1.1 request (\"-\" reads stdin). The request's target is its absolute URL, or else HTTPS at its Host. These are the checks that a server runs, except for replay and permission."
: "检查一份 DID 文档；如果还给了一个原始的 HTTP/1.1 请求（\"-\" 表示从 stdin 读），就一并检查。请求的目标取它的绝对 URL，没有的话就是 Host 加 HTTPS。除了重放和权限，服务端做的检查这里都会做。"

? "check as of this Unix `time`, in seconds (default: now)"
: "按这个 Unix `时间`（秒）检查（默认是现在）"

? "the `DID` that the document should belong to"
: "文档应当属于的 `DID`"

? "the DID document's `file`"
: "DID 文档所在的`文件`"

? "Serve the calculator as an ANP agent"
: "把计算器作为 ANP 智能体运行"

? "Serve the calculator's four operations to callers who sign their requests, with a DID document, ad.json, OpenRPC and a discovery page."
: "向带签名的调用方提供计算器的四则运算，同时提供 DID 文档、ad.json、OpenRPC 和发现页。"

? "Without --id the agent has a new identity on localhost. With an identity on a domain, put an HTTPS proxy for that domain in front of it."
: "不加 --id 时，智能体使用一个 localhost 上的新身份。如果身份挂在某个域名下，请在它前面放一个该域名的 HTTPS 代理。"

? "listen on this `address`: PORT (loopback) or HOST:PORT"
: "监听这个`地址`：PORT（仅本机）或 HOST:PORT"

? "let in only this `DID` (repeatable; default: any program on this machine)"
: "只允许这个 `DID`（可以写多次；默认允许本机的任何程序）"

? "let in only this `DID` (repeatable; default: any DID that is proven)"
: "只允许这个 `DID`（可以写多次；默认允许任何通过验证的 DID）"

? "serve as the identity in this `file` (default: a new one on localhost)"
: "以这个`文件`里的身份提供服务（默认新建一个 localhost 上的身份）"

? "share the record of accepted requests with other processes, through the NATS server at this `URL`"
: "通过这个 `URL` 上的 NATS，与其他进程共用已接受请求的记录"

? "List the agents that a domain publishes"
: "列出一个域名发布的智能体"

? "if a page asks for a signature, sign as the identity in this `file`"
: "页面要求签名时，用这个`文件`里的身份签名"

? "Make a signed call to an agent, or list its methods"
: "向智能体发起带签名的调用，或列出它的方法"

? "AGENT is the URL of an agent's description, its DID, or a domain that lists one agent. Without a METHOD, its methods are listed."
: "AGENT 可以是智能体描述文件的 URL、它的 DID，或者只发布了一个智能体的域名。不写 METHOD 就列出它的方法。"

? "The call is signed as your identity (see \"anp id\"). For an agent on localhost you need none: one is made, and its document is served while the call lasts."
: "调用会用你的身份签名（见 \"anp id\"）。调用 localhost 上的智能体不需要事先有身份：程序会临时生成一个，并在调用期间提供它的文档。"

? "sign as the identity in this `file`"
: "用这个`文件`里的身份签名"

? "also sign for this `origin`, if the description leads there (repeatable)"
: "如果描述文件指向这个`源`，也为它签名（可以写多次）"

? "Run a hub that agents join, and call them by skill"
: "运行供智能体加入的 hub，并按技能调用它们"

? "Agents join over WebSocket and exchange ANP's signed messages. A message for an agent on another hub is forwarded there, as ANP's federation profile says. The registry by skill, heartbeats, failover and replicas are this course's own."
: "智能体通过 WebSocket 加入，互相发送 ANP 的签名消息。发给其他 hub 上智能体的消息，会按 ANP 的跨域互通规范转发过去。按技能注册、心跳、故障转移和副本是本课程自己的设计。"

? "Without --id the hub is on localhost. With an identity on a domain, put an HTTPS proxy for that domain in front of it."
: "不加 --id 时，hub 运行在 localhost 上。如果身份挂在某个域名下，请在它前面放一个该域名的 HTTPS 代理。"

? "pick a worker by this `rule`: round-robin or least-load"
: "按这个`规则`挑选工作节点：round-robin 或 least-load"

? "act as one hub with all others that use the NATS server at this `URL`"
: "与所有使用这个 `URL` 上 NATS 的 hub 合成一个 hub"

? "Join a hub as a worker that does arithmetic"
: "作为做算术的工作节点加入 hub"

? "take this long over each question"
: "每个问题花这么长时间"

? "join as the identity in this `file` (default: yours, or a new one for a hub on localhost)"
: "以这个`文件`里的身份加入（默认是你的身份；hub 在 localhost 上时新建一个）"

? "offer the skill under this `name`"
: "以这个`名字`提供技能"

? "give up if joining takes longer than this"
: "加入耗时超过这个时间就放弃"

? "Ask an agent that has a skill, on this hub or another"
: "向本 hub 或其他 hub 上具备某项技能的智能体提问"

? "Join HUB and ask one of its agents that has SKILL. With --to, ask the agent that has that DID instead. It may have joined any hub: its DID document says which."
: "加入 HUB，向其中一个具备 SKILL 的智能体提问。加上 --to，则改为问那个 DID 的智能体。它可以在任何 hub 上，具体是哪个写在它的 DID 文档里。"

? "ask the agent with this `DID`, on any hub"
: "向这个 `DID` 的智能体提问，它在哪个 hub 上都行"

? "Check an MCP, A2A or ANP server against its spec"
: "按规范检查 MCP、A2A 或 ANP 服务端"

? "Check works out which protocol and revision a server speaks, and tries the spec's rules on it. It calls no real tool and starts no real task unless asked. It exits 1 if a check fails, and 2 if it could not do its work."
: "先判断服务端使用哪种协议、哪个版本，再逐条验证规范里的规则。除非你要求，它不会调用真实的工具，也不会启动真实的任务。有检查失败时退出码是 1，无法完成检查时是 2。"

? "the arguments of the last --call, as a `JSON` object or @FILE"
: "上一个 --call 的参数，写成 `JSON` 对象或 @FILE"

? "accept the known findings in this `file`, and fail if one is gone"
: "接受这个`文件`里的已知问题；其中某项不再出现时也算失败"

? "also call this real MCP `tool` (repeatable)"
: "另外调用这个真实的 MCP `工具`（可以写多次）"

? "the result of the last --call must contain this `text`"
: "上一个 --call 的结果必须包含这段`文本`"

? "the last --call must end in an error"
: "上一个 --call 必须以错误结束"

? "its structuredContent must have the fields of this `JSON` or @FILE"
: "它的 structuredContent 必须含有这段 `JSON`（或 @FILE）里的字段"

? "also write the results to this `file`, as JUnit XML"
: "同时把结果以 JUnit XML 格式写入这个`文件`"

? "look only for mcp, a2a or anp"
: "只按 mcp、a2a 或 anp 中的一种检查"

? "speak this MCP revision, not the server's newest"
: "使用这个 MCP 版本，而不是服务端支持的最新版"

? "also send this text to an A2A agent, which starts real tasks"
: "另外把这段文本发给 A2A 智能体，这会启动真实的任务"

? "leave out the check with this `id` (repeatable)"
: "跳过这个 `id` 的检查（可以写多次）"

? "exit 1 on a warning too"
: "有警告时退出码也是 1"

? "write today's findings to the --baseline file"
: "把这次发现的问题写入 --baseline 文件"

? "Record and explain the traffic between any client and any server"
: "记录并讲解任意客户端与服务端之间的通信"

? "Stand between a client and a server, pass everything on, and record it."
: "站在客户端和服务端之间，原样转发所有内容，同时记录下来。"


? "with a URL, listen on this `port` (default: any free one)"
: "给出 URL 时，监听这个`端口`（默认任选一个空闲端口）"

? "the `folder` of recordings (default: in your data folder)"
: "存放录制文件的`目录`（默认在你的数据目录里）"

? "record in this `file` (default: a new one in --dir)"
: "录制到这个`文件`（默认在 --dir 里新建一个）"

? "Explain a recording, by default the latest"
: "讲解一份录制文件，默认是最新的那份"

? "Print a recording of the tap, by default the latest."
: "显示 tap 的一份录制文件，默认是最新的那份。"

? "Each reply is paired with its request and shows how long it took. Each standard field is explained the first time that it appears. Errors, broken rules and calls that were never answered are marked. A call that failed comes with what the server wrote to its stderr meanwhile."
: "每个响应都和它的请求配对，并显示耗时。每个标准字段第一次出现时会有解释。错误、违反规范之处和没有得到响应的调用都会标出来。失败的调用还会附上服务端在此期间写到 stderr 的内容。"

? "show only the calls of the tool with this `name`"
: "只显示对这个`名称`的工具的调用"

? "show one line for each call"
: "每次调用只显示一行"

? "show all of the server's stderr, in a web page too"
: "显示服务端的全部 stderr，生成网页时也一并写入"

? "show only errors, broken rules and unanswered calls"
: "只显示错误、违反规范之处和没有响应的调用"

? "keep showing new traffic, until Ctrl-C"
: "持续显示新的通信，直到按 Ctrl-C"

? "write a web page with a sequence diagram to this `file`"
: "把带时序图的网页写到这个`文件`"

? "show only the calls of this `method`, such as tools/call"
: "只显示这个`方法`的调用，如 tools/call"

? "Serve an MCP server's tools as an A2A agent and an ANP agent"
: "把 MCP 服务端的工具作为 A2A 智能体和 ANP 智能体提供"

? "Serve the tools of any MCP server at one address: as the skills of an A2A agent, and as the methods of an ANP agent. Name the server by a URL, by a command after --, or with --config."
: "在同一个地址上提供任意 MCP 服务端的工具：它们既是 A2A 智能体的技能，也是 ANP 智能体的方法。服务端可以用 URL、-- 后面的命令或 --config 指定。"

? "Tools can be dangerous, so the bridge serves this machine only. To serve others, give it an identity on your domain with --id, and name each caller with --allow."
: "工具可能有危险，所以桥接默认只为本机服务。要给其他机器使用，请用 --id 给它一个挂在你域名下的身份，并用 --allow 逐个指定调用方。"

? "offer only the tool with this `name` (repeatable; default: all)"
: "只提供这个`名字`的工具（可以写多次；默认全部）"

? "follow links to this `origin` too, without --header (repeatable)"
: "也跟随指向这个`源`的链接，但不带 --header（可以写多次）"
? "use this `entry` of --config, if it has several"
: "--config 里有多个`条目`时，使用这一个"
? "use this `entry` of --config (repeatable)"
: "使用 --config 里的这个`条目`（可以写多次）"
? "Answer a question as a host does: a model picks tools, and the host calls them. With no question, hold a conversation: each line that you type is a question."
: "像宿主那样回答问题：模型挑选工具，宿主负责调用。不给问题则进入对话，每输入一行就是一个问题。"
? "Without --model, a rule-based planner that knows arithmetic stands in for it. With --be-the-model, you pick the tools and fill in their arguments yourself."
: "不加 --model 时，由一个只会四则运算的规则规划器代替模型。加上 --be-the-model，则由你自己挑选工具、填写参数。"
? "The tools are our calculator's, unless you name servers or agents: URLs, a command after --, entries of --config with --name, or --agent. You may name several. You approve each call to one of those."
: "默认使用我们的计算器。也可以指定别的服务端或智能体：URL、-- 之后的命令、--config 加 --name，或者 --agent，而且可以同时指定多个。对它们的每次调用都要经你批准。"
? "let the model ask the A2A agent at this `URL` (repeatable)"
: "允许模型向这个 `URL` 上的 A2A 智能体提问（可以写多次）"
? "add `NAME=VALUE` to each request to the model, such as reasoning_effort=none (repeatable)"
: "在发给模型的每个请求里加上 `NAME=VALUE`，如 reasoning_effort=none（可以写多次）"
? "tell the model how to behave, with this system `prompt`"
: "用这段系统`提示词`告诉模型该怎么做"
? "With --model, callers ask in plain language, and the model picks the tools. It remembers each conversation. A tool that is not marked read-only waits for the caller's approval, unless you pass --yes."
: "加上 --model，调用方就可以用自然语言提问，由模型挑选工具，每段对话都会被记住。没有标记为只读的工具要等调用方批准后才运行，除非加上 --yes。"
? "With a command, the tap takes the place of an MCP server on stdio. With a URL, it prints an address on this machine for your MCP, A2A or ANP client to call instead. The URL may also be a model's base URL. \"protocols tap show\" then explains the recording."
: "给出命令时，tap 会顶替 stdio 上的 MCP 服务端。给出 URL 时，它会打印一个本机地址，让你的 MCP、A2A 或 ANP 客户端改连这个地址。URL 也可以是模型的 base URL。之后用 \"protocols tap show\" 查看讲解。"
? "With no message, it holds a conversation: each line of stdin is a message in the same context, or the answer to a task that is paused."
: "不给消息则进入对话：stdin 的每一行都是同一个上下文里的一条消息；如果有任务暂停，这一行就是对它的回答。"
? "put `NAME=VALUE` in the metadata of each part (repeatable)"
: "在每个片段的 metadata 里加上 `NAME=VALUE`（可以写多次）"
? "Serve a stand-in for a language model, which needs no key"
: "启动一个语言模型的替身，不需要密钥"
? "Serve a stand-in for a language model. It speaks OpenAI's Chat Completions API on this machine, so a program that is written for a real model runs with no key."
: "启动一个语言模型的替身。它在本机提供 OpenAI 的 Chat Completions 接口，为真实模型写的程序不用密钥也能运行。"
? "It is not a model. A rule-based planner that knows arithmetic writes the replies or, with --be-the-model, you do. It shows what it receives, and what it replies."
: "它不是模型：回复由只懂算术的规划器按规则给出，加上 --be-the-model 则由你来写。收到的内容和给出的回复都会显示出来。"
? "listen on this `PORT` of this machine; 0 is any free one"
: "监听本机的这个`端口`；0 表示任选一个空闲端口"
? "do not show the requests and the replies"
: "不显示请求和回复"
? "With no name it lists them. With a name it writes that file into the current folder, with any others that it needs. It never replaces a file."
: "不给名字就列出全部程序。给了名字，就把那个文件连同它依赖的文件写到当前目录；已有的文件不会被覆盖。"

? "wait for the browser at this `URL`, which your --client-id was registered with"
: "在这个 `URL` 上等待浏览器跳转回来，它应当是 --client-id 登记过的地址"

? "HOST is one of claude-desktop, claude-code, cursor, windsurf, zed, vscode, codex, gemini, qwen, opencode. With --config or --dry-run it may be left out."
: "HOST 可以是 claude-desktop、claude-code、cursor、windsurf、zed、vscode、codex、gemini、qwen 或 opencode。用了 --config 或 --dry-run 时可以不写。"

? "HOST is one of claude-desktop, claude-code, cursor, windsurf, zed, vscode, codex, gemini, qwen, opencode. With --config it may be left out."
: "HOST 可以是 claude-desktop、claude-code、cursor、windsurf、zed、vscode、codex、gemini、qwen 或 opencode。用了 --config 时可以不写。"

? "Your own server is then started once, to see that the entry works."
: "如果装的是你自己的服务端，装好后会启动它一次，确认条目可用。"

? "do not start the server to try the entry"
: "不启动服务端来试运行条目"
