# 键的含义见英文版。

weather:
  title: 写第一个工具
  task: 模型只能调用服务端列出来的工具。它对一个工具的了解只有三样：名字、描述和输入 schema（说明这个工具接收哪些参数）。这个服务端已经有 get_time 工具，请再加一个 get_weather：传入城市，返回当地天气。文件里的天气表查得到就用表里的，查不到可以随便编一个，也可以报错。
  contract: 一个使用 stdio 的 MCP 服务端。工具 get_weather 要有描述，有一个必填的字符串参数 "city"。返回的文本里要有城市名和天气：Beijing 是 "sunny"（或“晴”），London 是 "rainy"（或“雨”）。其他城市的天气随意，也可以返回工具错误并说明原因。
  todo: 在这里加上 get_weather 工具，可以照着 get_time 写。
  todo_function: 在这里写 get_weather 的输入类型和函数。
  hint: 一个工具需要三样东西：参数的定义、干活的函数、在服务端上的注册。先找出 get_time 的这三样，再照着写。schema 不用手写，SDK 会根据你写的类型生成。
  go: 定义一个带 City 字段的结构体，加上标签 `json:"city"`。仿照 getTime 写一个函数，接收这个结构体，返回 Report。然后在 main 里用 mcp.AddTool 注册它，Name 和 Description 都要填。
  python: '在 @server.tool() 下面写 def get_weather(city: str) -> str，并写上 docstring，它会成为工具的描述。FORECASTS.get(city, "多云") 可以查表，查不到时返回默认值。'
  lesson: 现在任何 MCP 宿主都能列出并调用你的工具，你不必为其中哪一个单独写代码。
  listed:
    title: 工具列表里应有 get_weather
    why: 宿主只会把 tools/list 返回的工具交给模型
  described:
    title: get_weather 应有描述，city 应为必填参数
    why: 模型靠描述挑选工具，再严格按 schema 里的名字填参数，大小写也不能差
  call:
    title: 返回结果里应有所问的城市，以及天气表里它的天气
    why: 模型只看得到返回结果，所以结果里要说明这是哪个城市的天气。请用传入的城市名原样查表
  unknown:
    title: 其他城市应得到带城市名的回答，或者工具错误
    why: 模型可能问到任何城市，不只是表里的那几个

divide:
  title: 修好一个会隐瞒错误的计算器
  task: '这个 divide 工具有很多教程里常见的毛病：会丢掉小数，会拒绝一些本来有答案的除法，出错时还把一句 "Error: …" 当作成功结果返回，别的程序会把这句话当成商。请重写它：任意两个数都能相除；除数为零时返回工具错误（也就是标明了失败的结果），并说明原因。'
  contract: 一个使用 stdio 的 MCP 服务端。工具 divide 接收数字 "a" 和 "b"（可能是负数或小数），以文本返回 a / b。b 为 0 时返回工具错误，文本里要有“零”、"zero" 或数字 0。
  todo: 请重写这个工具。参数类型、判断条件、除法本身和报错方式都要看一看。
  hint: 先让所有除法都算对，包括小数和负数，再处理失败的情况。MCP 的失败分两种：协议错误告诉宿主“请求本身有问题”；工具错误（带 isError 的结果）告诉模型“工具执行了，但没成功”。这里需要后一种。
  go: 两个参数都用 float64，只在 in.B == 0 时拒绝。把 error（比如 fmt.Errorf 的结果）作为函数的第三个返回值，SDK 就会生成带 isError 和错误文本的结果。
  python: 两个参数都用 float，用 / 而不是 //。b == 0 时 raise ToolError("…")，写上原因。其他异常的文本可能含有机密，所以 SDK 不会把它交给模型。
  lesson: isError 告诉程序“调用失败了”，文本告诉模型“该怎么改”。
  quotient:
    title: 除法应算出正确的结果
    why: 模型会直接采信工具返回的数字。不要四舍五入，也不要丢掉正负号
  error:
    title: 除以零应返回工具错误
    why: 宿主不会去读文本，写上 "Error" 它也不知道，它只看 isError。返回协议错误也不行，因为模型可能根本看不到
  reason:
    title: 错误里应说明原因
    why: 只知道失败而不知道原因，模型多半会原样再调一次

logs:
  title: 别把日志写到 stdout
  task: 使用 stdio 时，宿主会读取服务端的标准输出（stdout），并把每一行都当作协议消息。这个服务端用好几种方式把日志也写到了那里，有些宿主遇到这种情况会直接断开。请找出所有写 stdout 的地方，把日志改写到标准错误（stderr）。
  contract: 一个使用 stdio 的 MCP 服务端。工具 greet 接收 "name"，返回包含这个名字的文本，并把名字记到 stderr。stdout 上只能有协议消息。
  todo: 这个 logger 写的是 stdout。先改好它，再把另外三处写 stdout 的地方也改成用它。
  hint: 程序有两个输出流：宿主会解析 stdout，而把 stderr 存进它的日志文件。没通过时，“收到”那一行就是还留在 stdout 上的内容，在文件里搜它即可。
  go: 把 logger 的输出改成 os.Stderr，再把每处 fmt.Println 和 os.Stdout.WriteString 换成 logger.Info("greeting", "name", in.Name) 这样的调用。
  python: 把 basicConfig 的参数改成 stream=sys.stderr，再把每处 print 和 sys.stdout.write 换成 logger.info("greeting %s", name) 这样的调用。
  lesson: 宿主连不上 stdio 服务端时，先看看服务端里有没有 print。
  call:
    title: greet 的回答里应有这个名字
    why: 改日志不应该改变工具的行为
  stdout:
    title: stdout 上应只有协议消息
    why: 宿主会把那里的每一行都当作 JSON-RPC 来解析
  stderr:
    title: 日志里仍应记下名字
    why: 没有日志，你就无从知道宿主运行你的服务端时发生了什么

project:
  title: 自己设计一个服务端
  task: |
    这次从零开始。想一件你希望模型替你做的事，比如记购物清单、换算单位、统计字数，然后为它写一个 MCP 服务端，至少要有两个工具，名字和参数都由你定。写完以后，可以把它装进你的编辑器。

    工具该做什么只有你知道，所以测试用的调用也由你来写，列在旁边的 calls.txt 里。每次判分都会真的执行这些调用，此外不会调用你的工具。
  contract: 一个使用 stdio 的 MCP 服务端，有两个或更多工具，每个工具都有自己的描述，至少一个工具有必填参数。calls.txt 里每个工具都要有一个成功的调用，另外至少要有一个因为参数值不对而失败的调用。这些调用要试到：参数的每个可选值，可选参数传和不传两种情况，以及每个必填的文本或列表为空的情况。调用失败时要返回工具错误并说明原因。服务端要能通过 "protocols check"。
  todo: 在这里写出整个服务端：导入、创建服务端、你的工具，以及启动它的那一行。
  hint: 一步一步来，每步都保存一次。先创建一个没有工具的服务端，让它在 stdio 上跑起来；再像 11.1/weather 那样加一个工具，然后加第二个；接着在 calls.txt 里给每个工具写一个调用，还缺哪些行，判分器会告诉你；最后像 11.1/divide 那样，让工具拒绝空文本之类用不了的值。
  go: 导入 "github.com/modelcontextprotocol/go-sdk/mcp"。在 main 里先调用 mcp.NewServer，再为每个工具调用 mcp.AddTool，最后调用 server.Run(context.Background(), &mcp.StdioTransport{})。结构体字段的标签里没有 omitempty，它就是必填参数。没有参数的工具用 struct{} 作输入。
  python: 开头写 from mcp.server import MCPServer 和 server = MCPServer("名字")，结尾写 server.run()。每个工具都是 @server.tool() 下面的一个函数，要有类型注解和 docstring。没有默认值的参数就是必填参数，类型写成 Literal["a", "b"] 就会生成 enum。ToolError 在 mcp.server.mcpserver.exceptions 里。
  lesson: 判分器只执行 calls.txt 里的调用，看它们的成败是否和你写的一致。回答的内容对不对，它判断不了，请自己看一看。
  tools:
    title: 服务端应列出至少两个工具
    why: 宿主靠 tools/list 得知服务端能做什么。请在启动服务端之前注册好每个工具
  described:
    title: 每个工具都应有自己的描述
    why: 模型要靠描述在你的几个工具之间做选择
  arguments:
    title: 应至少有一个工具带必填参数
    why: 模型从 schema 得知哪些参数必须填
  names:
    title: calls.txt 里的名字应与服务端列出的一致
    why: 服务端没有列出这个工具，或者工具没有这个参数。注意大小写
  covered:
    title: calls.txt 应试到每个工具和它的各个参数
    why: 判分器只执行你列出的调用
  refusal:
    title: calls.txt 里应有一个因参数值不对而失败的调用
    why: 请加一个 fails 行，传入你的工具应该拒绝的值，比如负的数量。必填参数要给全，类型也要对，否则 SDK 会直接拒绝，测不到你自己写的规则
  calls:
    title: 每个调用的成败应与 calls.txt 所写的一致
    why: 调用失败时要返回工具错误，模型才能看到原因
  check:
    title: 服务端应能通过 protocols check
    why: 它违反了 MCP 的某条规则，或者它的某个资源、提示词会报错。想知道是哪一处，请运行 "protocols check --"，后面接上启动服务端的命令

loop:
  title: 修好智能体循环
  task: 很多教程里的循环就是这样写的。模型每次只发一个正确的调用时，它能正常工作。可真实的模型会一次要求多个调用，会遇到工具报错，会写出不合法的 JSON，会编造工具名，有时还停不下来。判分器就扮演这样一个模型。请修好这个循环，让模型的每个调用都能得到结果。
  contract: 程序从 stdin 读一个问题，把 $MCP_URL 上 MCP 服务端的工具交给 $OPENAI_BASE_URL 上的模型，最后打印模型的回答。每个调用都要有结果，结果里包含工具返回的全部文本。调用失败时，结果里要写明失败（比如加上“Error:”）和原因。参数不是合法 JSON 的调用不能执行，这段 JSON 也不能原样发回给模型。一个问题至少要允许请求模型 4 次，最多 20 次就必须放弃。
  todo_call: 遇到不合法的 JSON 或不存在的工具，程序会在这里退出。请改成返回一段文字，告诉模型错在哪里。不合法的参数还要换成 "{}"，因为它会随模型的消息一起发回去。
  todo_error: 如果工具失败了，要在返回的文字里写明。
  todo_limit: 每次请求都要花钱。请把上限改成 4 到 20 之间的数。
  todo_several: 这里只执行了第一个调用。请全部执行。
  hint: 按检查的顺序，一次修一个问题。模型的 API 要求每个调用都对应一条 role 为 "tool" 的消息，不管调用成功还是失败。这种消息只有文本，没有 isError，所以“失败了”只能写在文本里。
  go: 用 for i := range reply.ToolCalls 遍历所有调用。result.IsError 表示工具错误。用 json.Valid 判断 JSON 是否合法；不合法就设置 function.Arguments = "{}"，再返回 "Error:" 加原因。log.Fatal 那里也改成返回这样的文字。
  python: 用 for call in reply.tool_calls 遍历所有调用。result.is_error 表示工具错误。把 json.loads 放进 try，捕获 json.JSONDecodeError 后设置 function.arguments = "{}"，再返回 "Error:" 加原因。call_tool 放进另一个 try。
  lesson: 调用失败也是一种结果。模型读到以后会换个办法再试；如果它一直不成功，就由你设的上限来叫停。
  turns:
    title: 模型应拿到工具列表和每一轮调用的结果
    why: 模型没有记忆。每次请求都要带上问题、模型之前的每条消息，以及每个结果的全部文本
  several:
    title: 同一轮的三个调用应各有各的结果
    why: 模型靠 tool_call_id 把结果和调用对应起来
  error:
    title: 工具的错误应转告模型
    why: 模型知道了原因才能改正。同一轮里的其他调用也照样需要结果
  broken:
    title: 不合法的 JSON 和不存在的工具不应让循环中断
    why: 模型会犯这类错误，告诉它以后通常就能改对
  endless:
    title: 模型一直不给回答时，循环应停下来
    why: 每次请求都要花钱，而且一次比一次长

context:
  title: 提供资源和提示词
  task: 除了供模型调用的工具，服务端还能提供两样东西：资源是供应用读取的数据，提示词是供用户挑选并填写的消息模板。请把项目的 README 作为资源提供出来，再提供一个请求代码评审的提示词。
  contract: 一个使用 stdio 的 MCP 服务端。资源 file:///README.md 的内容是 $README 所指文件的文本。提示词 code_review 有必填参数 "code"，返回一条包含这段代码的用户消息。
  todo: 在这里把资源和提示词加到服务端上。
  hint: 资源用 URI 标识，提示词用名字标识。提示词还要声明自己的参数，宿主据此给用户显示表单。
  go: server.AddResource 接收一个 *mcp.Resource（填 URI 和 Name）和处理函数 readme。server.AddPrompt 接收一个 *mcp.Prompt 和处理函数 review，其中 Arguments 是 []*mcp.PromptArgument，每项填 Name 和 Required。
  python: '在 @server.resource("file:///README.md") 下面写一个函数，返回 README.read_text(encoding="utf-8")。在 @server.prompt() 下面写 def code_review(code: str) -> str，它返回的文本会成为一条用户消息。'
  lesson: 三者的区别在于由谁决定使用：工具由模型决定，资源由应用决定，提示词由用户决定。
  resource:
    title: README 应在资源列表里，并且读得出来
    why: 应用先在列表里找到资源，再按 URI 读取
  prompt:
    title: code_review 应要求提供代码，并把它填进消息
    why: 宿主只会向用户询问提示词声明过的参数，再把得到的用户消息发给模型

http:
  title: 通过 HTTP 提供服务
  task: 使用 stdio 时，每个宿主各自启动一份服务端；使用 Streamable HTTP 时，多个宿主可以共用一份。请在 /mcp 上提供这个服务端，协议版本为 2026-07-28。用户打开的任何网页都能向本机端口发请求，所以要拒绝来自其他网站的请求。
  contract: 在 $ADDR（即 127.0.0.1:$PORT）的 /mcp 上提供 Streamable HTTP 的 MCP 2026-07-28。工具 echo 原样返回 "text"。Origin 请求头是其他网站或 "null" 时，返回 403。
  todo: 在这里提供 MCP 服务，但不接受其他网站的页面发来的请求。
  hint: 工具不用改，变的只是传输方式。2026-07-28 版没有会话。浏览器会在 Origin 请求头里写明请求来自哪个网站。如果你自己检查它，要比较完整的主机名，因为以 "localhost." 开头的域名谁都能有。
  go: mcp.NewStreamableHTTPHandler 接收一个 func(*http.Request) *mcp.Server，以及设置了 Stateless 的 &mcp.StreamableHTTPOptions。它不检查 Origin，所以要再用 http.NewCrossOriginProtection().Handler 包一层。
  python: server.streamable_http_app(stateless_http=True) 会返回这个应用。它默认检查 Origin，但如果像很多教程那样传入 host="0.0.0.0"，就不再检查了。
  lesson: 不管用哪种传输方式，消息都一样，变的是谁能访问到你的服务端。
  call:
    title: 应能通过 HTTP 以 2026-07-28 版调用
    why: 这个版本的客户端单独发送每个请求，没有握手，也没有会话
  origin:
    title: 应拒绝其他网站的页面
    why: 否则用户访问的任何网站都能调用你的工具。localhost.evil.example 这样的域名也属于其他网站

client:
  title: 写一个会翻页的客户端
  task: 这次写宿主这一侧。这个客户端按描述查找工具并调用它，遇到小的服务端没有问题。但大的服务端会分页返回工具列表，而它只读第一页。请让它取回完整的列表。注意，空页不一定是最后一页。
  contract: 从 stdin 读入一段描述，在 $MCP_URL 的 Streamable HTTP 服务端上找到对应的工具，不带参数调用它，打印结果文本后退出。
  todo: 这里只读了第一页。
  hint: 除了最后一页，每页都带一个 nextCursor（游标），标记下一页从哪里开始。把它原样发回去就能拿到下一页，别忘了保留已经拿到的工具。
  go: 写一个循环：把 page.NextCursor 作为 mcp.ListToolsParams 的 Cursor 传入，并追加每一页的 Tools，游标为空时结束。
  python: 写一个循环：调用 await client.list_tools(cursor=cursor)，把 page.tools 加进列表。下一页的游标是 page.next_cursor，最后一页时为 None。
  lesson: MCP 的各种列表都可能分页，工具、资源和提示词都一样。
  first:
    title: 应能找到并调用第一页的工具
    why: 每一页的工具都要保留，包括第一页
  later:
    title: 后面各页的工具也应能找到
    why: 一页有多长由服务端决定，也可能是空页。只要还有游标，列表就没有结束

reply:
  title: 不用 SDK 写 JSON-RPC
  task: 去掉 SDK，stdio 服务端其实很简单：读一行 JSON，写一行 JSON。响应的 id 必须和请求的相同。id 由客户端决定，而这个程序只能处理其中一部分，请让它全都能处理。
  contract: 从 stdin 逐行读取 JSON-RPC 2.0 请求，直到输入结束。依次在 stdout 上各回答一行，result 为请求的 params.text。
  todo: id 是 7 时没问题，是 "a7" 就不行了。请把 id 原样带回。
  hint: id 可以是字符串，也可以是任意大的数字。它可能是 0 或 ""，而且 "7" 和 7 是两个不同的 id。你不需要知道它的含义，所以不要转换它。
  go: encoding/json 里有一个类型，能原样保存一个值的字节，再原样写回去。它的名字以 Raw 开头。
  python: json.loads 本来就会保留字符串，多大的整数也不会丢精度。直接把 request["id"] 放进响应即可，不要用 int()、str() 或 or。
  lesson: 属于对方的值，比如 id 和游标，都要原样发回。
  number:
    title: 数字 id 应原样带回
    why: 客户端靠 id 把响应和请求对上。零和负数也是合法的 id
  string:
    title: 字符串 id 应原样带回
    why: 很多客户端用字符串作 id，它们会一直等不到这个响应
  big:
    title: 很大的数字 id 也应原样带回
    why: 客户端只认它发出去的那个 id

card:
  title: 发布名片
  task: 这个智能体能工作，但没人用得了它，因为它的名片几乎是空的。名片是一份 JSON 文档，告诉调用方这个智能体是什么、消息该发到哪里（接口），以及它会做什么（技能）。请把名片写完整。智能体在哪个路径上应答，可以看文件末尾。
  contract: 一个使用 JSON-RPC 的 A2A 1.0 智能体，监听 $ADDR（即 127.0.0.1:$PORT），名片位于 /.well-known/agent-card.json。名片要有名字、描述、版本、能力、默认的输入和输出格式（如 "text/plain"）、一个接口和一项技能。接口包含智能体的完整 URL、协议绑定 "JSONRPC" 和协议版本 "1.0"。技能的 id 是 "greet"，还要有名字、描述和至少一个标签。
  todo: 补上其余字段，包括 supportedInterfaces 和 skills，可以参考讲义里那个助手的名片。A2A 里的 defaultInputModes，在 Python 里写作 default_input_modes，在 Go 里写作 DefaultInputModes，其他字段依此类推。
  hint: 保存文件后，“期望”那一行会列出还缺哪些字段。其中 supportedInterfaces 和 skills 是对象列表。端口每次运行都不一样，所以接口的 URL 要用 origin 加上智能体的路径拼出来。
  go: 填上 Description、Version、DefaultInputModes 和 DefaultOutputModes。SupportedInterfaces 是 []*a2a.AgentInterface，可以用 a2a.NewAgentInterface(url, a2a.TransportProtocolJSONRPC) 生成一项。Skills 是 []a2a.AgentSkill，每项填 ID、Name、Description 和 Tags。
  python: 填上 description、version、default_input_modes 和 default_output_modes。supported_interfaces 是 AgentInterface(url=…, protocol_binding=…, protocol_version=…) 的列表，skills 是 AgentSkill(id=…, name=…, description=…, tags=[…]) 的列表。
  lesson: 调用方对你的智能体的了解全部来自名片。名片只写技能，不写背后用了哪些工具。
  fields:
    title: 名片应填齐必填字段
    why: 严格的客户端会拒绝缺少必填字段的名片。必填的列表（比如 skills）至少要有一项（skills.0），必填的文本不能为空
  url:
    title: 智能体应在名片所写的地址上应答
    why: 调用方会把消息发到名片上的 URL（包括路径），并使用名片上写的协议版本
  skill:
    title: 名片上应有 greet 技能
    why: 其他智能体根据技能决定找谁帮忙

assistant:
  title: 有模型、有记忆的智能体
  task: 这个智能体运行的是讲义里的循环，它的模型还能向另一个智能体提问。它有两个毛病：一是每处理完一条消息就把对话忘了；二是对方的任务失败时，模型只拿到一个空结果，不知道原因。请把两处都修好。调用方、模型和另一个智能体都由判分器扮演。
  contract: 监听 $ADDR 的 A2A 智能体。它交给 $OPENAI_BASE_URL 上的模型两类工具：$MCP_URL 上 MCP 服务端的工具，以及 ask_agent，后者把参数 "question" 发给 $AGENT_URL 上的智能体。模型的回答就是任务的产出物。模型能看到同一个 contextId 下之前的问答，看不到别的对话。两段对话可以同时进行。对方没有完成任务时，结果里要写明，并附上它状态消息里的文字。一个问题最多请求模型 20 次，之后任务应以失败结束。
  todo_agent: 任务可能失败、被拒绝，或者暂停下来追问。只要它没有完成，就把任务状态告诉模型；有状态消息的话，再加上其中的文字。
  todo_memory: 这里每次都从头开始。请给每段对话保存一份历史。
  hint: 每条消息都会新建一个任务，所以靠任务 id 找不到对话，要靠上下文的 id。至于另一个毛病：响应里没有 error，只说明请求被接受了。事情办得怎么样要看任务状态，原因写在状态消息里。
  go: 用 req.ContextID 作 conversations 的键，没有就放入一个 &host.Conversation{}。把 task.Status.State 和 a2a.TaskStateCompleted 比较，不相等就返回 error。原因用 kit.Text(task.Status.Message) 取，注意这条消息可能是 nil。
  python: 在函数外面建一个字典，然后返回 histories.setdefault(context.context_id, [])。在 ask_agent 里，用 response.HasField("task") 区分任务和消息，再把 response.task.status.state 和 types.TaskState.TASK_STATE_COMPLETED 比较。原因用 helpers.get_message_text(response.task.status.message) 取。
  lesson: 一个上下文就是一段对话，记住它是你的智能体的事。在模型看来，另一个智能体就是一个可能失败的工具。
  answer:
    title: 模型的回答应成为任务的产出物
    why: 智能体先运行循环，把回答作为产出物发出，再把任务标为完成
  memory:
    title: 模型应看到同一上下文里之前的问答
    why: 模型没有记忆，历史要由智能体保存。每条消息的任务 id 都不同，不变的只有 contextId
  apart:
    title: 同时进行的两段对话应互不相混
    why: 一个调用方的消息出现在了另一个调用方的对话里，或者丢了。请给每个 contextId 各存一份历史
  peer:
    title: 另一个智能体的回答应转告模型
    why: 智能体可能直接回一条消息，也可能返回一个任务，结果在产出物里。两者都可能有多个片段
  peer-fails:
    title: 另一个智能体失败时，应把原因告诉模型
    why: 失败、被拒绝或等待输入的任务没有产出物，原因写在状态消息里
  endless:
    title: 模型一直不给回答时，任务应以失败结束
    why: 调用方需要知道这次没有回答，而且之后对话还要能继续

task:
  title: 完成任务并交付产出物
  task: 这个智能体只回复一条普通消息，调用方没有任务可以跟踪，事后也无从查询。请改成用任务来完成。智能体通过发送事件来汇报任务：先发送新建的任务，再发送每次状态变化和每个结果，结果叫作产出物。请把答案作为产出物交付，并把任务标为完成。
  contract: 一个使用 JSON-RPC 的 A2A 1.0 智能体，监听 $ADDR（即 127.0.0.1:$PORT）。每条消息开启一个任务，任务完成时带有产出物：消息文本的大写形式。
  todo_go: |
    不要回复这条消息，改为依次 emit 任务、产出物和最终状态。生成事件的函数如下：

    新任务：a2a.NewSubmittedTask(req, req.Message)
    产出物：a2a.NewArtifactEvent(req, a2a.NewTextPart("文本"))
    状态变化：kit.Status(req, a2a.TaskStateWorking, "文本")

    其他状态还有 a2a.TaskStateCompleted 和 a2a.TaskStateFailed。
  todo_python: |
    不要回复这条消息，改为依次发送任务、产出物和最终状态。可以用 SDK 里的这些：

    创建任务：helpers.new_task_from_user_message(context.message)
    发送任务：await event_queue.enqueue_event(task)
    发送后续事件：TaskUpdater(event_queue, task.id, task.context_id)
    创建产出物的片段：helpers.new_text_part("文本")

    TaskUpdater 有这几个异步方法：start_work()、add_artifact([片段])、complete() 和 failed()。
  hint: 事件的顺序很重要。任务要最先发，因为其他事件都要引用它；完成状态要最后发，因为任务结束后就不再接受事件。答案要放在产出物里，而不是状态消息里。
  go: 调用三次 emit，依次传入 a2a.NewSubmittedTask、a2a.NewArtifactEvent 和状态为 a2a.TaskStateCompleted 的 kit.Status。它们的参数见 TODO 里的说明。
  python: 用 helpers.new_task_from_user_message 创建任务，并用 enqueue_event 发出去。再创建 TaskUpdater，先 await updater.add_artifact([helpers.new_text_part(answer)])，后 await updater.complete()。每个 await 都不能漏。
  lesson: 任务有 id 和状态，所以调用方可以先离开，回头再来取结果。结果就在任务的产出物里。
  completed:
    title: 消息应开启任务，任务最终应完成
    why: 调用方靠任务的状态判断事情有没有办成。任务要先于其他事件发出
  artifact:
    title: 答案应放在任务的产出物里
    why: 调用方从产出物里取结果。状态消息只用来说明进展，而任务结束后才发的产出物会丢失

stream:
  title: 汇报进度，响应取消
  task: 这个智能体负责下载网页。它在全部做完之前一声不吭，任务取消了也照样下载。请让它每下载完一页就立即汇报，并在任务取消时停止下载。
  contract: 一个使用 JSON-RPC、支持流式的 A2A 1.0 智能体，监听 $ADDR（即 127.0.0.1:$PORT）。消息内容是用空格分隔的若干 URL。按顺序下载，每下载完一个就发送 working 状态，状态消息为该页的文本，最后完成任务。收到 CancelTask 时要断开正在进行的下载。
  todo: 汇报这一页的内容，并改用可以取消的方式下载。
  hint: 任务可以多次发送 working 状态，每次带一条新消息。调用方取消时，SDK 会修改任务状态并通知你的代码，但下载必须留意这个通知才会停下来。
  go: 每次下载后 emit kit.Status(req, a2a.TaskStateWorking, page)。SDK 取消的是 ctx，所以要把 ctx 传给 download，而不是 context.Background()。
  python: httpx.get 会阻塞整个智能体，请改用 response = await web.get(url)，SDK 能够打断 await。然后调用 await updater.update_status(TaskState.TASK_STATE_WORKING, a2a_kit.say(updater, response.text))。
  lesson: canceled 状态只是一个标记，真正停下工作要靠你自己的代码。
  progress:
    title: 每下载完一页就应立即汇报
    why: 没有进度汇报，调用方就分不清任务是慢还是卡住了
  cancel:
    title: 任务取消后应停止下载
    why: 否则没人要的工作还在继续，可能还在花钱

input:
  title: 向调用方追问
  task: 你点“饺子”，这个智能体就猜你只要一个。请改成追问：暂停任务，问“要几个？”，得到回答后再完成任务。可能同时有好几个订单在等回答，甚至出自同一段对话（上下文）。
  contract: 一个使用 JSON-RPC 的 A2A 1.0 智能体，监听 $ADDR（即 127.0.0.1:$PORT）。新消息是一个菜名，它的任务停在 input-required 并附带一个问题。发给该任务的下一条消息是数量，任务完成时的产出物为 "数量 x 菜名"。
  todo: 先问要几个，得到回答后再交付。
  hint: 不要原地等回答。设置好状态就返回，回答到来时 SDK 会再次调用这个函数。也不需要用变量记住菜名，任务的历史里保存着之前的消息。
  go: 新任务的 req.StoredTask 为 nil，这时先 emit 任务，再 emit a2a.TaskStateInputRequired。否则，菜名在 req.StoredTask.History[0] 里，数量在 req.Message 里。
  python: 新任务的 context.current_task 为 None，这时先开启任务，再 await updater.requires_input(a2a_kit.say(updater, "要几个？"))。否则用 a2a_kit.updater_for 取得 updater，用 helpers.get_message_text(context.current_task.history[0]) 取得菜名。
  lesson: 暂停的任务只是一份存着的数据，没有代码在等它，所以停上几天也没关系。
  asks:
    title: 收到新订单应暂停并提问
    why: 状态告诉调用方智能体在等回答，状态消息告诉调用方它想知道什么
  resumes:
    title: 得到回答后应完成同一个任务
    why: 第二条消息里只有数量，菜名在第一条里
  apart:
    title: 同时进行的订单应互不干扰
    why: 同一个上下文里有多个任务同时暂停，回答的顺序也不固定。所以菜名要跟着任务走，不能放在一个共用变量里，也不能按上下文保存

team:
  title: 按技能找智能体，并行提问
  task: 这个协调者会把问题挨个发给它知道的每个智能体。请改成只问名片上有这项技能的智能体，并且同时发问。
  contract: 从 stdin 读入技能 id 和一个单词的问题。$AGENTS 是用空格分隔的若干 A2A 1.0 智能体的基础 URL。把问题同时发给所有具备该技能的智能体，每行打印一个回复的文本，然后退出。
  todo: 只问有这项技能的智能体，并且不要等一个答完再问下一个。
  hint: 一张名片上有多项技能，要找的可能是其中任何一项，比较时 id 要完全相同。先把所有调用都发起，再统一等待回答。
  go: 把 card.Skills 里每一项的 ID 和 skill 比较。calls.Go(func() { … }) 会在 goroutine 里运行函数，calls.Wait 会等它们全部结束。
  python: 把 card.skills 里每一项的 id 和 skill 比较。先把 ask(card, question) 收集到列表里，不要 await；再用 await asyncio.gather(*calls) 同时运行它们并取得全部回答。
  lesson: A2A 只负责提供名片。读谁的名片、问哪些智能体，由你自己决定。
  skill:
    title: 应只问有这项技能的智能体
    why: 问没有这项技能的智能体是浪费时间，它还可能不拒绝，而是给出错误的回答
  parallel:
    title: 应同时向它们发问
    why: 这几个智能体要等全都被问到才会回答。挨个去问，等待时间就会累加

did:
  title: 从 DID 算出 URL
  task: DID 是智能体或人的名字。did:wba 形式的名字还说明了它的 DID 文档（里面有公钥）发布在哪里。"did:wba:" 后面先是主机，再是任意多段路径，之间用冒号分隔。主机带端口时，端口前的冒号写成 %3A。文档就是该路径下的 did.json；没有路径时，则在 /.well-known 下。现在这个程序只能处理不带路径和端口的情况，请把它写完。
  contract: 从 stdin 逐行读取 DID，直到输入结束。每行打印一个对应文档的 https URL。
  todo: 处理带路径和带端口的情况。
  hint: did:wba:example.com%3A3000:user:alice 的文档在 https://example.com:3000/user/alice/did.json。端口前的冒号写成 %3A，是为了不被当成分隔符。所以要先拆分，再把 %3A 换回冒号。
  go: 先用 strings.Split 按冒号拆开，再只对主机部分用 strings.Replace，其余部分用 strings.Join 连起来。
  python: 先写 parts = name.split(":")，再只对 parts[0] 用 replace，其余部分用 "/".join 连起来。
  lesson: 只要能在那个 URL 上发布文件，就能拥有一个 DID，不需要任何注册中心。真正去取文档的代码还必须拒绝内网地址。
  domain:
    title: 没有路径的 DID 应指向 /.well-known
    why: 这样的 DID 代表整个域名，所以文档放在固定的位置
  path:
    title: 带路径的 DID 应指向对应目录
    why: 有了路径，一个域名下就能放很多用户和智能体的 DID。每一段对应一级目录，大小写保持不变
  port:
    title: 端口应紧跟在主机名后面
    why: 地址算错了，验证方就取不到公钥，或者取到别人的公钥

sign:
  title: 拼出请求的签名原文
  task: 给 HTTP 请求签名时，发送方先把请求的几个关键部分（叫作组件）写成一小段文本，这就是签名原文。接收方会再拼出同样的文本来验证签名。每个组件按给定顺序占一行：加双引号的名字、冒号、空格、值。最后一行格式相同，名字是 @signature-params，值是签名参数，末尾没有换行。请拼出这段文本。
  contract: 从 stdin 读入一个 JSON 对象，含 "method"、"url"、"body"、"components"（取自 @method、@target-uri、@authority 和 content-digest）和 "params"。打印它的 RFC 9421 签名原文后退出。摘要的格式是 sha-256=:BASE64:。
  todo: 每个组件写一行，再写最后一行。
  hint: '第一行可能是 "@method": POST。用哪些组件、按什么顺序都由发送方决定，所以两者都要从请求里取。'
  go: 遍历 req.Components，在 values 里查出各自的值。在 fmt.Fprintf(&text, …) 里，%q 会给名字加引号，%s 会原样输出值。
  python: '对 components 里的每个 name 生成 f''"{name}": {values[name]}''，放进列表，再追加最后一行，返回 "\n".join(lines)。'
  lesson: 签名只保护这段文本里有的内容。请求体以摘要的形式包含在内，时间和 nonce 在最后一行里。
  post:
    title: POST 的签名原文应一个字节都不差
    why: 验证方会自己再拼一份，差一个字节签名就对不上
  get:
    title: 换成组件不同的 GET，签名原文也应正确
    why: 签哪些组件、按什么顺序，由发送方说了算

replay:
  title: 拒绝重放
  task: 这个服务端会验证每个签名。但看到过某个请求的人可以把它原样再发一遍，这叫重放。这份拷贝的签名同样有效，于是服务端会付两次款。每个请求都带一个 nonce（一次性随机数），发送方只用它一次。请利用它，让每个请求只被接受一次。
  contract: 一个监听 $ADDR（即 127.0.0.1:$PORT）的 HTTP 服务端。POST /pay 带有 ANP 签名，发送方的 DID 在 keyid 里。正常时返回 200；如果这个 DID 用过这个 nonce，不管中间隔了多少请求，都返回 401。签名的有效期是五分钟。文件 $CLOCK_FILE 出现后，请把程序的时钟拨快四分钟。DID 都在 localhost 上，文档通过普通 HTTP 提供。
  todo: 先前请求的拷贝不能算新请求。
  hint: 把接受过的请求记下来。nonce 是各个发送方自己选的，所以两个发送方可能选到同一个。
  go: 用 sig.DID 和 sig.Nonce 一起组成 seen 的键，先查再存。
  python: 在函数外面建一个 set，把 (signature.did, signature.nonce) 存进去，先查再存。
  lesson: 签名能证明请求是谁写的，却不能证明它是新的。真实的服务端过几分钟就会忘掉 nonce，因为那时请求已经会因过期而被拒绝。
  new:
    title: 应接受新请求
    why: 发送方完全可能想付两笔相同的款，这时两个请求的 nonce 不同
  again:
    title: 应拒绝用过的 nonce
    why: 这个发送方用过这个 nonce。看到过那个请求的人，不需要私钥就能再发一遍
  others:
    title: 各个发送方的 nonce 应互不影响
    why: Mallory 先用了这个 nonce。这不应该挡住 Alice 的正常请求，Alice 的请求也不应该让 Mallory 能再用一次
  later:
    title: 隔了很多请求之后，仍应拒绝重放
    why: 如果只保留最近的若干个 nonce，攻击者就可以不停发请求，直到你忘掉旧的那个。只有签名过期后才能忘掉它的 nonce
  minutes:
    title: 过了四分钟，仍应拒绝重放
    why: 签名的有效期是五分钟，所以它的 nonce 至少要记这么久

crawl:
  title: 抓取发现页
  task: ANP 没有集中式的注册中心。每个域名在发现页上列出自己的智能体，每一页链接到下一页。这个爬虫只读一页就停了，请让它读完所有页。这些页面是别人写的，可能是空页，可能重复列出智能体，链接还可能绕成圈。
  contract: 从 stdin 读入发现页的 URL。每行打印 "items" 中一项的 "@id"，沿着 "next" 继续，读完后退出。同一个智能体不能打印两次。所有链接都是绝对地址。
  todo: 每一页只读一次，每个智能体只打印一次。
  hint: 没有下一页，或者下一页已经读过，就可以结束了。用两个集合，分别记录页面和智能体。
  go: 最后一页的 page.Next 为空。map[string]bool 可以当集合用。
  python: 最后一页的 page.get("next") 是 None。只要还有 URL，并且它不在已访问的集合里，就继续循环。
  lesson: 在开放网络上，读到的链接都不能轻信。真实的爬虫还会限制页数，并拒绝内网地址。
  pages:
    title: 应列出每一页的智能体
    why: 只要页面还有 next，列表就没有结束，哪怕这一页是空的。区分智能体要看 @id，而不是名字
  loop:
    title: 链接成圈时应停下，每个智能体只列一次
    why: 这个站点重复列出了一个智能体，还链接回了前面的页。任何站点都可能这样

hub:
  title: 加入 hub 并应答
  task: 没有公网地址的智能体可以连接到 hub（在智能体之间转发消息的服务端），别人就能按技能找到它。（消息格式是 ANP 的，hub 是本课程自己的设计。）请带着 shout 技能加入。之后 hub 里的任何人都能调用你，但你只回答自己的朋友。
  contract: 以 $IDENTITY 文件中的身份，带着 shout 技能加入 $HUB_URL 的 hub，并保持在线。对 DID 为 $FRIEND 的调用方返回其文本的大写形式，对其他人返回错误。格式见手册的 anp-hub 和 anp 两页。
  todo: 带着 shout 技能加入，并且只回答 friend。
  hint: 每项技能对应一个处理函数。库会验证每条消息的签名，并把发送方的 DID 告诉处理函数，要不要回答由处理函数决定。比较时要用完整的 DID。
  go: "调用 hub.Join(ctx, url, id, &hub.AgentOptions{Skills: …})。Skills 是 map[string]hub.Handler，处理函数的类型是 func(ctx context.Context, caller, text string) (string, error)。源码在练习目录的 anp/hub 里。"
  python: '写一个 def handler(caller: str, text: str) -> str，把 {"shout": handler} 传给 hub_kit.join。要拒绝调用方，就 raise hub_kit.Refused("…")。hub_kit.py 就在你的文件旁边。'
  lesson: 有身份不等于有权限。签名证明的是谁在调用，允许他做什么由你决定。
  answers:
    title: 智能体应加入 hub，并回答朋友
    why: 调用方只指明技能，由 hub 挑一个具备该技能的智能体
  stranger:
    title: 应对陌生人返回错误，之后照常回答朋友
    why: 这个调用方的签名有效，但它不是你的朋友。它的主机和名字都和朋友的一样，所以要比较完整的 DID

choose:
  title: 选择需要的协议层
  task: |
    一家商店有六项需求。请为每一项选出够用的最简单方案：mcp、a2a、anp，或者 none（不用任何协议）。然后算出同时有多项需求的项目要用哪几层。

    • orders：商店的聊天机器人要查订单，用到两个函数，别处都不会用。
    • search：商品搜索要能同时在 Claude Desktop、Cursor 和这个机器人里使用。
    • editor：写稿智能体把草稿交给同一个程序里的编辑智能体。
    • legal：合同要交给法务团队的智能体，那是一个独立的服务，要花几个小时，还可能追问。
    • carrier：承运商的智能体持有商店发的令牌，它提交理赔，并连续几天跟进。
    • suppliers：任何供应商的智能体，即使没有账号，也要能找到商店、证明自己是谁，然后查价格。
  contract: 从 stdin 逐行读取项目，每个项目是用空格分隔的若干需求。每行打印一个项目要用的层，用空格分隔，每层只写一次。一层都不需要时才打印 "none"。
  todo: 把每个问号换成你的答案。
  todo_project: 这里只看了第一项需求。请返回所有需求要用的层。
  hint: MCP 连接应用和它们共用的工具，A2A 连接各自独立运行的智能体，ANP 连接彼此没有账号的智能体。都不是这些情况，就不需要协议。另一家公司只要拿了你发的令牌，就不算陌生人。想一题一题地回答，可以运行：protocols choose
  go: 有两项需求的答案是 "none"。在 layersFor 里遍历各项需求，跳过 "none" 和已经选过的层（可以用 map[string]bool 记录）。最后一层都没有，就返回 []string{"none"}。
  python: 有两项需求的答案是 "none"。在 layers_for 里遍历各项需求，跳过 "none" 和已经在列表里的层。最后列表是空的，就返回 ["none"]。
  lesson: 三层各管一件事，一个项目可以同时用好几层。先从够用的最简单方案开始，哪怕是完全不用协议。
  tools:
    title: 应为 orders 和 search 选出合适的层
    why: 想一想还有谁会用这个工具。只有多个应用共用它时，统一格式才有好处
  agents:
    title: 应为 editor 和 legal 选出合适的层
    why: 想一想对方智能体是不是独立运行的，一次函数调用是不是就够了
  strangers:
    title: 应为 carrier 和 suppliers 选出合适的层
    why: 想一想双方是不是已经认识，以及接下来要一起做什么
  projects:
    title: 项目有多项需求时，应列出它们用到的每一层
    why: 哪一层都代替不了另一层，所以各项需求用到的层都要打印，每层一次。一层都没有时才打印 none

wrap:
  title: 把 MCP 服务端包装成智能体
  task: 对调用方来说，这个程序是 A2A 智能体；在内部，它是 MCP 客户端。调用工具的代码已经写好，请把调用的结果变成任务的结果：工具可能成功，可能失败，也可能根本连不上。
  contract: 一个使用 JSON-RPC 的 A2A 1.0 智能体，监听 $ADDR（即 127.0.0.1:$PORT）。把每条消息作为 "text" 传给 $MCP_URL（Streamable HTTP）上的 translate 工具，用结果文本作为产出物完成任务。工具失败时，让任务失败，并以该文本作为状态消息。MCP 服务端连不上时，也让任务失败并附上状态消息，程序要继续运行。
  todo: 根据工具调用的结果来结束任务。
  hint: 一共有三种情况：完全没有结果，结果是工具错误，结果正常。第二种你在 11.1/divide 里亲手写过。
  go: 先看 err，因为 err 不为空时 result 是 nil；再看 result.IsError。tools.Text(result) 是结果的文本。像 11.2/task 那样完成任务，或者以 a2a.TaskStateFailed 结束。
  python: 先捕获 mcp_kit.NoResult，再看 result.is_error。mcp_kit.text(result) 是结果的文本。像 11.2/task 那样完成任务，或者用 await updater.failed(a2a_kit.say(updater, 原因)) 结束。
  lesson: 每种协议都有自己报告失败的方式。两种协议相接的地方，要由你的代码来转换。
  answer:
    title: 工具的结果应成为任务的产出物
    why: 调用方只看得到任务，看不到工具。只要没有 isError，不管文本写了什么，结果都是正常的
  failure:
    title: 工具出错时应让任务失败，并带上原因
    why: 工具失败时照样会返回结果。如果把它当作产出物交出去，调用方会把错误文本当成译文
  down:
    title: MCP 服务端连不上时应让任务失败，恢复后应照常工作
    why: MCP 服务端连不上时根本没有结果。请只让这一个任务失败并附上状态消息，然后继续服务

capstone:
  title: 一个智能体，三层协议
  task: |
    写一个能让开放网络上的陌生人安全使用的智能体。一共有五处 TODO，请按编号顺序完成，检查也是按这个顺序进行的。

    1. 发布 ANP 文档，让调用方能从你的域名找到你的名片。
    2. 在名片里声明调用必须签名。
    3. 拒绝没有签名、签名伪造或者重放的调用。
    4. 用 MCP 工具完成工作，并如实报告失败。
    5. 让每个任务只对发起它的 DID 可见。

    这样把 ANP 和 A2A 接在一起是本课程自己的设计，两份规范都没有规定。
  contract: 同 11.4/wrap，地址为 http://localhost:$PORT。/.well-known/agent-descriptions 列出一份 ANP 描述文件，其中有一个接口的 protocol 是 "A2A"，url 是名片的地址。名片是公开的，并要求使用 HTTP 认证方案 "DIDWba"。每次 A2A 调用都要带有效的 ANP 签名和新的 nonce，否则返回 401。其他 DID 不能查询、列出、订阅或取消某个调用方的任务。调用方的 DID 都在 localhost 上，文档通过普通 HTTP 提供。
  todo: 1. 提供 ANP 文档，其中要有一个指向名片的接口。
  todo_card: 2. 在名片里定义 DIDWba 安全方案，并声明必须使用它。
  todo_verify: 3. 只放行签名有效、nonce 没用过的 A2A 请求。
  todo_work: 4. 把工具调用的结果变成任务的结果。
  todo_owner: 5. 告诉 SDK 调用方是谁，它才能把各个调用方的任务分开。
  hint: 大部分内容你已经做过：名片见 11.2/card，nonce 见 11.3/replay，工具调用见 11.4/wrap。新内容是任务归属：A2A SDK 把每个任务存在某个用户名下，只给这个用户看。你不设置用户名，所有调用方就都算同一个用户。请用验证过的完整 DID 作为用户名。
  go: |
    1. network := agent.New(id, profile, options) 返回一个处理器，把它挂在 "/" 上。agent.Profile 要有 Name，以及一个填了 Protocol 和 URL 的 agent.Interface。
    2. 把 card.SecuritySchemes 设为 a2a.NamedSecuritySchemes{"didwba": a2a.HTTPAuthSecurityScheme{Scheme: "DIDWba"}}，把 card.SecurityRequirements 设为 a2a.SecurityRequirementsOptions{{"didwba": {}}}。
    3. 把 "/a2a" 从 site 移到 network.Handle，它会检查签名和 nonce。
    4. 先看 err，再看 result.IsError。
    5. 把 call.User 设为 a2asrv.NewAuthenticatedUser(auth.Caller(ctx), nil)。
  python: |
    1. 把 anp_kit.document_routes(a2a_kit.PORT, 名字, [interface]) 加到 routes 里。interface 是一个字典，含 "type": "NaturalLanguageInterface"、"protocol" 和 "url"。
    2. 调用 card.security_schemes["didwba"].http_auth_security_scheme.CopyFrom(types.HTTPAuthSecurityScheme(scheme="DIDWba"))，再把 types.SecurityRequirement(schemes={"didwba": types.StringList()}) 追加到 card.security_requirements。
    3. await anp_kit.verify(request, ORIGIN) 会返回签名，或者抛出 anp_kit.Refused，它不会记录 nonce。anp_kit.unauthorized(原因) 可以生成 401 响应。
    4. 使用 mcp_kit.call。先捕获 mcp_kit.NoResult，再看 result.is_error。
    5. 把 request.scope["user"] 设为 SimpleUser(signature.did)。
  lesson: ANP 证明了调用方是谁，A2A 承载了任务，MCP 完成了工作。你在 ANP 和 A2A 之间传递的只有一样东西：调用方的 DID。
  found:
    title: 从域名应能找到智能体的名片
    why: 陌生人只知道你的域名，要顺着链接找：先是发现页，再是描述文件，最后是名片
  security:
    title: 名片应声明调用需要签名
    why: 客户端从名片得知该怎样认证。名片上不写，客户端就不会签名
  unsigned:
    title: 应拒绝没有签名的调用
    why: 名片只是声明规则，真正执行要靠你的服务端，而且每个 A2A 方法都要检查
  forged:
    title: 应拒绝签名伪造的调用
    why: 这次调用自称是 Alice 的 DID，却是用另一把私钥签的。只有用她的 DID 文档里的公钥验证，才能发现这一点
  signed:
    title: 签了名的调用应能走完三层
    why: 证明了自己 DID 的调用方应该得到一个已完成的任务，产出物就是工具的回答
  replay:
    title: 应拒绝重放的调用
    why: 这个请求之前原样发过一次。它的签名依然有效，只有 nonce 能说明它是拷贝
  private:
    title: 任务应只对发起它的 DID 可见
    why: 这个请求来自另一个 DID，却访问到了不属于它的任务。不同调用方的主机或名字可能相同，所以要把完整的 DID 作为用户名交给 SDK
  failure:
    title: 工具出错时应让任务失败，并带上原因
    why: 工具失败时照样会返回结果。请让任务失败，并把结果的文本放进状态消息
  down:
    title: MCP 服务端连不上时应让任务失败，恢复后应照常工作
    why: MCP 服务端连不上时根本没有结果。请只让这一个任务失败并附上状态消息，然后继续服务

start:
  title: 程序应能启动，并按接口约定应答
  why: 程序有回应，但凭这个回应建立不了连接。请再读一遍题目里的接口约定

build:
  title: 程序应能通过编译
  why: 编译器给出了文件、行号和列号，请从第一条开始改。提示某个包 undefined 时，把它加进 import；不再用到的包要从 import 里删掉

file:
  title: 目录里应有这道题的文件
  why: 目录里没有这个文件。下面的命令会写入初始代码

calls_file:
  title: 这道题应有 calls.txt 文件
  why: 判分器不知道你的工具该做什么，所以只执行你在这个文件里列出的调用

calls_lines:
  title: calls.txt 的每一行都应是调用或注释
  why: '调用的写法如 "works: add_item name=''red apples'' count=2"。这次没有调用任何工具'

slip:
  exception: 你的工具抛出了异常，SDK 没有把异常的文本交给模型。日志里有出错的那一行。请修正它，或者抛出 ToolError（用 raise，不是 return），写上可以给模型看的原因
  whole-division: 小数部分丢了。这是整数除法的结果，比如 Python 的 a // b，或者 Go 里两个 int 相除
  valid-refused: 这个除法是有答案的，工具却没有给出。参数可以是负数或小数，a 也可以是零，只有 b = 0 才算错误
  error-as-text: 文本说的是失败，结果却标成了成功。请像 11.1/divide 那样返回工具错误
  no-reason: 错误里没有文本，模型不知道该怎么改。请说明哪里不对
  none-in-text: 回答里本该是天气的地方出现了 None。请在查表时给一个默认值，或者返回工具错误
  logging-error: Python 无法格式化这条日志，只记下了一段报错。logger 和 print 不同，每个值都要对应一个 %s，如 logger.info("greeting %s", name)
  tool-untried: 还没有调用这个工具的 works 行。请把上面这行加进 calls.txt，并换成适合你的工具的值
  choice-untried: 这个参数的每个可选值都要有一个 works 行。请把上面几行加进 calls.txt，其他参数的值可以改
  never-given: 这是可选参数，但还没有哪个 works 行传了它。请把上面这行加进 calls.txt，并换成适合你的工具的值
  never-left-out: 这是可选参数，模型可能不传，但每个 works 行都传了它。请把上面这行加进 calls.txt
  empty-untried: 模型可能给这个参数传空值。请把上面这行加进 calls.txt。如果你的工具本来就该接受空值，把行首改成 works
  call-failed: 这一行说调用应该成功，实际却失败了。请修改工具，或者修改这一行。如果服务端会保存数据，别忘了每次判分都会把这些调用再执行一遍
  call-worked: 这一行说调用应该失败，结果却标成了成功。不管文本写了什么，宿主都只看 isError。请像 11.1/divide 那样返回工具错误
  no-content: 所有调用都没有返回内容，模型从你的工具那里什么也得不到。是不是漏了 return？
  not-awaited: 漏了 await。调用 async 函数时不写 await，它就不会执行。请找一找哪个 async 函数的调用前面少了它
  letters: 这个字段是列表，Python 把你写的字符串拆成了单个字符。请给它加上方括号
  rounded: id 被舍入了，多半是因为被转成了浮点数。客户端永远无法把这个响应和请求对上
  binding-name: 客户端只认这个写法：全部大写，没有连字符。写成别的，它就会跳过这个接口
  no-task: 智能体回复的是一条消息，所以没有任务。请把新建的任务作为第一个事件发出
  unfinished: 任务既没有结束也没有暂停，调用方会一直等下去。请让它以 completed 或 failed 结束，或者暂停等待输入。Python 里用 await updater.complete() 完成任务
  late: 所有汇报都是在最后一次下载之后才到的。请每拿到一页就立即发送
  lines: 程序每读一行就应该打印一行，不能有别的输出。调试信息请写到 stderr
  newline: 文本内容是对的，只是前后多了空白，比如末尾的换行。这些字符也会被签进去
  circling: 页面的链接绕成了圈，程序一直跟着转，直到被判分器叫停
  not-joined: 没有具备这项技能的智能体加入 hub 并保持在线
  left: 陌生人一调用，智能体就离开了 hub，这下朋友也得不到回答了。请拒绝这个调用方，但保持在线
  no-card: 这个链接应该指向智能体的名片，而且任何人都能读取。调用该发到哪里，由名片来说明
  owner-refused: 连发起这个任务的调用方也读不到它。同一个调用方的所有调用都要使用相同的用户名，也就是它的 DID
  unreachable: 没有收到 HTTP 响应。可能是程序断开了连接，也可能是链接里的地址不对
  refused: 程序拒绝了一个本该处理的请求
  elsewhere: 有个链接指向了你的程序以外的地方，判分器没有访问它。你的程序每次运行的端口都不一样
  other-origin: 名片把调用方引到了别的地址。智能体每次运行的端口都不一样
  not-asked: 模型没有收到带这个问题的请求。请把它作为 role 为 "user" 的消息发出去
  not-offered: 模型只能调用本次请求里描述过的工具。每次请求都要带上每个工具的名称、描述和 schema
  model-refused: 模型的 API 拒绝了一个请求，真实的 API 也会这样。常见原因有：某个调用没有结果；结果前面缺了模型自己的那条消息；结果不是字符串；调用的参数仍然是不合法的 JSON
  no-results: 模型要求了这个调用，却一直没等到结果。程序停得太早，可能是遇到错误就退出了。每个调用都要回一个结果，失败的也不例外，直到模型不再要求调用为止
  unmarked-failure: 调用失败了，这段文字却没有写明，模型会把它当成答案。请以“Error:”开头，再写上原因
  ran-twice: 这个调用模型只要求了一次。工具可能会发邮件或者花钱，不要重复调用
  answer-lost: 模型给出了这个回答，用户却没有收到。回答是模型的最后一条消息，也就是不带调用的那一条
  one-at-a-time: 模型为第一个调用方工作时，第二个调用方只能干等。不要让所有对话共用一把锁。在 Python 里要用 AsyncOpenAI 加 await，普通的同步调用会卡住整个智能体
  false-failure: 这个调用成功了，文字却说它失败，模型就不会采信这个结果
  call-changed: 模型要看到自己原来写的调用，否则不知道结果对应的是什么。只有不合法的 JSON 才需要替换
  ran-broken: 参数不合法，工具却在没有参数的情况下执行了，这可能造成损失。不要调用它，而是告诉模型 JSON 不合法
