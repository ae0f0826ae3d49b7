welcome: "{dir} 里有 {count} 道练习（新写入 {written} 个文件）。每道题一个文件：题目在文件开头，要改的地方都标着 TODO。执行下面的命令，每次保存都会自动判分："
has_notebook: "{file} 是一个 Jupyter 笔记本，会一步步写出 11.1 节的计算器，不做也可以。"
prefer_python: |
  这些练习用的是 Go。想用 Python，请运行：
  protocols exercise init --python --lang zh my-python
contract: 接口约定（判分的依据，任何语言通用）：{contract}
footer: |
  改完 TODO 处后判分：protocols exercise check {name}
  卡住了就看看提示：  protocols exercise hint {name}
legend: ★ 核心练习，时间紧可以只做这些   ✓ 已通过
score: 进度：核心练习 {core_passed}/{core}，全部练习 {passed}/{all}。
missing: |
  这个目录里还缺 {count} 道练习的文件。补上它们：
  protocols exercise init {dir}
next: 下一题：打开 {file}（{title}）
new_section: 下一题属于 {section} 节。还没读过的话，先读讲义：protocols docs {section}
core_finished: 核心练习已经做完。其余的是选做题，顺序随意。
finished: 全部做完了。想给自己的项目选型，试试：protocols choose
count: 通过 {passed}/{all} 项
edit: |
  修改 {file}
  或者看提示：protocols exercise hint {name}
compare: 对照参考答案：protocols exercise solution {name}
try:
  intro: 想亲手试一试，请在练习目录的顶层运行：
  project: |
    protocols mcp list -- {program}
    protocols check -- {program}
  capstone: |
    {translator}   # 第一个终端
    {program}   # 第二个终端
    protocols a2a send http://localhost:8080 hello   # 第三个终端
calls:
  starter: |
    在这里列出用来测试你的服务端的调用，每行一个：先写 "works:"（应该成功）或 "fails:"（应该失败），再写工具名，最后按“名字=值”写参数。以购物清单为例（你写的行不要带 #）：

    {example}

    每次保存或判分，判分器都会按顺序【真的执行】这些调用，所以不要列出会删文件、花钱的调用。带 destructiveHint 注解的工具可以不列。

    先给每个工具写一个 works 行。还缺哪些行，判分器会告诉你。

    值里有空格、引号或反斜杠时，要用单引号括起来：
    name='red apples' tags='["红", "大"]' path='C:\notes\list.txt'
  example: |
    works: add_item name=苹果 count=2
    works: show_list
    fails: add_item name=苹果 count=0
    fails: add_item name='' count=2
  solution: |
    配套的 calls.txt 内容如下：
    {example}
  init: |
    运行下面的命令补上它，写法见文件里的说明。你已有的文件不会被改动：
    protocols exercise init {dir}
  create: |
    请在当前目录新建 calls.txt，内容形如：
    {example}
building: 正在编译 {name}……头几次还要下载并编译 SDK，可能需要一两分钟。
watching: 保存任意一道练习就会重新判分。按 Ctrl-C 退出。
hint: 提示 {stage}
more: 再运行一次，看下一条提示：protocols exercise hint {name}
no_more: 提示就这些了。查看参考答案：protocols exercise solution {name}
kept: 你的版本已备份为 {file}
reset: "{file} 已恢复成初始代码。"
fix:
  folder: 请先 cd 到练习目录，或者新建一个：protocols exercise init my-exercises（用 Python 就加上 --python）
  taken: 没有写入任何文件。请换一个新目录或空目录：protocols exercise init my-exercises-2
  newer: 文件未作改动；请升级 protocols
  progress: 请修正这个文件，或者删掉它再运行 protocols exercise init .（你的代码不受影响）
  write: 没有丢失任何内容。请确认磁盘还有空间、目录可以写入，然后重新运行这条命令
  name: 查看练习名：protocols exercise list
  go: 请从 https://go.dev/dl 安装 Go 1.26 或更高版本，或者改用 Python：protocols exercise init --python my-python
  toolchain: 练习需要 Go 1.26 或更高版本，首次编译还要联网下载 SDK。下载失败时可以换用镜像：go env -w GOPROXY=URL。如果是 go.mod 损坏，删掉它再运行：protocols exercise init .
  python: 请从 https://www.python.org/downloads 安装 Python 3.11 或更高版本
  packages: 请用 Python 3.11 或更高版本，在 {dir} 中运行：
notebook:
  intro: |
    # 写一个 MCP 服务端

    这个笔记本会写出 11.1 节的计算器，启动它，再调用它的工具。请按顺序运行各个单元格。

    内核里需要装有 2.x 版的 `mcp` 包。要使用这个目录的虚拟环境，就把 Jupyter 装在里面，并从那里启动：

    ```
    .venv/bin/python -m pip install notebook
    .venv/bin/python -m notebook
    ```

    在 Windows 上，请把 `.venv/bin/python` 换成 `.venv\Scripts\python.exe`。
  server: |
    ## 1. 服务端

    服务端是一个独立的程序，所以这个单元格不运行代码，而是把它保存为 `{file}`。`@server.tool()` 下面的每个函数都会成为一个工具：SDK 从 docstring 取得工具的描述，从类型注解取得参数。
  client: |
    ## 2. 客户端

    客户端把服务端作为子进程启动，通过它的标准输入输出（stdio）与它通信。Claude Desktop 这样的宿主也是这么做的。
  run: |
    ## 3. 调用工具

    你应该会看到四个工具、一次加法的结果，以及除以零得到的工具错误。
  next: |
    ## 4. 轮到你了

    在服务端的单元格里加一个 `power(a, b)` 工具，重新运行那个单元格，再运行一次 `await main()`，看看列表里有没有它。

    想看实际收发的报文，请在终端里运行：

    ```
    protocols mcp call add a=123 b=456 --wire -- .venv/bin/python {file}
    ```

    接下来去做练习：`protocols exercise watch`。
