package tune_test

import (
	"runtime"
	"runtime/metrics"
	"testing"

	"example.com/protocols/cmd/internal/tune"
)

func TestServerDoesNotMultiplyALargeHeap(t *testing.T) {
	await := func(want uint64) {
		t.Helper()
		gogc := []metrics.Sample{{Name: "/gc/gogc:percent"}}
		for range 10_000 {
			runtime.GC()
			runtime.Gosched()
			metrics.Read(gogc)
			if gogc[0].Value.Uint64() == want {
				return
			}
		}
		t.Fatalf("GOGC is %d, want %d", gogc[0].Value.Uint64(), want)
	}
	t.Setenv("GOGC", "")
	tune.Server()
	await(300)
	large := make([]byte, 64<<20)
	await(100)
	runtime.KeepAlive(large)
	await(300)
}
