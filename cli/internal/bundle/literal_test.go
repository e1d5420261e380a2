package bundle

import (
	"go/constant"
	"go/token"
	"go/types"
	"testing"
)

// A setting's text must stay one string, whatever is in it.
func FuzzQuote(f *testing.F) {
	for _, text := range []string{"", "policy", "a\nb", "`+os.Args[0]+`\n", "\"\\", "a\r\nb", "\n\ufeff", "\n\xff\x00"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		result, err := types.Eval(token.NewFileSet(), nil, token.NoPos, quote(text))
		if err != nil || constant.StringVal(result.Value) != text {
			t.Errorf("%s means %v (error %v), want %q", quote(text), result.Value, err, text)
		}
	})
}
