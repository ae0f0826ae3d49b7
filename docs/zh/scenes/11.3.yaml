title: ANP：开放的智能体网络
problem: A2A 默认你已经拿到了对方的 URL 和令牌。可在开放的互联网上，两个智能体初次见面，既没有账号也没有共享密钥，怎么知道对面是谁？
remember: 在 ANP 里，名字就是公钥的地址：谁都能验你的签名，也不用找谁注册。但这只证明你是谁，不代表你能做什么。
scenes:
  identity:
    title: 不用谁来签发的名字
    steps:
      make:
        say: Alice 生成一把 Ed25519 密钥。域名加上公钥指纹，就是她的 DID（去中心化标识符），从中可以直接推出一个 URL。
        titles: {name: 她的 DID，以及对应的 URL}
      resolve:
        say: 她把 DID 文档放在那里，谁都可以取。
        notes:
          GET did.json: {}
          GET did.json reply:
            verificationMethod.0.publicKeyMultibase: 她的公钥，哈希必须等于 DID 里的 e1_…
            authentication: 哪些密钥可以替她签请求。
            proof.proofValue: 文档本身也用这把密钥签过。
    outcome: 验证通过。换一把密钥重新签的副本过不了 {check} 这一关，连她的网站托管方也冒充不了她。
  call:
    title: 从一个域名到一次签名调用
    steps:
      discover:
        say: Alice 只知道一个域名。她像逛网页一样顺着链接找。
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply:
            items.0.@id: 这个域名公开的智能体。
          GET ad.json: {}
          GET ad.json reply:
            interfaces.0.url: 怎么跟它打交道。
          GET openrpc.json: {}
          GET openrpc.json reply:
            servers.0.url: ""
            methods.0.name: ""
      call:
        say: 她给请求签了名。对方从没见过她，于是现场去查她的 DID。
        notes:
          ask:
            header Signature: 用私钥签的，不传输任何口令。
            method: ""
            params: ""
          GET did.json: {}
          GET did.json reply: {}
          ask reply:
            result: ""
      signed:
        say: 她签的到底是什么？就是下面这段文本，服务端根据请求把它原样拼了出来。
        titles: {base: 签名原文（RFC 9421）}
        notes:
          base:
            line @target-uri: 换个地址，签名就作废。
            line content-digest: 请求体的哈希。
            line @signature-params: 时间、防重放的 nonce、用的是谁的密钥。
    outcome: 答案是 {answer}，而且对方知道是谁问的。
  refuse:
    title: 四种被拒的方式
    steps:
      honest:
        say: 这个智能体只为 Alice 服务。Mallory 从日志里翻到了她的一次调用，连请求头都在。
        notes:
          ask:
            header Content-Digest: ""
            header Signature: ""
            params: ""
          ask reply:
            result: ""
      changed:
        say: 他沿用她的请求头，换上自己的问题。
        notes:
          ask:
            header Content-Digest: 还是 "1 + 1" 的哈希。
            params: ""
          ask reply:
            header WWW-Authenticate: 要是连摘要一起改，签名又对不上了。
      replay:
        say: 他把她的请求一字不差地再发一遍。
        notes:
          ask:
            header Signature: ""
            params: ""
          ask reply:
            header WWW-Authenticate: 每个 nonce 只能用一次，过期的签名直接不收。
      impostor:
        say: 他用自己的密钥签一个新请求，却写上她的名字。
        notes:
          ask:
            header Signature-Input: 她的 DID 谁都能写上去。
          ask reply:
            header WWW-Authenticate: 可公钥是从她的域名取的，不听请求的。
      stranger:
        say: 最后，他老老实实用自己的身份签名。
        notes:
          ask: {}
          GET did.json: {}
          GET did.json reply: {}
          ask reply:
            header WWW-Authenticate: 是 403 而不是 401：知道你是谁，但不许。
    outcome: 身份不等于权限。只要有域名，谁都能有一个 DID。
  network:
    title: 一群智能体，中途挂了一个
    steps:
      join:
        say: ANP 规定了签名消息，却没有规定注册中心、负载均衡和故障转移：这个 hub 和 x_hub 开头的方法是本课程自己设计的。工作节点给 WebSocket 升级请求签名，就能加入。
        notes:
          GET /: {}
          GET / reply: {}
      ask:
        say: "{agents} 个节点到齐了。Alice 按技能找人，再把问题发给它。"
        notes:
          x_hub.pick: {}
          x_hub.pick reply:
            result.did: hub 为 "math" 选中的节点。
          direct.send:
            params.auth.origin_proof.signature: 端到端签名，hub 伪造不了。
            params.body.text: ""
          direct.incoming: {}
      spread:
        say: 她又发了 {calls} 次调用。hub 轮流分配，每个节点最多分到 {most} 次，最少 {least} 次。
      failover:
        say: 接着，{dead} 刚拿到问题就被杀掉了。hub 告诉了她，她换个节点再问。
        notes:
          x_hub.unanswered:
            params.reason: 调用不会不明不白地丢掉。
          direct.incoming: {}
    outcome: "{replacement} 接手，答出了 {answer}。想看大场面，加上 --agents 1000。"
