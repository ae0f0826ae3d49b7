package process

import (
	"os/exec"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/windows"
)

// prepareBatchFile makes cmd start cmd.exe, if its program is a batch file.
func prepareBatchFile(cmd *exec.Cmd) error {
	path := cmd.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(cmd.Dir, path)
	}
	path, err := filepath.Abs(path) // This also drops dots and spaces from the end, as Windows does.
	if err != nil {
		return err
	}
	path, err = exec.LookPath(path) // This adds the extension.
	if err != nil || !IsBatchFile(path) {
		return err
	}
	line, err := batchCommandLine(path, cmd.Args[1:])
	if err != nil {
		return err
	}
	system, err := windows.GetSystemDirectory()
	cmd.Path = filepath.Join(system, "cmd.exe")
	cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: line}
	return err
}
