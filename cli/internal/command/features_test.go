package command

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/broadside/broadside/cli/internal/features"
)

func TestFeaturesOfTheBuiltinModel(t *testing.T) {
	status, stdout, stderr := typed(t, "features -game uttt -games 60 -json builtin", "")
	var report features.Report
	if err := json.Unmarshal([]byte(stdout), &report); status != 0 || err != nil {
		t.Fatalf("status %d, %v: %s", status, err, stderr)
	}
	if first := report.Groups[0]; report.Games != 60 || first.Reliance == 0 || first.Characters == 0 {
		t.Errorf("the report is %s", stdout)
	}
	wantRefusal(t, "features -games 1", 2, "-games must be")
	wantRefusal(t, "features missing.msgpack", 1, "missing.msgpack")
}

func TestExportSaysWhatTakesTheRoom(t *testing.T) {
	_, _, stderr := typed(t, "export -game shadows -o - policy,model=builtin", "")
	for _, want := range []string{"env/shadows", "embedding", "would fit"} {
		if !strings.Contains(stderr, want) {
			t.Errorf("export does not mention %q:\n%s", want, stderr)
		}
	}
}
