hint: 提示
usage: 用法见：{command} --help
same_url: 同一个URL
unknown_command: "{command} 的子命令有：{commands}"
diagnosis: "{why}\n下一步: {next}"
plain_http: "这个服务端用的是普通 HTTP，URL 请以 http:// 开头"
default: （默认 {value}）
converse: 输入消息后按回车。输入 exit 或“退出”结束对话。
retype: 这一行里有残缺的字符，可能是退格造成的。请重新输入。
