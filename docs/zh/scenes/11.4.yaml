title: 三层架构与选型
problem: 三个协议各管一件事：ANP 负责找到智能体并确认身份，A2A 负责交接工作，MCP 负责调用工具。每多用一个，就多一份部署和排错的成本，所以要清楚哪些可以不用。
remember: 三层可以叠加，互不竞争。从够用的最简方案开始，有时普通的函数调用就够了。
scenes:
  stack:
    title: 一个问题走完三层
    steps:
      find:
        say: Alice 通过 ANP 从域名找到智能体。描述文件说它支持 A2A，于是她接着读它的名片。
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply: {}
          GET ad.json: {}
          GET ad.json reply:
            interfaces.0.protocol: 这样衔接 ANP 和 A2A 是本课程自己的设计。
          GET agent-card.json: {}
          GET agent-card.json reply:
            securitySchemes.didwba.httpAuthSecurityScheme.scheme: 名片要求调用方给请求签名。
      ask:
        say: 她问“{question}”。ANP 证明她的身份，A2A 把问题变成任务，MCP 完成计算。
        if_no_tool: >-
          她问“{question}”。ANP 证明她的身份，A2A 把问题变成任务。智能体没有从中找到能做的运算，所以没有用到 MCP。
        notes:
          SendMessage:
            header Signature: 请求头里是 ANP。
            method: 请求体里是 A2A。
            params.message.parts: ""
          GET did.json: {}
          GET did.json reply: {}
          tools/call:
            params.name: MCP 在智能体内部，她看不到。
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.id: 这个任务归她的 DID 所有。
            result.task.artifacts.0.parts: ""
            result.task.status.state: ""
      owner:
        say: Mallory 也有合法的 DID，而且知道了任务的 id。他想读取这个任务。
        notes:
          GetTask:
            method: ""
            params.id: ""
          GetTask reply:
            error.code: 智能体连这个任务是否存在都不告诉他。
    outcome: Alice 没有注册账号就得到了答案 {answer}，而且只有她能读取这个任务。
  compare:
    title: 每个协议的开销
    steps:
      mcp:
        say: Alice 用每个协议各问两遍“{question}”。用 MCP 时，她自己启动计算器，自己调用工具。
        if_no_tool: >-
          Alice 的问题是“{question}”。用 MCP 时，她自己启动了计算器，但没有运算可以交给工具。
        notes:
          server/discover: {}
          server/discover reply: {}
          tools/call: {}
          tools/call reply: {}
      a2a:
        say: 用 A2A 时，她先读名片，再把整个问题发过去。
        notes:
          GET agent-card.json: {}
          GET agent-card.json reply: {}
          SendMessage: {}
          SendMessage reply: {}
      anp:
        say: 用 ANP 时，她先读三份文件，再发出带签名的调用。对方第一次要取她的 DID 文档，之后就缓存起来。
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply: {}
          GET ad.json: {}
          GET ad.json reply: {}
          GET openrpc.json: {}
          GET openrpc.json reply: {}
          GET did.json: {}
          GET did.json reply: {}
          ask: {}
          ask reply: {}
      count:
        say: 下表统计了上面的报文。一个请求加上它的响应算一次往返。#1 是第一次提问，包含找到对方的开销；#2 是再问一遍。智能体内部对计算器的调用不计入。
        columns: [提问, 往返次数, 字节数]
    outcome: 三种方式的答案都是 {answer}，第一次提问都要多花几次往返。之后，MCP 每做一步运算往返一次（这里是 {operations} 次），因为步骤由调用方安排；交给智能体则整个问题只需一次。
    if_no_tool: >-
      三种方式的答案都是 {answer}。没有运算要做，Alice 就不用调用 MCP 工具；交给智能体则每个问题仍要往返一次。
