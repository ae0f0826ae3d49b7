package story

import (
	"strings"
	"testing"

	"example.com/protocols/layers/wire"
)

func TestTheReasonForAFailureIsShown(t *testing.T) {
	const status = `"status":{"state":"TASK_STATE_FAILED","message":{"parts":[{"text":"no luck"}]}}`
	for _, body := range []string{
		`{"error":{"code":1,"message":"no luck"}}`,
		`{"result":{"task":{` + status + `}}}`,
		`{"result":{` + status + `}}`,
		`data:{"result":{"statusUpdate":{` + status + `}}}`,
		"event: message\ndata: {\"result\":\ndata: {" + status + "}}\nid: 7",
	} {
		notes := newAnnotations(map[string]map[string]string{"m reply": {}})
		lines, _ := notes.frameWithFailure(wire.Frame{Name: "m", Kind: wire.Reply, Body: body})
		if len(lines) == 0 || !strings.Contains(lines[len(lines)-1].Text, "no luck") {
			t.Errorf("%s is shown as %+v", body, lines)
		}
	}
}
