added: 已把“{name}”写入 {file}
untapped: 已在 {file} 里撤掉“{name}”的 tap
already: "{file} 里已经有“{name}”了"
backup: 原文件备份在 {file}
would_add: 未做任何改动。去掉 --dry-run 后，下面的内容会写入 {file}：
hidden: 可能是密钥的值显示为 [redacted]。如果要粘贴这条配置，请换成真实的值。
copied: |
  本程序正从临时目录运行（go run 就是这样），所以给宿主复制了一份长期可用的：
  {program}
would_copy: |
  本程序正从临时目录运行（go run 就是这样）。正式安装时会把它复制到
  {program}
  如果要手工粘贴配置，请先执行“go install ./cmd/protocols”，再运行本命令。
temporary: "{program} 位于临时目录。把它放到固定位置后，请重新安装。"
private: "{file} 里现在可能有密钥，已设为只有你能读取。请不要把它提交到 git。"
holds_secret: "{file} 里现在可能有密钥。它沿用所在目录的权限，请不要放在共享目录里，也不要提交到 git。"
reference: 配置里只写了变量名 {variable}，没有写它的值。请在启动宿主的环境里设置 {variable}。
trying: 正在启动“{name}”，试一下这条配置……
starts: 可以启动。
not_tried: 没有试运行这条配置：{reason}
does_not_start: |
  “{name}”已在 {file} 里，但它启动不了。
  如果需要换启动命令（激活虚拟环境就属于这种情况），请加 --force 重新安装。
  另外，宿主可能在别的目录启动服务端，那时相对路径会失效。再试一次这条配置：
    {command}
no_answer: |
  “{name}”已在 {file} 里，但它没能按时启动。
  首次启动可能要先下载，所以比较慢。可以多等一会儿：
    {command} --timeout 5m
next: |
  下一步：完全退出宿主应用，再重新打开。也可以先直接试一下这条配置：
    {command}
tapped: |
  查看宿主和服务端之间的报文：
    protocols tap show --follow
removed: 已从 {file} 删除“{name}”
would_remove: 将从 {file} 删除“{name}”
absent: "{file} 里没有“{name}”"
hint:
  name: 请用 --name 选一个：{names}
  variable: 请用 --env NAME=value 提供这个值，或用 --header 提供整个请求头
  correct: 未做任何改动；请先修正该文件，再重新运行
  taken: 未做任何改动；请用 --name 换个名字，或加 --force 覆盖
  not_ours: 该条目未被改动；确实要删除的话，请加 --force
  copy: 如果宿主正在使用这份副本，请先退出；或者执行“go install ./cmd/protocols”后重试
  batch_file: 改用 --env 传这个值，或者直接写批处理文件要启动的程序，例如 node server.js
  tap_missing: 请检查 --name，或在 -- 后面给出服务端的命令
  tap_url: 对于用 URL 访问的服务端，请运行“protocols tap URL”，再把它输出的地址填进配置
