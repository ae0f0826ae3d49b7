? "HOST is one of claude-desktop, claude-code, cursor, windsurf, zed, vscode, codex, gemini, qwen, opencode. With --config or --dry-run it may be left out."
: "HOST 可以是 claude-desktop、claude-code、cursor、windsurf、zed、vscode、codex、gemini、qwen 或 opencode。用了 --config 或 --dry-run 时可以不写。"

? "HOST is one of claude-desktop, claude-code, cursor, windsurf, zed, vscode, codex, gemini, qwen, opencode. With --config it may be left out."
: "HOST 可以是 claude-desktop、claude-code、cursor、windsurf、zed、vscode、codex、gemini、qwen 或 opencode。用了 --config 时可以不写。"

? "Your own server is then started once, to see that the entry works."
: "如果装的是你自己的服务端，装好后会启动它一次，确认条目可用。"

? "do not start the server to try the entry"
: "不启动服务端来试运行条目"

? "%s cannot use a server whose name has %q in it; choose a name of a-z, 0-9 and -"
: "{1} 的服务端名字里不能有 {2}；请只用 a-z、0-9 和 - 起名"

? "%s reads only TOML, and the name of %s does not end in .toml"
: "{1} 只读取 TOML，而 {2} 的文件名不以 .toml 结尾"

? "%s is a TOML file, which %s does not read"
: "{1} 是 TOML 文件，{2} 不读取这种文件"

? "%s is written in a form that cannot be edited safely; give the server a [mcp_servers.NAME] table of its own, or edit the file by hand"
: "{1} 的写法无法安全地自动修改；请把该服务端单独写成一个 [mcp_servers.NAME] 表，或手工修改文件"

? "each item of env_vars must be a name, or a table with a name"
: "env_vars 的每一项必须是变量名，或带 name 的表"

? "%s does not let an entry set %s; set it where the host starts"
: "{1} 不允许条目设置 {2}；请在启动宿主的环境里设置它"
