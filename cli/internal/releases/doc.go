// Package releases has only tests. They hold today's program to what earlier releases stored and answered. They use
// nothing but its commands and the protocol of serve, so they hold whatever becomes of the Go API.
//
// testdata/N/stored has files that release N wrote, and testdata/N/answers has what it made of them. Release 1 is
// commit 8b27b83, and release 2 is commit 42b2944. Neither folder is ever edited. A new case is recorded by running it
// against that release's program, first to make any new file and then to record the answers:
//
//	go test ./cli/internal/releases -run 'StoredFiles/^2$' -record /path/to/broadside
//	go test ./cli/internal/releases -run 'NAME/^2$' -record /path/to/broadside
//
// python/tests/test_releases.py does the same for pickled environments.
package releases
