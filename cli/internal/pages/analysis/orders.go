// Package analysis says why a game went as it did: what a model makes of each
// decision, what another agent would have played, and which turns mattered most.
package analysis

import (
	"slices"
	"strings"

	"github.com/broadside/broadside/env"
)

// ordersOn cuts a seat's answer into orders, at the separators that CodinGame's games use.
func ordersOn(seat env.Seat) []string { return split(string(seat.AppendAnswer(nil))) }

func split(text string) (orders []string) {
	for order := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ';' || r == '|' }) {
		order = strings.TrimSpace(order)
		if order != "" {
			orders = append(orders, order)
		}
	}
	return orders
}

func join(orders []string) string { return strings.Join(orders, "; ") }

// without returns the orders that are left once each of some others has struck out its equal.
func without(orders, others []string) []string {
	orders = slices.Clone(orders)
	for _, other := range others {
		if i := slices.Index(orders, other); i >= 0 {
			orders = slices.Delete(orders, i, i+1)
		}
	}
	return orders
}

// added returns what an answer has gained. Where only spaces or commas part its orders, the last one has grown.
func added(before, now []string) []string {
	fresh, gone := without(now, before), without(before, now)
	if len(fresh) == 1 && len(gone) == 1 {
		if rest, grown := strings.CutPrefix(fresh[0], gone[0]); grown && strings.ContainsAny(rest[:1], " ,") {
			fresh[0] = strings.TrimLeft(rest, " ,")
		}
	}
	return fresh
}

// unknown stands for a word of an order that later decisions settle.
const unknown = "…"

// blend returns what two orders have in common, word by word.
func blend(a, b string) string {
	words, others := strings.Fields(a), strings.Fields(b)
	if len(words) < len(others) {
		words, others = others, words
	}
	for i, word := range words {
		if i >= len(others) || others[i] != word {
			words[i] = unknown
		}
	}
	return strings.Join(words, " ")
}

// sharedWords counts the words with which two orders start alike.
func sharedWords(a, b string) (n int) {
	words, others := strings.Fields(a), strings.Fields(b)
	for n < min(len(words), len(others)) && words[n] == others[n] {
		n++
	}
	return n
}
