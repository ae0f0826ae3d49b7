# 读取 11.1/project 的 calls.txt 时的错误。格式见 errors.yaml。

? "line %d is not a call: %w"
: "第 {1} 行不是有效的调用：{2}"

? "it is in another encoding, such as GBK; save the file as UTF-8"
: "它用的是 GBK 之类的其他编码；请把文件另存为 UTF-8"

? "start it with \"works:\" or \"fails:\", or with # if it is a comment"
: "请以 \"works:\" 或 \"fails:\" 开头；如果是注释，请以 # 开头"

? "write the tool's name after the colon, and then a space before each NAME=VALUE"
: "冒号后面先写工具名，再写各个“名字=值”，之间用空格分隔"
