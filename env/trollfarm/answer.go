package trollfarm

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// forms has the words that follow each verb: n is a number, s one that may be negative, and g a good.
var forms = [len(verbNames)]string{
	Harvest: "n", Chop: "n", Plant: "ng", Pick: "ng", Drop: "n", Mine: "n", Move: "nss", Train: "nnnn",
}

var (
	errForm   = errors.New("want MOVE id x y, HARVEST, CHOP, DROP or MINE id, PLANT or PICK id good, TRAIN with four numbers, WAIT or MSG text")
	errNumber = errors.New("a number does not fit 32 bits")
	errGood   = errors.New("want PLUM, LEMON, APPLE, BANANA, IRON, WOOD, or a good's number")
)

// ReadOrders reads an answer as the referee does. A piece that forfeits leaves the others in force.
func (s *State) ReadOrders(lines []string, _ int) (orders []Order, fault error) {
	for _, piece := range strings.Split(lines[0], ";") {
		order, err := s.readPiece(piece)
		if err != nil && fault == nil {
			fault = fmt.Errorf("invalid order %.50q: %w", piece, err)
		}
		if err == nil && order.Verb != Wait {
			orders = append(orders, order)
		}
	}
	return orders, fault
}

// Message returns what an answer has the viewer show.
func Message(answer string) (message string) {
	for _, piece := range strings.Split(answer, ";") {
		if isMessage(piece) {
			_, text, _ := strings.Cut(piece, " ")
			message = fmt.Sprintf("%.50s", trim(text))
		}
	}
	return message
}

func isMessage(piece string) bool { return strings.HasPrefix(strings.ToUpper(piece), "MSG ") }

// trim is Java's, which takes every control character for white space.
func trim(text string) string { return strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }) }

// readPiece returns a Wait for a piece that does nothing.
func (s *State) readPiece(piece string) (Order, error) {
	if isMessage(piece) || trim(piece) == "" || strings.ToUpper(trim(piece)) == "WAIT" {
		return Order{}, nil
	}
	verb, words := matchForm(piece)
	if verb == Wait {
		return Order{}, errForm
	}
	var numbers [4]int
	for i, word := range words {
		n, err := strconv.ParseInt(word, 10, 32)
		switch {
		case forms[verb][i] == 'g':
			good, err := readGood(word, verb)
			return Order{Verb: verb, Troll: numbers[0], Good: good}, err
		case err != nil:
			return Order{}, errNumber
		case i == 0 && verb != Train && int(n) >= len(s.Trolls): // the rest can no longer forfeit
			return Order{}, nil
		}
		numbers[i] = int(n)
	}
	if verb == Train {
		return Order{Verb: Train, Design: Design{numbers[0], numbers[1], numbers[2], numbers[3]}}, nil
	}
	return Order{Verb: verb, Troll: numbers[0], X: numbers[1], Y: numbers[2]}, nil
}

// matchForm returns a piece's verb and the words after it in capitals, or Wait if it fits no form.
func matchForm(piece string) (Verb, []string) {
	const digits = "0123456789"
	if strings.IndexFunc(piece, func(r rune) bool { return r > '~' }) >= 0 {
		return Wait, nil
	}
	words := strings.Fields(strings.ToUpper(piece))
	verb := Train
	for verb > Wait && (words[0] != verb.String() || len(words) != 1+len(forms[verb])) {
		verb--
	}
	for i, kind := range forms[verb] {
		word, letters := words[i+1], digits
		switch kind {
		case 's':
			word = strings.TrimPrefix(word, "-")
		case 'g':
			letters = digits + "_ABCDEFGHIJKLMNOPQRSTUVWXYZ"
		}
		if word == "" || strings.Trim(word, letters) != "" {
			return Wait, nil
		}
	}
	return verb, words[1:]
}

func readGood(word string, verb Verb) (Good, error) {
	for good, name := range goodNames {
		if word == name {
			return Good(good), nil
		}
	}
	n, err := strconv.ParseInt(word, 10, 32)
	if err != nil || verb == Plant && Good(n) > Wood {
		return 0, errGood
	}
	return Good(n), nil
}
