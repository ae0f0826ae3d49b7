package tapcmd

// This file is --follow: it shows recordings while they are being written.

import (
	"context"
	"errors"
	"io"
	"os"
	"slices"
	"time"

	"example.com/protocols/layers/tap"
)

const (
	pollInterval = 100 * time.Millisecond
	// slowCall is how long --follow lets a call wait before it points it out.
	slowCall = 5 * time.Second
)

// followFile follows one path, where a new recording may replace the old.
func (o *showOptions) followFile(ctx context.Context, path string) error {
	s := o.newScreen()
	for ctx.Err() == nil {
		v, err := openViewing(o, s, path)
		if errors.Is(err, errEmpty) { // The tap has only just made the file.
			pause(ctx)
			continue
		}
		if err != nil {
			return err
		}
		if err := v.followUntilReplaced(ctx); err != nil {
			return err
		}
	}
	return nil
}

// followUntilReplaced also returns on Ctrl-C.
func (v *viewing) followUntilReplaced(ctx context.Context) error {
	for {
		pause(ctx)
		if ctx.Err() != nil || isReplaced(v.file) {
			return v.showRestAndClose(ctx)
		}
		if err := v.showNew(ctx); err != nil {
			return err
		}
	}
}

// A folderFollower shows the recordings of a folder on one screen.
type folderFollower struct {
	options   *showOptions
	folder    tap.Folder
	screen    *screen
	open      []*viewing
	isHandled map[string]bool // by path: the recording is open, finished, or too old to show
}

// followFolder follows the latest recording, and every one that a tap is writing now
// or starts later. A host runs a tap for each of its servers.
func (o *showOptions) followFolder(ctx context.Context, folder tap.Folder) error {
	f := &folderFollower{options: o, folder: folder, screen: o.newScreen(), isHandled: map[string]bool{}}
	recordings := folder.Recordings()
	for i, path := range recordings {
		isLatest := i == 0
		f.isHandled[path] = !isLatest && !tap.IsInUse(path)
	}
	if len(recordings) == 0 {
		o.app.Say("tap.waiting")
	}

	for ctx.Err() == nil {
		if err := f.showOpen(ctx); err != nil {
			return err
		}
		if err := f.openNew(ctx); err != nil {
			return err
		}
		pause(ctx)
	}
	for _, v := range f.open {
		if err := v.showRestAndClose(ctx); err != nil {
			return err
		}
	}
	return nil
}

// showOpen shows what is new in each open recording, and closes those that have ended.
func (f *folderFollower) showOpen(ctx context.Context) error {
	var stillOpen []*viewing
	for _, v := range f.open {
		wasReplaced := isReplaced(v.file)
		if wasReplaced {
			delete(f.isHandled, v.file.Name()) // The path now holds a new recording.
		}
		var err error
		if wasReplaced || v.summary.End != nil || v.wasKilled() {
			err = v.showRestAndClose(ctx)
		} else {
			err = v.showNew(ctx)
			stillOpen = append(stillOpen, v)
		}
		if err != nil {
			return err
		}
	}
	f.open = stillOpen
	return nil
}

// openNew opens the recordings that we have not seen yet, the oldest first.
func (f *folderFollower) openNew(ctx context.Context) error {
	for _, path := range slices.Backward(f.folder.Recordings()) {
		if f.isHandled[path] {
			continue
		}
		v, err := openViewing(f.options, f.screen, path)
		if errors.Is(err, errEmpty) || errors.Is(err, os.ErrNotExist) {
			continue
		}
		if err != nil {
			return err
		}
		f.isHandled[path] = true
		f.open = append(f.open, v)
		if err := v.showNew(ctx); err != nil {
			return err
		}
	}
	return nil
}

// showNew shows what has been recorded since the last time, and the calls that are slow.
func (v *viewing) showNew(ctx context.Context) error {
	if err := v.readAvailable(ctx); err != nil {
		return err
	}
	v.showUnanswered(time.Since(v.reader.Header.Started) - slowCall)
	return v.screen.flush()
}

// showRestAndClose shows the rest of the recording, and then its summary.
func (v *viewing) showRestAndClose(ctx context.Context) error {
	defer v.file.Close()
	if err := v.readAvailable(ctx); err != nil {
		return err
	}
	return v.finish()
}

// wasKilled reports whether the tap has stopped without writing the recording's end.
// A running tap keeps its file locked, so we look for a lock that was there and is gone.
// It must be gone twice in a row, because a tap unlocks a full file for a moment.
func (v *viewing) wasKilled() bool {
	if tap.IsInUse(v.file.Name()) {
		v.wasInUse = true
		v.pollsUnused = 0
	} else {
		v.pollsUnused++
	}
	v.summary.wasKilled = v.wasInUse && v.pollsUnused >= 2
	return v.summary.wasKilled
}

// isReplaced reports whether another recording now has the name of file. That happens
// when a tap starts again with the same --out, or when the file has reached its size limit.
func isReplaced(file *os.File) bool {
	opened, _ := file.Stat()
	position, _ := file.Seek(0, io.SeekCurrent)
	current, err := os.Stat(file.Name())
	if err != nil || !current.Mode().IsRegular() {
		return false
	}
	return !os.SameFile(opened, current) || current.Size() < position
}

// pause waits a moment for more traffic, or for Ctrl-C.
func pause(ctx context.Context) {
	select {
	case <-ctx.Done():
	case <-time.After(pollInterval):
	}
}
