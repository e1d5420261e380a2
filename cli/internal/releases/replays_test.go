package releases

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"testing"
)

func TestReplaysVerifyAndShow(t *testing.T) {
	forEachRelease(t, func(u user, r release) {
		inputs := map[string]string{}
		for _, replay := range r.replays {
			u.output("replay -verify " + replay)
			inputs[replay] = fmt.Sprintf("%.8x", sha256.Sum256(u.output("replay -stdin -player 0 "+replay)))
			name := parseJSON(u.T, read(u.T, u.dir, replay)).(map[string]any)["names"].([]any)[0].(string)
			if page := u.output("replay -o - " + replay); !bytes.Contains(page, []byte(name)) {
				u.Errorf("the page of %s does not name its player %s", replay, name)
			}
		}
		u.wantValue("inputs.json", inputs)
		u.wantText("asked.txt", u.output("replay -turn 5 -player 1 -ask rule games/game-00001.json"))
	})
}
