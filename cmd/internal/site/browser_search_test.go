//go:build browser

package site

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/chromedp/chromedp/kb"
)

// searchFor pastes a text into the open search, and waits for the results.
func (t tab) searchFor(text string) {
	t.Helper()
	t.eval(fmt.Sprintf(`(() => {
		$(".search p").textContent = "";
		$(".search input").select();
		const paste = new ClipboardEvent("paste", { clipboardData: new DataTransfer() });
		paste.clipboardData.setData("text/plain", %q);
		$(".search input").dispatchEvent(paste);
	})()`, text))
	t.waitFor(`$(".search p").textContent`)
}

func (t tab) openSearch(lang string) {
	t.Helper()
	t.open(lang + "/manual/site.html")
	t.click(".bar .open-search")
}

func searches(t tab) {
	for _, test := range []struct{ from, query, page, shows string }{
		{from: "en/11.1.html", query: "-32602", page: "en/manual/errors.html", shows: "-32602"},
		{from: "en/manual/site.html", query: "签名原文", page: "en/manual/glossary.html", shows: "Signature base"},
		{from: "en/python.html", query: "握手之后保存的状态", page: "zh/manual/glossary.html", shows: "会话"},
		{from: "zh/index.html", query: "inputschema", page: "zh/manual/glossary.html", shows: "inputSchema"},
		{from: "both/index.html", query: "名片", page: "both/manual/glossary.html", shows: "名片"},
	} {
		t.open(test.from)
		t.click(".bar .open-search")
		// Typing with a Chinese input method has no key codes, so insert the text.
		t.eval(fmt.Sprintf(`document.execCommand("insertText", false, %q)`, test.query))
		t.waitFor(`$(".search li mark")`)
		t.press(kb.Enter)
		t.waitForPage(test.page)
		t.sees("tr:has(:target)", test.shows)
		t.expect("the row in view", inView("td:target"))
	}

	t.press("/<b>zzzqqq")
	t.waitFor(`$(".search p").textContent.includes("Nothing found")`)
	t.press(kb.Escape)
	t.expect("Esc to close the search", `!$(".search").open`)
}

const traceback = `Traceback (most recent call last):
  File "/home/li/shop/server.py", line 1, in <module>
    from mcp.server import MCPServer
`

// firstResults holds, for a reader of each language, queries and a part of the first result's title.
var firstResults = map[string]map[string]string{
	"en": {
		"elicitaton":     "Elicitation", // a missing letter
		"agnet card":     "Agent card",  // swapped letters
		"artefact":       "Artifact",    // a wrong letter
		"hanndshake":     "Handshake",   // an extra letter
		"elic":           "Elicitation", // not finished
		"oauth":          "OAuth",
		"input-required": "Input required",
		"tools/call":     "Tool",
		"401":            "401",
		"what is MCP":    "Model Context Protocol",
		"--env":          "--env",

		"running scripts is disabled on this system":                                                  "running scripts",
		"Only one usage of each socket address (protocol/network address/port) is normally permitted": "10048",

		`unknown tool "foo" (JSON-RPC error -32602)`: "-32602",
		"protocols: failed to get task: task not found\n" +
			"hint: only a task's owner can see it. To list yours: protocols a2a task list http://127.0.0.1:9002": "-32001",
		"protocols: the server python stopped (exit status 1); its stderr ended with:\n" + traceback +
			"ModuleNotFoundError: No module named 'mcp.server'; 'mcp' is not a package\n" +
			"hint: a file of yours probably has the name of the module in the error, such as mcp.py or http.py, and Python imports it instead\n" +
			"next: give that file another name": "is not a package",
	},
	"zh": {
		"什么是MCP": "模型上下文协议",
		"A2A是什么": "A2A",
		"乱码":     "乱码",
		"--env":  "--env",

		"protocols : 无法将“protocols”项识别为 cmdlet、函数、脚本文件或可运行程序的名称。": "cmdlet",
		"[WinError 10048] 通常每个套接字地址(协议/网络地址/端口)只允许使用一次。":          "10048",

		"结构化输出": "结构化输出",
		"智能体卡片": "名片",
		"任务壮态":  "任务状态",
		"推送通之":  "推送通知",
		"ＯＡｕｔｈ": "OAuth",

		"protocols: unknown tool \"foo\"（JSON-RPC 错误 -32602）\n提示: 用“protocols mcp list”查看服务端提供了什么": "-32602",
		"protocols: 服务端发来的消息不是 UTF-8 编码\n" +
			"提示: 消息必须用 UTF-8 编码，这个服务端用的却是别的编码。在中文 Windows 上通常是 GBK": "UTF-8",
	},
}

func findsWhatExplainsAQuery(t tab) {
	for lang, queries := range firstResults {
		t.openSearch(lang)
		for query, title := range queries {
			t.searchFor(query)
			got := t.eval(`$(".search li a")?.lang + " " + $(".search li:first-child [href*='#row-'] b")?.textContent`)
			if !strings.HasPrefix(got, lang) || !strings.Contains(got, title) {
				t.Errorf("%q: the first result is %q, want a row in %s with %q", query, got, lang, title)
			}
		}
	}
}

func findsNothingForNonsense(t tab) {
	t.openSearch("en")
	for _, query := range []string{
		"asdfghjkl", "???", "-39999", "purple monkey dishwasher", "the quick brown fox jumps over the lazy dog",
		"红烧肉怎么做", "床前明月光，疑是地上霜。举头望明月，低头思故乡。",
	} {
		t.searchFor(query)
		t.expectNone(query+" finds something", `$$(".search li")`)
	}
}

func cutsALongPaste(t tab) {
	t.openSearch("en")
	t.searchFor(strings.Repeat(traceback, 10_000) + "OSError: [Errno 98] Address already in use")
	t.sees(".search li:first-child b", "address already in use")
	length, err := strconv.Atoi(t.eval(`$(".search input").value.length`))
	t.must(err)
	if length > 2001 {
		t.Errorf("the field has %d characters, want only the paste's two ends", length)
	}
}
