title: A2A：智能体互相发现、分工协作
problem: 工具只做一件固定的事，做完就返回。智能体却要自己想步骤：可能一干就是一小时，可能回头问你，也可能不接。这些都不是一次函数调用装得下的。
remember: 对工具是调用，对智能体是委派。名片说明它会什么，任务记录这件事从提交到结束的全过程。
scenes:
  delegate:
    title: 名片、任务，以及任务里的 MCP
    steps:
      card:
        say: 你只知道一个地址。A2A 智能体通常把名片（Agent Card）放在这个约定的路径下。
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply:
            supportedInterfaces.0.url: 活往哪里发。
            skills.0.id: 只说会什么，不说怎么做。
            capabilities.streaming: ""
      send:
        say: 你把“{question}”当作普通文本发过去。怎么算是它自己的事，缩进的那几条你是看不到的。
        notes:
          SendMessage:
            header A2A-Version: 不带这个头，就按 0.3 算。
            method: ""
            params.message.parts: 文本、数据或文件，没有 schema。
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.id: 这件事从此有了编号。
            result.task.artifacts.0.parts: 做出来的东西，叫产出物。
            result.task.status.state: 还有状态。
    outcome: 答案是 {answer}。智能体之间走 A2A，智能体和工具之间走 MCP。
  stream:
    title: 实时看进度，中途掉线
    steps:
      stream:
        say: 改用流式请求，每个变化都会立刻推过来。刚算完第一步，你的连接断了。
        notes:
          SendStreamingMessage:
            method: ""
            params.message.parts: ""
          SendStreamingMessage reply:
            header Content-Type: 一个响应，多个事件。
            result.task.id: 先到的是任务本身，记下 id。
            result.task.status.state: ""
            result.statusUpdate.status.state: ""
            result.statusUpdate.status.message.parts.0.text: 给人看的进度。
      resubscribe:
        say: 任务在智能体那边，不跟着连接消失。凭 id 就能接着看。
        notes:
          SubscribeToTask:
            method: ""
            params.id: ""
          SubscribeToTask reply:
            result.task.status.state: 先给当前快照，错过的事件不补发。
            result.statusUpdate.status.message.parts.0.text: ""
            result.artifactUpdate.artifact.parts: ""
            result.statusUpdate.status.state: ""
    outcome: 流结束不等于任务结束，要以最后一个状态为准。
  input:
    title: 智能体会反问
    steps:
      pause:
        say: 你少写了一个数。任务没有失败，而是停下来等你。
        notes:
          SendMessage:
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
            result.task.status.message.parts.0.text: ""
            result.task.status.state: 任务暂停，不用占着连接。
      resume:
        say: 你的回答，就是发给同一个任务的又一条消息。
        notes:
          SendMessage:
            params.message.parts: ""
            params.message.taskId: 不带它，就成了一个新任务。
          SendMessage reply:
            result.task.id: ""
            result.task.artifacts.0.parts: ""
            result.task.status.state: ""
    outcome: 两条消息，一个任务。12 / 4 等于 3。
  cancel:
    title: 取消，一路传到底
    steps:
      start:
        say: 你发起一个任务，不等它做完。
        notes:
          SendMessage:
            params.configuration: 默认要等任务结束或暂停才返回。
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
            result.task.status.state: ""
      work:
        say: 智能体去调计算器。为了演示，我们让计算器先卡住。
        notes:
          tools/call:
            id: 留意这个 id。
            params.name: ""
      cancel:
        say: 你改主意了，智能体把这个消息继续往下传。
        notes:
          CancelTask:
            method: ""
            params.id: ""
          notifications/cancelled:
            params.requestId: MCP 撤回调用的方式。
          CancelTask reply:
            result.status.state: 终态。结束的任务不会再启动。
    outcome: 计算器的处理函数收到了停止信号。在 Go 里，只要把 ctx 一路传下去就行。
  team:
    title: 一个协调者，两个智能体
    steps:
      cards:
        say: 协调者（boss）不过是同时连着几个智能体的客户端。它先读名片，好按技能派活。
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply:
            skills.0.id: ""
      series:
        say: 串行：上一步的答案填进下一个问题。单位换算智能体不会算数，于是又转手委派了一次。
        notes:
          SendStreamingMessage:
            params.message.parts.0.text: ""
          SendStreamingMessage reply:
            result.artifactUpdate.artifact.parts.0.text: ""
      parallel:
        say: 并行：三件事同时派出去，其中一件注定做不成。
        columns: [问题, 智能体, 结果]
    outcome: 一个任务失败并给出了原因，另外两个答案照常拿到。
  push:
    title: 不用等，好了通知你
    steps:
      start:
        say: 要跑一整天的任务，没人会一直挂着连接。你提交完就走。
        notes:
          SendMessage:
            params.configuration: ""
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
      register:
        say: 留一个回调地址。
        notes:
          CreateTaskPushNotificationConfig:
            method: ""
            params.taskId: ""
            params.url: 地址是调用方给的，智能体必须先审查。
          CreateTaskPushNotificationConfig reply: {}
      notify:
        say: 现在轮到智能体当 HTTP 客户端。每有变化它就 POST 一次，格式和流里的事件一样。
        notes:
          POST events:
            statusUpdate.status.state: ""
            artifactUpdate.artifact.parts: ""
    outcome: 等待、流式、轮询、回调，四种拿结果的方式，背后是同一个任务。
