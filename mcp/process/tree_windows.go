package process

import (
	"os/exec"
	"runtime"
	"sync"
	"syscall"
	"unsafe"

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
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	// As on Unix, Ctrl-C then reaches only us, and we stop the program in good order.
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_NEW_PROCESS_GROUP
	err = endWithUs(job)
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Kill()
		return nil, err
	}
	// This fails if the program has ended already, and then there is nothing to hold.
	_ = cmd.Process.WithHandle(func(process uintptr) {
		_ = windows.AssignProcessToJobObject(job, windows.Handle(process))
	})
	return t, nil
}

// endWithUs makes Windows end a job's processes when we end, even if we are killed.
func endWithUs(job windows.Handle) error {
	limits := new(windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION)
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	var pinner runtime.Pinner // The call takes the address as a number, so the value must not move.
	pinner.Pin(limits)
	defer pinner.Unpin()
	_, err := windows.SetInformationJobObject(job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(limits)), uint32(unsafe.Sizeof(*limits)))
	return err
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
