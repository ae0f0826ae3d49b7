//go:build browser

package site

import (
	"context"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// chromium drives Chromium over its DevTools protocol.
type chromium struct {
	ctx context.Context
}

// startChromium starts the browser. The test fails if a page writes to the
// console, or asks for anything that is not under home.
func startChromium(t *testing.T, home string) chromium {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)

	var mu sync.Mutex
	var faults []string
	requests := 0
	err := chromedp.Listen(ctx, func(event any) {
		mu.Lock()
		defer mu.Unlock()
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			requests++
			if !strings.HasPrefix(event.Request.URL, home+"/") {
				faults = append(faults, "request for "+event.Request.URL)
			}
		case *log.EventEntryAdded:
			if !strings.Contains(event.Entry.URL, missingFolder) {
				faults = append(faults, event.Entry.URL+": "+event.Entry.Text)
			}
		case *runtime.EventExceptionThrown:
			faults = append(faults, event.ExceptionDetails.Exception.Description)
		case *runtime.EventConsoleAPICalled:
			faults = append(faults, "console."+string(event.Type))
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		mu.Lock()
		defer mu.Unlock()
		if requests == 0 || faults != nil {
			t.Errorf("%d requests, and these faults:\n%s", requests, strings.Join(faults, "\n"))
		}
	})
	return chromium{ctx: ctx}
}

func (c chromium) navigate(url string) error { return chromedp.Do(c.ctx, chromedp.Navigate(url)) }

func (c chromium) evaluate(script string) (string, error) {
	return chromedp.Run(c.ctx, chromedp.Evaluate[string](script, chromedp.EvalAwaitPromise))
}

func (c chromium) clickAt(x, y int) error {
	return chromedp.Do(c.ctx, chromedp.MouseClickXY(float64(x), float64(y)))
}

func (c chromium) press(keys string) error { return chromedp.Do(c.ctx, chromedp.KeyEvent(keys)) }

func (c chromium) resize(width, height int) error {
	return chromedp.Do(c.ctx, chromedp.EmulateViewport(int64(width), int64(height)))
}

func (c chromium) screenshot() ([]byte, error) {
	return chromedp.Run(c.ctx, chromedp.CaptureScreenshot())
}

// useTheme makes the browser prefer the "light" or the "dark" theme.
func (c chromium) useTheme(theme string) error {
	feature := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: theme}
	_, err := chromedp.Call(c.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{feature}})
	return err
}

func (c chromium) disableJavaScript() error {
	_, err := chromedp.Call(c.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	return err
}

func (c chromium) clickAndWaitForPage(selector string) error {
	_, err := chromedp.RunResponse(c.ctx, chromedp.Click(chromedp.CSS(selector)))
	return err
}
