package tap

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"example.com/protocols/layers/wire"
)

// TestMain lets a test start this test program as a server that echoes its input.
func TestMain(m *testing.M) {
	if os.Getenv("TAP_TEST_ECHO") != "" {
		_, _ = io.Copy(os.Stdout, os.Stdin)
		return
	}
	m.Run()
}

func newTestWriter(t testing.TB, transport string) (w *Writer, path string) {
	path = filepath.Join(t.TempDir(), "recording.jsonl")
	return mustWriter(t, path, transport, func(err error) { t.Error(err) }), path
}

func mustWriter(t testing.TB, path, transport string, onError func(error)) *Writer {
	w, err := NewWriter(path, transport, "test", onError)
	if err != nil {
		t.Fatal(err)
	}
	return w
}

// closeAndWait closes w. Unlike Close, it waits however slow the machine is.
func closeAndWait(w *Writer) {
	w.Close(End{})
	<-w.done
}

func readRecords(t testing.TB, path string) (records []Record) {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := NewReader(bytes.NewReader(data))
	for err == nil {
		var record Record
		record, err = reader.Next()
		if err == nil {
			records = append(records, record)
		}
	}
	if !errors.Is(err, io.EOF) {
		t.Fatal(err)
	}
	return records
}

// outline returns the body of each frame, and a word for each other record.
func outline(records []Record) (lines []string) {
	for _, record := range records {
		switch {
		case record.Frame != nil:
			lines = append(lines, record.Body)
		case record.Stderr != nil:
			lines = append(lines, "STDERR "+record.Stderr.Text)
		case record.End != nil:
			lines = append(lines, "END")
		default:
			lines = append(lines, "GAP "+string(record.Gap))
		}
	}
	return lines
}

type closableBuffer struct{ bytes.Buffer }

func (*closableBuffer) Close() error { return nil }

// choppyReader returns its data in pieces of random sizes.
type choppyReader struct {
	data   io.Reader
	random *rand.Rand
}

func (r choppyReader) Read(p []byte) (int, error) {
	size := 1 + r.random.IntN(min(len(p), 1<<r.random.IntN(17)))
	return r.data.Read(p[:size])
}

// echoThroughTap sends input to an echoing server, and returns what comes back.
func echoThroughTap(t *testing.T, w *Writer, input io.Reader) []byte {
	t.Helper()
	t.Setenv("TAP_TEST_ECHO", "1")
	t.Setenv("GORACE", "atexit_sleep_ms=0")
	var out closableBuffer
	state, err := RunStdio(os.Args[:1], Stdio{In: input, Out: &out, Err: io.Discard}, w)
	if err != nil || !state.Success() {
		t.Fatal(state, err)
	}
	closeAndWait(w)
	return out.Bytes()
}

func TestArbitraryBytesPassUnchanged(t *testing.T) {
	pieces := []string{"\n", "\r\n", "\x00", "\xff\xfe", "\uFEFF", "你好", "\x1b[31m", `{"id":1,"method":"m"}`, `{"id":1,"result":`, "[[[[", `"`}
	for seed := range uint64(30) {
		random := rand.New(rand.NewPCG(seed, 0))
		var input []byte
		for range random.IntN(1 << (seed%15 + 1)) {
			input = append(input, pieces[random.IntN(len(pieces))]...)
			input = append(input, byte(random.Uint32()))
		}
		w, path := newTestWriter(t, "stdio")
		got := echoThroughTap(t, w, choppyReader{data: bytes.NewReader(input), random: random})
		if !bytes.Equal(got, input) {
			t.Fatalf("seed %d: %d bytes went in, and %d different ones came out", seed, len(input), len(got))
		}

		// Each line is recorded too, even one that is not UTF-8.
		var want []string
		for line := range strings.Lines(string(input)) {
			line = strings.TrimRight(line, "\r\n")
			if line != "" {
				want = append(want, line)
			}
		}
		recorded := map[string][]string{}
		for _, record := range readRecords(t, path) {
			if record.Frame != nil {
				recorded[record.From] = append(recorded[record.From], record.Body)
			}
		}
		if !slices.Equal(recorded[Client], want) || !slices.Equal(recorded[Server], want) {
			t.Fatalf("seed %d: %d and %d lines were recorded, of %d", seed, len(recorded[Client]), len(recorded[Server]), len(want))
		}
	}
}

func TestAFullDiskDoesNotDisturbTheTraffic(t *testing.T) {
	if _, err := os.Stat("/dev/full"); err != nil {
		t.Skip("this system has no /dev/full")
	}
	failures := 0
	w := mustWriter(t, "/dev/full", "stdio", func(error) { failures++ })
	input := strings.Repeat("a line\n", 100_000)
	if string(echoThroughTap(t, w, strings.NewReader(input))) != input || failures != 1 {
		t.Errorf("the traffic changed, or the failure was reported %d times", failures)
	}
}

func TestAHangingDiskLeavesAGap(t *testing.T) {
	w, path := newTestWriter(t, "stdio")
	stuck := make(chan struct{})
	release := make(chan struct{})
	w.later(0, func() {
		close(stuck)
		<-release
	})
	<-stuck

	requests, _, _ := newStreams(w, nil)
	in, send := io.Pipe()
	copied := make(chan struct{})
	go func() {
		requests.copy(io.Discard, in)
		close(copied)
	}()
	// These writes would block if the traffic waited for the disk.
	fmt.Fprint(send, "before\n", strings.Repeat("x", 2*maxQueued))
	close(release)
	hasRoom := make(chan struct{})
	w.later(0, func() { close(hasRoom) })
	<-hasRoom
	fmt.Fprint(send, "the rest of a lost line\nafter\n")
	send.Close()
	<-copied
	closeAndWait(w)

	got := strings.Join(outline(readRecords(t, path)), ", ")
	if got != "before, GAP slow, after, END" {
		t.Errorf("got %.200s", got)
	}
}

func TestAFailedWriteLeavesAGap(t *testing.T) {
	path := filepath.Join(t.TempDir(), "later", "recording.jsonl")
	synctest.Test(t, func(t *testing.T) {
		w := mustWriter(t, path, "http", func(error) {})
		w.addFrame(wire.Frame{Body: "lost"})
		time.Sleep(time.Second)
		if err := os.Mkdir(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		w.addFrame(wire.Frame{Body: "kept"})
		w.Close(End{})
	})
	got := strings.Join(outline(readRecords(t, path)), ", ")
	if got != "GAP write, kept, END" {
		t.Errorf("got %s", got)
	}
}

func TestAFullRecordingKeepsTheLatestFrames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w, path := newTestWriter(t, "http")
		w.later(0, func() { w.file.maxSize = 1000 })
		for _, body := range []string{"first", "second", "third"} {
			w.addFrame(wire.Frame{Body: body, Name: strings.Repeat("n", 1000)})
			time.Sleep(time.Second)
		}
		w.later(0, func() { w.file.maxSize = MaxFileSize })
		w.Close(End{})
		got := fmt.Sprint(outline(readRecords(t, path+OldSuffix)), outline(readRecords(t, path)))
		if got != "[GAP size second] [GAP size third END]" {
			t.Errorf("got %s", got)
		}
	})
}

func TestAFolderDeletesOnlyOldRecordings(t *testing.T) {
	folder := Folder(t.TempDir())
	create := func(name string, age int) string {
		path := filepath.Join(string(folder), name)
		modified := time.Now().Add(-time.Duration(age) * time.Hour)
		if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Chtimes(path, modified, modified)); err != nil {
			t.Fatal(err)
		}
		return path
	}
	mine := create("notes.jsonl", 1000)
	var paths []string
	for age := range 120 {
		paths = append(paths, create(fmt.Sprintf("20270102-150405-%d-server.jsonl", age), age))
	}
	path := folder.NewPath("../a b")

	left, _ := filepath.Glob(filepath.Join(string(folder), "*"))
	want := append(slices.Clone(paths[:maxFolderFiles-1]), mine)
	slices.Sort(want)
	if !slices.Equal(left, want) || folder.Recordings()[0] != paths[0] || filepath.Dir(path) != string(folder) {
		t.Errorf("%d files are left, the latest is %s, and the new one is %s", len(left), folder.Recordings()[0], path)
	}
}

// BenchmarkRecording measures the work for one call, apart from passing its bytes on.
func BenchmarkRecording(b *testing.B) {
	const (
		request = `{"jsonrpc":"2.0","id":12345,"method":"tools/call","params":{"_meta":{"io.modelcontextprotocol/protocolVersion":` +
			`"2026-07-28","io.modelcontextprotocol/clientCapabilities":{}},"name":"add","arguments":{"a":12345,"b":456}}}` + "\n"
		reply = `{"jsonrpc":"2.0","id":12345,"result":{"_meta":{"io.modelcontextprotocol/serverInfo":{"name":"calculator-server",` +
			`"version":"1.0.0"}},"content":[{"type":"text","text":"12801"}],"structuredContent":{"exact":"12801"},"resultType":"complete"}}` + "\n"
	)
	w := mustWriter(b, os.DevNull, "stdio", func(err error) { b.Error(err) })
	requests, replies, _ := newStreams(w, nil)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		requests.record([]byte(request), false)
		replies.record([]byte(reply), false)
		if i%20_000 == 0 { // Let the writer catch up, so that nothing is dropped.
			caughtUp := make(chan struct{})
			w.later(0, func() { close(caughtUp) })
			<-caughtUp
		}
	}
	closeAndWait(w)
}
