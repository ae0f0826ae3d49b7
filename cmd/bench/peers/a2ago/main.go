// A2ago serves the echo agent on stock a2a-go, on a free port.
package main

import (
	"fmt"
	"net/http/httptest"

	"github.com/a2aproject/a2a-go/v2/a2asrv"

	"example.com/protocols/cmd/bench/peers/echo"
)

func main() {
	fmt.Println(httptest.NewServer(a2asrv.NewJSONRPCHandler(a2asrv.NewHandler(echo.Agent))).URL)
	select {}
}
