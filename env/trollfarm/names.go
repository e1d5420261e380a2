package trollfarm

import (
	"strconv"
	"strings"
)

// keyName names the decisions about the next troll. An errand's is known by its troll's id.
func keyName(key int) string {
	if key < keySaving {
		return ""
	}
	return []string{"next troll", "speed", "capacity", "harvest power", "chop power"}[key-keySaving]
}

func candidateName(key, action int) string {
	switch {
	case key == keySaving:
		return []string{saveNothing: "none", saveOn: "as planned", saveAnew: "a new design"}[action]
	case key > keySaving:
		return strconv.Itoa(action)
	}
	return strings.ToLower(ErrandOf(action).Verb.String())
}
