package hostconfig

import (
	"encoding/json"
	"fmt"
	"slices"
)

// A Slot is the place of one entry in a file, whether or not the entry is there.
// Its methods read and write the entry in the host's own format.
type Slot struct {
	File *File
	host Host
	path []string
}

// Slot returns the place where host looks for the entry called name.
func (f *File) Slot(host Host, name string) (Slot, error) {
	switch {
	case host.usesTOML && !f.isTOML():
		return Slot{}, fmt.Errorf("%s reads only TOML, and the name of %s does not end in .toml", host.Name, f.Path)
	case !host.usesTOML && f.isTOML():
		return Slot{}, fmt.Errorf("%s is a TOML file, which %s does not read", f.Path, host.Name)
	}
	slot := Slot{File: f, host: host, path: []string{host.Key, name}}
	// OpenCode also has a newer layout, one level deeper.
	if host.commandIsList && f.Entries(host.Key)[name] == nil && f.hasNestedServers() {
		slot.path = []string{host.Key, "servers", name}
	}
	return slot, nil
}

// Shape returns entry in the host's format, to be encoded as JSON.
func (h Host) Shape(entry Entry) any {
	if !h.commandIsList {
		return entry
	}
	return struct {
		Type        string            `json:"type"`
		Command     []string          `json:"command"`
		Environment map[string]string `json:"environment,omitempty"`
	}{entry.Type, slices.Concat([]string{entry.Command}, entry.Args), entry.Env}
}

// Sample returns the text of a config file that has only this entry.
func (h Host) Sample(name string, entry Entry) ([]byte, error) {
	f := &File{newline: "\n"}
	if h.usesTOML {
		f.Path = "config.toml"
	}
	if err := f.parse(); err != nil {
		return nil, err
	}
	if err := f.Set(h.Shape(entry), h.Key, name); err != nil {
		return nil, err
	}
	return f.Content()
}

// Entry returns the entry as it is written. A field of another shape stays empty.
func (s Slot) Entry() (entry Entry, exists bool) {
	s.File.decode(&entry, s.path...)
	if s.host.commandIsList {
		entry.Command, entry.Args, entry.Env = "", nil, nil
		s.File.decode(&entry.Env, s.field("environment")...)
		var words []string
		s.File.decode(&words, s.field("command")...)
		if len(words) > 0 {
			entry.Command, entry.Args = words[0], words[1:]
		}
	}
	return entry, s.File.valueAt(s.path...) != nil
}

// Put adds the entry, or replaces all of the one that is there.
func (s Slot) Put(entry Entry) error {
	if err := s.host.CheckName(s.path[len(s.path)-1]); err != nil {
		return err
	}
	return s.File.Set(s.host.Shape(entry), s.path...)
}

// Remove deletes the entry.
func (s Slot) Remove() { s.File.Remove(s.path...) }

// SetEnv gives the entry one variable.
func (s Slot) SetEnv(name, value string) error {
	if s.host.commandIsList {
		return s.File.Set(value, s.field("environment", name)...)
	}
	return s.File.Set(value, s.field("env", name)...)
}

// AddEnvVar lists a variable in the entry's "env_vars", if it is not there.
func (s Slot) AddEnvVar(name string) error {
	s.File.Remove(s.field("env", name)...) // That value would win.
	var listed []envVar
	s.File.decode(&listed, s.field("env_vars")...)
	if slices.ContainsFunc(listed, func(v envVar) bool { return v.Name == name }) {
		return nil
	}
	var written []json.RawMessage
	s.File.decode(&written, s.field("env_vars")...)
	added, _ := json.Marshal(name)
	return s.File.Set(slices.Insert(written, 0, added), s.field("env_vars")...)
}

// field returns the path of something in the entry.
func (s Slot) field(keys ...string) []string { return slices.Concat(s.path, keys) }
