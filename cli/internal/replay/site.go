package replay

import (
	"cmp"
	"errors"
	"strings"
)

// siteGame is the part of one of the site's replays that matters here. Only its views differ from game to game.
type siteGame struct {
	RefereeInput string          `json:"refereeInput"`
	Scores       list[float64]   `json:"scores"`
	Agents       list[siteAgent] `json:"agents"`
	Frames       list[siteFrame] `json:"frames"`
}

type siteAgent struct {
	Index      int
	Score      float64 // its rating in the arena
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

// decodeSite reads a replay as the log that it holds, with the keyframes of a game that knows its views.
func (rd Reader) decodeSite(data []byte) (*Replay, error) {
	var site siteGame
	if err := unmarshal(data, &site); err != nil {
		return nil, err
	}
	if len(site.Frames) == 0 {
		return nil, errors.New("the CodinGame replay has no frames")
	}
	log := gameLog{Options: site.RefereeInput, Scores: site.Scores}
	for _, agent := range site.Agents {
		log.Agents = append(log.Agents, logAgent{agent.Index, cmp.Or(agent.Codingamer.Pseudo, agent.Arenaboss.Nickname), agent.Score})
	}
	var views []string
	for i, f := range site.Frames {
		frame := logFrame{Frame: i, Stdout: f.Stdout, Stderr: f.Stderr, late: strings.Contains(f.GameInformation, "Timeout")}
		if i > 0 || f.Stdout != "" { // the start is nobody's, even where it names no agent
			frame.Agent = &f.AgentID
		}
		log.Frames, views = append(log.Frames, frame), append(views, f.View)
	}
	for _, game := range rd.Table {
		if game.Records.Keyframes == nil {
			continue
		}
		setup, keyframes, err := game.Records.Keyframes(views)
		if err != nil {
			return nil, err
		}
		if len(keyframes) > 0 {
			if err := rd.checkGame(game.Spec.Name); err != nil {
				return nil, err
			}
			rd.Game, log.shown, log.keyframes = game, setup, keyframes
			break
		}
	}
	return rd.identify(&log)
}
