package replay

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/broadside/broadside/env"
	"github.com/broadside/broadside/env/caribbean"
)

const siteGameName = "CodersOfTheCaribbean"

// late is the fault of a player whose answer is missing from one of CodinGame's files.
const late = "timed out"

// siteGame is the part of CodinGame's JSON that matters here.
type siteGame struct {
	RefereeInput string          `json:"refereeInput"`
	Scores       list[float64]   `json:"scores"`
	Agents       list[siteAgent] `json:"agents"`
	// Frames has the start, then a frame for each player each turn. The last player's holds the position.
	Frames list[siteFrame] `json:"frames"`
}

type siteAgent struct {
	Index      int
	Codingamer struct{ Pseudo string }
	Arenaboss  struct{ Nickname string }
}

type siteFrame struct {
	AgentID         int    `json:"agentId"`
	Stdout          string `json:"stdout"`
	Stderr          string `json:"stderr"`
	View            string `json:"view"`
	GameInformation string `json:"gameInformation"`
}

func decodeCodinGame(data []byte, rd Reader) (*Replay, error) {
	var site siteGame
	if err := unmarshal(data, &site); err != nil {
		return nil, err
	}
	if len(site.Frames) == 0 {
		return nil, errors.New("the CodinGame replay has no frames")
	}
	spec := caribbean.Spec()
	row, err := findGame(rd.Table, spec.Name)
	if err != nil {
		return nil, err
	}
	r := newReplay(row)
	r.fromSite = true
	ships, err := r.readStart(site.Frames[0].View)
	if err != nil {
		return nil, err
	}
	if err := r.readRefereeInput(site.RefereeInput); err != nil {
		return nil, err
	}
	if err := r.readTurns(site.Frames, ships); err != nil {
		return nil, err
	}
	if len(site.Scores) != spec.Players {
		return nil, fmt.Errorf("the CodinGame replay has %d scores, want %d", len(site.Scores), spec.Players)
	}
	r.Scores = []int{int(site.Scores[0]), int(site.Scores[1])}
	for _, agent := range site.Agents {
		if p := agent.Index; p >= 0 && p < spec.Players {
			r.Names[p] = cmp.Or(agent.Codingamer.Pseudo, agent.Arenaboss.Nickname, r.Names[p])
		}
	}
	if rd.League != nil {
		r.Setup.League = *rd.League
	} else {
		r.findLeague()
	}
	return r, nil
}

// readStart takes the first keyframe, and the setup that it shows.
func (r *Replay) readStart(view string) (ships int, err error) {
	const heading = 4 // the frame's number, the game, the players and the map
	all := lines(view)
	if len(all) < heading || all[1] != siteGameName {
		return 0, errors.New("the CodinGame replay is of another game: only Coders of the Caribbean's can be opened")
	}
	var ignored int
	_, err = fmt.Sscan(all[3], &ignored, &ignored, &ships, &ignored, &r.Setup.Seed)
	if err != nil || ships < 1 || ships > caribbean.FleetSize {
		return 0, fmt.Errorf("frame 0: its view describes the map as %.60q", all[3])
	}
	start, err := parseKeyframe(all[heading:], ships)
	if err != nil {
		return 0, fmt.Errorf("frame 0: %w", err)
	}
	r.keyframes = []keyframe{start}
	r.Setup.Options = []env.Option{
		{Name: caribbean.OptionShips, Value: ships},
		{Name: caribbean.OptionMines, Value: len(start.mines)},
		{Name: caribbean.OptionBarrels, Value: len(start.barrels)},
	}
	return ships, nil
}

// readRefereeInput prefers the settings that the referee was given, where the file has them.
func (r *Replay) readRefereeInput(text string) error {
	settings := map[string]*int{}
	for i, option := range r.Setup.Options {
		settings[option.Name] = &r.Setup.Options[i].Value
	}
	for _, line := range lines(text) {
		name, value, _ := strings.Cut(strings.ReplaceAll(line, " ", ""), "=")
		var err error
		if name == "seed" {
			r.Setup.Seed, err = strconv.ParseInt(value, 10, 64)
		} else if setting := settings[name]; setting != nil {
			*setting, err = strconv.Atoi(value)
		}
		if err != nil {
			return fmt.Errorf("refereeInput has %.60q: want a whole number", line)
		}
	}
	return nil
}

func (r *Replay) readTurns(frames []siteFrame, ships int) error {
	for first := 1; first < len(frames); first += 2 {
		before, last := &r.keyframes[len(r.keyframes)-1], first+2 >= len(frames)
		turn := Turn{Inputs: before.inputs(), Answers: make([][]string, 2)}
		for player, frame := range frames[first:min(first+2, len(frames))] {
			if frame.AgentID != player {
				return fmt.Errorf("frame %d is player %d's, and should be player %d's", first+player, frame.AgentID,
					player)
			}
			answer, want := lines(frame.Stdout), len(before.fleets[player])
			turn.Answers[player] = answer[:min(want, len(answer))]
			turn.setStderr(player, frame.Stderr)
			if last {
				r.Faults[player] = frame.fault(turn.Answers[player], want)
			}
		}
		r.Turns = append(r.Turns, turn)
		if r.Faulted() {
			break
		}
		if first+1 == len(frames) {
			return fmt.Errorf("the frames are cut short in the middle of turn %d", len(r.Turns))
		}
		_, view, _ := strings.Cut(frames[first+1].View, "\n")
		after, err := parseKeyframe(lines(view), ships)
		if err != nil {
			return fmt.Errorf("frame %d: %w", first+1, err)
		}
		r.keyframes = append(r.keyframes, after)
	}
	return nil
}

// fault says why the frame's player forfeited, or is "".
func (f *siteFrame) fault(answer []string, want int) string {
	if len(answer) < want {
		return late
	}
	for _, line := range answer {
		if _, err := caribbean.ParseCommand(line); err != nil {
			return err.Error()
		}
	}
	if strings.Contains(f.GameInformation, "Timeout") {
		return late
	}
	return ""
}

// findLeague picks the highest league that agrees with the record for longest, as the file names none.
func (r *Replay) findLeague() {
	best, longest := env.DefaultLeague, -1
	for r.Setup.League = env.DefaultLeague; r.Setup.League >= 0 && longest < math.MaxInt; r.Setup.League-- {
		agreed := math.MaxInt
		var mismatch *Mismatch
		if _, err := r.Play(nil); errors.As(err, &mismatch) {
			agreed = mismatch.Turn
		}
		if agreed > longest {
			best, longest = r.Setup.League, agreed
		}
	}
	r.Setup.League = best
}
