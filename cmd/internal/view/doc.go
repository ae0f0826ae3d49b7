// Package view draws recorded traffic in a terminal: a narrated scene, with
// [Printer], or bare frames as they pass, with [Traffic].
//
// Read printer.go first, then message.go and diagram.go.
package view
