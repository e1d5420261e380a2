package train

import (
	"errors"
	"fmt"
	"slices"

	"github.com/broadside/broadside/agents"
	"github.com/broadside/broadside/internal/storage/frame"
	"github.com/broadside/broadside/models"
)

// Rival is what an agent string among the Settings stands for. The zero value
// is an agent that Job.Agent makes from the string and the run's best model.
type Rival struct {
	// Model is the one that the string names. The run keeps a copy, and Job.Agent
	// is given that and Agent, which is the string without the model's name.
	Model *models.Model
	Agent string
	// Start is set if the string names an outside program. It is called for each game, perhaps concurrently.
	Start func() Program
}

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
	switch {
	case len(kept.Model) > 0:
		return fmt.Sprintf("%s plays with the copy of its model that the run has kept", text), nil
	case kept.Outside && t.Resolve == nil:
		return "", errors.New("it is an outside program, and Job.Resolve is nil")
	case known && !kept.Outside || t.Resolve == nil:
		return "", nil
	}
	rival, err := t.Resolve(text)
	if continuing && !known {
		if err != nil || rival.Model != nil {
			note = fmt.Sprintf("warning: this run began in release 1, where %s played with the run's own best model, "+
				"and so it still does; to play the model that it names, start a new run with -init", text)
		}
		return note, nil
	}
	if err != nil {
		return "", err
	}
	kept = keptRival{Text: text, Agent: rival.Agent, Outside: rival.Start != nil}
	if kept.Outside {
		if text == t.Settings.Exploit {
			return "", errors.New("an outside program is too slow to exploit: save its games, -imitate them, and exploit that")
		}
		t.outsiders = append(t.outsiders, &outsider{text: text, start: rival.Start})
		note = fmt.Sprintf("%s is an outside program: it runs on this machine, and the run will not repeat exactly", text)
	} else if rival.Model != nil {
		if kept.Model, err = rival.Model.Encode(); err != nil {
			return "", err
		}
	}
	if !known {
		t.state.Rivals = append(t.state.Rivals, kept)
	}
	return note, nil
}

// agent makes the built-in agent that a string names.
func (t *trainer) agent(text string) (func() agents.Agent, error) {
	kept, _ := t.state.rival(text)
	if len(kept.Model) == 0 {
		return t.Agent(text, t.championModel())
	}
	model, err := models.Decode(kept.Model)
	if err != nil {
		return nil, err
	}
	return t.Agent(kept.Agent, model)
}

// rosterName tells an opponent's games from those that it played with another model, which cannot go on.
func (t *trainer) rosterName(text string) string {
	if kept, _ := t.state.rival(text); len(kept.Model) > 0 {
		return text + "@0"
	}
	return fmt.Sprintf("%s@%d", text, t.state.Champion.Steps)
}
