package toys

import "embed"

// Path is this package's import path.
const Path = "github.com/broadside/broadside/internal/testkit/toys"

// Files has this package's source at its root, for the exporter.
//
//go:embed toys.go knockout.go swarm.go market.go darts.go pig.go stones.go
var Files embed.FS
