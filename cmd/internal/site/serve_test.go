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

func post(address, form string) *http.Request {
	request, _ := http.NewRequest(http.MethodPost, address+"/live", strings.NewReader(form))
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	return request
}

func TestServe(t *testing.T) {
	address, rude := serve(t, New(fixture{}), "right"), serve(t, New(fixture{}), "rude")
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
		"the root":             {get("/"), 200, "什么都有的页面"},
		"a page's source":      {get("/en/index.md"), 404, "no such page"},
		"the templates":        {get("/templates.html"), 404, "no such page"},
		"a question":           {post(address, asking("6 * 7")), 200, "answers 42."},
		"the longest":          {post(address, asking("１０"+strings.Repeat("＋１", maxQuestion/2-1))), 200, "answers 259."},
		"no arithmetic":        {post(address, asking("hello")), 200, ">No answer (not an arithmetic question); try"},
		"a longer one":         {post(address, asking(strings.Repeat("1", maxQuestion+1))), 400, "1 to 500"},
		"a huge one":           {post(address, asking(strings.Repeat("1", 10*maxForm))), 400, "too large"},
		"an empty one":         {post(address, asking(" ")), 400, "1 to 500"},
		"a scene without one":  {post(address, strings.Replace(asking("1"), "call", "errors", 1)), 400, "takes a question"},
		"an unknown language":  {post(address, strings.Replace(asking("1"), "=en", "=fr", 1)), 400, "a language"},
		"markup in a question": {post(address, asking(markup)), 200, "&lt;img src=x"},
		"markup in a reply":    {post(rude, asking("1 + 1")), 200, "&lt;img src=x"},
		"its own page":         {with("Origin", address), 200, "answers 2."},
		"another site":         {with("Origin", "https://other.example"), 403, "Origin"},
		"a sandboxed page":     {with("Origin", "null"), 403, "Origin"},
		"another name":         {with("Host", "other.example"), 403, "Host"},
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
	p := &player{Site: New(fixture{}), calculator: calculatorThatIs("right")}
	for playing, want := range map[int64]int{maxPlaying - 1: 200, maxPlaying: 429} {
		p.playing.Store(playing)
		response := httptest.NewRecorder()
		p.ServeHTTP(response, post("", asking("1 + 1")))
		if response.Code != want || p.playing.Load() != playing {
			t.Errorf("with %d playing: got %d, want %d; now %d play", playing, response.Code, want, p.playing.Load())
		}
	}
}
