serving: |
  提供的工具：{tools}
  任务保存在 {db}。可以另开一个终端试试：
    protocols a2a card {url}
    protocols a2a send {url} "工具名 参数名=值"
    protocols anp call {url} 工具名 参数名=值
serving_model: |
  模型 {model} 会从这些工具里挑选：{tools}
  任务保存在 {db}。在另一个终端里试试：
    protocols a2a send {url}
    protocols anp call {url} ask question="你的问题"
allow: 任何人都能自己生成 DID，所以请逐个指定允许调用工具的一方：--allow DID
shared_file: |
  {file} 里有以前的任务。
  它们可能属于这个服务端，也可能属于另一个只有环境变量或请求头不同的服务端，所以没有动它们。
  如果确实属于这个服务端，启动时请加上：
    --db "{file}"
took_over: |
  旧版本为同一命令或 URL 保存的任务，现在已归这个服务端。
  如果这些任务是在别的环境变量或请求头下创建的，请取消其中暂停的任务。
