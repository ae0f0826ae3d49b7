package did

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxLength is the length of the longest DID accepted.
const MaxLength = 1024

const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// validate refuses whatever could bend the document's URL.
func (d DID) validate() error {
	if len(d.String()) > MaxLength {
		return fmt.Errorf("it is over the limit of %d bytes", MaxLength)
	}
	name, port, hasPort := strings.Cut(d.Host, ":")
	if n, err := strconv.ParseUint(port, 10, 16); hasPort && (err != nil || n == 0) {
		return fmt.Errorf("the port %q is not a number from 1 to 65535", port)
	}
	labels := strings.Split(name, ".")
	for _, label := range labels {
		if !madeOf(label, alphanumeric+"-") {
			return fmt.Errorf("the host %q is not a domain name", name)
		}
	}
	// No top-level domain starts with a digit; every spelling of IPv4 does.
	if madeOf(labels[len(labels)-1][:1], "0123456789") {
		return fmt.Errorf("the host %q is an IP address; a DID needs a domain name, or localhost", name)
	}
	for _, segment := range d.Path {
		if !madeOf(segment, alphanumeric+"-_.") || segment == "." || segment == ".." {
			return fmt.Errorf("the path segment %q is not a name made of letters, digits, '-', '_' and '.'", segment)
		}
	}
	return nil
}

func madeOf(s, alphabet string) bool {
	return s != "" && strings.Trim(s, alphabet) == ""
}
