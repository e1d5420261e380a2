package bundle

import (
	"errors"
	"fmt"
	"go/token"
	"math"
	"net/url"
	"reflect"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/broadside/broadside/cli/internal/bundle/go118"
)

// entryWriter spells values as Go, and notes the imports that they need.
type entryWriter struct {
	sources sources
	imports map[string]string // from path to local name
	err     error
}

func (w *entryWriter) fail(format string, args ...any) string {
	w.err = errors.Join(w.err, fmt.Errorf(format, args...))
	return "nil"
}

func (w *entryWriter) qualified(path, name string) string {
	path = w.sources.locate(path, name)
	if w.imports[path] == "" {
		w.imports[path] = fmt.Sprint("package", len(w.imports))
		if go118.Has(path) {
			w.imports[path] = path[strings.LastIndex(path, "/")+1:]
		}
	}
	return w.imports[path] + "." + name
}

// splitFunction takes apart the name that the linker gave a function.
func splitFunction(function reflect.Value) (path, name string) {
	full := runtime.FuncForPC(function.Pointer()).Name()
	slash := strings.LastIndex(full, "/") + 1
	last, name, _ := strings.Cut(full[slash:], ".")
	path, _ = url.PathUnescape(full[:slash] + last) // the linker writes a dot in the last element as %2e
	return path, name
}

// function spells a function. role says where the catalog has it, for an error.
func (w *entryWriter) function(role string, function any) string {
	return w.functionValue(role, reflect.ValueOf(function))
}

func (w *entryWriter) functionValue(role string, function reflect.Value) string {
	if function.IsNil() {
		return "nil"
	}
	path, name := splitFunction(function)
	if !token.IsIdentifier(name) {
		return w.fail("a submission calls %s by name, so it must be a top-level function, "+
			"and %s.%s is a literal, a method or generic", role, path, name)
	}
	return w.qualified(path, name)
}

func (w *entryWriter) typeName(t reflect.Type) string {
	switch kind := t.Kind(); {
	case t.PkgPath() != "" && token.IsIdentifier(t.Name()):
		return w.qualified(t.PkgPath(), t.Name())
	case t.PkgPath() != "":
		return w.fail("a submission cannot name the generic type %s: declare a type of your own for it", t)
	case kind == reflect.Slice:
		return "[]" + w.typeName(t.Elem())
	case kind == reflect.Array:
		return fmt.Sprintf("[%d]%s", t.Len(), w.typeName(t.Elem()))
	case kind == reflect.Pointer:
		return "*" + w.typeName(t.Elem())
	case kind == reflect.Map:
		return "map[" + w.typeName(t.Key()) + "]" + w.typeName(t.Elem())
	case kind == reflect.Struct:
		var fields []string
		for field := range t.Fields() {
			if field.Anonymous {
				field.Name = ""
			}
			fields = append(fields, field.Name+" "+w.typeName(field.Type))
		}
		return "struct{" + strings.Join(fields, "; ") + "}"
	}
	return t.String()
}

func (w *entryWriter) literal(v reflect.Value) string {
	var items []string
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			// A setting is spelled out even when it is zero, so that it is there to edit.
			if !value.IsZero() || field.Tag.Get("key") != "" {
				items = append(items, fmt.Sprintf("\n%s: %s,", field.Name, w.literal(value)))
			}
		}
		return w.typeName(v.Type()) + "{" + strings.Join(items, "") + "\n}"
	case kind == reflect.Slice || kind == reflect.Array:
		length := v.Len()
		for kind == reflect.Array && length > 0 && v.Index(length-1).IsZero() {
			length--
		}
		for i := range length {
			items = append(items, w.literal(v.Index(i)))
		}
		return w.typeName(v.Type()) + "{" + strings.Join(items, ", ") + "}"
	case kind == reflect.Map:
		for key, value := range v.Seq2() {
			items = append(items, w.literal(key)+": "+w.literal(value))
		}
		slices.Sort(items)
		return w.typeName(v.Type()) + "{" + strings.Join(items, ", ") + "}"
	case kind == reflect.Func:
		return w.functionValue("a function in the agent's Config", v)
	case kind == reflect.String:
		return quote(v.String())
	case kind == reflect.Bool:
		return strconv.FormatBool(v.Bool())
	case v.CanInt():
		return strconv.FormatInt(v.Int(), 10)
	case v.CanUint():
		return strconv.FormatUint(v.Uint(), 10)
	case v.CanFloat() && math.IsInf(v.Float(), 0):
		return fmt.Sprintf("%s(%s(%v))", w.typeName(v.Type()), w.qualified("math", "Inf"), math.Copysign(1, v.Float()))
	case v.CanFloat() && !math.IsNaN(v.Float()):
		return strconv.FormatFloat(v.Float(), 'g', -1, v.Type().Bits())
	}
	return w.fail("a setting of type %s cannot be written as a literal: leave it zero in Defaults, and fill it in New",
		v.Type())
}

// quote keeps the line breaks of a text that a raw string can hold.
func quote(text string) string {
	if strings.Contains(text, "\n") && strconv.CanBackquote(strings.ReplaceAll(text, "\n", "")) {
		return "`" + text + "`"
	}
	return strconv.Quote(text)
}
