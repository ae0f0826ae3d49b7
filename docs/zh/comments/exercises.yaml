# 练习里注释的译文。和示例相同的注释在 examples.yaml 里。

# exercises/11.1/weather/weather.go
? "Weather is an MCP server on stdio, with two tools."
: "Weather 是一个走 stdio 的 MCP 服务端，有两个工具。"
? "Zone is the input of get_time. The SDK makes its JSON Schema from the tags."
: "Zone 是 get_time 的参数。SDK 根据结构体标签生成它的 JSON Schema。"
? "Report is what both tools return."
: "Report 是两个工具共用的返回值。"
? "forecasts has made-up weather for a few cities."
: "forecasts 是几个城市的天气，数据是虚构的。"
? "Place is the input of get_weather."
: "Place 是 get_weather 的参数。"

# exercises/11.1/weather/weather.py
? "An MCP server on stdio, with two tools."
: "一个走 stdio 的 MCP 服务端，有两个工具。"
? "The SDK makes the tool from the function's name, docstring and type hints."
: "SDK 根据函数名、文档字符串和类型注解生成工具。"
? "Tells the time in a time zone, such as Asia/Shanghai"
: "查询某个时区的当前时间，时区的写法如 Asia/Shanghai"
? "Made-up weather for a few cities."
: "几个城市的天气，数据是虚构的。"
? "Tells today's weather in a city"
: "查询某个城市今天的天气"

# exercises/11.1/divide/divide.go
? "Divide is a calculator as many tutorials write it, cut down to one tool."
: "Divide 是许多教程里常见的那种计算器，这里只留下一个工具。"
? "Operands are the arguments of divide."
: "Operands 是 divide 的参数。"
? "The SDK turns this error into a result with isError and the error's text."
: "SDK 会把这个错误变成一个结果，带上 isError 和错误的文字。"
? "text returns a successful result with one block of text."
: "text 返回一个成功的结果，里面只有一个文本块。"

# exercises/11.1/divide/divide.py
? "A calculator as many tutorials write it, cut down to one tool."
: "许多教程里常见的那种计算器，这里只留下一个工具。"
? "Divides a by b"
: "计算 a 除以 b"
? "The SDK turns a ToolError into a result with isError and the error's text."
: "SDK 会把 ToolError 变成一个结果，带上 isError 和错误的文字。"

# exercises/11.1/logs/logs.go
? "Logs is an MCP server on stdio that says what it is doing."
: "Logs 是一个走 stdio 的 MCP 服务端，运行时会打印日志。"
? "Person is the input of greet."
: "Person 是 greet 的参数。"

# exercises/11.1/logs/logs.py
? "An MCP server on stdio that says what it is doing."
: "一个走 stdio 的 MCP 服务端，运行时会打印日志。"
? "Greets a person"
: "向某人问好"

# exercises/11.1/project/project.go
? "Project is an MCP server of your own design."
: "Project 是由你自己设计的 MCP 服务端。"
? "This one keeps a shopping list. Yours can do anything."
: "这个例子管理一份购物清单。你的服务端做什么都可以。"
? "guards counts, because calls may run at the same time"
: "保护 counts，因为多个调用可能同时执行"
? "Item is the input of add_item."
: "Item 是 add_item 的参数。"
? "List is what both tools return."
: "List 是两个工具共用的返回值。"

# exercises/11.1/project/project.py
? "An MCP server of your own design."
: "由你自己设计的 MCP 服务端。"
? "Adds something to the shopping list: what to buy, and how many"
: "往购物清单里加一项：买什么，买多少"
? "Shows the whole shopping list"
: "显示整份购物清单"

# exercises/11.1/context/context.go
? "Context is an MCP server with no tools: it offers a resource and a prompt."
: "Context 是一个没有工具的 MCP 服务端，只提供一个资源和一个提示词。"
? "readme is a resource: data that the application chooses to show the model."
: "readme 是资源：一份数据，由应用决定要不要给模型看。"
? "review is a prompt: a template that the user picks and fills in."
: "review 是提示词：一个模板，由用户选用并填写。"

# exercises/11.1/context/context.py
? "An MCP server with no tools: it offers a resource and a prompt."
: "一个没有工具的 MCP 服务端，只提供一个资源和一个提示词。"
? "The project's README"
: "项目的 README"
? "Asks for a review of some code"
: "请模型审查一段代码"

# exercises/11.1/http/http.go
? "HTTP is an MCP server on Streamable HTTP."
: "HTTP 是一个走 Streamable HTTP 的 MCP 服务端。"
? "endpoint returns the handler for /mcp."
: "endpoint 返回处理 /mcp 的 handler。"
? "2026-07-28 has no sessions."
: "2026-07-28 版没有会话。"
? "Words is the input of echo, and its output."
: "Words 既是 echo 的参数，也是它的返回值。"

# exercises/11.1/http/http_server.py
? "An MCP server on Streamable HTTP. The file is not called http.py, because that would hide Python's own http module."
: "一个走 Streamable HTTP 的 MCP 服务端。\n\n文件名不用 http.py，否则会遮蔽 Python 自带的 http 模块。"
? "Says the text back"
: "原样返回收到的文本"
? "Returns the web application that serves /mcp."
: "返回提供 /mcp 的 Web 应用。"
? "For a server on 127.0.0.1, the SDK refuses the Origin of other sites by default."
: "服务端在 127.0.0.1 上时，SDK 默认会拒绝 Origin 是其他网站的请求。"

# exercises/11.1/client/client.go
? "Client finds a tool by its description, and calls it."
: "Client 根据描述找到一个工具，然后调用它。"
? "allTools returns every tool that the server has."
: "allTools 返回服务端的全部工具。"
? "must returns the value, or ends the program if there is an error."
: "must 在没有错误时返回这个值，有错误就结束程序。"

# exercises/11.1/client/client.py
? "Finds a tool by its description, and calls it."
: "根据描述找到一个工具，然后调用它。"
? "Returns every tool that the server has."
: "返回服务端的全部工具。"

# exercises/11.1/reply/reply.go
? "Reply answers JSON-RPC requests, one a line, with no SDK."
: "Reply 不借助 SDK，直接响应 JSON-RPC 请求，每行一条。"
? "A request is a call of the method echo. A client may send many requests without waiting, and uses the id to match each response to its request."
: "request 是对 echo 方法的一次调用。客户端可以不等响应就连发多个请求，再靠 id 把响应和请求对上。"
? "RawMessage keeps the bytes as they were sent."
: "RawMessage 会原样保留收到的字节。"
? "It ends each message with a newline."
: "它会在每条消息末尾加上换行。"

# exercises/11.1/reply/reply.py
? "Answers JSON-RPC requests, one a line, with no SDK."
: "不借助 SDK，直接响应 JSON-RPC 请求，每行一条。"
? "Returns the response to a call of the method echo. A client may send many requests without waiting, and uses the id to match each response to its request."
: "返回一次 echo 调用的响应。\n\n客户端可以不等响应就连发多个请求，再靠 id 把响应和请求对上。"

# exercises/11.2/card/card.go
? "Card is an A2A agent that says hello. Callers find it by its agent card."
: "Card 是一个会问好的 A2A 智能体，调用方通过名片找到它。"
? "card describes the agent that runs at origin, such as \"http://127.0.0.1:8080\"."
: "card 返回智能体的名片。origin 是它运行的地址，例如 \"http://127.0.0.1:8080\"。"
? "The agent takes JSON-RPC requests at the path /a2a."
: "智能体在 /a2a 路径上接收 JSON-RPC 请求。"

# exercises/11.2/card/card.py
? "An A2A agent that says hello. Callers find it by its agent card."
: "一个会问好的 A2A 智能体，调用方通过名片找到它。"
? "Describes the agent that runs at origin, such as http://127.0.0.1:8080."
: "返回智能体的名片。origin 是它运行的地址，例如 http://127.0.0.1:8080。"
? "A greeting starts no task, so there is none to cancel."
: "问好不会创建任务，也就没有任务可取消。"

# exercises/11.2/task/task.go
? "Task is an A2A agent that turns a text into capitals."
: "Task 是一个把文本转成大写的 A2A 智能体。"
? "shout handles one message. It reports what happens by passing events to emit."
: "shout 处理一条消息，把事件传给 emit 来报告进展。"
? "The task comes first, so that the caller learns its id."
: "先发出任务，调用方才知道它的 id。"

# exercises/11.2/task/task.py
? "An A2A agent that turns a text into capitals."
: "一个把文本转成大写的 A2A 智能体。"
? "Handles one message, and reports what happens as events."
: "处理一条消息，用事件报告进展。"
? "The work is over at once, so there is nothing to stop."
: "这项工作瞬间就完成了，没有什么可取消的。"

# exercises/11.2/stream/stream.go
? "Stream is an A2A agent that downloads pages, and reports its progress."
: "Stream 是一个下载网页并报告进度的 A2A 智能体。"
? "It fetches any URL that its caller sends, so do not open it to the network."
: "调用方发来什么 URL，它就访问什么，所以不要把它开放到网络上。"
? "download returns the page at url. It gives up when ctx ends."
: "download 返回 url 上的网页。ctx 结束时放弃下载。"

# exercises/11.2/stream/stream.py
? "An A2A agent that downloads pages, and reports its progress. It fetches any URL that its caller sends, so do not open it to the network."
: "一个下载网页并报告进度的 A2A 智能体。\n\n调用方发来什么 URL，它就访问什么，所以不要把它开放到网络上。"
? "To cancel the task, the SDK raises CancelledError at an await."
: "取消任务时，SDK 会在某个 await 处抛出 CancelledError。"
? "The SDK calls this for CancelTask, and then cancels execute."
: "收到 CancelTask 时，SDK 先调用这个方法，再取消 execute。"

# exercises/11.2/input/input.go
? "Input is an A2A agent that takes orders, and asks the caller how many."
: "Input 是一个接订单的 A2A 智能体，会追问调用方要多少。"
? "order runs once for each message. So it runs twice for a task that asks a question: once for the order, and once for the answer."
: "order 每收到一条消息就运行一次。所以带追问的任务会让它运行两次：下单时一次，收到回答时一次。"

# exercises/11.2/input/input.py
? "An A2A agent that takes orders, and asks the caller how many."
: "一个接订单的 A2A 智能体，会追问调用方要多少。"
? "Runs once for each message. So it runs twice for a task that asks a question: once for the order, and once for the answer."
: "每收到一条消息就运行一次。\n\n所以带追问的任务会让它运行两次：下单时一次，收到回答时一次。"

# exercises/11.2/team/team.go
? "Team sends one question to every agent that has the skill for it."
: "Team 把一个问题发给所有具备相应技能的智能体。"
? "ask sends the question to one agent, and returns its answer or what went wrong."
: "ask 把问题发给一个智能体，返回它的答案或出错的原因。"

# exercises/11.2/team/team.py
? "Sends one question to every agent that has the skill for it."
: "把一个问题发给所有具备相应技能的智能体。"
? "Sends the question to one agent, and returns its answer."
: "把问题发给一个智能体，返回它的答案。"

# exercises/11.3/did/did.go
? "DID prints where the document of each did:wba identifier is published."
: "DID 打印每个 did:wba 标识符的文档发布在哪里。"
? "documentURL returns the address of the document of a DID, such as did:wba:example.com:user:alice."
: "documentURL 返回 DID 文档的地址。DID 形如 did:wba:example.com:user:alice。"
? "Split first, while the port's colon is still written as %3A."
: "先按冒号切分，这时端口前的冒号还写作 %3A，不会被切开。"

# exercises/11.3/did/did.py
? "Prints where the document of each did:wba identifier is published."
: "打印每个 did:wba 标识符的文档发布在哪里。"
? "Returns the address of the document of a DID, such as did:wba:example.com:user:alice."
: "返回 DID 文档的地址。DID 形如 did:wba:example.com:user:alice。"

# exercises/11.3/sign/sign.go
? "Sign prints the signature base of a request. That is the text which the sender signs, and which the receiver builds again to check the signature."
: "Sign 打印一个请求的签名原文。发送方签的就是这段文本，接收方验证签名时也要把它重新拼出来。"
? "A request is an HTTP request, with the list of its parts that are signed."
: "request 是一个 HTTP 请求，并列出了其中哪些部分参与签名。"
? "such as \"@method\" and \"content-digest\""
: "例如 \"@method\" 和 \"content-digest\""
? "as in the Signature-Input header, after \"sig1=\""
: "Signature-Input 请求头里 \"sig1=\" 之后的内容"
? "signatureBase returns the text to sign. values has the value of each component."
: "signatureBase 返回签名原文。values 里是各个部分的值。"

# exercises/11.3/sign/sign.py
? "Prints the signature base of a request. That is the text which the sender signs, and which the receiver builds again to check the signature."
: "打印一个请求的签名原文。\n\n发送方签的就是这段文本，接收方验证签名时也要把它重新拼出来。"
? "Returns the text to sign. components names the parts of the request that are signed, such as \"@method\". values has the value of every part, signed or not. params is the text of the Signature-Input header, after \"sig1=\"."
: "返回签名原文。\n\ncomponents 列出请求里参与签名的部分，例如 \"@method\"。\nvalues 里是所有部分的值，包括不参与签名的。\nparams 是 Signature-Input 请求头里 \"sig1=\" 之后的内容。"
? "Returns the Content-Digest header of a body."
: "返回请求体对应的 Content-Digest 请求头。"

# exercises/11.3/replay/replay.go
? "Replay is a server that accepts each signed request only once."
: "Replay 是一个服务端，同一个带签名的请求它只接受一次。"
? "guards seen: a copy may arrive at the same moment as its original"
: "保护 seen：重放的请求可能和原请求同时到达"
? "fresh reports whether a request is new. Its signature has been verified, so sig.DID, sig.Nonce and sig.Created really come from the sender. If you need the time, call now, which the grader can move forward."
: "fresh 判断请求是不是第一次出现。签名已经验证过，所以 sig.DID、sig.Nonce 和 sig.Created 确实来自发送方。需要当前时间的话请调用 now，判分器可以把它拨快。"
? "now returns the time. The grader skips four minutes by making the file $CLOCK_FILE."
: "now 返回当前时间。判分器创建 $CLOCK_FILE 这个文件，时间就快进四分钟。"
? "No DID has a space in it."
: "DID 里不会有空格。"
? "The callers' documents are on localhost."
: "调用方的 DID 文档都在 localhost 上。"
? "A body that was cut short fails its digest."
: "请求体不完整的话，摘要校验会失败。"

# exercises/11.3/replay/replay.py
? "A server that accepts each signed request only once."
: "一个服务端，同一个带签名的请求它只接受一次。"
? "Reports whether a request is new. Its signature has been verified, so signature.did, signature.nonce and signature.created really come from the sender. If you need the time, call time.time(), which the grader can move forward."
: "判断请求是不是第一次出现。\n\n签名已经验证过，所以 signature.did、signature.nonce 和\nsignature.created 确实来自发送方。\n需要当前时间的话请调用 time.time()，判分器可以把它拨快。"
? "Lets the grader skip four minutes, by making the file $CLOCK_FILE, and not wait for them."
: "判分器创建 $CLOCK_FILE 这个文件，时间就快进四分钟，不必真的等待。"

# exercises/11.3/crawl/crawl.go
? "Crawl lists the agents of a domain, by reading its discovery pages."
: "Crawl 读取一个域名的发现页，列出它下面的智能体。"
? "crawl prints the URL of each agent's description, starting from the page at url."
: "crawl 从 url 这一页开始，打印每个智能体的描述文件的 URL。"
? "read fetches one discovery page."
: "read 获取一页发现页。"

# exercises/11.3/crawl/crawl.py
? "Lists the agents of a domain, by reading its discovery pages."
: "读取一个域名的发现页，列出它下面的智能体。"
? "Prints the URL of each agent's description, starting from the page at url."
: "从 url 这一页开始，打印每个智能体的描述文件的 URL。"
? "Fetches one discovery page."
: "获取一页发现页。"

# exercises/11.3/hub/hub.go
? "Hub is an agent that joins a hub, and answers only its friend."
: "Hub 是一个加入 hub 的智能体，只回答朋友的问题。"
? "join connects to the hub at url as id, and offers the skill \"shout\"."
: "join 以 id 的身份连接 url 上的 hub，并提供 \"shout\" 技能。"
? "The signature proves who the caller is. Whether to answer is up to us."
: "签名只证明调用方是谁，回不回答由我们决定。"
? "shout is the skill: it returns the text in capitals."
: "shout 就是这项技能：把文本转成大写后返回。"

# exercises/11.3/hub/hub.py
? "An agent that joins a hub, and answers only its friend."
: "一个加入 hub 的智能体，只回答朋友的问题。"
? "The skill: returns the text in capitals."
: "这项技能把文本转成大写后返回。"
? "Joins the hub at url, offers the skill \"shout\", and stays."
: "加入 url 上的 hub，提供 \"shout\" 技能，并保持在线。"

# exercises/11.4/choose/choose.go
? "Choose names the layers that a project needs."
: "Choose 给出一个项目需要哪几层协议。"
? "layers gives the layer for each need: \"mcp\", \"a2a\", \"anp\" or \"none\"."
: "layers 是每项需求对应的层：\"mcp\"、\"a2a\"、\"anp\" 或 \"none\"。"
? "Plain function calling is enough."
: "普通的函数调用就够了。"
? "One tool is used by many applications."
: "同一个工具要给多个应用使用。"
? "Agents in one program can call each other."
: "同一个程序里的智能体可以直接互相调用。"
? "The work is long, and the agent may ask questions."
: "工作耗时长，智能体还可能追问。"
? "It is another company, but it has our token."
: "虽然是另一家公司，但它有我们发的令牌。"
? "Nobody has given them an account."
: "没有人给他们开过账号。"
? "layersFor returns the layers of a project that has these needs."
: "layersFor 返回有这些需求的项目要用到哪几层。"

# exercises/11.4/choose/choose.py
? "Names the layers that a project needs."
: "给出一个项目需要哪几层协议。"
? "The layer for each need: \"mcp\", \"a2a\", \"anp\" or \"none\"."
: "每项需求对应的层：\"mcp\"、\"a2a\"、\"anp\" 或 \"none\"。"
? "Returns the layers of a project that has these needs."
: "返回有这些需求的项目要用到哪几层。"

# exercises/11.4/wrap/wrap.go
? "Wrap is an A2A agent whose work is done by an MCP tool."
: "Wrap 是一个 A2A 智能体，实际工作交给 MCP 工具完成。"

# exercises/11.4/wrap/wrap.py
? "An A2A agent whose work is done by an MCP tool."
: "一个 A2A 智能体，实际工作交给 MCP 工具完成。"

# exercises/11.4/capstone/capstone.go
? "Capstone is one agent with all three layers. Callers find it and prove who they are with ANP, they give it tasks with A2A, and an MCP tool does the work."
: "Capstone 是一个三层俱全的智能体。调用方通过 ANP 找到它并证明身份，通过 A2A 交给它任务，实际工作由 MCP 工具完成。"
? "translate does one task, with the MCP tool translate."
: "translate 调用 MCP 工具 translate，完成一个任务。"
? "newCard returns the card of the agent that runs at origin."
: "newCard 返回智能体的名片。origin 是它运行的地址。"
? "owners is an interceptor: the SDK runs its Before method before every A2A call."
: "owners 是一个拦截器：每次 A2A 调用之前，SDK 都会先运行它的 Before 方法。"
? "The SDK shows a task only to the user who started it."
: "SDK 只让创建任务的用户看到这个任务。"
? "newSite returns everything that the agent with this identity serves."
: "newSite 返回这个身份的智能体对外提供的全部内容。"
? "Handle verifies the signature and refuses a replay, before endpoint runs."
: "Handle 先验证签名、拒绝重放，然后才运行 endpoint。"
? "In this exercise, the callers publish their DID documents on localhost."
: "在这道练习里，调用方的 DID 文档都发布在 localhost 上。"

# exercises/11.4/capstone/capstone.py
? "One agent with all three layers. Callers find it and prove who they are with ANP, they give it tasks with A2A, and an MCP tool does the work."
: "一个三层俱全的智能体。\n\n调用方通过 ANP 找到它并证明身份，通过 A2A 交给它任务，实际工作由 MCP 工具完成。"
? "Does one task, with the MCP tool translate."
: "调用 MCP 工具 translate，完成一个任务。"
? "Gets every A2A request, before the SDK does."
: "每个 A2A 请求都先经过这里，再交给 SDK。"
? "Returns everything that the agent serves."
: "返回智能体对外提供的全部内容。"
? "Loop is a host: it answers one question with a model and the tools of an MCP server."
: "Loop 是一个宿主：借助模型和 MCP 服务端的工具回答一个问题。"
? "It reads OPENAI_BASE_URL and OPENAI_API_KEY. The option allows plain HTTP, but only to this machine."
: "它会读取 OPENAI_BASE_URL 和 OPENAI_API_KEY。这个选项允许使用明文 HTTP，但仅限本机。"
? "runCall makes one call, and returns the text to send to the model."
: "runCall 执行一个调用，返回要发给模型的文字。"
? "ask returns the model's answer."
: "ask 返回模型的回答。"
? "A host: it answers one question with a model and the tools of an MCP server."
: "一个宿主：借助模型和 MCP 服务端的工具回答一个问题。"
? "It reads OPENAI_BASE_URL and OPENAI_API_KEY."
: "它会读取 OPENAI_BASE_URL 和 OPENAI_API_KEY。"
? "Makes one call, and returns the text to send to the model."
: "执行一个调用，返回要发给模型的文字。"
? "Returns the model's answer, or None if it gives none."
: "返回模型的回答；没有回答就返回 None。"
? "Assistant is an A2A agent with a model and a memory, which can ask another agent."
: "Assistant 是有模型、有记忆的 A2A 智能体，还能向别的智能体提问。"
? "askAgent sends the question to the other agent. The model gets the answer, or the error."
: "askAgent 把问题发给另一个智能体。返回的答案或错误都会转告模型。"
? "toolboxWithAgent has the tools of an MCP server, and ask_agent."
: "toolboxWithAgent 包含 MCP 服务端的工具，再加上 ask_agent。"
? "guards conversations, because messages may come at the same time"
: "保护 conversations，因为多条消息可能同时到达"
? "conversationOf returns the conversation that a message belongs to."
: "conversationOf 返回这条消息所属的对话。"
? "An A2A agent with a model and a memory, which can ask another agent."
: "有模型、有记忆的 A2A 智能体，还能向别的智能体提问。"
? "Sends the question to the other agent, and returns the text to send to the model."
: "把问题发给另一个智能体，返回要发给模型的文字。"
? "It holds either a message or a task."
: "里面要么是一条消息，要么是一个任务。"
? "The message, or the task's artifacts."
: "消息的文本，或者任务的产出物。"
? "The tools of an MCP server, and ask_agent."
: "MCP 服务端的工具，再加上 ask_agent。"
? "Returns the earlier messages of this conversation. host.ask adds the new ones to the list."
: "返回这段对话之前的消息。host.ask 会把新消息追加到这个列表里。"
