title: "ANP: an open network of agents"
problem: >-
  A2A assumes that somebody gave you the agent's URL, and a secret to log in with. On
  the open internet, two agents meet with no account and no shared secret. ANP lets
  them find each other, and check who is speaking.
remember: >-
  In ANP your name says where your public key is. So anyone can check your signature,
  and you never sign up. That proves who you are, but not what you may do.
scenes:
  identity:
    title: a name that you make yourself
    steps:
      make:
        say: >-
          Alice makes a key pair. She keeps the private key and signs with it; anyone
          who has the public key can check her signature. Her name is a DID
          (decentralized identifier). It holds her domain and a fingerprint of her
          public key, and a fixed rule turns it into a URL.
        titles: {name: her DID and its URL}
      resolve:
        say: >-
          At that URL she publishes her DID document, which holds her public key.
          Anyone can fetch it.
        notes:
          GET did.json: {}
          GET did.json reply:
            verificationMethod.0.publicKeyMultibase: Her public key. Its fingerprint must match the e1_… in her DID.
            authentication: The keys that may sign her requests.
            proof.proofValue: Her signature on this document.
    outcome: >-
      The document is valid. We also tried a copy with another key in it, and that
      failed the {check} check. So even her web host cannot pretend to be her.
  call:
    title: from a domain to a signed call
    steps:
      discover:
        say: >-
          Alice knows only the domain math.example. She follows three links: to the
          domain's list of agents, to one agent's description, and to its list of
          methods.
        notes:
          GET agent-descriptions: {}
          GET agent-descriptions reply:
            items.0.@id: A link to one agent's description.
          GET ad.json: {}
          GET ad.json reply:
            interfaces.0.url: A link to its methods.
          GET openrpc.json: {}
          GET openrpc.json reply:
            servers.0.url: Where to send calls.
            methods.0.name: ""
      call:
        say: >-
          She signs her call. The agent has never heard of her, so it fetches her DID
          document, and checks the signature with the public key there.
        notes:
          ask:
            header Signature: Made with her private key. The key itself is never sent.
            method: ""
            params: ""
          GET did.json: {}
          GET did.json reply: {}
          ask reply:
            result: ""
      signed:
        say: >-
          This is the text that she signed, called the signature base. It is not sent.
          The agent builds the same text from the request that it received.
        titles: {base: the signature base (RFC 9421)}
        notes:
          base:
            line @target-uri: The signature is valid only for this URL.
            line content-digest: A hash of the body. Any change to the body changes it.
            line @signature-params: "The time, her DID, and a nonce: a random value that is accepted only once."
    outcome: The answer is {answer}, and the agent knows who asked.
  refuse:
    title: four requests that are refused
    steps:
      honest:
        say: >-
          This agent serves only Alice. Mallory, an attacker, finds one of her calls
          in a log, with all its headers.
        notes:
          ask:
            header Content-Digest: ""
            header Signature: ""
            params: ""
          ask reply:
            result: ""
      changed:
        say: He sends her headers with a different question.
        notes:
          ask:
            header Content-Digest: This is still the hash of the old body.
            params: ""
          ask reply:
            header WWW-Authenticate: If he corrected the hash, the signature would no longer match.
      replay:
        say: He sends her request again, unchanged. This is called a replay.
        notes:
          ask:
            header Signature: ""
            params: ""
          ask reply:
            header WWW-Authenticate: The agent has seen this signature's nonce before.
      impostor:
        say: He makes a new request in her name, and signs it with his own key.
        notes:
          ask:
            header Signature-Input: Anyone can write her DID here.
          ask reply:
            header WWW-Authenticate: The agent gets the public key from Alice's domain, so his signature fails.
      stranger:
        say: Finally he signs a request honestly, with his own DID.
        notes:
          ask: {}
          GET did.json: {}
          GET did.json reply: {}
          ask reply:
            header WWW-Authenticate: "This time it is 403, not 401: the agent knows who he is, but does not allow him."
    outcome: >-
      Identity is not permission. Anyone with a domain can make a DID, so you still
      decide who may call.
  federation:
    title: a message from one domain to another
    steps:
      join:
        say: >-
          A hub is a server that carries messages for agents, much as a mail server
          does. Alice connects to hub-a, and Bob to hub-b, which someone else runs.
          Each one's DID document names their hub.
        notes:
          GET /: {}
          GET did.json: {}
          GET did.json reply:
            service.0.serviceEndpoint: Messages for this agent go here.
      send:
        say: >-
          Alice signs a message to Bob, and gives it to her hub. That hub finds Bob's
          hub in his DID document, and passes the message on unchanged.
        notes:
          direct.send:
            header Signature: A second signature, by hub-a. It says which hub is calling.
            params.meta.target.did: ""
            params.auth.origin_proof.signature: Alice's own signature, called the origin proof.
          direct.send reply:
            result.accepted: Bob's hub has checked both signatures.
      reply:
        say: >-
          Bob's hub delivers the message. Bob checks Alice's signature himself, and
          sends a reply back the same way.
        notes:
          direct.incoming:
            params.auth.origin_proof.signature: Still the signature that Alice made.
          direct.send:
            params.body.text: ""
      receive:
        say: Alice's hub delivers the reply, and she checks Bob's signature.
        notes:
          direct.incoming:
            params.body.text: ""
      forged:
        say: Mallory, an attacker, runs a hub too. He sends Bob's hub a message in Alice's name.
        notes:
          direct.send:
            params.body.text: ""
          direct.send reply:
            error.message: Alice's DID document names hub-a, not his hub.
      own-hub:
        say: Suppose that Alice's own hub is dishonest, and tries the same.
        notes:
          direct.send: {}
          direct.send reply:
            error.data.anp_code: It does not have Alice's private key.
    outcome: >-
      Alice got Bob's reply, "{greeting}", and both forgeries were refused. No central
      server took part, and the two hubs had never met.
  network:
    title: many workers, and one that stops
    steps:
      join:
        say: >-
          A hub is a server that passes messages between agents. A worker joins it
          with a signed request, which opens a WebSocket (a two-way connection). ANP
          defines the signed messages. The methods that start with x_hub, for sharing
          out work, are this course's own design.
        notes:
          GET /: {}
          GET / reply: {}
      ask:
        say: >-
          Now {agents} workers have joined. Alice asks the hub for one that has a
          skill, and sends it her question.
        notes:
          x_hub.pick: {}
          x_hub.pick reply:
            result.did: The worker that the hub chose for "math".
          direct.send:
            params.auth.origin_proof.signature: Alice signs the message itself, so the hub cannot change it.
            params.body.text: ""
          direct.incoming: {}
      spread:
        say: >-
          She makes {calls} more calls. The hub picks the workers in turn, so each
          worker gets at least {least} of them.
      failover:
        say: >-
          Then {dead} is killed while it is working on a question. The hub tells
          Alice. The workers have said that a sum is safe to do twice, so she asks
          another one. A payment would end in an error instead, since it may have
          been made.
        notes:
          x_hub.unanswered:
            params.reason: Alice learns at once that no answer will come.
          direct.incoming: {}
    outcome: >-
      {replacement} takes over, and answers {answer}. To try a large network, add
      --agents 1000.
