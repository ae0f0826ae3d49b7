// Nowork is a server that does no work, to show how fast the pipes and the
// benchmark's own client can go. It parses no JSON and knows no MCP. It only
// copies the id of the benchmark's request into the reply that is expected.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strconv"
)

func main() {
	const reply = `{"jsonrpc":"2.0","id":%d,"result":{"content":[{"type":"text","text":"%d"}],"structuredContent":{}}}` + "\n"
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		_, rest, _ := bytes.Cut(lines.Bytes(), []byte(`"id":`))
		digits, _, _ := bytes.Cut(rest, []byte(","))
		id, _ := strconv.Atoi(string(digits))
		fmt.Printf(reply, id, id+456)
	}
}
