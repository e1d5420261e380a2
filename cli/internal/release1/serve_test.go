package release1

import (
	"bytes"
	"fmt"
	"io"
	"regexp"
	"testing"

	"github.com/broadside/broadside/internal/storage/frame"
)

var (
	requestFormat = frame.Format{Name: "request", Magic: "BSRQ", Version: 1, MaxSize: 1 << 20}
	replyFormat   = frame.Format{Name: "reply", Magic: "BSRP", Version: 1, MaxSize: 1 << 26}
)

type request = map[string]any

// requests uses every operation and every key, and makes some mistakes.
func requests() []request {
	step := func(times int, actions ...int32) (steps []request) {
		for range times {
			steps = append(steps, request{"op": "step", "actions": frame.Int32s(actions)})
		}
		return steps
	}
	all := []request{
		{"op": "describe"},
		{"op": "describe", "game": "shadows"},
		{"op": "observe"},
		{"op": "open", "games": 2, "turn_limit": 3, "views": []string{"features", "planes"}, "workers": 2},
		{"op": "reset", "seeds": frame.Raw[int64]{11, -12}},
	}
	all = append(all, step(4, 1, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0)...)
	all = append(all, []request{
		{"op": "answers", "index": 1, "player": 1},
		{"op": "advise", "index": 1, "agent": "rule"},
		{"op": "advise", "agent": "policy,model=caribbean"},
		{"op": "render", "index": 1},
		{"op": "open", "games": 1, "league": 2, "opponent": "hoard", "player": 1, "full_actions": true,
			"options": map[string]int{"shipsPerPlayer": 2}, "weights": map[string]float64{"total": 2},
			"auto_reset": "next_step", "turn_limit": 2},
	}...)
	all = append(all, step(4, 3, 1, 0)...)
	all = append(all, []request{
		{"op": "open", "game": "shadows", "games": 2, "auto_reset": "never"},
		{"op": "reset", "seeds": frame.Raw[int64]{5}, "indices": frame.Int32s{1}},
		{"op": "step", "actions": frame.Int32s{0, 1}},
		{"op": "step", "actions": frame.Int32s{0}},
		{"op": "copy", "source": 1, "index": 0},
		{"op": "observe"},
		{"op": "open", "games": 1, "gmae": "shadows"},
		{"op": "close"},
	}...)
	return all
}

func decodeReplies(t *testing.T, data []byte) (replies []any) {
	for stream := bytes.NewReader(data); ; {
		var reply any
		if err := replyFormat.Read(stream, &reply); err == io.EOF {
			return replies
		} else {
			must(t, err)
		}
		replies = append(replies, reply)
	}
}

func TestServeGivesTheSameReplies(t *testing.T) {
	u := newUser(t)
	var sent bytes.Buffer
	for _, r := range requests() {
		must(t, requestFormat.Write(&sent, r))
	}
	answered, _ := u.run("serve", u.recorded("serve-requests.bin", sent.Bytes()))
	was, is := decodeReplies(t, u.recorded("serve-replies.bin", answered)), decodeReplies(t, answered)
	if len(is) != len(was) || len(was) != len(requests()) {
		t.Fatalf("%d requests got %d replies, and once got %d", len(requests()), len(is), len(was))
	}
	forPeople := regexp.MustCompile(`\.(error|text|agents)\b`)
	for i, r := range requests() {
		for _, loss := range losses(fmt.Sprintf("reply %d to %s", i, r["op"]), was[i], is[i], forPeople) {
			t.Error(loss)
		}
	}
}

func TestServeStillSendsABuiltInModel(t *testing.T) {
	sent, err := requestFormat.Marshal(request{"op": "builtin", "game": "shadows"})
	must(t, err)
	answered, _ := newUser(t).run("serve", sent)
	var reply struct {
		Checkpoint []byte `msgpack:"checkpoint"`
	}
	must(t, replyFormat.Unmarshal(answered, &reply))
	if !bytes.HasPrefix(reply.Checkpoint, []byte("BSCK")) {
		t.Errorf("the checkpoint starts with %.8q", reply.Checkpoint)
	}
}
