package grade_test

import (
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"example.com/protocols/layers/check"
	"example.com/protocols/layers/check/grade"
	"example.com/protocols/layers/check/probe"
)

// That starters fail and solutions pass is tested in cmd/interop. Here the test
// binary plays programs that are broken in every exercise alike.
func TestMain(m *testing.M) {
	switch os.Getenv("FAULT") {
	case "":
		m.Run()
	case "record":
		serveAndRecord()
	case "quit":
	case "crash":
		panic("out of cheese")
	case "hang":
		time.Sleep(time.Hour)
	case "flood":
		for line := strings.Repeat("x", 1<<16); ; {
			fmt.Print(line)
		}
	case "parent":
		child := exec.Command(os.Args[0])
		child.Env = append(os.Environ(), "FAULT=child")
		ready, _ := child.StdoutPipe()
		if child.Start() == nil {
			_, _ = ready.Read(make([]byte, 1))
		}
	case "child":
		conn, _ := net.Dial("tcp", os.Getenv("WITNESS"))
		fmt.Println("ready")
		_, _ = io.Copy(io.Discard, conn)
	}
}

func faulty(env ...string) probe.Program {
	// With the race detector, a program would linger for a second at its exit.
	return probe.Program{Command: []string{os.Args[0]}, Env: append(env, "GORACE=atexit_sleep_ms=0")}
}

func TestBrokenProgramsFailAtOnce(t *testing.T) {
	for _, e := range grade.All() {
		for _, fault := range []string{"quit", "crash", "hang"} {
			t.Run(e.ID+"-"+fault, func(t *testing.T) {
				t.Parallel()
				p := probe.Probe{Timeout: time.Minute}
				if fault == "hang" {
					p.Timeout = 30 * time.Millisecond
				}
				results := e.Grade(t.Context(), p, faulty("FAULT="+fault))
				if r := results[0]; len(results) != 1 || r.Verdict != check.Fail || fault == "hang" && r.Cause == "" ||
					fault == "crash" && !strings.Contains(r.Stderr, "out of cheese") {
					t.Errorf("got %+v", results)
				}
			})
		}
	}
}

// oneOfEachKind returns an exercise on stdio, one that listens, and one that runs to its end.
func oneOfEachKind() (exercises []grade.Exercise) {
	for _, e := range grade.All() {
		if e.ID == "weather" || e.ID == "card" || e.ID == "did" {
			exercises = append(exercises, e)
		}
	}
	return exercises
}

func TestAFloodIsCutOff(t *testing.T) {
	for _, e := range oneOfEachKind() {
		if r := e.Grade(t.Context(), probe.Probe{Timeout: time.Minute}, faulty("FAULT=flood"))[0]; r.Verdict != check.Fail || r.Cause != check.Flood {
			t.Errorf("%s: got %s, %s", e.ID, r.Verdict, r.Cause)
		}
	}
}

func TestChildrenAreNotLeftRunning(t *testing.T) {
	for _, e := range oneOfEachKind() {
		witness, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer witness.Close()
		e.Grade(t.Context(), probe.Probe{Timeout: time.Minute}, faulty("FAULT=parent", "WITNESS="+witness.Addr().String()))
		conn, err := witness.Accept()
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		_ = conn.SetReadDeadline(time.Now().Add(time.Minute))
		if _, err := conn.Read(make([]byte, 1)); os.IsTimeout(err) {
			t.Errorf("%s: the child still runs", e.ID)
		}
	}
}
