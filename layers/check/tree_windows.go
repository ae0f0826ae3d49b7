package check

import (
	"os/exec"

	"golang.org/x/sys/windows"
)

// A tree is a program and all that it starts: here, a job object.
type tree struct{ job windows.Handle }

func startTree(cmd *exec.Cmd) (*tree, error) {
	job, err := windows.CreateJobObject(nil, nil)
	if err != nil {
		return nil, err
	}
	t := &tree{job}
	if err := cmd.Start(); err != nil {
		t.kill()
		return nil, err
	}
	// This fails if the program has ended already, and then there is nothing to hold.
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return t, nil
}

// remember has nothing to do, since no child can leave the job.
func (t *tree) remember() {}

func (t *tree) kill() {
	_ = windows.TerminateJobObject(t.job, 1)
	_ = windows.CloseHandle(t.job)
}
