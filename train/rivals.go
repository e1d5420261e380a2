package train

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train/internal/rundir"
)

// Rival is what an agent string among the Settings stands for: a built-in agent, or an outside program.
type Rival struct {
	// New makes a built-in agent, to play on the game's own seats. It is given Model, or else the run's best model.
	New func(*models.Model) (func() agents.Agent, error)
	// Model is the agent's own, or nil. The run keeps a copy of it and of Agent, which is the string without its path.
	Model *models.Model
	Agent string
	// Start is set instead of New for an outside program. It is called for each seat, perhaps concurrently.
	Start func() Bot
}

// Resolver says what an agent string stands for. If the run has kept the string from an earlier
// start, it has kept the model too, so the Resolver need only set New or Start, and loads no model.
type Resolver func(text string, kept bool) (Rival, error)

// keptRival is a Rival as the run's state holds it.
type keptRival struct {
	Text    string           `msgpack:"text"` // as in the settings
	Agent   string           `msgpack:"agent"`
	Model   frame.Raw[uint8] `msgpack:"model"` // a checkpoint, or empty
	Outside bool             `msgpack:"outside"`
}

func (st *state) rival(text string) (keptRival, bool) {
	if i := slices.IndexFunc(st.Rivals, func(r keptRival) bool { return r.Text == text }); i >= 0 {
		return st.Rivals[i], true
	}
	return keptRival{}, false
}

// KeptRival returns what the run in a folder has kept for one of its agent strings:
// the string without a path, and its model if it has one of its own.
func KeptRival(dir, text string) (agent string, model *models.Model, err error) {
	var st state
	if _, _, err := rundir.ReadState(dir, stateFormat, &st); err != nil {
		return "", nil, err
	}
	kept, _ := st.rival(text)
	if len(kept.Model) > 0 {
		model, err = models.Decode(kept.Model)
	}
	return cmp.Or(kept.Agent, text), model, err
}

// insiders lists the opponents that are not outside programs.
func (t *trainer) insiders() []string {
	return slices.DeleteFunc(slices.Clone(t.Settings.TrainedAgainst()), func(text string) bool {
		kept, _ := t.state.rival(text)
		return kept.Outside
	})
}

// meetRivals finds out what each agent string stands for, and returns what the user should know of that.
func (t *trainer) meetRivals(continuing bool) (notes []string, err error) {
	for _, text := range t.Settings.Rivals() {
		note, err := t.meet(text, continuing)
		if err != nil {
			return nil, t.Settings.Blame(text, err)
		}
		if note != "" {
			notes = append(notes, note)
		}
	}
	return notes, nil
}

func (t *trainer) meet(text string, continuing bool) (note string, err error) {
	kept, known := t.state.rival(text)
	if !continuing {
		err = t.keep(text)
	} else if !known {
		if rival, err := t.Resolve(text, false); err != nil || rival.Model != nil {
			note = fmt.Sprintf("warning: this run began in release 1, where %s played with the run's own best model, "+
				"and so it still does; to play the model that it names, start a new run with -init", text)
		}
	} else if len(kept.Model) > 0 {
		note = fmt.Sprintf("%s plays with the copy of its model that the run has kept", text)
	}
	if err != nil {
		return "", err
	}
	rival, err := t.rival(text)
	if err != nil || rival.Start == nil {
		return note, err
	}
	if text == t.Settings.Exploit {
		return "", errors.New("an outside program is too slow to exploit: save its games, -imitate them, and exploit that")
	}
	t.outsiders = append(t.outsiders, &outsider{text: text, start: rival.Start})
	return fmt.Sprintf("%s is an outside program: it runs on this machine, and the run will not repeat exactly", text), nil
}

// keep resolves a new run's string, and stores what it stands for.
func (t *trainer) keep(text string) error {
	rival, err := t.Resolve(text, false)
	if err != nil {
		return err
	}
	kept := keptRival{Text: text, Agent: rival.Agent, Outside: rival.Start != nil}
	if rival.Model != nil {
		kept.Model, err = rival.Model.Encode()
	}
	t.rivals[text], t.state.Rivals = rival, append(t.state.Rivals, kept)
	return err
}

// rival returns what a string stands for. After a run's first start, that comes from its state.
func (t *trainer) rival(text string) (Rival, error) {
	if rival, ok := t.rivals[text]; ok {
		return rival, nil
	}
	kept, _ := t.state.rival(text)
	rival, err := t.Resolve(cmp.Or(kept.Agent, text), true)
	rival.Model = nil
	if err == nil && len(kept.Model) > 0 {
		rival.Model, err = models.Decode(kept.Model)
	}
	if err == nil {
		t.rivals[text] = rival
	}
	return rival, err
}

// agent makes the built-in agent that a string names.
func (t *trainer) agent(text string) (func() agents.Agent, error) {
	rival, err := t.rival(text)
	if err != nil {
		return nil, err
	}
	if rival.New == nil {
		return nil, errors.New("it is not a built-in agent")
	}
	return rival.New(cmp.Or(rival.Model, t.championModel()))
}

// rosterName tells an opponent's games from those that it played with another model, which cannot go on.
func (t *trainer) rosterName(text string) string {
	if kept, _ := t.state.rival(text); len(kept.Model) > 0 {
		return text + "@0"
	}
	return fmt.Sprintf("%s@%d", text, t.state.Champion.Steps)
}
