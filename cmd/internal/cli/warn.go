package cli

// Warn writes an error that does not end the command, with its next step.
func (a *App) Warn(err error) { a.ShowError(err, a.hintFor(err)) }
