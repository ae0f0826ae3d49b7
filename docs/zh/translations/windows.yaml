? "%s is a batch file, whose command cannot safely have a percent sign or a line break; give that value in a variable, or start the program that the file starts"
: "{1} 是批处理文件，命令里的百分号和换行无法安全传递；请改用环境变量传这个值，或者直接启动它要运行的程序"

? 'a host cannot safely start a batch file with a line break or any of & | < > ^ % " in its command'
: '命令里有换行或 & | < > ^ % " 这些字符时，宿主无法安全地启动批处理文件'
