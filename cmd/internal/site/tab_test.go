//go:build browser

package site

import (
	"flag"
	"fmt"
	"net/url"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"
)

var firefoxProgram = flag.String("firefox", "", "run the browser tests in this Firefox `program`, not in Chromium")

// missingFolder is in the address of each page that a test expects to be missing.
const missingFolder = "/no-such-folder/"

// browser is what the tests need of Chromium or Firefox.
type browser interface {
	navigate(url string) error
	evaluate(script string) (string, error) // waits for the result if it is a promise
	clickAt(x, y int) error
	press(keys string) error
	resize(width, height int) error
	screenshot() ([]byte, error)
}

// window is a size of browser window, in pixels.
type window struct {
	name          string
	width, height int
}

var (
	phone   = window{name: "phone", width: 390, height: 760}
	laptop  = window{name: "laptop", width: 1180, height: 720}
	wide    = window{name: "wide", width: 1680, height: 1000}
	windows = []window{phone, laptop, wide}
)

// tab is a browser that shows the site at home. Its methods fail the test on any error.
type tab struct {
	*testing.T
	browser browser
	home    string
}

func newTab(t *testing.T, home string) tab {
	opened := tab{T: t, home: home}
	if *firefoxProgram != "" {
		opened.browser = startFirefox(t, *firefoxProgram)
	} else {
		opened.browser = startChromium(t, home)
	}
	opened.resize(window{width: 1440, height: 900})
	return opened
}

// fileURL returns the address of a folder on disk.
func fileURL(dir string) string {
	return (&url.URL{Scheme: "file", Path: filepath.ToSlash(dir)}).String()
}

// run is like t.Run, in the same browser.
func (t tab) run(name string, test func(tab)) {
	t.Run(name, func(sub *testing.T) { test(tab{T: sub, browser: t.browser, home: t.home}) })
}

func (t tab) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (t tab) open(name string) {
	t.Helper()
	t.must(t.browser.navigate(t.home + "/" + name))
}

func (t tab) press(keys string) {
	t.Helper()
	t.must(t.browser.press(keys))
}

func (t tab) resize(w window) {
	t.Helper()
	t.must(t.browser.resize(w.width, w.height))
	t.waitFor(fmt.Sprint("innerWidth === ", w.width))
	t.eval("new Promise(requestAnimationFrame)") // The page handles "resize" before the next frame.
}

// script wraps a JavaScript expression so that it gives a string, and can use
// $ (the first match), $$ (the visible matches) and box (where an element is).
func script(expression string) string {
	return `(async () => {
		const $ = (selector) => document.querySelector(selector);
		const $$ = (selector) => [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
		const box = (element) => element.getBoundingClientRect();
		return String(await (` + expression + `));
	})()`
}

func (t tab) eval(expression string) string {
	t.Helper()
	text, err := t.browser.evaluate(script(expression))
	t.must(err)
	return text
}

// expect fails the test unless a JavaScript expression is true.
func (t tab) expect(what, condition string) {
	t.Helper()
	if t.eval("Boolean("+condition+")") != "true" {
		t.Errorf("%s: want %s", t.eval("location.pathname"), what)
	}
}

// expectNone fails the test if a JavaScript expression finds any element.
func (t tab) expectNone(what, elements string) {
	t.Helper()
	found := t.eval(elements + `.slice(0, 3).map((e) => e.textContent.trim().slice(0, 60) || e.outerHTML.slice(0, 60)).join(" | ")`)
	if found != "" {
		t.Errorf("%s at %s px: %s: %s", t.eval("location.pathname"), t.eval("innerWidth"), what, found)
	}
}

// waitFor asks the browser about a condition until it is true.
func (t tab) waitFor(condition string) {
	t.Helper()
	deadline := time.Now().Add(time.Minute)
	for {
		// An error is not final: the page may be on its way to another.
		got, err := t.browser.evaluate(script("Boolean(" + condition + ")"))
		if got == "true" {
			return
		}
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s (last error: %v)", condition, err)
		}
	}
}

// waitForPage waits until a page whose path ends in name has loaded.
func (t tab) waitForPage(name string) {
	t.Helper()
	t.waitFor(fmt.Sprintf(`location.pathname.endsWith(%q) && document.readyState === "complete"`, name))
}

// centreOf scrolls the first visible match of a selector into view, and returns where its centre is.
func (t tab) centreOf(selector string) (x, y int) {
	t.Helper()
	position := t.eval(fmt.Sprintf(`(() => {
		const element = $$(%q)[0];
		const scrolls = !element.closest(".bar");
		if (scrolls) element.scrollIntoView({ block: "nearest", inline: "nearest" });
		const { left, right, top, bottom } = element.getClientRects()[0];
		return [(left + Math.min(right, innerWidth)) / 2, (top + bottom) / 2].map(Math.round).join(" ");
	})()`, selector))
	_, err := fmt.Sscan(position, &x, &y)
	t.must(err)
	return x, y
}

func (t tab) click(selector string) {
	t.Helper()
	t.must(t.browser.clickAt(t.centreOf(selector)))
}

// sees checks the text that is on show in the elements that a selector finds.
func (t tab) sees(selector, want string) {
	t.Helper()
	got := t.eval(fmt.Sprintf(`$$(%q).map((e) => e.innerText)`, selector))
	if !strings.Contains(got, want) {
		t.Errorf("%s shows %q, want %q", selector, got, want)
	}
}

// inView returns a condition: the element's top and bottom are both in the window, below the bar.
func inView(selector string) string {
	element := "box($$(" + strconv.Quote(selector) + ")[0])"
	return element + ".top >= box($('.bar')).bottom - 1 && " + element + ".bottom <= innerHeight + 1"
}

// fill replaces the text in a field by typing.
func (t tab) fill(selector, text string) {
	t.Helper()
	t.click(selector)
	t.eval(`document.activeElement.value = ""`)
	t.press(text)
}

// ask types a question into a scene, and waits for what it then says.
func (t tab) ask(scene, question string) {
	t.Helper()
	t.fill(scene+" > .ask [name=question]", question)
	t.click(scene + " > .ask button")
	t.waitForAnswer(scene)
}

func (t tab) waitForAnswer(scene string) {
	t.Helper()
	t.waitFor(fmt.Sprintf("$(%q)", scene+" > .ask[aria-busy=false]"))
}
