title: A2A：智能体互相发现、分工协作
problem: 工具只做一件固定的事，做完就返回。智能体则是接到目标后自己决定步骤的程序：它可能做上一个小时，可能中途追问，也可能拒绝。A2A 规定了怎样把工作交给智能体，以及怎样一直跟踪到结束。
remember: 工具是拿来调用的，智能体是用来委派的。名片说明它会做什么，任务记录做到了哪一步。
scenes:
  delegate:
    title: 名片、任务，以及任务里的 MCP
    steps:
      card:
        say: 你只知道一个数学智能体的地址。第一步是读它的名片（agent card），也就是一份自我介绍的 JSON。各家智能体通常都把名片放在这个固定路径下。
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply:
            supportedInterfaces.0.url: 工作发到这个地址。
            skills.0.id: 技能，即它会做的一件事。
            capabilities.streaming: ""
      send:
        say: 你把“{question}”作为文本发过去。智能体自己拆分步骤，每一步都交给 MCP 计算器。缩进的就是这些内部调用，调用方其实是看不到的。
        if_no_tool: >-
          你把“{question}”作为文本发过去。智能体没有从中找到能做的运算，所以没有调用它的 MCP 计算器。
        notes:
          SendMessage:
            header A2A-Version: 不带这个请求头，对方会按 0.3 版处理。
            method: ""
            params.message.parts: 消息由若干片段组成，可以是文本、数据或文件。
          tools/call:
            params.name: ""
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.id: 返回的是任务，即这项工作的记录，有自己的 id。
            result.task.artifacts.0.parts: 产出物，即任务做出来的结果。
            result.task.status.state: 状态表示任务进行到了哪一步。
    outcome: 答案是 {answer}。你和智能体之间用的是 A2A，智能体和它的工具之间用的是 MCP。
    if_no_tool: >-
      答案是 {answer}。你和智能体之间用的是 A2A，它没有用到工具。
  assistant:
    title: 模型、自己的工具和另一个智能体
    steps:
      own:
        say: >-
          这个智能体带着模型，每个任务都跑一遍 11.1 的循环。模型有两个工具：一个是 MCP 服务端的 add，另一个用来询问数学智能体。（这里的模型是个替身。）你先发一道 add 就能算的题。
        notes:
          SendMessage:
            params.message.parts: ""
          POST completions:
            messages.*.role: ""
            tools.*.function.name: ""
            messages.3.content: ""
          POST completions reply:
            choices.0.message.content: ""
            choices.0.message.tool_calls.0.function.name: 模型选了智能体自己的工具。
          tools/call:
            params.name: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.artifacts.0.parts.0.text: ""
            result.task.contextId: 这段对话的 id。
      delegate:
        say: >-
          你接着说“then times 2”（再乘以 2）。这个智能体没有做乘法的工具，于是模型把题交给数学智能体。
        notes:
          SendMessage:
            params.message.contextId: 还是那段对话，智能体据此找出之前的任务。
            params.message.parts: ""
          POST completions:
            messages.1.content: 所谓记忆，就是把之前的消息重发一遍。
            messages.4.content: 上一次的答案。
            messages.5.content: 新的问题。
            messages.7.content: ""
          POST completions reply:
            choices.0.message.content: ""
            choices.0.message.tool_calls.0.function.name: 在模型看来，另一个智能体也只是一个工具。
          SendStreamingMessage:
            params.message.parts: 数学智能体看不到你们的对话，所以消息里要写明那个数。
          SendStreamingMessage reply:
            result.artifactUpdate.artifact.parts.0.text: ""
          SendMessage reply:
            result.task.artifacts.0.parts.0.text: ""
    outcome: >-
      答案是 1158。每一步都由模型决定、由智能体执行：用工具走 MCP，找别的智能体走 A2A。
  stream:
    title: 实时跟踪进度，断线后重连
    steps:
      stream:
        say: 使用流式请求时，响应会一直保持打开，任务每有变化就发来一个事件。这里刚算完第一步，你的连接就断了。
        notes:
          SendStreamingMessage:
            method: ""
            params.message.parts: ""
          SendStreamingMessage reply:
            header Content-Type: 一个响应里有多个事件。
            result.task.id: 第一个事件是任务本身，请记下它的 id。
            result.task.status.state: ""
            result.statusUpdate.status.state: ""
            result.statusUpdate.status.message.parts.0.text: 给人看的进度说明。
      resubscribe:
        say: 连接断了，任务仍在继续。只要有任务的 id，就能重新订阅。
        notes:
          SubscribeToTask:
            method: ""
            params.id: ""
          SubscribeToTask reply:
            result.task.status.state: 先给出任务的现状，之前的事件不会重发。
            result.statusUpdate.status.message.parts.0.text: ""
            result.artifactUpdate.artifact.parts: ""
            result.statusUpdate.status.state: ""
    outcome: 流结束不代表任务结束，要以任务的状态为准。
  input:
    title: 智能体追问
    steps:
      pause:
        say: 你少写了一个数。智能体把任务暂停下来，向你追问。
        notes:
          SendMessage:
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
            result.task.status.message.parts.0.text: ""
            result.task.status.state: 任务在等你回答，期间不占用连接。
      resume:
        say: 你再发一条消息作答，并写明它属于哪个任务。
        notes:
          SendMessage:
            params.message.parts: ""
            params.message.taskId: 不带这个 id，就会新开一个任务。
          SendMessage reply:
            result.task.id: ""
            result.task.artifacts.0.parts: ""
            result.task.status.state: ""
    outcome: 两条消息完成了同一个任务：12 / 4 等于 3。
  cancel:
    title: 取消任务，连同它的工具调用
    steps:
      start:
        say: 你启动一个任务，不等它做完。
        notes:
          SendMessage:
            params.configuration: 不加这一项，要等任务结束或暂停才有响应。
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
            result.task.status.state: ""
      work:
        say: 智能体去调用计算器。为了演示，我们让计算器先不返回。
        notes:
          tools/call:
            id: 留意这个 id，下一步还会出现。
            params.name: ""
      cancel:
        say: 你取消任务，智能体随即取消它对计算器的调用。
        notes:
          CancelTask:
            method: ""
            params.id: ""
          notifications/cancelled:
            params.requestId: 要停止的那次 MCP 调用的 id。
          CancelTask reply:
            result.status.state: 这是最终状态，任务不能再启动。
    outcome: 取消一直传到了计算器，不会留下没人要的工作。
  team:
    title: 一个协调者，两个智能体
    steps:
      cards:
        say: 协调者（图中的 boss）就是同时使用多个智能体的客户端。它先读各自的名片，了解谁有什么技能。
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply:
            skills.0.id: ""
      series:
        say: 工作可以串行：上一步的答案是下一步的输入。单位换算智能体自己不会做乘法，所以它也去找数学智能体。
        notes:
          SendStreamingMessage:
            params.message.parts.0.text: ""
          SendStreamingMessage reply:
            result.artifactUpdate.artifact.parts.0.text: ""
      parallel:
        say: 工作也可以并行。这里同时发出三项，其中一项是做不了的。
        columns: [工作, 智能体, 结果]
    outcome: 一个任务失败并给出了原因，另外两个不受影响。
  push:
    title: 让智能体主动通知你
    steps:
      start:
        say: 任务要跑一整天的话，没法一直连着等。所以你启动任务后就断开。
        notes:
          SendMessage:
            params.configuration: ""
            params.message.parts: ""
          SendMessage reply:
            result.task.id: ""
      register:
        say: 你给智能体留一个 webhook，也就是你这边用来接收 POST 的 URL。
        notes:
          CreateTaskPushNotificationConfig:
            method: ""
            params.taskId: ""
            params.url: 这个 URL 由调用方指定，智能体必须先检查再访问。
          CreateTaskPushNotificationConfig reply: {}
      notify:
        say: 任务每有变化，智能体就向这个 URL 发一次 POST。这叫推送通知，内容和流式事件一样。
        notes:
          POST events:
            statusUpdate.status.state: ""
            artifactUpdate.artifact.parts: ""
    outcome: 等待、流式、轮询、推送，只是获取进度的方式不同，任务还是同一个。
