package uttt

import (
	"testing"

	"github.com/broadside/broadside/internal/testkit/shareddata"
)

func TestEveryRecordedGame(t *testing.T) {
	if n := replayTranscripts(t, shareddata.Path(t, "uttt/transcripts.txt.gz")); n != 600 {
		t.Errorf("played %d games, want 600", n)
	}
}
