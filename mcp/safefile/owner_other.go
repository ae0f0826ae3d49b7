//go:build !unix

package safefile

// copyOwner does nothing here: a new file inherits its folder's permissions.
func copyOwner(_, _ string) error { return nil }
