package tap

import "os"

// hasInput cannot tell on Windows, where nothing may look into a pipe that is being read.
func hasInput(*os.File, bool) bool { return false }
