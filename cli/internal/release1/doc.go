// Package release1 has only tests. They hold today's commands to what release 1 (commit 8b27b83) wrote and answered.
//
// All of testdata but the inputs folder comes from that release's program, and is never edited. A new case is
// recorded by running it against that program:
//
//	go test ./cli/internal/release1 -run NAME -record /path/to/broadside
//
// testdata/api.zip is the API of its public packages, which .ci/run compares with today's.
package release1
