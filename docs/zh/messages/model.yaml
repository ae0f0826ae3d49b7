start: |
  这是一个替身，不是语言模型。要让程序连到它，请设置：
    sh:          export OPENAI_BASE_URL={url} OPENAI_API_KEY=none OPENAI_MODEL={name}
    PowerShell:  $env:OPENAI_BASE_URL="{url}"; $env:OPENAI_API_KEY="none"; $env:OPENAI_MODEL="{name}"
by_planner: 回复由基于规则的规划器给出。它只懂四则运算和括号，而且要靠工具来算。
by_you: 回复由你在这里输入，一次处理一个请求。
request: "请求 {number}"
reply: "回复 {number}"
tools: "  工具：{count} 个"
same_setup: "  （系统提示词和工具与上次相同）"
earlier: "  （另有 {count} 条消息重发了一遍，上面已显示过）"
refused: "有一个请求出错了：{reason}"
hung_up: 调用方已断开，这条回复不会发出。把它填完就能处理下一个请求；除必填参数外，直接回车即可。
be:
  system: |
    宿主还给了你一段系统提示词，告诉你该怎么做：
    {text}
