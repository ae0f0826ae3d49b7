# 依赖库（cobra、pflag、两个 SDK、标准库）里用户经常见到的文字。写法同 errors.yaml 和 types.yaml。

"Usage:": "用法："
"Aliases:": "别名："
"Examples:": "示例："
"Available Commands:": "子命令："
"Flags:": "选项："
"Global Flags:": "通用选项："
'Use "': '运行 "'
"for more information about a command.": "可以查看某条命令的详细说明。"
"help for %s": "显示 {1} 的帮助"
"version for %s": "显示 {1} 的版本"
"Help about any command": "查看任意命令的帮助"
"Generate the autocompletion script for the specified shell": "为指定的 shell 生成命令补全脚本"
"the language of help, narration, hints and errors; the default follows the locale": "帮助、解说、提示和错误所用的语言；默认跟随系统的区域设置"

"(*pflag.NotExistError) unknown flag: %s": "没有 {1} 这个选项"
"(*pflag.NotExistError) unknown shorthand flag: %q in %s": "{2} 里的 {1} 不是有效的选项"
"(*pflag.ValueRequiredError) flag needs an argument: %s": "选项 {1} 后面要写一个值"
"(*pflag.InvalidValueError) invalid argument %q for %q flag: %w": "选项 {2} 的值 {1} 无效：{3}"
"required flag(s) %s not set": "缺少必填的选项 {1}"
"unknown command %q for %q": "{2} 不接受 {1}"
"accepts %d arg(s), received %d": "需要 {1} 个参数，实际给了 {2} 个"
"accepts at most %d arg(s), received %d": "最多接受 {1} 个参数，实际给了 {2} 个"
"accepts between %d and %d arg(s), received %d": "需要 {1} 到 {2} 个参数，实际给了 {3} 个"
"requires at least %d arg(s), only received %d": "至少需要 {1} 个参数，实际只给了 {2} 个"

"task not found": "找不到任务"
"task cannot be canceled": "任务无法取消"
"invalid params": "参数无效"
"failed to get task: %w": "读取任务时出错：{1}"
"calling %q: %w": "调用 {1} 时出错：{2}"
"connection closed": "连接已关闭"

# 这些类型自己的文字不翻译，但它们包装的可能是我们的错误。
"(*url.Error) %s %q: %w": "{1} {2}: {3}"
"(*net.OpError) %s: %w": "{1}: {2}"
"(secret.cleanError) %w": "{1}"
