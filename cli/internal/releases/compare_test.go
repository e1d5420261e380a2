package releases

import (
	"bytes"
	"encoding/json"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"testing"
)

// wantJSON allows new keys, and any value of the same type for the paths that match free.
func (u user) wantJSON(name string, got []byte, free string) {
	u.Helper()
	for _, loss := range losses("", parseJSON(u.T, u.recorded(name, got)), parseJSON(u.T, got), regexp.MustCompile(free)) {
		u.Errorf("%s: %s", name, loss)
	}
}

// wantValue is wantJSON for a value that is not encoded yet.
func (u user) wantValue(name string, got any) {
	u.Helper()
	data, err := json.MarshalIndent(got, "", " ")
	must(u.T, err)
	u.wantJSON(name, append(data, '\n'), nothing)
}

func number(t *testing.T, value any) float64 {
	t.Helper()
	x, err := value.(json.Number).Float64()
	must(t, err)
	return x
}

func parseJSON(t *testing.T, data []byte) (value any) {
	t.Helper()
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	must(t, decoder.Decode(&value))
	return value
}

// nothing matches no path.
const nothing = `^\b$`

// losses lists where a decoded value no longer says what it said.
func losses(path string, was, is any, free *regexp.Regexp) (found []string) {
	oldMap, wasMap := was.(map[string]any)
	newMap, isMap := is.(map[string]any)
	oldList, wasList := was.([]any)
	newList, isList := is.([]any)
	switch {
	case wasMap && isMap:
		for key, value := range oldMap {
			if now, kept := newMap[key]; kept {
				found = append(found, losses(path+"."+key, value, now, free)...)
			} else {
				found = append(found, path+"."+key+" has gone")
			}
		}
	case wasList && isList && (len(oldList) == len(newList) || free.MatchString(path)):
		for i := range min(len(oldList), len(newList)) {
			found = append(found, losses(fmt.Sprintf("%s[%d]", path, i), oldList[i], newList[i], free)...)
		}
	case free.MatchString(path) && (reflect.TypeOf(was) == reflect.TypeOf(is) || was == nil || is == nil):
	case !reflect.DeepEqual(was, is) && !nearlyEqual(was, is):
		found = append(found, fmt.Sprintf("%s is %.200v, and was %.200v", path, fmt.Sprint(is), fmt.Sprint(was)))
	}
	return found
}

// nearlyEqual allows for the last digits of a fraction, which differ between processors.
func nearlyEqual(was, is any) bool {
	a, _ := was.(json.Number)
	b, _ := is.(json.Number)
	x, errA := a.Float64()
	y, errB := b.Float64()
	return errA == nil && errB == nil && strings.Contains(string(a), ".") && max(x-y, y-x) < 1e-4
}

func TestOnlyAdditionsAreNoLoss(t *testing.T) {
	const was = `{"a":[1,{"b":"x"}],"ms":2.5}`
	for is, want := range map[string]int{
		`{"a":[1,{"b":"x","new":0}],"ms":9,"new":0}`: 0,
		`{"a":[2,{"b":"y"}],"ms":2.5}`:               2,
		`{"a":[1,{}],"ms":"2.5"}`:                    2,
		`{"a":[1]}`:                                  2,
	} {
		got := losses("", parseJSON(t, []byte(was)), parseJSON(t, []byte(is)), regexp.MustCompile(`ms$`))
		if len(got) != want {
			t.Errorf("%s: got %q, want %d losses", is, got, want)
		}
	}
}
