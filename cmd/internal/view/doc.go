// Package view draws recorded traffic in a terminal: a narrated scene, with
// [Board], or bare frames as they pass, with [Traffic].
//
// Read board.go first, then message.go and diagram.go.
package view
