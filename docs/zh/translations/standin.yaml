# protocols model 的帮助文字和错误信息。写法同 errors.yaml。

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
