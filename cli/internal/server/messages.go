package server

import (
	"github.com/vmihailenco/msgpack/v5"

	"github.com/broadside/broadside/internal/storage/frame"
)

const (
	version  = 1
	maxGames = 1 << 14
)

var (
	requestFormat = frame.Format{Name: "request", Magic: "BSRQ", Version: version, MaxSize: 1 << 20, MaxValues: 1 << 10}
	replyFormat   = frame.Format{Name: "reply", Magic: "BSRP", Version: version, MaxSize: 1 << 30}
)

// request has the fields of every operation; docs/protocol.md says which each reads.
type request struct {
	Op string `msgpack:"op"`

	Game        string             `msgpack:"game,omitempty"`
	FeatureSet  string             `msgpack:"feature_set,omitempty"`
	Games       int                `msgpack:"games,omitempty"`
	League      *int               `msgpack:"league,omitempty"`
	Options     map[string]int     `msgpack:"options,omitempty"`
	Views       []string           `msgpack:"views,omitempty"`
	FullActions bool               `msgpack:"full_actions,omitempty"`
	OwnSide     bool               `msgpack:"own_side,omitempty"`
	TurnLimit   int                `msgpack:"turn_limit,omitempty"`
	Opponent    string             `msgpack:"opponent,omitempty"`
	Opponents   []string           `msgpack:"opponents,omitempty"`
	Weights     map[string]float64 `msgpack:"weights,omitempty"`
	AutoReset   string             `msgpack:"auto_reset,omitempty"`
	Workers     int                `msgpack:"workers,omitempty"`

	Seeds   frame.Raw[int64] `msgpack:"seeds,omitempty"`
	Indices frame.Int32s     `msgpack:"indices,omitempty"`
	Actions frame.Int32s     `msgpack:"actions,omitempty"`

	Index  int    `msgpack:"index,omitempty"`
	Source int    `msgpack:"source,omitempty"`
	Player int    `msgpack:"player,omitempty"`
	Agent  string `msgpack:"agent,omitempty"`

	Snapshots  [][]byte `msgpack:"snapshots,omitempty"`
	LaterSeeds bool     `msgpack:"later_seeds,omitempty"`

	Agents   []string `msgpack:"agents,omitempty"`
	Names    []string `msgpack:"names,omitempty"`
	Seed     int64    `msgpack:"seed,omitempty"`
	Openings *int     `msgpack:"openings,omitempty"`
	Timeout  *float64 `msgpack:"timeout,omitempty"`
	Save     string   `msgpack:"save,omitempty"`
	Losses   bool     `msgpack:"losses,omitempty"`
}

// DecodeMsgpack refuses unknown fields, so that a misspelt setting is not silently dropped.
func (r *request) DecodeMsgpack(decoder *msgpack.Decoder) error {
	type plain request
	decoder.DisallowUnknownFields(true)
	defer decoder.DisallowUnknownFields(false)
	return decoder.Decode((*plain)(r))
}

// fields is any reply but a step's.
type fields = map[string]any

// state describes some games. Its slices are reused from one reply to the next.
type state struct {
	Indices   frame.Int32s     `msgpack:"indices"`
	Seeds     frame.Raw[int64] `msgpack:"seeds"`
	Turns     frame.Int32s     `msgpack:"turns"`
	Scores    frame.Int32s     `msgpack:"scores"`
	Results   frame.Raw[int8]  `msgpack:"results"`
	Ranks     frame.Raw[int8]  `msgpack:"ranks"`
	Faults    []fault          `msgpack:"faults,omitempty"`
	Opponents frame.Int32s     `msgpack:"opponents,omitempty"`

	Active        frame.Raw[uint8]  `msgpack:"active"`
	Legal         frame.Uint64s     `msgpack:"legal"`
	FeatureCounts frame.Uint16s     `msgpack:"feature_counts"`
	Features      frame.Uint16s     `msgpack:"features"`
	MarkCounts    frame.Raw[uint32] `msgpack:"mark_counts"`
	MarkIndices   frame.Raw[uint32] `msgpack:"mark_indices"`
	MarkValues    frame.Floats      `msgpack:"mark_values"`

	// Only some feature sets have these.
	Keys                   frame.Int32s  `msgpack:"keys,omitempty"`
	Values                 frame.Floats  `msgpack:"values,omitempty"`
	CandidateCounts        frame.Uint16s `msgpack:"candidate_counts,omitempty"`
	CandidateFeatureCounts frame.Uint16s `msgpack:"candidate_feature_counts,omitempty"`
	CandidateFeatures      frame.Uint16s `msgpack:"candidate_features,omitempty"`
	CandidateValues        frame.Floats  `msgpack:"candidate_values,omitempty"`
}

type fault struct {
	Index  int    `msgpack:"index"`
	Reason string `msgpack:"reason"`
}

type stepReply struct {
	State      *state           `msgpack:"state"`
	Last       *state           `msgpack:"last,omitempty"`
	Rewards    frame.Floats     `msgpack:"rewards"`
	Terminated frame.Raw[uint8] `msgpack:"terminated"`
	Truncated  frame.Raw[uint8] `msgpack:"truncated"`
}
