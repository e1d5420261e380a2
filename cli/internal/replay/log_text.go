package replay

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

var (
	logHeading   = regexp.MustCompile(`(?i)^(game -?\d+\s|status:|options:|agents:)`)
	frameHeading = regexp.MustCompile(`(?i)^frame (\d{1,9})(?: agent (-?\d{1,9}))?$`)
	// A name may have spaces and brackets, so only the API's own remarks are cut from its end.
	agentLine = regexp.MustCompile(`^(\d{1,9}) ?(.*?)(?: ?\((?:(?:me|agent_id -?\d+|rank -?\d+)(?:, )?)+\))?$`)
)

// The text form indents a section's lines, and a field's later lines further.
const (
	sectionIndent = 2
	fieldIndent   = 4
)

// logLine is a line of a text log, with the later lines of its field.
type logLine struct {
	number, indent int
	first          string
	more           []byte
}

// field splits "name: value".
func (l logLine) field() (name, value string) {
	name, value, _ = strings.Cut(l.first+string(l.more), ":")
	return strings.ToLower(name), strings.TrimPrefix(value, " ")
}

// unfold joins each field's later lines to its first, and drops the empty lines between fields.
func unfold(text string) (all []logLine, _ error) {
	const maxLines = 8 * maxEntries // a frame has a heading and up to five fields
	number := 0
	for line := range strings.Lines(text) {
		number++
		line = strings.TrimRight(line, "\r\n")
		indent := len(line) - len(strings.TrimLeft(line, " "))
		if n := len(all) - 1; n >= 0 && indent >= all[n].indent+fieldIndent {
			all[n].more = append(append(all[n].more, '\n'), line[all[n].indent+fieldIndent:]...)
		} else if strings.TrimSpace(line) != "" {
			all = append(all, logLine{number, indent, line[indent:], nil})
		}
		if len(all) > maxLines {
			return nil, errTooLong
		}
	}
	return all, nil
}

// parseTextLog reads the API's text form. Like unknown keys in JSON, unknown fields are ignored.
func parseTextLog(text string) (*gameLog, error) {
	all, err := unfold(text)
	if err != nil {
		return nil, err
	}
	var log gameLog
	section, status := "", ""
	for _, line := range all {
		name, value := line.field()
		first := strings.TrimSpace(line.first)
		switch {
		case line.indent < all[0].indent+sectionIndent:
			section, _, _ = strings.Cut(strings.TrimSpace(name), " ")
			switch section {
			case "status":
				status = strings.TrimSpace(value)
			case "options":
				log.Options = value
			case "frame":
				err = log.addFrame(first)
			}
		case section == "agents":
			err = log.addAgent(first)
		case section == "frame":
			log.Frames[len(log.Frames)-1].set(name, value)
		case section == "result" && name == "scores":
			err = log.setScores(value)
		case section == "result" && name == "fail_cause":
			log.FailCause = value
		}
		if err != nil {
			return nil, fmt.Errorf("line %d of the log: %w", line.number, err)
		}
	}
	if len(log.Frames) == 0 && status != "" && !strings.EqualFold(status, "done") {
		return nil, noLog(status)
	}
	return &log, nil
}

func (l *gameLog) addFrame(heading string) error {
	found := frameHeading.FindStringSubmatch(heading)
	if found == nil {
		return fmt.Errorf(`read %.60q, want "frame N" or "frame N agent I"`, heading)
	}
	if len(l.Frames) == maxEntries {
		return errTooLong
	}
	var frame logFrame
	frame.Frame, _ = strconv.Atoi(found[1]) // nine digits always fit
	if agent, err := strconv.Atoi(found[2]); err == nil {
		frame.Agent = &agent
	}
	l.Frames = append(l.Frames, frame)
	return nil
}

func (f *logFrame) set(name, value string) {
	switch name {
	case "stdout":
		f.Stdout = value
	case "stderr":
		f.Stderr = value
	case "error":
		f.Error.Message = value
	}
}

func (l *gameLog) addAgent(line string) error {
	found := agentLine.FindStringSubmatch(line)
	if found == nil {
		return fmt.Errorf("read %.60q, want an agent's index and name", line)
	}
	index, _ := strconv.Atoi(found[1]) // nine digits always fit
	l.Agents = append(l.Agents, logAgent{Index: index, Name: found[2]})
	return nil
}

// setScores reads "0=12 1=40".
func (l *gameLog) setScores(text string) error {
	words := strings.Fields(text)
	l.Scores = make([]float64, len(words))
	seen := make([]bool, len(words))
	for _, word := range words {
		left, right, _ := strings.Cut(word, "=")
		agent, agentErr := strconv.Atoi(left)
		score, scoreErr := strconv.ParseFloat(right, 64)
		if agentErr != nil || scoreErr != nil || agent < 0 || agent >= len(words) || seen[agent] {
			return fmt.Errorf("read %.60q, want one score for each agent, such as 0=12 1=40", text)
		}
		l.Scores[agent], seen[agent] = score, true
	}
	return nil
}
