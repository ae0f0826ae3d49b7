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
	pages, agents := map[string]bool{}, map[string]bool{}
	for url != "" && !pages[url] {
		pages[url] = true
		page := read(url)
		for _, item := range page.Items {
			if !agents[item.URL] {
				agents[item.URL] = true
				fmt.Println(item.URL)
			}
		}
		url = page.Next
	}
	// >>> starter
	// page := read(url)
	// for _, item := range page.Items {
	// 	fmt.Println(item.URL)
	// }
	// >>> wrong
	// for url != "" {
	// 	page := read(url)
	// 	for _, item := range page.Items {
	// 		fmt.Println(item.URL)
	// 	}
	// 	url = page.Next
	// }
	// <<<
}

// read fetches one discovery page.
func read(url string) (page agent.Page) {
	data, err := fetch.Get(context.Background(), fetch.Local(), url, agent.MaxDocument)
	if err == nil {
		err = json.Unmarshal(data, &page)
	}
	if err != nil {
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
