package did

// A Check is one step of a verification.
type Check struct {
	Name     string // a fixed word, such as "fingerprint"
	Evidence string // the values that were looked at
	Err      error  // why it failed, or nil
}

// Checks are the steps that were taken, in order. A failure is the last.
type Checks []Check

// Pass records a step and reports whether it passed.
func (c *Checks) Pass(name, evidence string, err error) bool {
	*c = append(*c, Check{name, evidence, err})
	return err == nil
}

// Err returns the failure, if there is one.
func (c Checks) Err() error {
	if len(c) == 0 {
		return nil
	}
	return c[len(c)-1].Err
}
