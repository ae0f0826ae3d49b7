//go:build interop

package interop

import (
	"net"
	"os"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

// insideVariable is set in the copy of the test that runs in the namespace.
const insideVariable = "INTEROP_IN_NAMESPACE"

func isInNamespace() bool { return os.Getenv(insideVariable) != "" }

// rerunInNamespace runs the test again in a new network namespace, with env as its
// whole environment. The user namespace lets an ordinary user do that, and the
// process namespace ends whatever the test leaves running.
func rerunInNamespace(t *testing.T, env ...string) {
	t.Helper()
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.v", "-test.timeout=20m", "-test.run=^"+t.Name()+"$")
	cmd.Env = append(env, insideVariable+"=1")
	cmd.SysProcAttr = &syscall.SysProcAttr{
		Cloneflags:  syscall.CLONE_NEWUSER | syscall.CLONE_NEWNET | syscall.CLONE_NEWPID,
		UidMappings: []syscall.SysProcIDMap{{ContainerID: 0, HostID: os.Getuid(), Size: 1}},
		GidMappings: []syscall.SysProcIDMap{{ContainerID: 0, HostID: os.Getgid(), Size: 1}},
	}
	output, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("in a network namespace, which needs user namespaces to be allowed: %v\n%s", err, output)
	}
	contains(t, string(output), "--- PASS: "+t.Name()+" ")
	t.Logf("%s", output)
}

// useOnlyLoopback stops the test if there is any interface but loopback, and then turns that one on.
func useOnlyLoopback(t *testing.T) {
	t.Helper()
	interfaces, err := net.Interfaces()
	if err != nil || len(interfaces) != 1 || interfaces[0].Flags&net.FlagLoopback == 0 {
		t.Fatalf("want only loopback, got %v, %v", interfaces, err)
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq(interfaces[0].Name)
	if err != nil {
		t.Fatal(err)
	}
	request.SetUint16(unix.IFF_UP)
	if err := unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request); err != nil {
		t.Fatal(err)
	}
}
