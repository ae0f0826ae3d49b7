//go:build interop

package interop

// These tests run the Windows build under Wine, which is not Windows: its cmd.exe and
// its file system only imitate Microsoft's. To run them, from the top of the repository:
//
//	source .ci/windows && go test -tags interop ./cmd/interop -run Windows

import (
	"errors"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestWindows(t *testing.T) {
	if !isInNamespace() {
		tools := os.Getenv("WINDOWS_TOOLS")
		if tools == "" {
			t.Fatal("WINDOWS_TOOLS is not set: source .ci/windows")
		}
		scratch := t.TempDir()
		program := filepath.Join(scratch, "protocols.exe")
		run(t, "GOOS=windows", "GOARCH=amd64", "go", "build", "-ldflags=-s -w", "-o", program, "example.com/protocols/cmd/protocols")
		rerunInNamespace(t, "PATH="+os.Getenv("PATH"), "HOME="+scratch, "TMPDIR="+scratch, "WINDOWS_TOOLS="+tools)
		return
	}
	useOnlyLoopback(t)
	setUpWine(t)
	for name, test := range map[string]func(*testing.T, windowsFolder){
		"scenes":          windowsScenes,
		"examples":        windowsExamples,
		"exercises":       windowsExercises,
		"servers":         windowsServers,
		"language":        windowsLanguage,
		"GBK messages":    windowsGBKMessages,
		"GBK log":         windowsGBKLog,
		"tap":             windowsTap,
		"install":         windowsInstall,
		"install npx":     windowsInstallNpx,
		"Claude Code":     windowsClaudeCode,
		"batch file":      windowsBatchFile,
		"missing program": windowsMissingProgram,
		"killed":          windowsKilled,
		"closed pipe":     windowsClosedPipe,
		"busy file":       windowsBusyFile,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, newWindowsFolder(t, "我的 "+name))
		})
	}
}

// driveC returns the Linux path of a file on Wine's C: drive.
func driveC(path string) string { return filepath.Join(os.Getenv("HOME"), "wine", "drive_c", path) }

// setUpWine makes a Windows whose code page is GBK, with Python, Node and our program on its PATH.
func setUpWine(t *testing.T) {
	home, tools := os.Getenv("HOME"), os.Getenv("WINDOWS_TOOLS")
	t.Setenv("WINEPREFIX", filepath.Join(home, "wine"))
	t.Setenv("WINEDEBUG", "-all")
	t.Setenv("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=") // No .NET, browser or menus.
	t.Setenv("WINEPATH", `C:\课程 工具;C:\Python;C:\Program Files\nodejs`)
	// Wine takes its code page from the locale's name, so any UTF-8 locale can stand behind that name.
	t.Setenv("LOCPATH", home)
	t.Setenv("LC_CTYPE", "zh_CN.UTF-8")
	symlink(t, "/usr/lib/locale/C.utf8", filepath.Join(home, "zh_CN.UTF-8"))

	t.Cleanup(func() { _ = exec.Command("wineserver", "-k").Run() }) // The end of the namespace would end it too.
	if err := os.Mkdir(os.Getenv("WINEPREFIX"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, step := range []string{"wineserver -p", "wine wineboot --init", "wine winecfg -v win10"} {
		words := strings.Fields(step)
		// These get no pipes, because Wine's services would keep them open.
		if err := exec.CommandContext(t.Context(), words[0], words[1:]...).Run(); err != nil {
			t.Fatalf("%s: %v", step, err)
		}
	}
	symlink(t, filepath.Join(tools, "bcryptprimitives.dll"), driveC("windows/system32/bcryptprimitives.dll"))
	symlink(t, filepath.Join(tools, "python"), driveC("Python"))
	symlink(t, filepath.Join(tools, "node"), driveC("Program Files/nodejs"))
	programs := newWindowsFolder(t, "课程 工具")
	symlink(t, filepath.Join(home, "protocols.exe"), programs.path("protocols.exe"))
	contains(t, programs.run(t, "python", "-c", "import sys; print(sys.stdout.encoding)"), "gbk")
}

func symlink(t *testing.T, target, name string) {
	t.Helper()
	if err := os.Symlink(target, name); err != nil {
		t.Fatal(err)
	}
}

// A windowsFolder is the name of a folder at the top of C:, in which commands run.
type windowsFolder string

func newWindowsFolder(t *testing.T, name string) windowsFolder {
	t.Helper()
	folder := windowsFolder(name)
	if err := os.CopyFS(folder.path(""), os.DirFS("testdata/windows")); err != nil {
		t.Fatal(err)
	}
	return folder
}

// path returns the Linux path of a file in the folder.
func (f windowsFolder) path(name string) string { return driveC(filepath.Join(string(f), name)) }

func (f windowsFolder) write(t *testing.T, name, content string) {
	t.Helper()
	err := os.MkdirAll(filepath.Dir(f.path(name)), 0o755)
	if err := errors.Join(err, os.WriteFile(f.path(name), []byte(content), 0o644)); err != nil {
		t.Fatal(err)
	}
}

func (f windowsFolder) read(t *testing.T, name string) string {
	t.Helper()
	content, err := os.ReadFile(f.path(name))
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// command prepares a Windows program that cannot outlive the test.
func (f windowsFolder) command(t *testing.T, argv ...string) *exec.Cmd {
	cmd := exec.CommandContext(t.Context(), "wine", argv...)
	cmd.Dir = f.path("")
	cmd.WaitDelay = time.Second
	return cmd
}

// run runs a program that must succeed, and returns its stdout and stderr.
func (f windowsFolder) run(t *testing.T, argv ...string) string {
	t.Helper()
	output, err := f.command(t, argv...).CombinedOutput()
	if err != nil {
		t.Fatalf("%q: %v\n%s", argv, err, output)
	}
	return string(output)
}

// fail runs a program that must fail, and returns its stdout and stderr.
func (f windowsFolder) fail(t *testing.T, argv ...string) string {
	t.Helper()
	output, err := f.command(t, argv...).CombinedOutput()
	if _, failed := errors.AsType[*exec.ExitError](err); !failed {
		t.Fatalf("%q: want a failure, got %v\n%s", argv, err, output)
	}
	return string(output)
}

// serve starts a program, and waits until it listens on port. The namespace has no
// other users, so the ports can be those of the lessons.
func (f windowsFolder) serve(t *testing.T, port string, argv ...string) *os.Process {
	t.Helper()
	var output strings.Builder
	cmd := f.command(t, argv...)
	cmd.Stdout, cmd.Stderr = &output, &output
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait() // The end of the test's context kills it.
		close(exited)
	}()
	for !isListening(port) {
		select {
		case <-exited:
			t.Fatalf("%q ended:\n%s", argv, &output)
		case <-time.After(50 * time.Millisecond):
		}
	}
	return cmd.Process
}

func isListening(port string) bool {
	connection, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err == nil {
		connection.Close()
	}
	return err == nil
}
