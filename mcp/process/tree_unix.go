//go:build unix

package process

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
)

// A Tree is a program and all that it starts: here, a process group. It is safe
// for concurrent use. Its methods have no error, since the only likely one is
// that a process has ended already.
type Tree struct {
	root int
	once sync.Once

	mu   sync.Mutex
	seen []*os.Process // descendants, which may have left the group
}

// Start starts cmd, which the caller still waits for.
func Start(cmd *exec.Cmd) (*Tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &Tree{root: cmd.Process.Pid}, nil
}

// Remember notes the program's descendants. Call it just before the program is
// told to exit: a child that has left the process group can be found only while
// its parent lives. This works only on Linux, which lists children in /proc.
func (t *Tree) Remember() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for queue := []int{t.root}; len(queue) > 0; queue = queue[1:] {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", queue[0]))
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			for child := range strings.FieldsSeq(string(children)) {
				pid, _ := strconv.Atoi(child)
				proc, _ := os.FindProcess(pid) // a handle, so a reused pid is never hit
				queue = append(queue, pid)
				t.seen = append(t.seen, proc)
			}
		}
	}
}

// Terminate asks the processes to end.
func (t *Tree) Terminate() { _ = syscall.Kill(-t.root, syscall.SIGTERM) }

// Kill ends the processes. Only the first call does anything.
func (t *Tree) Kill() {
	t.once.Do(func() {
		t.Remember()
		_ = syscall.Kill(-t.root, syscall.SIGKILL)
		t.mu.Lock()
		defer t.mu.Unlock()
		for _, proc := range t.seen {
			_ = proc.Kill()
		}
	})
}
