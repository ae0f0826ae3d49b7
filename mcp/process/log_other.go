//go:build !windows

package process

import "io"

// DecodeLog returns a log as it is. Only on Windows is there more to do.
func DecodeLog(log string) string { return log }

func decodingWriter(to io.Writer) (w io.Writer, flush func()) { return to, func() {} }
