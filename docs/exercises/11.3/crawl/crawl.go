// Crawl lists the agents of a domain, by reading its discovery pages.
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"

	"example.com/protocols/anp/agent"
	"example.com/protocols/anp/fetch"
)

// crawl prints the URL of each agent's description, starting from the page at url.
func crawl(url string) {
	// >>> solution
	visited := map[string]bool{}
	printed := map[string]bool{}
	for url != "" && !visited[url] {
		visited[url] = true
		page := read(url)
		for _, item := range page.Items {
			if !printed[item.URL] {
				printed[item.URL] = true
				fmt.Println(item.URL)
			}
		}
		url = page.Next
	}
	// >>> starter todo
	// page := read(url)
	// for _, item := range page.Items {
	// 	fmt.Println(item.URL)
	// }
	// <<<
}

// read fetches one discovery page.
func read(url string) agent.Page {
	data, err := fetch.Get(context.Background(), fetch.Local(), url, agent.MaxDocument)
	if err != nil {
		log.Fatal(err)
	}
	var page agent.Page
	if err := json.Unmarshal(data, &page); err != nil {
		log.Fatal(err)
	}
	return page
}

func main() {
	var first string
	if _, err := fmt.Scan(&first); err != nil {
		log.Fatal(err)
	}
	crawl(first)
}
