package envtest

import (
	"fmt"
	"hash/maphash"
	"math"
	"reflect"
	"unsafe"

	"github.com/broadside/broadside/env"
)

// A Spec hides the game's types, so this file reaches its States and orders by reflection.

func fieldOf(pointer any, name string) reflect.Value {
	return reflect.ValueOf(pointer).Elem().FieldByName(name)
}

func stateOf(seat env.Seat) reflect.Value  { return fieldOf(seat, "State") }
func ordersOf(seat env.Seat) reflect.Value { return fieldOf(seat, "Orders") }
func playerOf(seat env.Seat) int           { return int(fieldOf(seat, "Player").Int()) }

// rules is the part of an env.State that does not depend on the type of order.
type rules interface {
	Moves(player int) bool
	Score(player int) int
	Measure(player int, result float32, terms []float32)
}

// stepState calls a State's own Step, with the orders on a seat for each player.
func stepState(state rules, seats []env.Seat, dice *env.Rand) {
	step := reflect.ValueOf(state).MethodByName("Step")
	orders := reflect.MakeSlice(step.Type().In(0), len(seats), len(seats))
	for player, seat := range seats {
		if seat.Moves() {
			orders.Index(player).Set(ordersOf(seat))
		}
	}
	step.Call([]reflect.Value{orders, reflect.ValueOf(dice)})
}

// picture is every number in a value, and in all that it points to.
type picture struct {
	numbers  []uint64
	exported bool // whether it has only exported fields
}

func snapshot(v reflect.Value) picture { return picture{}.of(v) }

func (p picture) of(v reflect.Value) picture {
	w := walker{exported: p.exported, visit: func(n uint64) bool {
		p.numbers = append(p.numbers, n)
		return true
	}}
	w.walk(v)
	return p
}

// changeIn returns the path to the first place where a value differs from the picture, such as "State.Ships[1].Rum", or "".
func (p picture) changeIn(v reflect.Value) string {
	next := 0
	w := walker{exported: p.exported, visit: func(n uint64) bool {
		next++
		return next <= len(p.numbers) && p.numbers[next-1] == n
	}}
	if w.walk(v) {
		return ""
	}
	return reflect.Indirect(v).Type().Name() + w.path
}

type walker struct {
	exported bool
	visit    func(uint64) bool
	path     string // to where visit returned false
	seen     map[uintptr]bool
}

// An array of more bytes than this, such as a table of distances, is visited as one hash.
const largeTable = 4096

var hashSeed = maphash.MakeSeed()

// isFlat reports whether a type holds only numbers.
func isFlat(t reflect.Type) bool {
	switch t.Kind() {
	case reflect.Array:
		return isFlat(t.Elem())
	case reflect.Struct:
		for field := range t.Fields() {
			if !isFlat(field.Type) {
				return false
			}
		}
		return true
	}
	return t.Kind() <= reflect.Complex128
}

// walk visits each number, and each length before what it counts, until visit returns false.
func (w *walker) walk(v reflect.Value) bool {
	switch kind := v.Kind(); {
	case v.CanInt():
		return w.visit(uint64(v.Int()))
	case v.CanUint():
		return w.visit(v.Uint())
	case v.CanFloat():
		return w.visit(math.Float64bits(v.Float()))
	case kind == reflect.Bool && v.Bool():
		return w.visit(1)
	case kind == reflect.Bool:
		return w.visit(0)
	case kind == reflect.String || kind == reflect.Map:
		return w.visit(maphash.String(hashSeed, fmt.Sprint(v))) // which sorts a map
	case kind == reflect.Pointer:
		return w.follow(v)
	case kind == reflect.Interface:
		return w.walk(v.Elem())
	case kind == reflect.Slice && !w.visit(uint64(v.Len())):
		return false
	case kind == reflect.Array && v.CanAddr() && v.Type().Size() > largeTable && isFlat(v.Type()):
		return w.visit(maphash.Bytes(hashSeed, unsafe.Slice((*byte)(v.Addr().UnsafePointer()), v.Type().Size())))
	case kind == reflect.Slice || kind == reflect.Array:
		for i := range v.Len() {
			if !w.walk(v.Index(i)) {
				w.path = fmt.Sprintf("[%d]%s", i, w.path)
				return false
			}
		}
	case kind == reflect.Struct:
		for i := range v.NumField() {
			if field := v.Field(i); (!w.exported || field.CanInterface()) && !w.walk(field) {
				w.path = "." + v.Type().Field(i).Name + w.path
				return false
			}
		}
	}
	return true
}

// follow walks what a pointer points to, but only once.
func (w *walker) follow(v reflect.Value) bool {
	if v.IsNil() || w.seen[v.Pointer()] {
		return w.visit(0)
	}
	if w.seen == nil {
		w.seen = map[uintptr]bool{}
	}
	w.seen[v.Pointer()] = true
	return w.visit(1) && w.walk(v.Elem())
}
