hint: 提示
usage: 用法见：{command} --help
same_url: 同一个URL
unknown_command: "{command} 的子命令有：{commands}"
diagnosis: "{why}\n下一步: {next}"
default: （默认 {value}）
converse: 输入消息后按回车。输入 exit 或“退出”结束对话。
retype: 这一行里有残缺的字符，可能是退格造成的。请重新输入。
