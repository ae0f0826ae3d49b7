package host

import (
	"bufio"
	"errors"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"

	"example.com/protocols/mcp/limit"
)

func TestAReplyThatIsTooLongFailsItsOwnCall(t *testing.T) {
	huge := `{"id":5,"text":"` + strings.Repeat("x", limit.MaxReply) + `","id":5}`
	for shape, wantID := range map[string]any{
		`{"jsonrpc":"2.0","id":7,"result":HUGE}`:        int64(7),
		`{"result":HUGE,"jsonrpc":"2.0","id":7}`:        int64(7),
		`{"jsonrpc": "2.0", "error": HUGE, "id": "7" }`: int64(7),
		`{"id":7,"result":HUGE,"jsonrpc":"2.0"}`:        int64(7),

		`{"jsonrpc":"2.0","id":7,"method":"m","params":HUGE}`: nil, // the server's own request
		`{"method":"m","params":HUGE,"id":7}`:                 nil,
	} {
		input := bufio.NewReader(strings.NewReader(strings.Replace(shape, "HUGE", huge, 1) + "\nnext"))
		first, err := readLine(input)
		if err != nil {
			t.Fatal(err)
		}
		var id any
		message, err := first.decode()
		if response, ok := message.(*jsonrpc.Response); ok {
			id = response.ID.Raw()
			err = response.Error
		}
		next, _ := readLine(input)
		if id != wantID || !errors.Is(err, limit.ErrExceeded) || string(next.text) != "next" {
			t.Errorf("%s: the id %v got %v, and then came %.50q", shape, id, err, next.text)
		}
	}
}
