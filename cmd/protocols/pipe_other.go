//go:build !windows

package main

import "syscall"

// errReaderGone means that the program reading our output has ended, as "head" does.
const errReaderGone = syscall.EPIPE
