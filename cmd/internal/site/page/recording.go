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

// FindRecording reads the transcript that a directive's arguments SECTION SCENE name.
func FindRecording(docs fs.FS, args []string) (scenario.Section, *scenario.Transcript, error) {
	if len(args) != 2 {
		return scenario.Section{}, nil, errors.New("want SECTION SCENE")
	}
	section, _ := scenario.Find(args[0])
	if _, ok := section.Find(args[1]); !ok {
		return scenario.Section{}, nil, errors.New(`no such scene; "protocols run --list" names them`)
	}
	transcript, err := Recording(docs, args[0], args[1])
	return section, transcript, err
}

// Scene narrates the recording that a directive's arguments SECTION SCENE name.
func Scene(docs fs.FS, lang string, args []string) (story.Scene, error) {
	section, transcript, err := FindRecording(docs, args)
	if err != nil {
		return story.Scene{}, err
	}
	return story.Open(lang, section).Tell(transcript), nil
}

// Frame finds the message that a directive's arguments SECTION SCENE STEP NAME
// [FIELD…] name. It is the first message with all of those fields. If no field
// is given, it is the first that the narration shows.
func Frame(docs fs.FS, lang string, args []string) (story.Message, error) {
	if len(args) < 4 {
		return story.Message{}, errors.New("want SECTION SCENE STEP NAME [FIELD…]")
	}
	scene, err := Scene(docs, lang, args[:2])
	if err != nil {
		return story.Message{}, err
	}
	stepID := args[2]
	name := args[3]
	fields := args[4:]

	var seen []string
	for _, step := range scene.Steps {
		for _, message := range step.Messages {
			seen = append(seen, message.Step+": "+story.Name(message.Frame))
			if message.Step != stepID || story.Name(message.Frame) != name {
				continue
			}
			found := message.Shown
			if len(fields) > 0 {
				message, found = message.Pick(fields)
			}
			if found {
				message.Depth = 0 // It is shown alone, so it is not indented.
				return message, nil
			}
		}
	}
	return story.Message{}, fmt.Errorf("no such frame with those fields, or with notes; the scene has %q", seen)
}
