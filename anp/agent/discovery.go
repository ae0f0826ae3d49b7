package agent

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"net/http"
	"strconv"
)

// DiscoveryPath is where a domain lists its public agents.
const DiscoveryPath = "/.well-known/agent-descriptions"

// Limits on one run of [Client.Discover].
const (
	MaxPages  = 10_000
	MaxAgents = 100_000
)

// A Page is part of a domain's list of agents.
type Page struct {
	Context any    `json:"@context"`
	Type    string `json:"@type"`
	URL     string `json:"url"`
	Items   []Item `json:"items"`
	Next    string `json:"next,omitempty"`
}

// An Item points to one agent's description.
type Item struct {
	Type string `json:"@type"`
	Name string `json:"name"`
	URL  string `json:"@id"`
}

// Directory serves items at [DiscoveryPath] of origin, perPage at a time, or
// 100 if that is 0.
func Directory(origin string, items []Item, perPage int) http.Handler {
	perPage = cmp.Or(perPage, 100)
	pages := max(1, (len(items)+perPage-1)/perPage)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		n, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("page"), "1"))
		if err != nil || n < 1 || n > pages {
			http.Error(w, fmt.Sprintf("pages run from 1 to %d", pages), http.StatusNotFound)
			return
		}
		page := Page{
			Context: map[string]string{
				"@vocab": "https://schema.org/",
				"did":    "https://w3id.org/did#",
				"ad":     "https://agent-network-protocol.com/ad#",
			},
			Type:  "CollectionPage",
			URL:   origin + r.URL.RequestURI(),
			Items: []Item{},
		}
		for _, item := range items[(n-1)*perPage : min(n*perPage, len(items))] {
			item.Type = "ad:AgentDescription"
			page.Items = append(page.Items, item)
		}
		if n < pages {
			page.Next = fmt.Sprintf("%s%s?page=%d", origin, DiscoveryPath, n+1)
		}
		writeJSON(w, page)
	})
}

// Discover yields each agent that a domain lists, once, fetching pages as they
// are needed. target is a domain, an origin, or the URL of a page. An error is
// the last thing yielded.
func (c *Client) Discover(ctx context.Context, target string) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		err := c.crawl(ctx, target, func(item Item) bool { return yield(item, nil) })
		if err != nil {
			yield(Item{}, err)
		}
	}
}

// crawl calls visit for each agent, until visit returns false.
func (c *Client) crawl(ctx context.Context, target string, visit func(Item) bool) error {
	first, err := Locate(target)
	if err != nil {
		return err
	}
	reader := &documentReader{client: c, home: first}
	seenPages := map[string]bool{}             // Pages may link in a circle.
	seenAgents := map[[sha256.Size]byte]bool{} // by the hash of the URL, which may be long
	url := first
	for url != "" && !seenPages[url] {
		seenPages[url] = true
		page, err := reader.page(ctx, url)
		if err != nil {
			return err
		}
		if len(seenPages) > MaxPages || len(seenAgents)+len(page.Items) > MaxAgents {
			return fmt.Errorf("%s lists more than the limit of %d pages or %d agents", first, MaxPages, MaxAgents)
		}
		for _, item := range page.Items {
			item.URL = resolveLink(url, item.URL)
			key := sha256.Sum256([]byte(item.URL))
			if item.URL == "" || seenAgents[key] {
				continue
			}
			seenAgents[key] = true
			if !visit(item) {
				return nil
			}
		}
		url = resolveLink(url, page.Next)
	}
	return nil
}

func (r *documentReader) page(ctx context.Context, url string) (*Page, error) {
	data, err := r.read(ctx, url)
	if err != nil {
		return nil, err
	}
	var page Page
	if err := decode(url, data, &page); err != nil {
		return nil, err
	}
	if page.Items == nil && page.Type != "CollectionPage" {
		return nil, fmt.Errorf("%s is not a discovery page: it has no items", url)
	}
	return &page, nil
}
