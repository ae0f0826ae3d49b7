title: 三层怎么叠，怎么选
problem: 三个协议，最后谁胜出？谁也不会，它们回答的不是同一个问题：ANP 管对面是谁，A2A 管活怎么交接，MCP 管工具怎么调。每一层都有成本，所以真正该问的是：哪一层可以不要。
remember: 三层是叠加关系，不是竞争关系。从够用的最小方案开始，也许普通的函数调用就够了。给自己的项目选型，试试 protocols choose
scenes:
  stack:
    title: 一个问题穿过三层
    steps:
      find:
        say: 网络层（ANP）：Alice 从域名找到智能体，得知它支持 A2A。
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply: {}
          GET ad.json: {}
          GET ad.json reply:
            interfaces.0.protocol: 这种接法是本课程自己设计的。
          GET agent-card.json: {}
          GET agent-card.json reply:
            securitySchemes.didwba.httpAuthSecurityScheme.scheme: 名片要的是签名，不是令牌。
      ask:
        say: 她问“{question}”。ANP 证明她是谁，A2A 把问题变成任务，MCP 负责算。
        notes:
          SendMessage:
            header Signature: ANP 在请求头里。
            method: A2A 在请求体里。
            params.message.parts: ""
          GET did.json: {}
          GET did.json reply: {}
          tools/call:
            params.name: MCP 在她看不到的地方。
            params.arguments: ""
          tools/call reply:
            result.content.0.text: ""
          SendMessage reply:
            result.task.id: 记在她的 DID 名下。
            result.task.artifacts.0.parts: ""
            result.task.status.state: ""
      owner:
        say: Mallory 也有一个合法的 DID，还打听到了这个任务的 id。
        notes:
          GetTask:
            method: ""
            params.id: ""
          GetTask reply:
            error.code: 找不到。对他来说，这个任务不存在。
    outcome: Alice 没注册任何账号，就从陌生的智能体那里得到了 {answer}，而且任务只属于她。
  compare:
    title: 每一层的成本
    steps:
      mcp:
        say: 把“{question}”用每种协议各问两遍。走 MCP：宿主启动计算器，调用它的工具。
      a2a:
        say: 走 A2A：你先读名片，再拿回一个任务。
      anp:
        say: 走 ANP：Alice 顺着三个链接找到方法并签名，对方再去查她的 DID。
      count:
        say: "下面的数字是从刚才的记录里数出来的。#1 包含发现对方（MCP 是启动对方），#2 是再问一遍。字节数只算该协议的请求头和消息体。"
        columns: [调用, 往返次数, 字节, 耗时]
    outcome: 三条路都得到 {answer}。连得越远，成本越高，而且主要花在第一次见面上。
