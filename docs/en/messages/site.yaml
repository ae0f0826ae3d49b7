question: Question
"yes": "Yes"
"no": "No"
next_question: Go on to the next question.
