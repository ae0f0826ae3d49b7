# 键的含义见英文版。

weather:
  title: 写第一个工具
  task: 模型只能调用服务端列出来的工具，而且只能靠名字、描述和输入 schema 来认识它。这个服务端已经有 get_time，请再加一个 get_weather：传入城市，返回当地天气。天气随便编就行。
  contract: 一个走 stdio 的 MCP 服务端。工具 get_weather 要有描述，有一个必填的字符串参数 "city"，返回的文本里要包含这个城市名，哪怕它是编出来的。
  todo: 在这里加上 get_weather 工具，可以照着 get_time 写。
  hint: 一个工具由三部分组成：输入的定义、干活的函数、在服务端上的登记。先找出 get_time 的这三部分，再照着写。不用手写 JSON，SDK 会根据类型生成 schema。
  go: 定义一个带 City 字段的结构体，加上标签 `json:"city"`。仿照 getTime 写一个接收它、返回 Report 的函数，再用 mcp.AddTool 登记，Name 和 Description 都要填。
  python: '在 @server.tool() 下面写 def get_weather(city: str) -> str，函数的 docstring 就是工具描述。'
  lesson: 现在任何 MCP 宿主都能列出并调用你的工具，而你没有为其中哪一家写过一行适配代码。
  listed:
    title: 工具列表里有 get_weather
    why: 宿主只会把 tools/list 返回的工具交给模型
  described:
    title: 它有描述，并且 city 是必填参数
    why: 模型靠描述挑选工具，再严格按 schema 填参数，大小写也不能差
  call:
    title: 返回结果里有所问的城市
    why: 模型只看得到返回结果，所以结果必须针对这一次调用

divide:
  title: 失败不能当成结果
  task: '遇到除以零，这个计算器会返回一句 "Error: cannot divide by zero"，却把它标成成功。串联调用的程序会把这句话当成商继续算。请把它改成“工具执行失败”，并说明原因，好让模型自己纠正。'
  contract: 一个走 stdio 的 MCP 服务端。工具 divide 接收数字 "a" 和 "b"，以文本返回 a / b。b 为 0 时返回工具错误，文本里要有“零”、"zero" 或 "0"。
  todo: 这样返回会被当成成功，请改成工具错误。
  hint: MCP 的失败分两种：JSON-RPC 错误表示请求本身有问题，是给宿主看的；带 isError 的结果表示工具执行了但没成功，是给模型看的。这里需要后一种。
  go: 看看函数的第三个返回值。用 mcp.AddTool 登记的工具只要返回 Go 的 error（比如 fmt.Errorf），SDK 就会生成带 isError 和错误文本的结果。
  python: 抛出 exceptions.ToolError 并写上原因。其他异常的文本可能含有机密，SDK 不会把它交给模型。
  lesson: isError 告诉程序“调用失败了”，文本告诉模型“该怎么改”。
  quotient:
    title: 普通除法结果正确
    why: 只有真正失败的调用才能标成错误
  error:
    title: 除以零返回工具错误
    why: 宿主不会去读文本，写上 "Error" 它也不知道；而 JSON-RPC 错误可能根本到不了模型那里
  reason:
    title: 错误里说明了原因
    why: 只知道失败而不知道原因，模型多半会原样再调一次。如果你写了原因，请看看实际收到的内容：对意料之外的异常，SDK 可能会隐去它的文本

logs:
  title: 别让日志混进报文
  task: 在 stdio 传输里，服务端的标准输出就是连接本身。这个服务端把日志也打印在那里，夹在报文中间，有些宿主会因此直接断开。请保留日志，但别让它挡路。
  contract: 一个走 stdio 的 MCP 服务端。工具 greet 接收 "name"，返回包含这个名字的文本，并把名字记到 stderr。stdout 上只能有报文。
  todo: 这一行会混进报文里。
  hint: 程序有两个输出流：宿主解析其中一个，把另一个存进日志文件。
  go: fmt.Println 写的是 stdout；已经导入的 log 包写的是 stderr。
  python: print 有个 file 参数，可以传 sys.stderr。logging 模块默认也写到那里。
  lesson: 宿主连不上 stdio 服务端时，先查有没有多余的 print。
  call:
    title: greet 的回答里有这个名字
    why: 挪动日志不应该影响工具本身
  stdout:
    title: stdout 上只有报文
    why: 宿主会把这里的每一行都当作 JSON-RPC 解析
  stderr:
    title: 日志还在
    why: 没有日志，就无从知道服务端在别人的宿主里做了什么

context:
  title: 资源和提示词
  task: 工具是给模型调用的。服务端还可以提供资源（由应用读取）和提示词（由用户挑选）。两个处理函数已经写好，请把它们登记上去，并描述清楚，让宿主能在菜单里展示。
  contract: 一个走 stdio 的 MCP 服务端。资源 file:///README.md 的内容是 $README 所指文件的文本。提示词 code_review 有必填参数 "code"，返回一条包含这段代码的 user 消息。
  todo: 把 readme 登记为资源，把 review 登记为提示词。
  hint: 资源靠 URI 识别，提示词靠名字识别。提示词还要声明参数，宿主据此生成表单。
  go: server.AddResource 接收 *mcp.Resource（填 URI 和 Name）和处理函数。server.AddPrompt 接收 *mcp.Prompt，其中 Arguments 的类型是 []*mcp.PromptArgument，每项填 Name 和 Required。
  lesson: 三者的区别在于由谁决定：工具由模型决定，资源由应用决定，提示词由用户决定。
  resource:
    title: README 在资源列表里，并且读得到
    why: 应用先从列表里找到资源，再按 URI 读取
  prompt:
    title: code_review 声明了 code 参数，并把它填了进去
    why: 宿主只会向用户询问提示词声明过的参数

http:
  title: 通过 HTTP 提供服务
  task: 用 stdio 时，每个宿主各自启动一份服务端；用 Streamable HTTP，大家可以共用一份。请按 2026-07-28 版协议在 /mcp 上提供服务。端口一旦打开，用户浏览的任何网页都能访问它，所以要拒绝这类请求。
  contract: 在 $ADDR 给出的 host:port 上，于 /mcp 提供 Streamable HTTP（MCP 2026-07-28）。工具 echo 原样返回 "text"。Origin 头来自别处的请求返回 403。
  todo: 在这里提供 MCP 服务，但要拒绝外部网页的请求。
  hint: 工具不用动，只换传输方式。2026-07-28 没有会话，所以处理器必须是无状态的。浏览器会在 Origin 头里写明发起请求的网页，而 SDK 默认不检查它。
  go: mcp.NewStreamableHTTPHandler 接收一个 func(*http.Request) *mcp.Server 和 &mcp.StreamableHTTPOptions（设置 Stateless）。外面再包一层 http.NewCrossOriginProtection().Handler。
  lesson: 不管用哪种传输，报文都一样；变的是谁能连上你。
  call:
    title: 能按 2026-07-28 通过 HTTP 调用
    why: 这一版的客户端每个请求都是独立的，没有握手，也没有会话
  origin:
    title: 拒绝外部网页的请求
    why: 否则用户访问的任何网站都可能调用你的工具

client:
  title: 会翻页的客户端
  task: 这次你来当宿主。这个客户端按描述查找工具并调用它。对付小服务端没问题，但大服务端会分页返回列表，大部分工具它都看不到。请把列表取全。
  contract: 从 stdin 读入一条描述，在 $MCP_URL 的 Streamable HTTP 服务端上找到对应的工具，不带参数调用它，打印结果文本后退出。
  todo: 这里只取了第一页。
  hint: 只要不是最后一页，结果里就有 nextCursor。把它原样传回去就能拿到下一页，之前的结果别丢。
  go: 写个循环：把 page.NextCursor 作为 mcp.ListToolsParams 的 Cursor，逐页 append Tools，直到游标为空。
  lesson: MCP 的各种列表都可能分页。实际项目里可以直接用 session.Tools，它替你写好了这个循环。
  first:
    title: 能找到并调用第一页上的工具
    why: 每一页的工具都要算上，第一页也不例外
  later:
    title: 后面几页的工具也能找到
    why: 每页多长由服务端决定，只要还有游标，列表就没完

reply:
  title: 不用 SDK 回应 JSON-RPC
  task: SDK 底下其实就这么点事：读一行 JSON，写一行 JSON。响应必须带上请求的 id。id 是客户端定的，而这个程序只能处理其中一部分。
  contract: 从 stdin 逐行读取 JSON-RPC 2.0 请求，直到输入结束。按顺序为每个请求在 stdout 上回一行，result 为请求的 params.text。
  todo: 7 可以，"a7" 就不行了。请让 id 原样返回。
  hint: id 可以是字符串，也可以是任意大的数字。你根本不需要理解它，所以别去解码。
  go: encoding/json 里有个类型，能原样保存一个值的字节，再原样写出去。它的名字以 Raw 开头。
  lesson: id、游标这类属于对方的东西，要原封不动地还回去。
  number:
    title: 数字 id 原样返回
    why: 响应和请求全靠 id 对应
  string:
    title: 字符串 id 原样返回
    why: 很多客户端用字符串做 id，它们会一直等不到回答
  big:
    title: 很大的数字 id 原样返回
    why: 调用方只认自己发出去的那个 id

card:
  title: 发布 Agent Card
  task: 这个智能体能正常工作，却没人用得上：它的 Agent Card 既没说消息该发到哪里，也没说它会做什么。请把这两项补上。它在哪个路径上应答，看文件末尾就知道。
  contract: 一个 A2A 1.0 智能体（JSON-RPC 绑定），监听 $ADDR 给出的 host:port。/.well-known/agent-card.json 上的名片要有 A2A 规定的全部必填字段、一个可用的接口，以及 id 为 "greet" 的技能（带名称、描述和标签）。
  todo: 写明智能体在哪里应答、会做什么。
  hint: 接口由完整的 URL、绑定方式（JSONRPC）和协议版本（1.0）组成。技能要有 id、名称、描述和至少一个标签。端口每次都不一样，所以 URL 要用 origin 拼出来。
  go: 用 a2a.NewAgentInterface(url, a2a.TransportProtocolJSONRPC) 生成接口，URL 的路径见 main 函数。a2a.AgentSkill 要填 ID、Name、Description 和 Tags。
  python: AgentInterface 要填 url、protocol_binding 和 protocol_version，URL 的路径就是传给 create_jsonrpc_routes 的那个。AgentSkill 要填 id、name、description 和 tags。
  lesson: 调用方对你的了解全部来自这张名片。它只写技能，背后用什么工具不必公开。
  fields:
    title: 名片的必填字段齐全
    why: 调用方只能依据名片行事；缺了接口或技能的某个字段，严格的调用方会直接拒绝
  url:
    title: 智能体确实在名片所写的地址上应答
    why: 调用方会按名片上的完整 URL（包括路径）和协议版本发消息
  skill:
    title: 名片里有 greet 技能
    why: 别的智能体是按技能来决定找谁的

task:
  title: 用产出物完成任务
  task: 工具返回一个值，智能体则用一连串事件汇报任务进展。这个智能体创建了任务，也算出了答案，然后却放弃了。请把答案作为产出物（artifact）交出去，并完成任务。
  contract: 一个 A2A 1.0 智能体（JSON-RPC 绑定），监听 $ADDR 给出的 host:port。每条消息开启一个任务，任务完成时带一个产出物：消息文本的大写形式。
  todo: 交付答案，并让任务正常结束。
  hint: 需要两个事件，顺序不能反：任务一结束就不再接受任何事件。状态消息只是对工作的说明，工作成果要放在产出物里。
  go: 第一个事件用 a2a.NewArtifactEvent(req, parts…)，其中的 part 用 a2a.NewTextPart 生成。第二个事件是状态为 a2a.TaskStateCompleted 的 kit.Status。
  python: updater.add_artifact 接收一个 part 列表，answer 就是一个 part。之后调用 updater.complete。两个都要 await。
  lesson: 状态说明任务做得怎么样，产出物才是做出来的东西。
  completed:
    title: 任务进入完成状态
    why: 调用方先看状态，只有任务完成了才会使用结果
  artifact:
    title: 产出物是大写的文本
    why: 调用方只在任务结束前交付的产出物里找结果，状态消息甚至不一定会被保存

stream:
  title: 汇报进度，说停就停
  task: 这个智能体要下载一批网页。可它在结束前一声不吭，任务取消了还在继续下载。请每下完一页就汇报一次，并让取消真正停下手头的工作。
  contract: 一个 A2A 1.0 智能体（JSON-RPC 绑定），监听 $ADDR 给出的 host:port，支持流式。消息是用空格分隔的若干 URL。依次 GET，把每页内容作为 working 状态的消息发出，最后完成任务。收到 CancelTask 时断开正在进行的下载。
  todo: 每下完一页就通知调用方；任务取消时要停下来。
  hint: 任务可以多次报告 working，每次带一条新消息。至于取消：SDK 会受理取消请求，但它停不掉你的代码，只能通知你。
  go: 发出一个状态为 a2a.TaskStateWorking、内容为页面文本的 kit.Status。任务取消时函数的 ctx 会结束；看看 download 拿到的是哪个 context。
  lesson: 取消信号你传到哪儿，它才到哪儿：下载、MCP 调用、别的智能体，都要传下去。
  progress:
    title: 每一页都有汇报，最后任务完成
    why: 一直没有消息，调用方就分不清是干得慢还是已经挂了
  cancel:
    title: 取消任务后下载随之停止
    why: 没人要的工作还在跑，可能还在花钱

input:
  title: 向调用方追问
  task: 你说“饺子”，这个智能体就自作主张给你一个。和工具不同，智能体是可以追问的。请先暂停任务问“要几个”，等回答来了再完成。这期间还会有别的顾客下单。
  contract: 一个 A2A 1.0 智能体（JSON-RPC 绑定），监听 $ADDR 给出的 host:port。新消息是一个菜名，任务停在 input-required 并附上问题。发给该任务的下一条消息是数量，任务随即完成，产出物为 "数量 x 菜名"。
  todo: 先问要几个，知道了再交付。
  hint: 不要原地等回答：设好状态就返回。回答到达时，这个函数会再被调用一次。它不需要自己记东西，任务里存着历史消息。
  go: 新任务的 req.StoredTask 是 nil：先发出任务，再发 a2a.TaskStateInputRequired。否则菜名在 req.StoredTask.History[0] 里，数量在 req.Message 里。
  lesson: 暂停的任务只是一份数据，不是一个挂起的线程，所以等上几天也没关系。
  asks:
    title: 新订单暂停并提出问题
    why: 状态告诉调用方“该你了”，消息告诉它该回答什么
  resumes:
    title: 回答之后，同一个任务完成
    why: 第二条消息里只有数量，其余信息之前已经说过了
  apart:
    title: 交错的订单互不串单
    why: 同时会有很多任务在暂停，各自的信息不能放在共用的变量里

team:
  title: 按技能找智能体，并行分派
  task: 这个协调者会把问题挨个发给它认识的所有智能体。请只问名片上有相应技能的那些，而且要同时问。
  contract: 从 stdin 读入技能 id 和一个单词的问题。$AGENTS 是用空格分隔的若干 A2A 1.0 智能体的根地址。把问题同时发给所有具备该技能的智能体，每条回复消息的文本打印一行，然后退出。
  todo: 只问有这项技能的智能体，而且不要在这里干等。
  hint: 一张名片会列出多项技能，要找的可能是其中任何一项。每个调用都放到后台去做，main 的末尾会等它们全部结束。
  go: 把 card.Skills 里每一项的 ID 和 skill 比较。calls.Go(func() { … }) 会在 goroutine 里运行函数，calls.Wait 会等它结束。
  lesson: A2A 只提供名片；读谁的名片、把活派给谁，要由你自己设计。
  skill:
    title: 只问了具备该技能的智能体
    why: 问没有这项技能的智能体，轻则浪费时间，重则得到一个瞎编的答案
  parallel:
    title: 同时向它们发问
    why: 这些智能体会互相等待，而其中一个没等到同伴。挨个问的话，总耗时是所有成员耗时之和

did:
  title: 从 DID 到 URL
  task: 'did:wba 标识符本身就写明了公钥发布在哪里，陌生人不需要注册中心也能查到。did:wba: 后面先是主机名，再是若干路径段，用冒号分隔；端口前的冒号写作 %3A。文档是该路径下的 did.json，没有路径时则放在 /.well-known 下。目前的代码只能处理纯域名。'
  contract: 从 stdin 逐行读取 DID，直到输入结束。每个 DID 打印一行：它的文档的 https URL。
  todo: 还要处理路径和端口。
  hint: did:wba:example.com%3A3000:user:alice 对应 https://example.com:3000/user/alice/did.json。端口的冒号之所以要转义，是为了不被当成分隔符：想想该在哪一步还原它。
  go: 先用 strings.Split 按冒号切开，再只对主机部分做 strings.Replace，其余部分用 strings.Join 连起来。
  python: 先 host, *path = name.split(":")，再只对 host 做 replace，其余部分用 "/".join 连起来。
  lesson: 能在那个 URL 上发布文件，就能拥有一个 DID。真正的解析器还会拒绝畸形主机名和内网地址。
  domain:
    title: 纯域名对应 /.well-known
    why: 这种 DID 代表整个域名，所以文档位置是固定的
  path:
    title: 路径段对应目录
    why: 一个域名正是这样容纳众多用户和智能体的 DID 的
  port:
    title: 端口跟着主机名
    why: 地址错了，验证方要么找不到公钥，要么拿到别人的公钥

sign:
  title: 请求到底签了什么
  task: 签名签的是一小段代表请求的文本，收发双方各自把它拼出来。每个被覆盖的组件占一行，按给定顺序排列：带双引号的名字、冒号、空格、值。最后一行格式相同，名字是 @signature-params，值是签名参数。末尾没有换行。
  contract: 从 stdin 读入一个 JSON 对象，含 "method"、"url"、"body"、"components"（取自 @method、@target-uri、@authority、content-digest）和 "params"。打印它的 RFC 9421 签名基串后退出。摘要格式为 sha-256=:BASE64:。
  todo: 每个组件写一行，再写最后一行。
  hint: '第一行可能是 "@method": POST。签哪些组件、按什么顺序由发送方决定，所以两者都要以请求为准。'
  go: 遍历 req.Components，到 values 里取值。fmt.Fprintf(&text, …) 中用 %q 给名字加引号，用 %s 原样写出值。
  lesson: 没写进这段文本的内容就不受保护。请求体靠摘要写进来，时间和 nonce 靠最后一行写进来。
  post:
    title: POST 的签名文本逐字节一致
    why: 验证方会自己再拼一份，差一个字节签名就对不上
  get:
    title: 换一组组件的 GET 也一致
    why: 覆盖哪些组件、顺序如何，是发送方说了算

replay:
  title: 拒绝重放
  task: 这个服务端会验证每个签名，但要是有人把偷听到的请求再发一遍，它还是会再付一次款，因为副本的签名同样有效。发送方每次请求都会带一个新的 nonce，请利用它让每个请求只生效一次。
  contract: 一个监听 $ADDR（host:port）的 HTTP 服务端。POST /pay 带有 ANP 签名，keyid 里是发送方的 DID。正常返回 200；该 DID 用过这个 nonce 则返回 401。这些 DID 都在 localhost 上，文档走普通 HTTP。
  todo: 之前请求的副本不能算新请求。
  hint: 把接受过的请求记下来。发送方之间不会商量 nonce，两个人完全可能选到同一个。
  go: 用 sig.DID 和 sig.Nonce 一起组成 seen 的键，先查再存。
  lesson: 签名只证明请求是谁写的，不证明它是新的。太旧的请求过不了时间检查，所以真正的服务端过几分钟就可以忘掉 nonce。
  new:
    title: 新请求都被接受
    why: 同一个人完全可能付两笔一样的款，靠 nonce 才能和副本区分
  again:
    title: 之前请求的副本被拒绝
    why: 这个请求刚才已经发过一次，偷听者不需要私钥就能再发
  others:
    title: 一个发送方不能占掉别人的 nonce
    why: Mallory 抢先用了这个 nonce，结果 Alice 的正常请求被拒绝了

crawl:
  title: 爬取发现页
  task: ANP 没有中心注册表，每个域名自己列出旗下的智能体，一页链着一页。这个爬虫读完第一页就停了。请把所有页都读完，别忘了这些页面出自陌生人之手：智能体可能重复，链接可能成环。
  contract: 从 stdin 读入发现页的 URL。把 "items" 中每一项的 "@id" 打印一行，沿 "next" 继续，读完后退出。同一个智能体只打印一次。所有链接都是绝对地址。
  todo: 每一页读一次，每个智能体打印一次。
  hint: 结束有两种情况：没有下一页，或者下一页已经读过。页面和智能体各用一个集合来记。
  go: 最后一页的 page.Next 是空字符串。集合可以用 map[string]bool。
  lesson: 在开放网络上，每个链接都是别人给的输入。真正的爬虫还会限制页数和可访问的地址。
  pages:
    title: 每一页的智能体都列了出来
    why: 只要页面还有 next，列表就没完
  loop:
    title: 遇到成环的链接能停下，且没有重复
    why: 这个站点重复列出了一个智能体，还链回了前面的页；任何站点都可能这样

hub:
  title: 加入 hub 并应答
  task: 没有公网地址的智能体可以连到 hub 上，让别人按技能找到它（消息格式是 ANP 的，hub 是本课程自己的设计）。请带着 shout 技能加入。加入后 hub 里谁都能调用你，所以只为你的朋友干活。
  contract: 以文件 $IDENTITY 中的身份、带着 shout 技能加入 $HUB_URL 的 hub，并保持在线。DID 为 $FRIEND 的调用方得到大写的文本，其他人得到错误。格式见手册的 anp-hub 和 anp 两页。
  todo: 加入 hub，只为 friend 提供 shout。
  hint: 每项技能交给 hub 包一个处理函数。它会验证每条消息的签名，并告诉处理函数是谁发的；至于这个人能做什么，由处理函数决定。API 见练习目录下的 anp/hub/agent.go。
  go: '调用 hub.Join(ctx, url, id, &hub.AgentOptions{Skills: …})。Skills 的类型是 map[string]hub.Handler，处理函数的签名是 func(ctx context.Context, caller, text string) (string, error)。'
  lesson: 身份不等于权限：签名只说明来的是谁，给不给办由你决定。
  answers:
    title: 智能体加入了 hub，并回答了朋友
    why: 调用方只报技能，由 hub 挑一个提供该技能的智能体
  stranger:
    title: 陌生人得到错误
    why: 这个调用方的签名没问题，但任何有域名的人都能造一个 DID

choose:
  title: 选对协议层
  task: |
    一家网店有六个需求。请为每个需求选出够用的最简方案：mcp、a2a、anp，或者 none（都不用）。

    • orders：网店的客服机器人要查订单，用到的两个函数别处不会再用。
    • search：商品搜索要在 Claude Desktop、Cursor 和客服机器人里都能用。
    • editor：写手智能体把草稿交给同一个程序里的编辑智能体。
    • legal：合同要交给法务部的智能体，它是独立的服务，一审几个小时，还可能追问。
    • carrier：快递公司的智能体持有网店发的令牌，提交理赔并连续几天跟进。
    • suppliers：任何供应商的智能体，无需账号，就能找到网店、证明身份并查询价格。
  contract: 从 stdin 逐行读取项目，每行是用空格分隔的若干需求。每个项目打印一行它需要的协议层（空格分隔），都不需要则打印 "none"。
  todo: 把每个问号换成你的选择。
  hint: 每一层跨越一种边界：MCP 跨越应用与工具之间，A2A 跨越各自独立运行的智能体之间，ANP 跨越陌生人之间。不跨边界，就不需要协议。
  go: &choose 有两个需求填 "none"。别的公司只要拿了你发的令牌，就不算陌生人。想逐题过一遍，可以运行：protocols choose
  python: *choose
  lesson: 三层是叠加关系，不是竞争关系。从够用的最简方案做起，有时那就是不用任何协议。
  tools:
    title: 工具类需求选了够用的最简方案
    why: 想想还有谁会用这个工具。有人共用，统一格式才划算
  agents:
    title: 智能体协作类需求也选对了
    why: 想想对方是不是独立运行的，一次函数调用够不够
  strangers:
    title: 跨公司的需求也选对了
    why: 想想双方是不是早就认识，以及接下来要做的是什么事
  projects:
    title: 项目的协议层是各个需求之和
    why: 每一层各管一件事，谁也替代不了谁

wrap:
  title: 把 MCP 服务端包装成智能体
  task: 对调用方来说，这是一个 A2A 智能体；在内部，它是一个 MCP 客户端。工具调用已经写好了，请把调用的结果转成任务的结果，成功和失败都要考虑。
  contract: 一个 A2A 1.0 智能体（JSON-RPC 绑定），监听 $ADDR 给出的 host:port。把每条消息作为 "text" 传给 $MCP_URL（Streamable HTTP）上的 translate 工具。成功则以结果文本为产出物完成任务；工具失败则让任务失败，并把那段文本作为状态消息。
  todo: 工具调用是什么结果，任务就该是什么结果。
  hint: 一共有三种情况：根本没拿到结果、结果表示失败、结果正常。第二种你在 11.1/divide 里亲手写过。
  go: 先看 err，再看 result.IsError。不管成败，文本都用 tools.Text(result) 取。成功时照 11.2/task 收尾，失败时用 a2a.TaskStateFailed。
  lesson: 每一层表达失败的方式都不一样，两层相接的地方总得有人来转换。
  answer:
    title: 工具的结果成为任务的产出物
    why: 调用方只看得到任务，看不到工具
  failure:
    title: 工具失败时任务也失败，并带上原因
    why: 工具失败时照样会返回结果；原样转交的话，报错就会被当成译文

capstone:
  title: 一个智能体，三层协议
  task: 这个智能体通过 A2A 接任务，用 MCP 工具干活。请把它放到开放网络上：让陌生人能从域名找到它，并且先证明身份才能发起任务。它的名片仍然公开。
  contract: 同 11.4/wrap，地址为 http://localhost:$PORT。/.well-known/agent-descriptions 列出一份 ANP 描述，其中有一个接口的 protocol 为 "A2A"，url 为名片地址。A2A 调用必须带有效的 ANP 签名，否则返回 401。调用方的 DID 都在 localhost 上，文档走普通 HTTP。
  todo: 加上网络层，并把 A2A 放到它后面。
  hint: 每一层都是 http.Handler，可以层层嵌套。ANP 智能体自己会提供发现页、描述和 DID 文档，还能替别的处理器把关，见练习目录下的 anp/agent/agent.go。别留下绕过关卡的路。
  go: 用 agent.New(id, profile, options) 创建。agent.Profile 要填 Name，Interfaces 里放一个带 Protocol 和 URL 的 agent.Interface。把 "/a2a" 从 site 挪到这个智能体的 Handle 上，再把智能体挂到 site 的 "/"。
  lesson: ANP 确认是谁，A2A 传递任务，MCP 负责干活，三者谁也不必知道另外两个。
  found:
    title: 从域名能一路找到名片
    why: 陌生人手里只有域名，只能顺着链接走：发现页、描述、名片
  unsigned:
    title: 没有签名的调用被拒绝
    why: 光有描述保护不了任何东西；只要能绕过验证访问到端点，身份就形同虚设
  forged:
    title: 伪造的签名也被拒绝
    why: 这次调用自称是 Alice 的 DID，用的却是别的密钥。只有对照她的 DID 文档才能发现
  signed:
    title: 带签名的调用贯穿三层
    why: 证明了 DID 的调用方应该得到一个任务，里面是工具给出的答案

start:
  title: 程序能启动，并按接口约定应答
  why: 程序有回应，但没法据此建立连接。请再看看题目里的接口约定
build:
  title: 程序能通过编译
  why: 编译器给出了文件、行号和列号，从第一条错误改起
file:
  title: 练习文件存在
  why: 它被移走、改名或删除了

slip:
  unfinished: 任务一直没有停下来。要么以完成或失败结束，要么暂停等待输入，否则调用方会一直等
  rounded: id 被舍入了，多半是经过了 float64，调用方永远等不到回答
  newline: 文本本身没错，但首尾多了空白，比如末尾的换行。它们也会被签进去
  circling: 这些页面的链接成了环，程序一直在里面打转，直到被强行中止
  not-joined: 没有带着这项技能的智能体加入 hub 并保持在线
  left: 陌生人一调用，智能体就离开了 hub，朋友也就得不到回答了。应该返回错误，并保持在线
  lines: 每读入一行，程序应恰好打印一行，不要输出别的。调试信息可以写到 stderr
  late: 全部下载完之后才开始汇报。每拿到一页就应该立刻发出
  no-card: 这个链接应指向智能体的名片，名片人人可读；调用发往哪里由名片来说明
  noise: stdout 上的这一行不是报文。宿主会把这里的每一行都当作 JSON-RPC 解析，有些遇到这种行会直接断开
  unreachable: 没有收到 HTTP 响应。可能是程序断开了连接，也可能是链接里的地址不对
  refused: 程序拒绝了一个本该处理的请求
  elsewhere: 链接指向了你的程序之外，所以没有访问。程序的端口每次都不一样
  other-origin: 名片把调用方指向了别的地址。智能体的端口每次都不一样
