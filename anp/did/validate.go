package did

import (
	"fmt"
	"strconv"
	"strings"
)

// MaxLength is the length of the longest DID accepted.
const MaxLength = 1024

const alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"

// validate refuses a DID whose URL would point somewhere other than its host and path.
func (d DID) validate() error {
	if len(d.String()) > MaxLength {
		return fmt.Errorf("it is longer than the limit of %d bytes", MaxLength)
	}
	name, port, hasPort := strings.Cut(d.Host, ":")
	if hasPort {
		number, err := strconv.ParseUint(port, 10, 16)
		if err != nil || number == 0 {
			return fmt.Errorf("the port %q is not a number from 1 to 65535", port)
		}
	}
	labels := strings.Split(name, ".")
	for _, label := range labels {
		if !madeOf(label, alphanumeric+"-") {
			return fmt.Errorf("the host %q is not a domain name", name)
		}
	}
	// The last part of a domain name never starts with a digit. The last part of
	// an IPv4 address always does, however the address is written.
	last := labels[len(labels)-1]
	if madeOf(last[:1], "0123456789") {
		return fmt.Errorf("the host %q is an IP address; a DID needs a domain name, or localhost", name)
	}
	for _, segment := range d.Path {
		if !madeOf(segment, alphanumeric+"-_.") || segment == "." || segment == ".." {
			return fmt.Errorf("the path segment %q is not a name made of letters, digits, '-', '_' and '.'", segment)
		}
	}
	return nil
}

// madeOf reports whether s is not empty and has only characters from alphabet.
func madeOf(s, alphabet string) bool {
	return s != "" && strings.Trim(s, alphabet) == ""
}
