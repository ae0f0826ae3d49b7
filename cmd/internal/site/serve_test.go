package site

import (
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func serve(t *testing.T, s *Site, calculator string) string {
	server := httptest.NewServer(s.Handler("zh", calculatorThatIs(calculator)))
	t.Cleanup(server.Close)
	return server.URL
}

func asking(question string) string {
	return url.Values{"lang": {"en"}, "section": {"11.1"}, "scene": {"call"}, "question": {question}}.Encode()
}

// delegating is like asking, for the scene in which an A2A agent answers.
func delegating(question string) string {
	return url.Values{"lang": {"en"}, "section": {"11.2"}, "scene": {"delegate"}, "question": {question}}.Encode()
}

func post(address, form string) *http.Request {
	request, _ := http.NewRequest(http.MethodPost, address+"/live", strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return request
}

func TestServe(t *testing.T) {
	address := serve(t, New(fixture{}), "right")
	answersWithMarkup := serve(t, New(fixture{}), "markup")
	get := func(path string) *http.Request {
		request, _ := http.NewRequest(http.MethodGet, address+path, nil)
		return request
	}
	with := func(name, value string) *http.Request {
		request := post(address, asking("1 + 1"))
		request.Header.Set(name, value)
		request.Host = request.Header.Get("Host")
		return request
	}
	for name, test := range map[string]struct {
		request *http.Request
		status  int
		want    string
	}{
		"the root":                       {request: get("/"), status: 200, want: "什么都有的页面"},
		"a page's source":                {request: get("/en/index.md"), status: 404, want: "no such page"},
		"the templates":                  {request: get("/en/templates/page.html"), status: 404, want: "no such page"},
		"a short address":                {request: get("/en/"), status: 200, want: "A page with everything"},
		"a page in Chinese that is gone": {request: get("/zh/a/b.html"), status: 404, want: `href="/zh/index.html"`},
		"a source file":                  {request: get("/en/source/mcp/go.mod.html"), status: 200, want: "module example.com/protocols/mcp"},
		"a file outside the source":      {request: get("/en/source/mcp/%2e%2e/%2e%2e/go.work.html"), status: 404, want: "no such page"},
		"the command":                    {request: post(address, asking("6 * 7")), status: 200, want: "11.1 call --ask &#34;6 * 7&#34;"},
		"a question in return":           {request: post(address, delegating("12 /")), status: 200, want: "The agent asks:"},
		"a reply":                        {request: post(address, delegating("49380 /")+"&reply=4"), status: 200, want: "12345"},
		"too many replies":               {request: post(address, delegating("12 /")+strings.Repeat("&reply=4", maxReplies+1)), status: 400, want: "at most 8"},
		"a long reply":                   {request: post(address, delegating("12 /")+"&reply="+strings.Repeat("4", maxQuestion+1)), status: 400, want: "1 to 500"},
		"a malformed form":               {request: post(address, "question=%zz"), status: 400, want: "read the question"},
		"a question":                     {request: post(address, asking("6 * 7")), status: 200, want: "answers 42."},
		"the longest":                    {request: post(address, asking("１０"+strings.Repeat("＋１", maxQuestion/2-1))), status: 200, want: "answers 259."},
		"no arithmetic":                  {request: post(address, asking("hello")), status: 200, want: `No answer:</b> <span class="reason">not an arithmetic question<`},
		"a longer one":                   {request: post(address, asking(strings.Repeat("1", maxQuestion+1))), status: 400, want: "1 to 500"},
		"a huge one":                     {request: post(address, asking(strings.Repeat("1", 10*maxForm))), status: 400, want: "too large"},
		"an empty one":                   {request: post(address, asking(" ")), status: 400, want: "1 to 500"},
		"a scene without one":            {request: post(address, strings.Replace(asking("1"), "call", "errors", 1)), status: 400, want: "takes a question"},
		"an unknown language":            {request: post(address, strings.Replace(asking("1"), "=en", "=fr", 1)), status: 400, want: "a language"},
		"markup in a question":           {request: post(address, asking(markup)), status: 200, want: "&lt;img src=x"},
		"markup in a reply":              {request: post(answersWithMarkup, asking("1 + 1")), status: 200, want: "&lt;img src=x"},
		"its own page":                   {request: with("Origin", address), status: 200, want: "answers 2."},
		"another site":                   {request: with("Origin", "https://other.example"), status: 403, want: "Origin"},
		"a sandboxed page":               {request: with("Origin", "null"), status: 403, want: "Origin"},
		"another name":                   {request: with("Host", "other.example"), status: 403, want: "Host"},
	} {
		t.Run(name, func(t *testing.T) {
			response, err := http.DefaultClient.Do(test.request)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body)
			if response.StatusCode != test.status || !strings.Contains(string(body), test.want) || strings.Contains(string(body), "<img src=x") {
				t.Errorf("got %s, want %d and %q:\n%s", response.Status, test.status, test.want, body)
			}
			if !strings.HasPrefix(response.Header.Get("Content-Security-Policy"), "default-src 'none'") {
				t.Error("no content security policy")
			}
		})
	}
}

func TestOnlyAFewQuestionsPlayAtOnce(t *testing.T) {
	p := &player{site: New(fixture{}), calculator: calculatorThatIs("right")}
	for playing, want := range map[int64]int{maxPlaying - 1: 200, maxPlaying: 429} {
		p.playing.Store(playing)
		response := httptest.NewRecorder()
		p.ServeHTTP(response, post("", asking("1 + 1")))
		if response.Code != want || p.playing.Load() != playing {
			t.Errorf("with %d playing: got %d, want %d; now %d play", playing, response.Code, want, p.playing.Load())
		}
	}
}
