package probe

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestOnALongLivedStreamTheLimitHoldsForEachEvent(t *testing.T) {
	event := "data: " + strings.Repeat("1", MaxOutput/2) + "\n\n"
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/event-stream")
		fmt.Fprint(w, strings.Repeat(event, 3))
	}))
	defer server.Close()
	events := 0
	count := func(Reply) bool {
		events++
		return true
	}
	r := Probe{}.exchange(t.Context(), Request{URL: server.URL, OnEvent: count, longLived: true})
	if r.Err != nil || events != 3 {
		t.Errorf("got %d events, and %v", events, r.Err)
	}
}
