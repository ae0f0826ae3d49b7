//go:build browser

// The tests in the browser_*.go files need Chromium:
//
//	go test -tags browser -run Browser ./cmd/internal/site
//
// Add -firefox firefox to run them in Firefox.

package site

import (
	"flag"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"example.com/protocols/docs"
)

var pictures = flag.String("pictures", "", "write a picture of each language's home page into this `folder`")

func writeCopy(t *testing.T, s *Site) string {
	dir := t.TempDir()
	if err := s.Write(dir, "en"); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestBrowserLooksThingsUp(t *testing.T) {
	t.Run("live", func(t *testing.T) { looksThingsUp(newTab(t, serve(t, New(docs.FS), "right")), windows) })
	// A static copy has the same styles, so one size of window is enough.
	t.Run("disk", func(t *testing.T) { looksThingsUp(newTab(t, fileURL(writeCopy(t, New(docs.FS)))), []window{laptop}) })
}

func looksThingsUp(t tab, sizes []window) {
	for _, w := range sizes {
		t.resize(w)
		t.run(w.name+"/search", searches)
		t.run(w.name+"/source", opensSourceFiles)
		t.run(w.name+"/language", keepsTheSectionInAnotherLanguage)
		t.run(w.name+"/links", hasSkipAndHeadingLinks)
		t.run(w.name+"/home", startsOnTheFirstScreen)
		t.run(w.name+"/steps", stepsWithoutMovingTheButton)
		t.run(w.name+"/bytes", showsTheBytesInView)
	}
	t.resize(laptop)
	t.run("sidebar", keepsTheSidebarInPlace)
	t.run("copy", copiesCode)
	t.run("explanations", findsWhatExplainsAQuery)
}

// TestBrowserHelpsTheReader checks what is the same in a static copy, so it runs only on the served site.
func TestBrowserHelpsTheReader(t *testing.T) {
	tab := newTab(t, serve(t, New(docs.FS), "right"))
	for _, w := range []window{phone, laptop} {
		tab.resize(w)
		tab.run(w.name+"/row", keepsTheRowInAnotherLanguage)
		tab.run(w.name+"/tab", tabsWithoutScrolling)
	}
	tab.run("nonsense", findsNothingForNonsense)
	tab.run("paste", cutsALongPaste)
	tab.run("stars", explainsTheStars)
	tab.run("variants", showsPythonOrGo)
	tab.run("question", describesTheReadersRun)
	tab.run("indentation", saysThatBytesAreIndented)
	tab.run("columns", comparesInColumns)
	tab.resize(phone)
	tab.run("diagram", keepsTheArrowInView)
}

func opensSourceFiles(t tab) {
	t.open("zh/11.1.html")
	const link = ".card.code figcaption a"
	file := t.eval("$$('" + link + "')[0].textContent")
	t.click(link)
	t.waitForPage("zh/source/" + file + ".html")
	whole, err := os.ReadFile(filepath.Join("../../..", file))
	t.must(err)
	if t.eval(`$(".whole-file code").textContent`) != string(whole) {
		t.Errorf("the page does not show all of %s", file)
	}
	t.expect("colours", `getComputedStyle($(".keyword")).color !== getComputedStyle($("pre")).color`)
}

func hasSkipAndHeadingLinks(t tab) {
	t.open("en/manual/site.html")
	t.press(kb.Tab)
	t.expect("the skip link in view", `document.activeElement.matches(".skip") && box($(".skip")).top >= 0`)
	t.press(kb.Enter)
	t.waitFor(`document.activeElement.matches("main")`)
	t.click("h2 .anchor")
	t.waitFor(`$("h2:target")`)
}

func startsOnTheFirstScreen(t tab) {
	for _, lang := range docs.Languages {
		t.open(lang + "/index.html")
		t.expect("a way to start on the first screen", inView(".hero .links a"))
		t.expect("a diagram on the first screen, unless it is a phone's", "innerWidth < 500 || "+inView(".hero .diagram"))
	}
}

func keepsTheSidebarInPlace(t tab) {
	t.open("en/manual/troubleshooting.html")
	t.expect("the page's link in view", inView(".pages [aria-current=page]"))
	const link = ".pages a[href$='glossary.html']"
	_, before := t.centreOf(link)
	t.click(link)
	t.waitForPage("glossary.html")
	t.expect("the link where it was", fmt.Sprintf("Math.abs(box($(%q)).top + box($(%[1]q)).height / 2 - %d) < 3", link, before))

	t.open("en/11.2.html")
	t.eval(`$$("main h2")[2].scrollIntoView()`)
	t.waitFor(`$(".contents [aria-current]")?.textContent === $$("main h2")[2].textContent`)
}

func copiesCode(t tab) {
	t.open("en/manual/site.html")
	// A page may not read the clipboard, so watch what it is given.
	t.eval(`navigator.clipboard.writeText = async (text) => { window.copied = text }`)
	t.click(".snippet .copy")
	t.waitFor(`window.copied === "protocols docs --lang zh"`)
	t.sees(".snippet .copy", "Copied")
}

// brokenWords finds code in which a word of ordinary length is split over two lines.
const brokenWords = `$$(".card.code code, .lines code, td").filter((element) => {
	const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
	while (texts.nextNode()) {
		for (const word of texts.currentNode.data.matchAll(/\b[A-Za-z_]{3,20}\b/g)) {
			const range = new Range();
			range.setStart(texts.currentNode, word.index);
			range.setEnd(texts.currentNode, word.index + word[0].length);
			if (new Set([...range.getClientRects()].map((r) => Math.round(r.top))).size > 1) return true;
		}
	}
})`

// TestBrowserOpensEveryPage checks the layout of every page, in every view and at several widths.
func TestBrowserOpensEveryPage(t *testing.T) {
	s := New(docs.FS)
	tab := newTab(t, serve(t, s, "right"))
	for _, view := range views() {
		for _, name := range s.Pages() {
			tab.open(view + "/" + name + ".html")
			for _, width := range []int{360, 1120, 1280, 1680} {
				tab.resize(window{width: width, height: 900})
				tab.expect(fmt.Sprint("a title, and no more width than ", width), `$(".scripted h1") && document.documentElement.scrollWidth <= innerWidth`)
				tab.expectNone("a table has hidden columns", `$$(".table").filter((e) => e.scrollWidth > e.clientWidth + 1)`)
				tab.expectNone("a scene has no step buttons", `$$(".play").filter((e) => !e.querySelector("[data-by]").checkVisibility())`)
				if width < 1120 {
					continue
				}
				tab.expectNone("a card is too narrow", `$$(".card").filter((e) => e.clientWidth < 310)`)
				tab.expectNone("a word is broken", brokenWords)
				if view == both {
					tab.expectTranslationsBeside()
				}
			}
			if view == "zh" {
				tab.expectEverySceneAnswers()
			}
		}
	}
}

func (t tab) expectTranslationsBeside() {
	t.expectNone("a block is not beside its translation", `$$("section > .pair, section > * > .pair, section > * > .prose > .pair").filter((pair) => {
		const [en, zh] = [...pair.children].map(box);
		return Math.abs(en.top - zh.top) > 1 || zh.left < en.right;
	})`)
	t.expectNone("a row is not beside its translation", `$$("tbody tr:has([lang=zh][id])").filter((row) => {
		const [en, zh] = ["en", "zh"].map((lang) => box(row.querySelector("td[lang=" + lang + "]:not(:empty)")));
		return Math.abs(en.top - zh.top) > 1 || zh.left < en.right - 1;
	})`)
	t.expect("a menu in both languages", `$(".pages a[href$='glossary.html']").textContent.match(/Glossary.*术语表/)`)
}

func (t tab) expectEverySceneAnswers() {
	for id := range strings.FieldsSeq(t.eval(`$$(".scene:has(> form)").map((e) => e.id).join(" ")`)) {
		t.ask("#"+id, "1000 + 234")
		t.sees("#"+id+" .answer .outcome", "1234")
	}
}

func TestBrowserFindsNoAccessibilityFault(t *testing.T) {
	axe, err := os.ReadFile("../../interop/node_modules/axe-core/axe.min.js")
	if err != nil {
		t.Fatalf("%v; run npm ci in cmd/interop", err)
	}
	tab := newTab(t, serve(t, New(docs.FS), "right"))
	check := func() {
		_, err := tab.browser.evaluate(string(axe) + `;""`)
		tab.must(err)
		faults := tab.eval(`axe.run({ resultTypes: ["violations"], preload: false }).then(({ violations }) => violations
			.filter((v) => v.impact === "serious" || v.impact === "critical")
			.map((v) => v.id + ": " + v.nodes[0].html.slice(0, 200) + " " + v.nodes[0].failureSummary).join("\n"))`)
		if faults != "" {
			t.Errorf("%s at %s px:\n%s", tab.eval("location.pathname"), tab.eval("innerWidth"), faults)
		}
	}
	for theme, w := range map[string]window{"light": laptop, "dark": phone} {
		if chromium, ok := tab.browser.(chromium); ok {
			tab.must(chromium.useTheme(theme))
		}
		tab.resize(w)
		for _, name := range []string{
			"en/index.html", "zh/11.4.html", "en/compare.html", "both/manual/glossary.html",
			"zh/source/anp/did/did.go.html", "en/source/anp.html", "en" + missingFolder + "page.html", "both/11.2.html",
		} {
			tab.open(name)
			check()
		}
		tab.open("en/index.html")
		tab.ask(".hero .scene", "1 / 0")
		tab.click(".frame summary")
		check()
		tab.click(".bar .open-search")
		tab.press("task")
		tab.waitFor(`$(".search li")`)
		check()
	}
}

// A web host answers with 404.html at any depth, and the site may be in a folder of that host.
func TestBrowserLeadsOnFromAMissingPage(t *testing.T) {
	dir := writeCopy(t, New(fixture{}))
	host := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		file := filepath.Join(dir, strings.TrimPrefix(r.URL.Path, "/course/"))
		data, err := os.ReadFile(file)
		switch {
		case err != nil:
			data, _ = os.ReadFile(filepath.Join(dir, "404.html"))
			w.WriteHeader(http.StatusNotFound)
		case filepath.Ext(file) == ".css":
			w.Header().Set("Content-Type", "text/css")
		}
		_, _ = w.Write(data)
	}))
	t.Cleanup(host.Close)

	for name, home := range map[string]string{"host": host.URL + "/course", "live": serve(t, New(fixture{}), "right")} {
		t.Run(name, func(t *testing.T) {
			tab := newTab(t, home)
			tab.open("zh" + missingFolder + "page.html")
			tab.sees(".scripted h1", "没有这个页面")
			tab.click("main li a")
			tab.waitFor(`$("h1")?.closest("main").textContent.includes("什么都有的页面")`)
		})
	}
}

// TestBrowserTakesPictures makes the README's pictures.
func TestBrowserTakesPictures(t *testing.T) {
	if *pictures == "" {
		t.Skip("no -pictures folder was given")
	}
	tab := newTab(t, serve(t, New(docs.FS), "right"))
	tab.resize(window{width: 1360, height: 860})
	for _, lang := range docs.Languages {
		tab.open(lang + "/index.html")
		png, err := tab.browser.screenshot()
		tab.must(err)
		tab.must(os.WriteFile(filepath.Join(*pictures, "home-"+lang+".png"), png, 0o644))
	}
}
