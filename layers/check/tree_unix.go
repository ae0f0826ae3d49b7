//go:build unix

package check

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

// A tree is a program and all that it starts: here, a process group.
type tree struct {
	root int

	mu   sync.Mutex
	seen []*os.Process // descendants, which may have left the group
}

func startTree(cmd *exec.Cmd) (*tree, error) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	return &tree{root: cmd.Process.Pid}, nil
}

// remember notes the descendants while their parents live, because a detached
// child is in a group of its own. Only Linux lists them.
func (t *tree) remember() {
	t.mu.Lock()
	defer t.mu.Unlock()
	for queue := []int{t.root}; len(queue) > 0; queue = queue[1:] {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", queue[0]))
		for _, list := range lists {
			children, _ := os.ReadFile(list)
			for child := range strings.FieldsSeq(string(children)) {
				pid, _ := strconv.Atoi(child)
				proc, _ := os.FindProcess(pid) // a handle, so a reused pid is never hit
				queue, t.seen = append(queue, pid), append(t.seen, proc)
			}
		}
	}
}

// kill ignores errors: they mean that a process has ended already.
func (t *tree) kill() {
	t.remember()
	_ = syscall.Kill(-t.root, syscall.SIGKILL)
	t.mu.Lock()
	defer t.mu.Unlock()
	for _, proc := range t.seen {
		_ = proc.Kill()
	}
}
