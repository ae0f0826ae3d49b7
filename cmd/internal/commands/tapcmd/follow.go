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
		for isOver := false; !isOver && err == nil; {
			pause(ctx)
			isOver = ctx.Err() != nil || isReplaced(v.file)
			err = v.poll(ctx, isOver)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// followFolder follows the latest recording, and every one that a tap is writing now
// or starts later. A host runs a tap for each of its servers.
func (o *showOptions) followFolder(ctx context.Context, folder tap.Folder) error {
	isHandled := map[string]bool{} // by path
	recordings := folder.Recordings()
	for i, path := range recordings {
		isHandled[path] = i > 0 && !tap.IsInUse(path)
	}
	if len(recordings) == 0 {
		o.app.Say("tap.waiting")
	}

	s := o.newScreen()
	var open []*viewing
	for isLastRound := false; !isLastRound; pause(ctx) {
		isLastRound = ctx.Err() != nil
		var stillOpen []*viewing
		for _, v := range open {
			path := v.file.Name()
			isHandled[path] = !isReplaced(v.file)
			isOver := isLastRound || !isHandled[path] || v.summary.End != nil || v.wasKilled()
			if err := v.poll(ctx, isOver); err != nil {
				return err
			}
			if !isOver {
				stillOpen = append(stillOpen, v)
			}
		}
		open = stillOpen

		for _, path := range slices.Backward(folder.Recordings()) {
			if isHandled[path] || isLastRound {
				continue
			}
			v, err := openViewing(o, s, path)
			if errors.Is(err, errEmpty) || errors.Is(err, os.ErrNotExist) {
				continue
			}
			if err == nil {
				err = v.poll(ctx, false)
			}
			if err != nil {
				return err
			}
			isHandled[path] = true
			open = append(open, v)
		}
	}
	return nil
}

// poll shows what is new. If isOver, it also sums up the recording and closes it.
func (v *viewing) poll(ctx context.Context, isOver bool) error {
	err := v.readAvailable(ctx)
	if isOver || err != nil {
		defer v.file.Close()
	}
	if err != nil {
		return err
	}
	if isOver {
		return v.finish()
	}
	v.showUnanswered(time.Since(v.reader.Header.Started) - slowCall)
	return v.screen.flush()
}

// wasKilled reports whether the tap has gone without writing an end. It lets go of its
// file for a moment at the size limit, so this asks twice. A disk may have no locks, so
// it must have seen one first.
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
