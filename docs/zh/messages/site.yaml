question: 问题
"yes": 是
"no": 否
next_question: 接着看下一个问题。
