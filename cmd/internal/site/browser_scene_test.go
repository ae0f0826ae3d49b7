//go:build browser

package site

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/protocols/docs"
)

const (
	callScene     = "#scene-call"     // in 11.1
	delegateScene = "#scene-delegate" // in 11.2
)

func stepsWithoutMovingTheButton(t tab) {
	// The button starts at the bottom of the window, and then stuck to its top in mid-scene.
	for _, scroll := range []string{
		`$("#scene-delegate .stepper").scrollIntoView({ block: "end" })`,
		`$$("#scene-delegate .frame").at(-1).scrollIntoView({ block: "center" })`,
	} {
		t.open("en/11.2.html")
		t.eval(scroll)
		var x, y int
		_, err := fmt.Sscan(t.eval(`[box($("#scene-delegate [data-by='1']"))].map((b) => Math.round(b.x + 10) + " " + Math.round(b.y + 10))`), &x, &y)
		t.must(err)
		for range 4 {
			t.must(t.browser.clickAt(x, y))
		}
		t.sees(delegateScene+" .position", "4 / ")
	}
	t.click(delegateScene + " .show-all")
	t.expect("all frames again", `$$("#scene-delegate .frame").length === $$("#scene-delegate .arrow").length`)
}

func showsTheBytesInView(t tab) {
	const current = callScene + " .frame[aria-current]"
	t.open("en/11.1.html")
	t.click(callScene + " .arrow[aria-label*='tools/list'] rect")
	t.press(kb.ArrowRight) // to the reply, which is long
	t.press(kb.Tab + kb.Enter)
	t.waitFor(`$("` + current + ` details[open]") && ` + inView(current+" .bytes"))
	t.press(kb.Tab)
	t.expect("the keyboard to reach the bytes", `document.activeElement.matches(".bytes")`)

	t.click(callScene + " .show-all")
	t.click(callScene + " li:last-child .frame:last-of-type summary")
	t.waitFor(inView(callScene + " li:last-child .frame:last-of-type .bytes"))
}

func saysThatBytesAreIndented(t tab) {
	t.open("en/11.2.html")
	const body = `e.querySelector(".bytes pre:last-child")?.textContent ?? ""`
	t.sees(".frame summary", "indented")
	t.sees(".frame summary", "Whole message (")
	t.expectNone("the label does not fit the text",
		`$$(".frame details").filter((e) => e.firstChild.textContent.includes("indented") !== (`+body+`).startsWith("{\n  "))`)
}

func keepsTheArrowInView(t tab) {
	t.open("en/11.2.html")
	t.expect("a diagram that is wider than the phone", `$("#scene-assistant .scroll").scrollWidth > innerWidth`)
	arrows, err := strconv.Atoi(t.eval(`$$("#scene-assistant .arrow").length`))
	t.must(err)
	for range arrows {
		t.click("#scene-assistant [data-by='1']")
		t.expectNone("the arrow is out of view", `$$("#scene-assistant .arrow[aria-current] :is(line, .label)").filter((e) => {
			const [inner, outer] = [e, e.closest(".scroll")].map(box);
			return inner.left < outer.left || inner.right > outer.right || inner.top < outer.top || inner.bottom > outer.bottom;
		})`)
	}
}

func describesTheReadersRun(t tab) {
	for _, test := range []struct{ page, scene, question, says, doesNotSay string }{
		{page: "en/11.1", scene: "call", question: "6*7", says: `about the recorded question, "What is 123 + 456?"`, doesNotSay: "579"},
		{page: "en/11.1", scene: "call", question: "7", says: "needs no tool", doesNotSay: "has what it needs"},
		{page: "en/11.1", scene: "loop", question: "6*7", says: "we watch the model", doesNotSay: `"6*7" again`},
		{page: "en/11.1", scene: "loop", question: "hello", says: "stops here", doesNotSay: "we watch the model"},
		{page: "en/11.2", scene: "delegate", question: "7", says: "needed no tool", doesNotSay: "Those calls"},
		{page: "zh/11.2", scene: "delegate", question: "你好", says: "没有调用", doesNotSay: "内部调用"},
		{page: "en/11.4", scene: "stack", question: "hello", says: "MCP is not used", doesNotSay: "MCP does the arithmetic"},
		{page: "en/11.4", scene: "compare", question: "7", says: "calls no MCP tool", doesNotSay: "calls its tools"},
	} {
		scene := "#scene-" + test.scene
		t.open(test.page + ".html?" + url.Values{test.scene: {test.question}}.Encode())
		t.waitForAnswer(scene)
		t.sees(scene+" .story", test.says)
		t.expect(test.question+" not to show "+test.doesNotSay, fmt.Sprintf(`!$(%q).innerText.includes(%q)`, scene+" .story", test.doesNotSay))
	}
}

// seesFrame checks that the current frame has this text, and that its arrow is marked.
func (t tab) seesFrame(text string) {
	t.Helper()
	t.sees(".scene .frame[aria-current=true]", text)
	t.expect("the frame's arrow to be marked", `$(".arrow[aria-current]").getAttribute("href") === "#" + $(".frame[aria-current]").id`)
}

// toolCallArrow is the arrow for the call to the calculator. Its reply is the last arrow.
const toolCallArrow = ".arrow[aria-label*='tools/call']"

func (t tab) stepsThroughTheDiagram() {
	const current = `.scene .frame[aria-current=true]`
	t.click(toolCallArrow + " rect")
	t.seesFrame(`"arguments"`)
	t.press(kb.ArrowRight)
	t.seesFrame(`"content"`)
	t.press(kb.ArrowRight) // It is the last.
	t.click(current + " summary")
	t.sees(current+" pre", `"jsonrpc": "2.0"`)
	t.press(kb.ArrowLeft + kb.ArrowLeft)
	t.expect("the model's turn, which has no frame", `$$(".story .exhibit").length === 1 && $$(".story .frame").length === 0`)
	t.press(kb.ArrowLeft)
	t.click(`[data-by="-1"]`)
	t.seesFrame(`"tools/list"`)
}

func TestBrowserRunsAQuestion(t *testing.T) {
	tab := newTab(t, serve(t, New(fixture{}), "right"))
	tab.open("en/index.html")
	tab.stepsThroughTheDiagram()
	tab.ask(".scene", "6 * 7")
	tab.sees(".scene .answer", "42")
	tab.stepsThroughTheDiagram()
}

func TestBrowserKeepsTheQuestion(t *testing.T) {
	tab := newTab(t, serve(t, New(docs.FS), "right"))
	seesAnswer := func(question, answer string) {
		t.Helper()
		tab.waitFor(fmt.Sprintf(`!window.leaving && $("#scene-call .answer").textContent.includes(%q)`, answer))
		tab.sees(callScene+" .story", answer)
		tab.sees(callScene+" .command", `--ask "`+question+`"`)
		tab.expect("the question in its box", fmt.Sprintf(`$("#scene-call [name=question]").value === %q`, question))
	}
	for _, w := range windows {
		tab.resize(w)
		tab.open("en/11.1.html")
		tab.ask(callScene, "6 * 7")
		seesAnswer("6 * 7", "42")
		tab.eval(`window.leaving = setTimeout(() => location.reload())`)
		seesAnswer("6 * 7", "42")

		tab.click("footer [rel=next]")
		tab.waitForPage("11.2.html")
		tab.eval(`window.leaving = setTimeout(() => history.back())`)
		tab.waitForPage("11.1.html")
		seesAnswer("6 * 7", "42")

		tab.ask(callScene, "9 * 9")
		seesAnswer("9 * 9", "81")
		tab.eval("history.back()")
		seesAnswer("6 * 7", "42")

		tab.click(".views a[href*='/both/']")
		tab.waitForPage("both/11.1.html")
		seesAnswer("6 * 7", "42")
	}
}

func TestBrowserShowsTheLatestAnswer(t *testing.T) {
	// The server holds every question until the second one has been asked.
	asked := make(chan struct{})
	site := New(fixture{}).Handler("en", calculatorThatIs("right"))
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodPost {
			select {
			case <-asked:
			case <-t.Context().Done():
			}
		}
		site.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)

	tab := newTab(t, server.URL)
	tab.open("en/index.html")
	tab.fill("[name=question]", "1000 + 111"+kb.Enter)
	tab.fill("[name=question]", "2000 + 222"+kb.Enter)
	close(asked)
	tab.waitForAnswer(".scene")
	tab.sees(".answer", "2222")
	tab.sees(".story", "2222")
}

func TestBrowserRepliesAndShowsErrors(t *testing.T) {
	tab := newTab(t, serve(t, New(docs.FS), "right"))
	for _, w := range windows {
		tab.resize(w)
		tab.open("en/11.2.html")
		tab.ask(delegateScene, "49380 /")
		tab.waitFor(`document.activeElement.name === "reply"`)
		tab.press("4" + kb.Enter)
		tab.waitFor(`$("#scene-delegate .answer .outcome")`)
		tab.sees(delegateScene+" .answer", "12345")
		tab.sees(delegateScene+" .command", `--ask "49380 /" --reply 4`)

		tab.ask(delegateScene, "1 / 0")
		tab.sees(delegateScene+" .error .reason", "divide by zero")
		tab.expect("the error in view", inView(delegateScene+" .error"))
	}
}

func TestBrowserShowsMarkupAsText(t *testing.T) {
	tab := newTab(t, serve(t, New(fixture{}), "markup"))
	for _, question := range []string{markup, "1 + 1"} {
		tab.open("en/index.html")
		tab.ask(".scene", question)
		tab.sees(".story, .answer", "<img src=x onerror=")
		tab.expect("no element from "+question, `!$(".scene img")`)
	}
}

func TestBrowserNeedsNoJavaScript(t *testing.T) {
	if *firefoxProgram != "" {
		t.Skip("only Chromium can run the test's scripts while it blocks the page's")
	}
	tab := newTab(t, serve(t, New(fixture{}), "right"))
	chromium := tab.browser.(chromium)
	tab.must(chromium.disableJavaScript())
	tab.open("en/index.html")
	tab.sees("html:not(.scripted) .story .noted", `"arguments"`)
	tab.click(toolCallArrow + " + .arrow rect")
	tab.sees(".frame:target", `"content"`)
	tab.click(".fold summary")
	tab.sees(".fold p", "It is 42.")

	fork := ".chart > .fork"
	for _, answer := range []string{"yes", "yes", "no", "yes"} {
		tab.click(fork + " > .question [value=" + answer + "]")
		fork += " > ." + answer + " > *"
	}
	verdict := tab.eval(`$$(".verdict p").map((e) => e.innerText)`)
	if verdict != "You need MCP + ANP." {
		t.Errorf("the chart says %q", verdict)
	}

	tab.fill("[name=question]", "6 * 7")
	tab.must(chromium.clickAndWaitForPage(".ask button"))
	tab.sees(".answer .outcome", "42")
}

func TestBrowserReadsTheStaticSiteFromFiles(t *testing.T) {
	tab := newTab(t, fileURL(writeCopy(t, New(fixture{}))))
	tab.open("en/index.html")
	tab.stepsThroughTheDiagram()
	tab.expect("prose and code in two columns", `getComputedStyle($(".beside")).gridTemplateColumns.split(" ").length === 2`)
	tab.expect("the figure", `$(".drawing img").naturalWidth > 0`)
}

func TestBrowserStepsThroughRecordedTraffic(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "tap.html"), []byte(trafficPage(t, hostileTraffic())), 0o644); err != nil {
		t.Fatal(err)
	}
	tab := newTab(t, fileURL(dir))
	for _, w := range windows {
		tab.resize(w)
		tab.open("tap.html")
		tab.click(".marked a")
		tab.seesFrame("Warning")
		tab.press(kb.ArrowRight + kb.ArrowRight)
		tab.seesFrame("<img src=x onerror=")
		tab.expect("no element from a peer, and no overflow", `!$("img") && document.documentElement.scrollWidth <= innerWidth`)
	}
}
