//go:build browser

package site

import (
	"context"
	"fmt"
	"net/url"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/protocols/docs"
)

type tab struct {
	*testing.T
	ctx  context.Context
	home string
}

// newTab starts Chromium. The test fails if a page writes to the console, or
// asks for anything that is not under home.
func newTab(t *testing.T, home string) tab {
	ctx, cancel := context.WithTimeout(context.Background(), 8*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WindowSize(1440, 900))...)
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
			if requests++; !strings.HasPrefix(event.Request.URL, home+"/") {
				faults = append(faults, "request for "+event.Request.URL)
			}
		case *log.EventEntryAdded:
			faults = append(faults, event.Entry.URL+": "+event.Entry.Text)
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
	return tab{t, ctx, home}
}

func (t tab) do(actions ...chromedp.Action[chromedp.Void]) {
	t.Helper()
	if err := chromedp.Do(t.ctx, actions...); err != nil {
		t.Fatal(err)
	}
}

func (t tab) open(name string) { t.Helper(); t.do(chromedp.Navigate(t.home + "/" + name)) }

func (t tab) click(selector string) { t.Helper(); t.do(chromedp.Click(chromedp.CSS(selector))) }

func (t tab) eval(script string) string {
	t.Helper()
	text, err := chromedp.Run(t.ctx, chromedp.Evaluate[string]("String("+script+")"))
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// sees checks the text that is on show in the elements that selector finds.
func (t tab) sees(selector, want string) {
	t.Helper()
	got := t.eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.innerText)`, selector))
	if !strings.Contains(got, want) {
		t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// ask types a question into a scene, and waits for what it then says.
func (t tab) ask(scene, question string) {
	t.Helper()
	input := scene + " [name=question]"
	t.eval(fmt.Sprintf(`document.querySelector(%q).value = ""`, input))
	t.do(chromedp.SendKeys(chromedp.CSS(input), question), chromedp.Click(chromedp.CSS(scene+" .ask button")),
		chromedp.WaitReady(chromedp.CSS(scene+" .ask[aria-busy=false]")))
}

func TestBrowserOpensEveryPage(t *testing.T) {
	s := New(docs.FS)
	tab := newTab(t, serve(t, s, "right"))
	for _, name := range s.Files() {
		if !strings.HasSuffix(name, ".html") {
			continue
		}
		tab.open(name)
		for _, width := range []int64{360, 1440} {
			tab.do(chromedp.EmulateViewport(width, 900))
			if tab.eval(`!!document.querySelector(".scripted h1") && document.documentElement.scrollWidth <= innerWidth`) != "true" {
				t.Errorf("%s has no title, or is wider than %d pixels", name, width)
			}
		}
		if !strings.HasPrefix(name, "zh/") {
			continue
		}
		for id := range strings.FieldsSeq(tab.eval(`[...document.querySelectorAll(".scene:has(form)")].map(e => e.id).join(" ")`)) {
			tab.ask("#"+id, "1000 + 234")
			tab.sees("#"+id+" .fresh .story:not(:has(.failed))", "1234")
		}
	}
}

func (t tab) stepsThroughTheDiagram() {
	const current = `.scene .frame[aria-current=true]`
	t.click(".arrow:nth-of-type(3) rect")
	t.sees(current, "Must fit the tool's schema.")
	t.do(chromedp.KeyEvent(kb.ArrowRight))
	t.sees(current, "Text, for the model to read.")
	t.do(chromedp.KeyEvent(kb.ArrowRight)) // It is the last.
	t.click(current + " summary")
	t.sees(current+" pre", `"jsonrpc": "2.0"`)
	t.do(chromedp.KeyEvent(kb.ArrowLeft + kb.ArrowLeft))
	t.click(`[data-by="-1"]`)
	t.sees(current, "The reply will carry it back.")
}

func TestBrowserRunsAQuestion(t *testing.T) {
	tab := newTab(t, serve(t, New(fixture{}), "right"))
	tab.open("en/index.html")
	tab.stepsThroughTheDiagram()
	tab.ask(".scene", "6 * 7")
	tab.sees(".scene output", "answers 42.")
	tab.stepsThroughTheDiagram()
}

func TestBrowserShowsMarkupAsText(t *testing.T) {
	tab := newTab(t, serve(t, New(fixture{}), "rude"))
	for _, question := range []string{markup, "1 + 1"} {
		tab.open("en/index.html")
		tab.ask(".scene", question)
		tab.sees(".story", "<img src=x onerror=")
		if tab.eval(`document.querySelectorAll("main img").length`) != "0" {
			t.Errorf("%q made an element", question)
		}
	}
}

func TestBrowserNeedsNoJavaScript(t *testing.T) {
	tab := newTab(t, serve(t, New(fixture{}), "right"))
	if _, err := chromedp.Call(tab.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true}); err != nil {
		t.Fatal(err)
	}
	tab.open("en/index.html")
	tab.sees("html:not(.scripted) .story", "Must fit the tool's schema.")
	tab.click(".arrow:nth-of-type(4) rect")
	tab.sees(".frame:target", "Text, for the model to read.")

	fork := ".chart > .fork"
	for _, answer := range []string{"yes", "yes", "no", "yes"} {
		tab.click(fork + " > .question [value=" + answer + "]")
		fork += " > ." + answer + " > *"
	}
	if got := tab.eval(`[...document.querySelectorAll(".verdict p")].filter(e => e.checkVisibility()).map(e => e.innerText)`); got != "You need MCP + ANP." {
		t.Errorf("the chart says %q", got)
	}

	tab.do(chromedp.SetValue(chromedp.CSS("[name=question]"), "6 * 7"))
	if _, err := chromedp.RunResponse(tab.ctx, chromedp.Click(chromedp.CSS(".ask button"))); err != nil {
		t.Fatal(err)
	}
	tab.sees(".outcome", "answers 42.")
}

func TestBrowserReadsTheStaticSiteFromFiles(t *testing.T) {
	dir := t.TempDir()
	if err := New(fixture{}).Write(dir, "en"); err != nil {
		t.Fatal(err)
	}
	tab := newTab(t, (&url.URL{Scheme: "file", Path: filepath.ToSlash(dir)}).String())
	tab.open("en/index.html")
	tab.stepsThroughTheDiagram()
	if got := tab.eval(`getComputedStyle(document.querySelector(".beside")).gridTemplateColumns.split(" ").length`); got != "2" {
		t.Errorf("prose and code take %s columns", got)
	}
}
