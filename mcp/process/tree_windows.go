package process

import (
	"os/exec"
	"sync"

	"golang.org/x/sys/windows"
)

// A Tree is a program and all that it starts: here, a job object. It is safe
// for concurrent use.
type Tree struct {
	job  windows.Handle
	once sync.Once
}

// Start starts cmd, which the caller still waits for.
func Start(cmd *exec.Cmd) (*Tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &Tree{job: job}
	if err := cmd.Start(); err != nil {
		t.Kill()
		return nil, err
	}
	// This fails if the program has ended already, and then there is nothing to hold.
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return t, nil
}

// Remember has nothing to do here, since no child can leave the job.
func (t *Tree) Remember() {}

// Terminate is Kill, since Windows has no SIGTERM.
func (t *Tree) Terminate() { t.Kill() }

// Kill ends the processes. Only the first call does anything.
func (t *Tree) Kill() {
	t.once.Do(func() {
		_ = windows.TerminateJobObject(t.job, 1)
		_ = windows.CloseHandle(t.job)
	})
}
