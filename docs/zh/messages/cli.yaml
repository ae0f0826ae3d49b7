hint: 提示
usage: 用法见：{command} --help
unknown_command: "{command} 的子命令有：{commands}"
