// Package docs holds the course's words, in English and Chinese: lessons,
// manual, narration and messages. They are embedded, so that the protocols
// command works with no checkout. Start with [Text].
package docs

import "embed"

// Languages lists the languages of the course. Each is a folder of [FS].
var Languages = []string{"en", "zh"}

// FS holds the files of every language, and the recording of each scene that
// their pages share.
//
//go:embed en zh transcripts
var FS embed.FS
