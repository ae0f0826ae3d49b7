// Sign makes an ANP identity and signs one call. Run it with: go run ./sign URL
package main

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"os"

	"example.com/protocols/anp/auth"
	"example.com/protocols/anp/did"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./sign URL")
	}
	url := os.Args[1]

	// 1. Make a key pair, and a DID that points to a web site on this machine.
	site, err := net.Listen("tcp", "127.0.0.1:0") // Port 0 picks a free port.
	if err != nil {
		log.Fatal(err)
	}
	me, err := did.New(fmt.Sprintf("localhost:%d", site.Addr().(*net.TCPAddr).Port), "me")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("I am", me.DID)

	// 2. Publish the DID document, so that the agent can fetch your public key.
	go func() { log.Fatal(http.Serve(site, me.Handler())) }()

	// 3. Sign the method, the URL and the body. The result is three headers.
	body := []byte(`{"jsonrpc":"2.0","id":1,"method":"add","params":{"a":123,"b":456}}`)
	proof := auth.Signer{Identity: me}.Sign(auth.Message{Method: http.MethodPost, TargetURI: url, Body: body})

	// 4. Send the request twice. The agent accepts each signature only once.
	for _, attempt := range []string{"first", "replay"} {
		status, reply, err := post(url, body, proof)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s: %d %s\n", attempt, status, bytes.TrimSpace(reply))
	}
}

// post sends body with the signature's headers, and returns the reply.
func post(url string, body []byte, proof auth.Proof) (status int, reply []byte, err error) {
	req, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return 0, nil, err
	}
	req.Header.Set("Content-Type", "application/json")
	proof.SetHeaders(req.Header)
	resp, err := http.DefaultClient.Do(req)
	if err != nil {
		return 0, nil, err
	}
	defer resp.Body.Close()
	reply, err = io.ReadAll(resp.Body)
	return resp.StatusCode, reply, err
}
