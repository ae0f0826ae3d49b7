package fetch_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"

	"example.com/protocols/anp/fetch"
)

func Example() {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"private":true}`)
	}))
	defer server.Close()

	_, err := fetch.Get(context.Background(), fetch.Public(), server.URL, 1024)
	fmt.Println(errors.Is(err, fetch.ErrNotPublic))

	body, err := fetch.Get(context.Background(), fetch.Local(), server.URL, 1024)
	fmt.Println(string(body), err)
	// Output:
	// true
	// {"private":true} <nil>
}
