package releases

import (
	"bytes"
	"testing"
)

// choices is a model that answers the input which player 0 got in a replay. The gyms have many more positions.
type choices struct{ label, flags, model, replay string }

func (c choices) name() string { return c.label }

func TestCheckpointsGiveTheSameAnswersAndExport(t *testing.T) {
	forEachCase(t, func(r release) []choices { return r.choices }, func(u user, c choices) {
		input := u.output("replay -stdin -player 0 " + c.replay)
		for suffix, keys := range map[string]string{"-answers.txt": "", "-samples.txt": ",sample=true,seed=5"} {
			answers, _ := u.run("bot "+c.flags+" policy,model="+c.model+keys, input)
			u.wantText(c.label+suffix, answers)
		}
		if source := u.output("export -o - " + c.flags + " " + c.model); !bytes.Contains(source, []byte("func main()")) {
			u.Errorf("it exports as %.200q", source)
		}
	})
}
