package remote

// Mending a reply is not enough for these faults of a2a-go v2.7.0, so they also need
// a step after the SDK has decoded it. workarounds_test.go fails once one is gone.
//
//   - It rounds large numbers, however they are written; see package exactjson.
//   - It reads at most 10 MB in a line of a stream. Breaking an event into many lines
//     helps, but one long text still fails: JSON allows no line break in a string.
//   - In 0.3 it refuses an empty file, and data that is not an object. So there it
//     reads only the text parts, and its decoder for 1.0 reads the others.
//   - It puts words of its own in front of an error, with the URL and its credentials.

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"net/url"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2aclient"

	"example.com/protocols/a2a/internal/exactjson"
	"example.com/protocols/mcp/decode"
	"example.com/protocols/mcp/secret"
)

// maxLine is a length that the SDK can read, with room to spare.
const maxLine = 1 << 20

// A call is what the interceptor and the [mendingTransport] share, through the context.
type call struct {
	method        string
	unknownInARow int               // events of a kind that we do not know
	setAside      map[string][]byte // JSON that is kept from the SDK, by the text that stands in for it
}

type callKey struct{}

// standIn sets JSON aside, and returns a random text for the SDK to read in its place.
func (c *call) standIn(encoded []byte) object {
	text := rand.Text()
	c.setAside[text], _ = exactjson.Quote(encoded)
	return object{"text": text}
}

// fitMetadata returns metadata, or a stand-in if it is too long for the SDK.
func (c *call) fitMetadata(metadata object) object {
	encoded, _ := json.Marshal(metadata) // It has just been decoded.
	if len(encoded) > maxLine {
		return c.standIn(encoded)
	}
	return metadata
}

// fitPart returns part, or a stand-in if the SDK may not be able to read it.
func (m mender) fitPart(part object) object {
	encoded, _ := json.Marshal(part) // It has just been decoded.
	if len(encoded) > maxLine || !m.sdkCanRead(part) {
		part = m.standIn(encoded)
	}
	if m.binding.isLegacy() {
		part["kind"] = "text"
	}
	return part
}

// sdkCanRead reports whether the SDK's decoder for this binding keeps all of a part.
func (m mender) sdkCanRead(part object) bool {
	if m.binding.isLegacy() { // Only a text with no file name and no media type is safe.
		return part["text"] != nil && part["filename"] == "" && part["mediaType"] == ""
	}
	data, hasData := part["data"]
	return !hasData || data != nil // It refuses "data": null.
}

// encodeForSDK quotes the large numbers in a reply, and breaks a long one into lines.
func encodeForSDK(reply object) []byte {
	encoded, _ := json.Marshal(reply) // It has just been decoded.
	encoded, _ = exactjson.Quote(encoded)
	if len(encoded) <= maxLine {
		return encoded
	}
	var lines bytes.Buffer
	_ = json.Indent(&lines, encoded, "", "") // It has just been encoded.
	return lines.Bytes()
}

// The interceptor sees each call before the SDK sends it, and each result after the SDK
// has decoded it.
type interceptor struct{}

// Before marks the calls whose replies are to be mended.
func (interceptor) Before(ctx context.Context, req *a2aclient.Request) (context.Context, any, error) {
	switch req.Method {
	case "SendMessage", "SendStreamingMessage", "SubscribeToTask", "GetTask", "CancelTask", "ListTasks":
		ctx = context.WithValue(ctx, callKey{}, &call{method: req.Method, setAside: map[string][]byte{}})
	}
	return ctx, nil, nil
}

// After puts back what was kept from the SDK.
func (interceptor) After(ctx context.Context, resp *a2aclient.Response) error {
	if resp.Err != nil {
		return originalError(resp.Err)
	}
	call, returnsTasks := ctx.Value(callKey{}).(*call)
	if !returnsTasks {
		return nil
	}
	defer clear(call.setAside) // The SDK passes on each event before it reads the next.
	switch result := resp.Payload.(type) {
	case a2a.Event:
		call.restore(result)
	case *a2a.ListTasksResponse:
		for _, task := range result.Tasks {
			call.restore(task)
		}
	}
	return nil
}

func (c *call) restore(event a2a.Event) {
	exactjson.Walk(event, func(item a2a.MetadataCarrier) {
		if part, ok := item.(*a2a.Part); ok && c.setAside[part.Text()] != nil {
			if err := json.Unmarshal(c.setAside[part.Text()], part); err != nil {
				part.Content = a2a.Data{} // Of all mended parts, the SDK refuses only "data": null.
			}
		}
		metadata := item.Meta()
		if text, ok := metadata["text"].(string); ok && c.setAside[text] != nil {
			clear(metadata)
			_ = json.Unmarshal(c.setAside[text], &metadata) // This fills the same map.
		}
	})
	exactjson.Restore(event)
}

// A replyError is an error that arose while a reply was read or mended.
type replyError struct{ error }

// originalError returns err without the words that the SDK has put in front of it.
func originalError(err error) error {
	if original, ok := errors.AsType[replyError](err); ok {
		return original.error
	}
	if refusal, ok := errors.AsType[*decode.HTTPError](err); ok {
		return refusal
	}
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return secret.Error(failure)
	}
	return err
}
