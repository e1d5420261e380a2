package viewer

import (
	"encoding/json"
	"fmt"
	"math"
	"strings"

	"github.com/broadside/broadside/catalog/drawing"
	"github.com/broadside/broadside/cli/internal/pages/analysis"
	"github.com/broadside/broadside/cli/internal/pages/page"
	"github.com/broadside/broadside/cli/internal/replay"
)

// pageData is all that the page's script is given.
type pageData struct {
	Names   []string `json:"names"`
	Results []result `json:"results"`
	Winners []int    `json:"winners"`
	Turns   int      `json:"turns"`
	Opening int      `json:"opening"`
	Dump    bool     `json:"dump"`
	Judged  bool     `json:"judged"`  // whether there is a model
	Actions []string `json:"actions"` // its fixed ones
	Asked   string   `json:"asked"`
	Marks   []mark   `json:"marks"`
	// KeyNames has those decisions that the feature set names.
	KeyNames map[int]string `json:"keyNames"`
	// Features is the packed sights, in the feature set that is named. AllFeatures says that none were left out.
	FeatureSet  string `json:"featureSet"`
	Features    []byte `json:"features"`
	AllFeatures bool   `json:"allFeatures"`
	// Frames has the position before each turn, and then the end.
	Frames []frame `json:"frames"`
}

// result is how a player finished, as recorded.
type result struct {
	Score     int    `json:"score"`
	Rank      int    `json:"rank"` // from 1
	Fault     string `json:"fault,omitempty"`
	FaultTurn int    `json:"faultTurn,omitempty"`
}

type frame struct {
	Scene  any             `json:"scene"`
	Events []drawing.Event `json:"events,omitempty"` // of the turn before
	Sides  []side          `json:"sides"`
}

// side is one player's part of a frame.
type side struct {
	Measure *float64 `json:"measure,omitempty"`
	Value   *float64 `json:"value,omitempty"`
	Input   string   `json:"input,omitempty"`
	Answer  []string `json:"answer,omitempty"`
	Stderr  string   `json:"stderr,omitempty"`
	Units   []unit   `json:"units,omitempty"` // those with a decision
	Line    string   `json:"line,omitempty"`  // the play that the asked agent expects
	// Rest and AskedRest have the orders that belong to no decision.
	Rest      []string `json:"rest,omitempty"`
	AskedRest []string `json:"askedRest,omitempty"`

	disagreement analysis.Disagreement
}

// unit is a decision. Its number is the key.
type unit struct {
	Unit int `json:"unit"`
	// Played and Asked are what the answers came to, such as PORT for a MOVE.
	Played  string   `json:"played,omitempty"`
	Asked   string   `json:"asked,omitempty"`
	Options []option `json:"options,omitempty"`
}

func newData(r *replay.Replay, positions []*drawing.Position, d drawing.Drawing, o Options) (*pageData, error) {
	data := &pageData{
		Names: r.Names, Winners: append([]int{}, r.Winners()...), Turns: len(r.Turns), Opening: r.Opening,
		Dump: r.IsDump(), Asked: o.Asked, Marks: []mark{}, KeyNames: map[int]string{},
	}
	for player, score := range r.Scores {
		data.Results = append(data.Results, result{score, r.Rank(player) + 1, r.Faults[player], r.FaultTurn(player)})
	}
	for _, p := range positions {
		f := frame{Scene: d.Scene(p), Sides: make([]side, len(r.Names))}
		if p.Before != nil {
			f.Events = d.Events(p)
		}
		for player := range f.Sides {
			if d.Measure != nil {
				f.Sides[player].Measure = new(rounded(d.Measure(p, player)))
			}
		}
		data.Frames = append(data.Frames, f)
	}
	judge, err := analysis.NewJudge(r.Row.Spec, o.Model)
	if err != nil {
		return nil, err
	}
	if o.Model != nil {
		data.Judged, data.Actions = true, judge.Set.Actions
	}
	seen := sights{}
	for player := range positions[0].Seats {
		advice := make([]*analysis.Advice, len(r.Turns))
		copy(advice, o.Advice[player])
		opinions, err := judge.Opinions(r, player, advice)
		if err != nil {
			return nil, err
		}
		for i, p := range positions[:min(len(positions), len(r.Turns))] {
			s := &data.Frames[i].Sides[player]
			s.Input, s.Answer, s.Stderr = p.Inputs[player], p.Answers[player], r.Turns[i].StderrOf(player)
			if opinions[i] == nil {
				continue
			}
			s.analyse(opinions[i], advice[i])
			for _, d := range opinions[i].Decisions() {
				seen.add(i, player, judge.Set, d)
				if name := givenName(judge.Set, d.Key); name != "" {
					data.KeyNames[d.Key] = name
				}
			}
		}
		data.markTurns(player, opinions)
	}
	data.FeatureSet = judge.Set.Name
	data.Features, data.AllFeatures = seen.pack(featureBudget)
	data.trimStderr()
	return data, nil
}

// analyse fills in the side's decisions. advice may be nil.
func (s *side) analyse(opinion *analysis.Opinion, advice *analysis.Advice) {
	s.Rest = opinion.Played.Rest
	if opinion.Value != nil {
		s.Value = new(rounded(*opinion.Value))
	}
	if advice != nil {
		s.Line, s.disagreement = lineText(advice.Line), analysis.Disagree(opinion)
		s.AskedRest = opinion.Asked.Rest
	}
	for _, d := range opinion.Decisions() {
		u := unit{Unit: d.Key, Played: d.Order, Asked: opinion.Asked.Find(d.Key).Order}
		u.listOptions(d.Options(), d.Weighed)
		s.Units = append(s.Units, u)
	}
}

// stderrBudget is how many bytes of a page the bots' stderr may take.
const stderrBudget = 768 << 10

// trimStderr keeps as much of the end of each turn's stderr as fits the budget.
func (data *pageData) trimStderr() {
	const notice = "[… broadside replay -turn %d shows the rest]\n"
	limit := 1 << 16
	for ; ; limit = limit * 3 / 4 {
		size := 0
		for _, f := range data.Frames {
			for _, s := range f.Sides {
				encoded, _ := json.Marshal(tail(s.Stderr, limit)) // a string always encodes
				size += len(encoded)
			}
		}
		if size <= stderrBudget {
			break
		}
	}
	for i, f := range data.Frames {
		for player, s := range f.Sides {
			if len(s.Stderr) > limit {
				f.Sides[player].Stderr = fmt.Sprintf(notice, i+1) + tail(s.Stderr, limit)
			}
		}
	}
}

// tail is at most so many bytes from the end of a text, in whole lines if it has any.
func tail(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	text = text[len(text)-limit:]
	if _, rest, _ := strings.Cut(text, "\n"); rest != "" {
		return rest
	}
	return strings.ToValidUTF8(text, "")
}

// charts are the game's measure and the model's value. Their IDs name the fields that they show.
func (data *pageData) charts(d drawing.Drawing) (charts []page.Chart) {
	add := func(id, title string, value func(side) *float64) {
		chart := page.Chart{ID: id, Title: title, Include: []float64{0}, Across: []float64{1, float64(len(data.Frames))}}
		chart.Series = make([]page.Series, len(data.Names))
		for i, f := range data.Frames {
			for player, s := range f.Sides {
				if y := value(s); y != nil {
					series := &chart.Series[player]
					series.Points = append(series.Points, page.Point{X: float64(i + 1), Y: *y})
				}
			}
		}
		charts = append(charts, chart)
	}
	if len(data.Frames) == 1 {
		return nil
	}
	if data.Judged {
		add("value", "Model's value", func(s side) *float64 { return s.Value })
	}
	if d.Measure != nil {
		add("measure", d.MeasureName, func(s side) *float64 { return s.Measure })
	}
	return charts
}

// rounded keeps the page small, and free of the numbers that JSON cannot hold.
func rounded(v float64) float64 {
	if math.IsNaN(v) {
		return 0
	}
	return math.Round(min(max(v, -1e15), 1e15)*1e4) / 1e4
}
