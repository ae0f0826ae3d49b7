? "(*host.StartError) starting the server: %w"
: "启动服务端时出错：{1}"

? "(*host.SilentError) %w; its stderr ended with:\n%s"
: "{1}；它的 stderr 最后是：\n{2}"

? "(*host.SilentError) %w"
: "{1}"

? "the server sent a message that is not UTF-8"
: "服务端发来的消息不是 UTF-8 编码"

? "(*host.EndpointError) the server's event stream names the endpoint %s, which answers %w"
: "服务端的事件流给出的消息端点是 {1}，但它返回了 {2}"

? "the server's result is not an answer to %s: %.300s"
: "服务端返回的结果不是对 {1} 的回答：{2}"

? "the tool ran, but its result has no structuredContent, which its outputSchema promises"
: "工具已运行，但它声明了 outputSchema，结果里却没有 structuredContent"

? "the tool ran, but its result breaks its outputSchema: %.200s is %.200s, and the schema wants %.200s"
: "工具已运行，但结果不符合它的 outputSchema：{1} 的值是 {2}，而 schema 要求 {3}"

? "(*oauth.MetadataError) no login is possible: %w"
: "无法登录：{1}"

? "(*oauth.RefusedError) the authorization server refused the login: %.300s"
: "授权服务器拒绝了登录：{1}"

? "(*oauth.RefusedError) the authorization server gave no token (HTTP %d): %.300s"
: "授权服务器没有发放令牌（HTTP {1}）：{2}"

? "(*oauth.RefreshError) refreshing the login: %w"
: "续期登录时出错：{1}"

? "%w, and the saved login has ended: %w"
: "{1}，而且保存的登录已经失效：{2}"

? "the issuer in the browser's answer does not match %s, so %w"
: "浏览器带回的 issuer 与 {1} 不一致，所以{2}"

? "the answer was refused"
: "这个结果已被拒绝"

? "reading the metadata of the authorization server %s: %w"
: "读取授权服务器 {1} 的元数据时出错：{2}"

? "the metadata of %s does not list S256 in code_challenge_methods_supported, and MCP forbids a login without PKCE"
: "{1} 的元数据没有在 code_challenge_methods_supported 里列出 S256，而 MCP 不允许不带 PKCE 的登录"

? "the metadata of %s lacks authorization_endpoint or token_endpoint"
: "{1} 的元数据缺少 authorization_endpoint 或 token_endpoint"

? "a redirect URL must be on this machine and have a port, as in http://localhost:8765/callback"
: "重定向地址必须在本机，并且带有端口，如 http://localhost:8765/callback"

? "wait for the browser at this `URL`, which your --client-id was registered with"
: "在这个 `URL` 上等待浏览器跳转回来，它应当是 --client-id 登记过的地址"
