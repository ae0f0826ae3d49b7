package tap

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
)

// When a recording starts, the oldest ones past either limit are deleted.
const (
	maxFolderFiles = 100
	maxFolderBytes = 1 << 30
)

// A Folder holds recordings, with names such as 20270102-150405-1234-weather.py.jsonl:
// the time in UTC, the tap's process id and the server.
type Folder string

var recordingName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d{8}-\d{6}-\d+-.*\.jsonl(\.old)?$`)
})

// NewPath makes the folder and returns the path for a new recording of target.
// It deletes old recordings that no tap is writing, and no other files.
func (f Folder) NewPath(target string) string {
	_ = os.MkdirAll(string(f), 0o700) // If this fails, the Writer reports why.
	var size int64
	for i, file := range f.files() {
		size += file.Size()
		path := filepath.Join(string(f), file.Name())
		isOverLimit := i >= maxFolderFiles-1 || size > maxFolderBytes
		if isOverLimit && !IsInUse(path) && checkReplaceable(path) == nil {
			_ = os.Remove(path) // Another tap may have done it.
		}
	}
	notInFileName := regexp.MustCompile(`[^\pL\pN._-]+`)
	started := time.Now().UTC().Format("20060102-150405")
	name := fmt.Sprintf("%s-%d-%.40s.jsonl", started, os.Getpid(), notInFileName.ReplaceAllString(target, "-"))
	return filepath.Join(string(f), name)
}

// Recordings returns the paths of the recordings, the most recently written first.
func (f Folder) Recordings() []string {
	var paths []string
	for _, file := range f.files() {
		if !strings.HasSuffix(file.Name(), OldSuffix) {
			paths = append(paths, filepath.Join(string(f), file.Name()))
		}
	}
	return paths
}

// files lists the recordings, the most recently written first.
func (f Folder) files() []fs.FileInfo {
	entries, _ := os.ReadDir(string(f)) // A missing folder has no recordings.
	var files []fs.FileInfo
	for _, entry := range slices.Backward(entries) {
		info, err := entry.Info()
		if err == nil && recordingName().MatchString(entry.Name()) {
			files = append(files, info)
		}
	}
	slices.SortStableFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	return files
}

// What [TargetName] knows about command lines.
var (
	scriptExtensions = []string{".py", ".js", ".mjs", ".ts", ".go", ".jar"}
	launchers        = []string{"npx", "uvx", "bunx", "pnpx"} // Their first argument is a package.
	flagsWithNoValue = []string{"-y", "--yes", "-q", "--quiet"}
)

// TargetName returns a short name for a command. Any argument may be a credential,
// so the name is a script, the package after a launcher such as npx,
// or else the program.
func TargetName(command []string) string {
	isCmd := slices.Contains([]string{"cmd", "cmd.exe"}, strings.ToLower(filepath.Base(command[0])))
	if c := slices.Index(command, "/c"); isCmd && c > 0 { // On Windows: cmd /c [call] npx ...
		if start := slices.IndexFunc(command[c+1:], func(word string) bool { return word != "call" }); start >= 0 {
			command = command[c+1+start:]
		}
	}
	program := filepath.Base(command[0])
	args := command[1:]
	if slices.Contains(launchers, strings.TrimSuffix(program, filepath.Ext(program))) {
		first := slices.IndexFunc(args, func(arg string) bool { return !slices.Contains(flagsWithNoValue, arg) })
		if first >= 0 && !strings.HasPrefix(args[first], "-") && !strings.Contains(args[first], "://") {
			return filepath.Base(args[first])
		}
	}
	for i, arg := range args {
		isScript := slices.Contains(scriptExtensions, filepath.Ext(arg))
		mayBeValue := strings.HasPrefix(command[i], "-") || strings.ContainsAny(arg, "=?") // command[i] comes before arg.
		if isScript && (!mayBeValue || isRegularFile(arg)) {
			return filepath.Base(arg)
		}
	}
	return program
}
