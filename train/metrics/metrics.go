// Package metrics reads and writes a run's metrics.jsonl: one JSON object a line.
package metrics

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"os"

	"github.com/broadside/broadside/internal/bom"
)

// FileName is the name of the file in a run folder.
const FileName = "metrics.jsonl"

// Version is the version of the format.
const Version = 1

// These bound what a damaged file can cost. A year of training fits.
const (
	maxLine    = 1 << 20
	maxRecords = 1 << 21
	maxSize    = 1 << 30
)

// Record describes the training done since the record before it.
type Record struct {
	Version int     `json:"version"`
	Steps   int64   `json:"steps"`   // the run's total of decisions
	Updates int64   `json:"updates"` // the run's total of optimiser steps
	Games   int64   `json:"games"`   // the run's total of finished games
	Seconds float64 `json:"seconds"` // the run's total of training time

	StepsPerSecond    float64 `json:"steps_per_second"`
	LearningRate      float64 `json:"learning_rate"`
	PolicyLoss        float64 `json:"policy_loss"`
	ValueLoss         float64 `json:"value_loss"`
	Entropy           float64 `json:"entropy"`
	KL                float64 `json:"kl"`
	ClipFraction      float64 `json:"clip_fraction"`
	ExplainedVariance float64 `json:"explained_variance"`
	GameTurns         float64 `json:"game_turns"` // the mean length of a game

	// StaleSteps counts decisions from remote workers that came too late to use.
	StaleSteps int64 `json:"stale_steps,omitempty"`
	// Lag is the mean number of updates by which the experience used was out of date.
	Lag float64 `json:"lag,omitempty"`

	// Scores has the quantised policy's results by opponent, if it was evaluated here.
	// Solo, Champion, Parent and HeldOut are keys too.
	Scores map[string]Score `json:"scores,omitempty"`
	// Counters has the means of the game's counters in those games, by opponent and then in the game's order.
	Counters []Counter `json:"counters,omitempty"`
	// Best is set if that evaluation replaced best.msgpack.
	Best bool `json:"best,omitempty"`
	// Stretch is set if that evaluation also measured what the last part of the run gained.
	Stretch *Stretch `json:"stretch,omitempty"`

	// OutsideSteps counts the decisions that were made against outside programs.
	OutsideSteps int64 `json:"outside_steps,omitempty"`
	// Faults counts the games that were set aside because such a program crashed, timed out or broke the rules.
	Faults int64 `json:"faults,omitempty"`
}

// Line returns the record as a line of the file.
func (r Record) Line() ([]byte, error) {
	r.Version = Version
	line, err := json.Marshal(r)
	return append(line, '\n'), err
}

// Open returns the text of a metrics file as UTF-8, however an editor has saved it.
func Open(path string) (io.ReadCloser, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	return struct {
		io.Reader
		io.Closer
	}{bom.NewReader(file), file}, nil
}

// ReadFile reads a metrics file; see Read.
func ReadFile(path string) (records []Record, err error) {
	err = ScanFile(path, func(record Record) { records = append(records, record) })
	return records, err
}

// Read returns the records up to the first error; see Scan.
func Read(r io.Reader) (records []Record, err error) {
	err = Scan(r, func(record Record) { records = append(records, record) })
	return records, err
}

// ScanFile scans a metrics file; see Scan.
func ScanFile(path string, visit func(Record)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	if err := Scan(file, visit); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Scan visits the records up to the first error, and keeps none. A last line
// that is cut short is no error, because a trainer may be writing it.
func Scan(r io.Reader, visit func(Record)) error {
	in := bufio.NewReaderSize(bom.NewReader(r), maxLine)
	for number, size := 1, 0; ; number++ {
		line, readErr := in.ReadSlice('\n')
		size += len(line)
		if size > maxSize || number > maxRecords {
			return fmt.Errorf("there are over %d lines or %d bytes", maxRecords, maxSize)
		}
		if readErr != nil && readErr != io.EOF {
			return fmt.Errorf("line %d is unreadable or over %d bytes: %w", number, maxLine, readErr)
		}
		line = bytes.TrimSpace(line)
		if len(line) > 0 {
			var record Record
			switch err := json.Unmarshal(line, &record); {
			case err != nil && readErr == io.EOF:
			case err != nil:
				return fmt.Errorf("line %d: %w", number, err)
			case record.Version != Version:
				return fmt.Errorf("line %d has version %d, and this release reads version %d",
					number, record.Version, Version)
			default:
				visit(record)
			}
		}
		if readErr == io.EOF {
			return nil
		}
	}
}
