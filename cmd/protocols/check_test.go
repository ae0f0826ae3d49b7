package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"

	"example.com/protocols/cmd/internal/clitest"
)

func init() {
	clitest.Programs["chatty-server"] = func() {
		fmt.Printf("\x1b[32mstarted\x1b[0m key=%s mode=%s\n", os.Getenv("API_KEY"), os.Getenv("MODE"))
		os.Args = []string{"protocols", "mcp", "serve"}
		main()
	}
	clitest.Programs["tattling-server"] = func() {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			http.Error(w, "bad token "+r.Header.Get("Authorization")+" for "+r.URL.String(), http.StatusUnauthorized)
		}))
		fmt.Println(server.URL)
		select {}
	}
}
