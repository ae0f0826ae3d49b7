//go:build browser

package site

import (
	"fmt"

	"github.com/chromedp/chromedp/kb"

	"example.com/protocols/docs"
)

func (t tab) switchTo(view, name string) {
	t.Helper()
	t.click(".views a[href*='/" + view + "/']")
	t.waitForPage(view + "/" + name)
}

func keepsTheSectionInAnotherLanguage(t tab) {
	const heading = `$$("main > section")[9]`
	t.open("en/11.3.html")
	t.eval(heading + ".scrollIntoView()")
	for _, view := range []string{"zh", "both", "en"} {
		t.switchTo(view, "11.3.html")
		t.waitFor("scrollY > 1000 && Math.abs(box(" + heading + ").top) < 140")
	}
}

func keepsTheRowInAnotherLanguage(t tab) {
	// The reader came by a link to the row.
	t.open("en/manual/glossary.html#row-elicitation")
	for _, view := range []string{"zh", "both", "en"} {
		t.switchTo(view, "manual/glossary.html")
		t.sees("tr:target", "征询")
		t.expect("the row in view", inView("tr:target"))
	}

	// The reader scrolled to it.
	for name, place := range map[string]string{
		"manual/troubleshooting.html":           `$$("tbody tr")[6]`,
		"source/cmd/internal/site/site.go.html": `$("#L60")`,
	} {
		t.open("en/" + name)
		t.eval("scrollBy(0, box(" + place + ").top - 135)")
		t.switchTo("zh", name)
		t.expect("the same place, near the top", place+`.matches(":target") && box(`+place+`).top < 200`)
	}
}

func tabsWithoutScrolling(t tab) {
	t.open("en/11.1.html")
	t.eval(`$("#scene-call .frame").scrollIntoView()`)
	before := t.eval("scrollY")
	t.eval(`$(".skip").focus({ preventScroll: true })`)
	for range 5 {
		t.press(kb.Tab)
		t.expect("no scrolling in the bar", `document.activeElement.closest(".bar") && scrollY === `+before)
	}

	// A scene's buttons stick to the top too.
	t.eval(`$$("#scene-call .frame")[2].scrollIntoView()`)
	before = t.eval("scrollY")
	t.eval(`$("#scene-call [data-by]").focus({ preventScroll: true })`)
	t.press(kb.Tab)
	t.expect("no scrolling in a scene's buttons", "scrollY === "+before)
}

func comparesInColumns(t tab) {
	for _, lang := range docs.Languages {
		t.open(lang + "/compare.html")
		for _, width := range []int{1263, 1280, 1366} { // A scroll bar on Windows leaves 1263 of 1280.
			t.resize(window{width: width, height: 720})
			t.expect("three columns", `$$(".columns").length > 0`)
			t.expectNone("stacked", `$$(".columns").filter((e) => box(e.firstChild).top !== box(e.lastChild).top)`)
			t.expectNone("a card is too narrow", `$$(".card").filter((e) => e.clientWidth < 310)`)
		}
	}
}

func explainsTheStars(t tab) {
	for _, lang := range docs.Languages {
		t.open(lang + "/index.html")
		t.expect("no legend on a page with no starred heading", `!$(".legend")`)
		t.click(".hero .links a")
		t.waitForPage("11.1.html")
		t.sees(".legend", "★")
		t.expect("the legend on the first screen", inView(".legend"))
	}
}

func showsPythonOrGo(t tab) {
	const shown = `[...new Set($$("[data-show] .card").map((e) => e.dataset.variant))].sort().join()`
	t.open("en/11.1.html")
	t.expect("both languages at first", shown+` === "go,python"`)
	t.click(".variants [data-variant=go]")
	t.expect("only Go", shown+` === "go"`)
	t.open("en/11.1.html")
	t.expect("the choice to be kept", shown+` === "go"`)

	t.click(".variants [data-variant=python]")
	const goCommand = `/^go (run|build) |main\.go| bin\/calculator/m`
	for _, lang := range docs.Languages {
		for _, name := range []string{"index", "11.1", "11.2", "11.3", "11.4"} {
			t.open(fmt.Sprint(lang, "/", name, ".html"))
			t.expectNone("a Python reader sees a Go command", `$$("pre").filter((e) => `+goCommand+`.test(e.textContent))`)
			t.expectNone("a command has no Copy button", `$$(".snippet:not(.output), .card.code").filter((e) => !e.querySelector(".copy"))`)
		}
	}
}
