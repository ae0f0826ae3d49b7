welcome: "{dir} 里有 {count} 道练习（新写入 {written} 个文件）。每道题一个文件：题目在文件开头，要改的地方标着 TODO。执行下面的命令，每次保存都会自动判分："
contract: "接口约定（任何语言通用）：{contract}"
footer: |
  改完 TODO 处后判分：protocols exercise check {name}
  卡住了就看看提示：  protocols exercise hint {name}
legend: ★ 核心练习，时间紧可以只做这些   ✓ 已通过
score: "进度：核心练习 {core_passed}/{core}，全部练习 {passed}/{all}。"
next: "下一题：打开 {file}（{title}）"
finished: "全部做完了。想给自己的项目选型，试试：protocols choose"
count: "通过 {passed}/{all} 项"
edit: |
  修改 {file}
  或者看提示：protocols exercise hint {name}
compare: "对照参考答案：protocols exercise solution {name}"
building: "正在编译 {name}……头几次还要下载并编译 SDK，可能需要一两分钟。"
watching: 保存任意一道练习就会重新判分。按 Ctrl-C 退出。
hint: 提示 {stage}
more: "再运行一次，看下一条提示：protocols exercise hint {name}"
no_more: "提示就这些了。查看参考答案：protocols exercise solution {name}"
kept: 你的版本已备份为 {file}
reset: "{file} 已恢复成初始代码。"
fix:
  folder: "请先 cd 到练习目录，或者新建一个：protocols exercise init my-exercises"
  taken: "没有写入任何文件。请换一个新目录或空目录：protocols exercise init my-exercises-2"
  newer: 文件未作改动；请升级 protocols
  progress: "请修正这个文件，或者删掉它再运行 protocols exercise init .（你的代码不受影响）"
  name: "查看练习名：protocols exercise list"
  starter: "可以自己新建文件来写。看题目：protocols exercise hint {name}；判分：protocols exercise check {name} -- python3 FILE"
  go: "请从 https://go.dev/dl 安装 Go 1.26 或更高版本，或者改用 Python：protocols exercise init --python my-python"
  toolchain: "练习需要 Go 1.26 或更高版本，首次编译还要联网下载 SDK。下载失败时可以换用镜像：go env -w GOPROXY=URL。如果是 go.mod 损坏，删掉它再运行：protocols exercise init ."
  python: 请从 https://www.python.org/downloads 安装 Python 3.11 或更高版本
  packages: "请用 Python 3.11 或更高版本，在 {dir} 中运行："
