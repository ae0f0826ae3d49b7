//go:build !unix

package tune

import "io"

func nonBlocking(stdin io.Reader) (in io.Reader, restore func()) { return stdin, func() {} }
