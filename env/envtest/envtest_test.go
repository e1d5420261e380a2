package envtest

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/internal/testkit/toys"
)

func expect(t *testing.T, name string, spec env.Spec, want string) {
	t.Helper()
	err := checks[slices.IndexFunc(checks, func(c check) bool { return c.name == name })].apply(spec)
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("the check of %s, with the fault %q, gives %.400v\nwant %q", name, flaw, err, want)
	}
}

func TestASoundGamePasses(t *testing.T) {
	Run(t, walkSpec(false))
	Run(t, walkSpec(true))
}

// planted has, for each check, its faults and what it must say of them.
var planted = map[string]map[string]string{
	"decisions": {
		"repeated key": "come once in a turn", "endless": "still has a decision due", "no action": "gives no action",
		"unsorted": "rising order", "twice": "an action twice", "beyond": "Actions has only 0 to 3",
		"NaN": `sets "progress" to NaN`, "large": `sets "progress" to 9`, "no feature": "feature 999",
		"crowded group": `2 features of the group "at"`, "repeat": `"spare-0-0" more than 1 times`,
		"needs an order": "WriteOrders on an unfinished answer", "hasty": "may leave out only the candidates",
		"changes state": "must not change the State", "needs Observe": "without Observe", "rewrites": "an earlier order",
	},
	"determinism": {"map order": "do not loop over a map"},
	"copies": {
		"shared state": "changes walk.Trail[0]", "shared memory": "changes pusher.Past[0]", "partial copy": "copy every field",
	},
	"text": {
		"extra input": "unread", "open line": "must End its last line", "two lines": "Lines asks for 2",
		"refuses legal": "ReadOrders refuses", "text differs": "ReadOrders must return what WriteOrders was given",
		"inform differs": "Hooks.Inform must", "inform misnumbers": "and ReadInput returns 0",
	},
	"simulations": {
		"wrong reader": "return the reader's number", "guess moves it": "Guess changes what the player itself observes",
		"global guess": "the same dice give another simulation", "unwritten term": "leaves terms[1] at NaN",
	},
	"MaxTurns": {
		"over at once": "over before it starts", "long game": "still true after MaxTurns",
		"no turn count": "must keep count of the turns",
	},
	"Hidden":      {"secret": "set Hidden", "no turn count": "set Hidden"},
	"Terms":       {"wrong side": "never had more reward than a loser"},
	"Units":       {"high key": "are below 1", "dependent": "Units must be 0", "goes by orders": "must go by plan.Key"},
	"ObservesEnd": {"no end": "gives no action"},
	"Symmetries": {
		"no group": "is none of the Symmetries", "unturned actions": "symmetry 1: the turned moves",
		"unturned features": "symmetry 1: the turned moves",
	},
	"Position": {
		"Mover": "Mover is", "Key": "the same Key", "AppendMoves": "AppendMoves gives [7]", "Play": "Play and Step",
		"Verdict": "Verdict gives", "Playout": "Playout gives",
		"lost part": "the parts have the features", "zero part": "a part that is 0",
	},
	"Board": {
		"far mark": "the index 2", "high mark": "the value 2", "double mark": "cell 0 twice",
		"refuses legal": "FullActions", "Reflect": "Reflect, applied twice", "Follow": "Follow, applied twice",
	},
	"forfeits":       {"forfeit wins": "it forfeits, and wins", "takes nonsense": "ReadOrders accepts"},
	"masked actions": {"masked": "an action that Observe does not allow"},
	"bad answers":    {"takes too much": `on the answer ["7"] the game panics`},
	"bad input":      {"lenient input": "ReadInput accepts"},
}

func TestEachPlantedFaultIsExplained(t *testing.T) {
	t.Cleanup(func() { flaw = "" })
	for name, faults := range planted {
		for fault, want := range faults {
			flaw = fault
			informs := strings.HasPrefix(fault, "inform") || fault == "no end" || fault == "lenient input"
			expect(t, name, walkSpec(informs), want)
		}
	}
	flaw = "inform leaks"
	spec := walkSpec(true)
	spec.Hidden = true
	expect(t, "text", spec, "they differ in walk.Secret")
}

func TestEachFalseDeclarationIsExplained(t *testing.T) {
	walk := func() env.Spec { return walkSpec(false) }
	for _, test := range []struct {
		check string
		game  func() env.Spec
		spoil func(*env.Spec)
		want  string
	}{
		{"TurnBased", toys.Darts, func(s *env.Spec) { s.TurnBased = true }, "TurnBased must be false"},
		{"TurnBased", toys.Pig, func(s *env.Spec) { s.TurnBased = false }, "set TurnBased"},
		{"Chance", walk, func(s *env.Spec) { s.Chance = true }, "Chance must be false"},
		{"Chance", toys.Pig, func(s *env.Spec) { s.Chance = false }, "set Chance"},
		{"Hidden", toys.Pig, func(s *env.Spec) { s.Hidden = true }, "Hidden must be false"},
		{"Hidden", toys.Market, func(s *env.Spec) { s.Hidden = false }, "set Hidden"},
		{"ZeroSum", toys.Market, func(s *env.Spec) { s.ZeroSum = true }, `for "profit", so ZeroSum must be false`},
		{"ZeroSum", toys.Pig, func(s *env.Spec) { s.ZeroSum = false }, "set ZeroSum"},
		{"FindsLeague", walk, func(s *env.Spec) { s.FindsLeague = true }, "FindsLeague must be false"},
		{"FindsLeague", toys.Stones, func(s *env.Spec) { s.FindsLeague = false }, "set FindsLeague"},
		{"Counters", toys.Pig, func(s *env.Spec) {
			s.Counters = []env.Counter{{Name: "holds", Count: func(env.Seat) int { return -1 }}}
		}, `"holds" gives -1`},
		{"Units", toys.Pig, func(s *env.Spec) { s.FeatureSets[0].Units = 0 }, "set Units to 1"},
		{"Units", toys.Swarm, func(s *env.Spec) { s.FeatureSets[1].Units = 39 }, "are below 39"},
		{"decisions", toys.Darts, func(s *env.Spec) { s.FeatureSets[0].MaxCandidates = 5 }, "MaxCandidates is 5"},
		{"decisions", toys.Darts, func(s *env.Spec) { s.FeatureSets[0].MaxCandidates = 0 }, "must call Allow"},
		{"decisions", toys.Pig, func(s *env.Spec) { s.FeatureSets[0].MaxActive = 1 }, "MaxActive is 1"},
		{"decisions", toys.Market, func(s *env.Spec) { s.FeatureSets[0].Candidate.Groups[1].Most = 0 }, "in the candidate"},
		{"decisions", toys.Stones, func(s *env.Spec) { s.Leagues.First = 1 }, "Reset refuses a league"},
	} {
		spec := test.game()
		test.spoil(&spec)
		expect(t, test.check, spec, test.want)
	}
}

func TestAComplaintSaysWhere(t *testing.T) {
	t.Cleanup(func() { flaw = "" })
	flaw = "no end"
	err := check{run: checkEnd}.apply(walkSpec(true))
	if err == nil || !regexp.MustCompile(`^walk/1, league 3, seed \d+, turn 7: `).MatchString(err.Error()) {
		t.Errorf("got %v", err)
	}
}
