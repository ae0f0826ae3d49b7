// Bench measures our servers beside stock ones, and prints a Markdown table of
// figures and goals. The method is in docs/en/manual/speed.md.
//
// Run it with "make bench", or "make bench ROWS='spawn http'" for some rows.
// Each row is a function: start with [rows].
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/signal"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

var rows = []struct {
	name    string
	measure func(*bench)
}{
	{"loop", agentLoop},
	{"assistant", assistantTasks},
	{"spawn", mcpSpawn},
	{"stdio", mcpStdio},
	{"serial", mcpSerial},
	{"http", mcpHTTP},
	{"tap", tapStdio},
	{"a2a", a2aSend},
	{"bridge", bridgeTasks},
	{"verify", anpVerify},
	{"hub", anpHub},
	{"list", listAndCheck},
	{"exercise", exerciseSave},
	{"run", runAll},
	{"build", coldBuild},
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.IntVar(&b.rounds, "rounds", 5, "turns that each contender gets")
	flag.DurationVar(&b.turn, "turn", 700*time.Millisecond, "length of a turn under load")
	flag.Parse()

	var names []string
	for _, row := range rows {
		names = append(names, row.name)
	}
	for _, name := range flag.Args() {
		if !slices.Contains(names, name) {
			log.Fatalf("no row %q; the rows are: %s", name, strings.Join(names, " "))
		}
	}
	if b.rounds < 1 || b.turn <= 0 {
		log.Fatal("-rounds and -turn must be above zero")
	}
	if err := b.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

// A bench holds what the rows share.
type bench struct {
	rounds int
	turn   time.Duration
	dir    string          // for programs and databases
	ctx    context.Context // ends with the row, and takes its processes along
}

// run measures the named rows, or all. A row that fails does not stop the rest.
func (b *bench) run(names []string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if b.dir, err = os.MkdirTemp("", "bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.dir)

	fmt.Printf("%s/%s, %d cores, %s; medians of %d turns.\n\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU(), runtime.Version(), b.rounds)
	fmt.Println("| Work | Figures | Ratio | Goal | Met |\n|---|---|---|---|---|")
	for _, row := range rows {
		wanted := len(names) == 0 || slices.Contains(names, row.name)
		if !wanted || ctx.Err() != nil {
			continue
		}
		failure := b.try(ctx, row.measure)
		if failure != nil {
			log.Printf("row %s: %v", row.name, failure)
			err = fmt.Errorf("row %s was not measured", row.name)
		}
	}
	return err
}

// try runs a row, and returns the error that [check] panicked with, if any.
func (b *bench) try(ctx context.Context, measure func(*bench)) (failure any) {
	ctx, cancel := context.WithTimeout(ctx, 15*time.Minute)
	defer cancel()
	defer func() { failure = recover() }()
	b.ctx = ctx
	measure(b)
	return nil
}

// check gives up on the row, since no figure can be trusted after an error.
func check(err error) {
	if err != nil {
		panic(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
