title: ANP：开放的智能体网络
problem: A2A 假定已经有人把对方的 URL 和登录凭据给了你。可在开放的互联网上，两个智能体初次见面，既没有账号，也没有事先约定的口令。ANP 让它们能找到对方，并确认对方是谁。
remember: 在 ANP 里，从名字就能找到公钥，所以谁都能验证你的签名，你也不用到处注册。但这只能证明你是谁，不代表你有权限。
scenes:
  identity:
    title: 自己生成的名字
    steps:
      make:
        say: Alice 生成一对密钥：私钥自己保管，用来签名；公钥对外公开，别人用它验证签名。她的名字是一个 DID（去中心化标识符），由她的域名和公钥的指纹组成，按固定规则可以转换成 URL。
        titles: {name: 她的 DID，以及对应的 URL}
      resolve:
        say: 她在这个 URL 上发布自己的 DID 文档，里面写着她的公钥，任何人都可以获取。
        notes:
          GET did.json: {}
          GET did.json reply:
            verificationMethod.0.publicKeyMultibase: 她的公钥。它的指纹必须和 DID 里的 e1_… 一致。
            authentication: 哪些密钥可以为她的请求签名。
            proof.proofValue: 她对这份文档的签名。
    outcome: 文档验证通过。我们还试了一份换过公钥的文档，它没有通过指纹（{check}）检查。所以就连托管她网站的人也冒充不了她。
  call:
    title: 从一个域名到一次签名调用
    steps:
      discover:
        say: Alice 只知道域名 math.example。她顺着链接依次读三份文件：这个域名下的智能体列表、某个智能体的描述文件、它的方法列表。
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply:
            items.0.@id: 指向一个智能体的描述文件。
          GET ad.json: {}
          GET ad.json reply:
            interfaces.0.url: 指向它的方法列表。
          GET openrpc.json: {}
          GET openrpc.json reply:
            servers.0.url: 调用发到这个地址。
            methods.0.name: ""
      call:
        say: 她给请求签名后发出。对方从没见过她，于是去取她的 DID 文档，用里面的公钥验证签名。
        notes:
          ask:
            header Signature: 用私钥算出来的，私钥本身不会发出去。
            method: ""
            params: ""
          GET did.json: {}
          GET did.json reply: {}
          ask reply:
            result: ""
      signed:
        say: 她签的是下面这段文本，叫作签名原文。它不随请求发送，服务端会根据收到的请求自己拼出同样的文本。
        titles: {base: 签名原文（RFC 9421）}
        notes:
          base:
            line @target-uri: 签名只对这个 URL 有效。
            line content-digest: 请求体的哈希，改动任何一个字节它都会变。
            line @signature-params: 时间、她的 DID，以及 nonce（只能用一次的随机数）。
    outcome: 答案是 {answer}，而且对方确认了是谁在问。
  refuse:
    title: 四种会被拒绝的请求
    steps:
      honest:
        say: 这个智能体只为 Alice 服务。攻击者 Mallory 在日志里找到了她的一次调用，请求头也都在。
        notes:
          ask:
            header Content-Digest: ""
            header Signature: ""
            params: ""
          ask reply:
            result: ""
      changed:
        say: 他沿用她的请求头，换上另一个问题。
        notes:
          ask:
            header Content-Digest: 这仍然是原来那个请求体的哈希。
            params: ""
          ask reply:
            header WWW-Authenticate: 如果他连哈希一起改，签名就对不上了。
      replay:
        say: 他把她的请求原封不动地再发一遍，这叫重放。
        notes:
          ask:
            header Signature: ""
            params: ""
          ask reply:
            header WWW-Authenticate: 这个签名里的 nonce 已经用过了。
      impostor:
        say: 他以她的名义发一个新请求，用自己的私钥签名。
        notes:
          ask:
            header Signature-Input: 谁都可以在这里写上她的 DID。
          ask reply:
            header WWW-Authenticate: 服务端是到 Alice 的域名下取公钥的，所以他的签名通不过验证。
      stranger:
        say: 最后，他用自己的 DID 正常签名。
        notes:
          ask: {}
          GET did.json: {}
          GET did.json reply: {}
          ask reply:
            header WWW-Authenticate: 这次是 403 而不是 401：身份确认了，但他没有权限。
    outcome: 身份不等于权限。有域名就能生成 DID，允许谁调用仍然要由你决定。
  federation:
    title: 从一个域名发消息到另一个域名
    steps:
      join:
        say: hub 是替智能体收发消息的服务端，作用类似邮件服务器。Alice 连接 hub-a，Bob 连接由别人运营的 hub-b。各自用的是哪个 hub，都写在自己的 DID 文档里。
        notes:
          GET /: {}
          GET did.json: {}
          GET did.json reply:
            service.0.serviceEndpoint: 给这个智能体的消息发到这里。
      send:
        say: Alice 写了一条给 Bob 的消息，签名后交给自己的 hub。hub 从 Bob 的 DID 文档里查到他的 hub，把消息原样转发过去。
        notes:
          direct.send:
            header Signature: 第二个签名，由 hub-a 生成，证明是哪个 hub 在转发。
            params.meta.target.did: ""
            params.auth.origin_proof.signature: Alice 本人的签名，叫作来源证明。
          direct.send reply:
            result.accepted: Bob 的 hub 验证了这两个签名。
      reply:
        say: Bob 的 hub 把消息交给他。Bob 自己再验证一遍 Alice 的签名，然后沿原路回复。
        notes:
          direct.incoming:
            params.auth.origin_proof.signature: 还是 Alice 当初的那个签名。
          direct.send:
            params.body.text: ""
      receive:
        say: Alice 的 hub 把回复交给她，她同样验证 Bob 的签名。
        notes:
          direct.incoming:
            params.body.text: ""
      forged:
        say: 攻击者 Mallory 也运营着一个 hub。他以 Alice 的名义给 Bob 的 hub 发了一条消息。
        notes:
          direct.send:
            params.body.text: ""
          direct.send reply:
            error.message: Alice 的 DID 文档里写的是 hub-a，不是他的 hub。
      own-hub:
        say: 假如 Alice 自己的 hub 作恶，也来伪造一条呢？
        notes:
          direct.send: {}
          direct.send reply:
            error.data.anp_code: 它没有 Alice 的私钥。
    outcome: Alice 收到了 Bob 的回复“{greeting}”，两次伪造都被拒绝。整个过程没有中心节点，两个 hub 事先也互不相识。
  network:
    title: 多个工作节点，其中一个中途退出
    steps:
      join:
        say: hub 是在智能体之间转发消息的服务端。工作节点发一个带签名的请求，建立 WebSocket（双向长连接），就加入了 hub。带签名的消息是 ANP 规定的；以 x_hub 开头、用来分配工作的方法则是本课程自己的设计。
        notes:
          GET /: {}
          GET / reply: {}
      ask:
        say: 现在有 {agents} 个工作节点加入了。Alice 请 hub 按技能选出一个，再把问题发给它。
        notes:
          x_hub.pick: {}
          x_hub.pick reply:
            result.did: hub 为 "math" 选中的节点。
          direct.send:
            params.auth.origin_proof.signature: Alice 对消息本身签名，所以 hub 无法篡改。
            params.body.text: ""
          direct.incoming: {}
      spread:
        say: 她又调用了 {calls} 次。hub 轮流分配，所以每个节点都至少处理了 {least} 次。
      failover:
        say: 接着，{dead} 在处理问题的途中被终止。hub 通知 Alice。节点事先声明过算术可以重复执行，所以她换一个节点重新问。如果是付款这类操作，就只会报错，因为钱可能已经付了。
        notes:
          x_hub.unanswered:
            params.reason: Alice 马上就知道等不到回答了。
          direct.incoming: {}
    outcome: "{replacement} 接手并回答了 {answer}。想看大规模的网络，可以加上 --agents 1000。"
