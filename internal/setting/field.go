// Package setting reads values as people type them, and walks the tagged fields of the structs that hold them.
package setting

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Field is one setting: a struct field with a key, and optionally "help", "min", "max", "oneof" and "caps" tags.
type Field struct {
	Key, Help string
	Min, Max  float64  // of a number or, in nanoseconds, a duration; infinite if there is no tag
	Choices   []string // of a string; nil allows any
	Caps      string   // the key of another setting, which this one can cut short
	Value     reflect.Value
	Struct    reflect.Type // the one that declares the field
}

// Fields lists, in order, the exported fields that have the given tag, and those of untagged structs within.
// An array with an "each" tag, which is their help, has settings that are named at run time.
// config is a struct, or a pointer to one if its fields are to be set.
func Fields(config any, keyTag string) []Field {
	return walk(reflect.Indirect(reflect.ValueOf(config)), keyTag)
}

func walk(config reflect.Value, keyTag string) (all []Field) {
	for declared, value := range config.Fields() {
		key, _, _ := strings.Cut(declared.Tag.Get(keyTag), ",")
		switch {
		case key == "" && value.Kind() == reflect.Struct && (declared.IsExported() || declared.Anonymous):
			all = append(all, walk(value, keyTag)...)
		case declared.Tag.Get("each") != "" && declared.IsExported():
			all = append(all, named(value, declared.Tag.Get("each"))...)
		case key != "" && key != "-" && declared.IsExported():
			f := Field{
				Key: key, Help: declared.Tag.Get("help"), Caps: declared.Tag.Get("caps"), Value: value, Struct: config.Type(),
				Min: bound(declared.Tag.Get("min"), math.Inf(-1)), Max: bound(declared.Tag.Get("max"), math.Inf(1)),
			}
			if list := declared.Tag.Get("oneof"); list != "" {
				f.Choices = strings.Split(list, ",")
			}
			all = append(all, f)
		}
	}
	return all
}

// named makes a setting of each element of an array whose first field is a key, and whose second is its value.
func named(array reflect.Value, help string) (all []Field) {
	for _, element := range array.Seq2() {
		if key := element.Field(0).String(); key != "" {
			all = append(all, Field{
				Key: key, Help: help, Value: element.Field(1), Struct: element.Type(), Min: math.Inf(-1), Max: math.Inf(1),
			})
		}
	}
	return all
}

func bound(tag string, otherwise float64) float64 {
	if x, err := strconv.ParseFloat(tag, 64); err == nil {
		return x
	}
	return otherwise
}

// The types of setting.
const (
	TypeBool     = "bool"
	TypeInt      = "int"
	TypeFloat    = "float"
	TypeDuration = "duration"
	TypeString   = "string"
)

// Type is one of the constants above, or "" for a field that Set cannot fill, such as a list.
func (f Field) Type() string {
	switch v := f.Value; {
	case v.Type() == reflect.TypeFor[time.Duration]():
		return TypeDuration
	case v.CanInt() || v.CanUint():
		return TypeInt
	case v.CanFloat():
		return TypeFloat
	case v.Kind() == reflect.Bool:
		return TypeBool
	case v.Kind() == reflect.String:
		return TypeString
	}
	return ""
}

// String prints the value so that Set reads it back. Leagues hash this spelling, so it must not change.
func (f Field) String() string {
	switch v := f.Value; { // by kind, because a named type's own String may print anything
	case f.Type() == TypeDuration:
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat():
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	case v.Kind() == reflect.String:
		return v.String()
	}
	return fmt.Sprint(f.Value)
}

// Set parses, checks and stores a value. On an error, which says what is wanted, the field stays as it was.
func (f Field) Set(text string) error {
	trial := f
	trial.Value = reflect.New(f.Value.Type()).Elem()
	if err := trial.Parse(text); err != nil {
		if f.Type() != TypeDuration && f.span() != "" {
			return f.wanted() // the range says more than examples do
		}
		return err
	}
	if err := trial.Check(); err != nil {
		return err
	}
	f.Value.Set(trial.Value)
	return nil
}

// Parse stores a value without checking its range. On an error, the field's value is undefined.
func (f Field) Parse(text string) error {
	switch v := f.Value; {
	case f.Type() == TypeDuration:
		d, err := Duration(text)
		v.SetInt(int64(d))
		return err
	case v.CanInt():
		n, err := Int(text)
		v.SetInt(n)
		return rangeError(err, v.OverflowInt(n))
	case v.CanUint():
		n, err := Uint(text)
		v.SetUint(n)
		return rangeError(err, v.OverflowUint(n))
	case v.CanFloat():
		x, err := Float(text)
		v.SetFloat(x)
		return rangeError(err, v.OverflowFloat(x))
	case v.Kind() == reflect.Bool:
		b, err := Bool(text)
		v.SetBool(b)
		return err
	case v.Kind() == reflect.String:
		v.SetString(Spelled(text, f.Choices))
		return nil
	}
	return fmt.Errorf("a %v cannot be set from text", f.Value.Type())
}

func rangeError(err error, overflows bool) error {
	if overflows {
		return errRange
	}
	return err
}

// Check says what is wanted if the value is out of range, not finite, or not one of the choices.
func (f Field) Check() error {
	switch f.Type() {
	case TypeInt, TypeFloat, TypeDuration:
		if x := f.Number(); !(x >= f.Min && x <= f.Max) || math.IsInf(x, 0) { // NaN is in no range
			return f.wanted()
		}
	case TypeString:
		if f.Choices != nil && !slices.Contains(f.Choices, f.Value.String()) {
			return fmt.Errorf("want %s", Either(f.Choices))
		}
	}
	return nil
}

// Number is the value of a number or a duration. A float32 gives the decimal that was typed, and not its binary neighbour.
func (f Field) Number() float64 {
	if f.Value.Kind() == reflect.Float32 {
		typed, _ := strconv.ParseFloat(f.String(), 64) // String wrote a float
		return typed
	}
	return f.Value.Convert(reflect.TypeFor[float64]()).Float()
}

func (f Field) wanted() error {
	noun := map[string]string{TypeInt: "whole number", TypeFloat: "number", TypeDuration: "duration"}[f.Type()]
	return fmt.Errorf("want a %s%s", noun, f.span())
}

func (f Field) span() string {
	show := func(x float64) string {
		if f.Type() == TypeDuration {
			return time.Duration(x).String()
		}
		return strconv.FormatFloat(x, 'f', -1, 64)
	}
	switch hasMin, hasMax := !math.IsInf(f.Min, 0), !math.IsInf(f.Max, 0); {
	case hasMin && hasMax:
		return " from " + show(f.Min) + " to " + show(f.Max)
	case hasMin:
		return " of at least " + show(f.Min)
	case hasMax:
		return " of at most " + show(f.Max)
	}
	return ""
}

// Spelled returns the name that text spells, whatever its letter case and with - for _, or else text.
func Spelled(text string, names []string) string {
	plain := func(s string) string { return strings.ReplaceAll(s, "_", "-") }
	i := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(plain(name), plain(text)) })
	if i < 0 || slices.Contains(names, text) {
		return text
	}
	return names[i]
}

// Either joins names as "a, b or c".
func Either(names []string) string {
	last := len(names) - 1
	if last < 1 {
		return strings.Join(names, "")
	}
	return strings.Join(names[:last], ", ") + " or " + names[last]
}
