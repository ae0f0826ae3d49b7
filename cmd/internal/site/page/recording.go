package page

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"

	"example.com/protocols/cmd/internal/story"
	"example.com/protocols/layers/scenario"
)

// RecordingFile names a scene's stored transcript, within the docs folder.
func RecordingFile(section, scene string) string {
	return "transcripts/" + section + "-" + scene + ".json"
}

// Recording reads a scene's stored transcript from the docs folder.
func Recording(docs fs.FS, section, scene string) (*scenario.Transcript, error) {
	data, err := fs.ReadFile(docs, RecordingFile(section, scene))
	if err != nil {
		return nil, err
	}
	transcript := new(scenario.Transcript)
	return transcript, json.Unmarshal(data, transcript)
}

// Scene narrates the recording that the arguments SECTION SCENE name.
func Scene(docs fs.FS, lang string, args []string) (story.Scene, error) {
	if len(args) != 2 {
		return story.Scene{}, errors.New("want SECTION SCENE")
	}
	section, _ := scenario.Find(args[0])
	if _, ok := section.Find(args[1]); !ok {
		return story.Scene{}, errors.New(`no such scene; "protocols run --list" names them`)
	}
	transcript, err := Recording(docs, args[0], args[1])
	if err != nil {
		return story.Scene{}, err
	}
	return story.Open(lang, section).Tell(transcript), nil
}

// Frame finds the message that the arguments SECTION SCENE STEP NAME [FIELD…]
// name: the first with all those fields, or else the first that is narrated.
func Frame(docs fs.FS, lang string, args []string) (story.Message, error) {
	if len(args) < 4 {
		return story.Message{}, errors.New("want SECTION SCENE STEP NAME [FIELD…]")
	}
	scene, err := Scene(docs, lang, args[:2])
	if err != nil {
		return story.Message{}, err
	}
	var others []string
	for _, step := range scene.Steps {
		for _, message := range step.Messages {
			others = append(others, message.Step+": "+story.Name(message.Frame))
			if message.Step != args[2] || story.Name(message.Frame) != args[3] {
				continue
			}
			found := message.Shown
			if len(args) > 4 {
				message, found = message.Pick(args[4:])
			}
			if found {
				message.Depth = 0
				return message, nil
			}
		}
	}
	return story.Message{}, fmt.Errorf("no such frame with those fields, or with notes; the scene has %q", others)
}
