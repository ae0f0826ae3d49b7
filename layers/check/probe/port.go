package probe

import (
	"math/rand/v2"
	"net"
	"strconv"
	"sync/atomic"
)

// A program takes seconds to start and open the port that we chose for it. Meanwhile,
// the system could give that port to anyone who asks for port 0. So we choose among
// ports that it does not give out: by default, those start at 32768 or higher.
const (
	firstPort = 20000
	portCount = 10000
)

var (
	portOffset = rand.Int64N(portCount) // so that two copies of us start far apart
	portsTried atomic.Int64
)

// freeAddress returns an address on this machine where nothing listens. Each call
// moves on to a new port, so programs that start together get different ones.
func freeAddress() (addr string, err error) {
	for range portCount {
		port := firstPort + (portOffset+portsTried.Add(1))%portCount
		var listener net.Listener
		listener, err = net.Listen("tcp", "127.0.0.1:"+strconv.FormatInt(port, 10))
		if err == nil {
			return listener.Addr().String(), listener.Close()
		}
	}
	return "", err
}
