// Stream is an A2A agent that downloads pages, and reports its progress.
//
// It fetches any URL that its caller sends, so do not open it to the network.
package main

import (
	"context"
	"io"
	"net/http"
	"strings"

	"github.com/a2aproject/a2a-go/v2/a2a"
	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/docs/exercises/kit"
)

func downloadAll(ctx context.Context, req *a2asrv.ExecutorContext, emit func(a2a.Event)) {
	emit(a2a.NewSubmittedTask(req, req.Message))
	for url := range strings.FieldsSeq(kit.Text(req.Message)) {
		// >>> solution
		page, err := download(ctx, url)
		if err != nil {
			emit(kit.Status(req, a2a.TaskStateFailed, err.Error()))
			return
		}
		emit(kit.Status(req, a2a.TaskStateWorking, page))
		// >>> starter todo
		// _, err := download(context.Background(), url)
		// if err != nil {
		// 	emit(kit.Status(req, a2a.TaskStateFailed, err.Error()))
		// 	return
		// }
		// <<<
	}
	emit(kit.Status(req, a2a.TaskStateCompleted, "Done."))
}

// download returns the page at url. It gives up when ctx ends.
func download(ctx context.Context, url string) (string, error) {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return "", err
	}
	defer resp.Body.Close()
	page, err := io.ReadAll(resp.Body)
	return string(page), err
}

func main() { kit.Serve("download", downloadAll) }
