package command

import (
	"cmp"
	"flag"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/broadside/broadside/cli/internal/training"
	"github.com/broadside/broadside/internal/setting"
	"github.com/broadside/broadside/train/settings"
)

// trainGroups has each of train's flags once.
var trainGroups = []struct{ title, flags string }{
	{"To begin with", "game time out league init config"},
	{"The run", "steps workers seed save-every"},
	{"What teaches the network", "method simulations passes teacher imitate imitate-only imitate-rating exploit"},
	{"Opponents", "opponents opponent-share past-share past-policies exploiters exploiter-every exploiter-share outside-share"},
	{"Evaluations", "yardstick eval-every eval-games openings"},
	{"The network", "features hidden1 hidden2 shallow round-from round-until round-bits"},
	{"The reward and PPO", "reward stages discount lambda clip entropy value-weight min-use joint-value"},
	{"The optimiser", "learning-rate decay-steps anneal-steps weight-decay averaging batch"},
	{"Collecting experience", "actors actor-games actor-steps"},
	{"A cluster", "nats job max-lag"},
}

// printTrainHelp lists the flags by group, with the defaults of the game and the league that are named.
func (c *call) printTrainHelp(given settings.Layer) error {
	defaults, err := training.Defaults(c.table, given)
	if err != nil {
		return err
	}
	types := map[string]string{}
	for _, field := range defaults.Fields() {
		f := c.flags.Lookup(flagName(field))
		types[f.Name], f.DefValue = field.Type(), describeDefault(field)
	}
	c.flags.Lookup("game").Usage += ": " + setting.Either(c.table.Names())
	c.printUsage()
	c.printf("The defaults are for %s; add -game to see another game's.\n", defaults.Game)
	for _, group := range trainGroups {
		c.printf("\n%s:\n", group.title)
		for name := range strings.FieldsSeq(group.flags) {
			f := c.flags.Lookup(name)
			placeholder, usage := flag.UnquoteUsage(f)
			if f.DefValue != "" {
				usage += " (default " + f.DefValue + ")"
			}
			c.printf("  -%s %s\n    \t%s\n", name, cmp.Or(types[name], placeholder), usage)
		}
	}
	return nil
}

// describeDefault is "" for a setting that is unset.
func describeDefault(field setting.Field) string {
	var items []string
	switch value := field.Value.Interface().(type) {
	case []string:
		for _, text := range value {
			items = append(items, strconv.Quote(text))
		}
	case map[string]float64:
		for _, name := range slices.Sorted(maps.Keys(value)) {
			items = append(items, fmt.Sprint(name, "=", value[name]))
		}
	case string:
		if value != "" {
			return strconv.Quote(value)
		}
	default:
		if !field.Value.IsZero() {
			return field.String()
		}
	}
	return strings.Join(items, " ")
}
