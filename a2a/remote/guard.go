package remote

import (
	"cmp"
	"fmt"
	"net/http"

	"github.com/a2aproject/a2a-go/v2/a2a"
)

// MaxReply is the size of the largest reply or stream, in bytes.
const MaxReply = 256 << 20

// guard returns a client that bounds replies and whose refusals can be told
// apart with errors.Is. The SDK reads without end, and gives only the status.
func guard(client *http.Client) *http.Client {
	guarded := *cmp.Or(client, http.DefaultClient)
	guarded.Transport = transport{cmp.Or(guarded.Transport, http.DefaultTransport)}
	return &guarded
}

type transport struct{ next http.RoundTripper }

func (t transport) RoundTrip(req *http.Request) (*http.Response, error) {
	resp, err := t.next.RoundTrip(req)
	if err != nil {
		return nil, err
	}
	refusal := map[int]error{
		http.StatusUnauthorized: a2a.ErrUnauthenticated,
		http.StatusForbidden:    a2a.ErrUnauthorized,
	}[resp.StatusCode]
	if refusal != nil {
		resp.Body.Close()
		return nil, fmt.Errorf("%w (%s)", refusal, resp.Status)
	}
	resp.Body = http.MaxBytesReader(nil, resp.Body, MaxReply)
	return resp, nil
}
