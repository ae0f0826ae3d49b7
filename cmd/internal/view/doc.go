// Package view draws recorded traffic in a terminal.
package view
