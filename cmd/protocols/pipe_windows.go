package main

import "golang.org/x/sys/windows"

// errReaderGone is the error of a write to a pipe whose reader has ended.
const errReaderGone = windows.ERROR_NO_DATA
