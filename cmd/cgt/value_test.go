package main

import (
	"path/filepath"
	"strings"
	"testing"
)

func TestQuotesDoNotChangeAPosition(t *testing.T) {
	for _, test := range []struct {
		kind, position string
		status         int
		says           string
	}{
		{"clobber", "xo ox", misused, "join several with |"}, {"domineering", "..# ...", misused, "one row or several"},
		{"hackenbush", "LR RL", misused, "one stalk or several"}, {"toads", "t.f t.f", misused, "one strip or several"},
		{"domineering", ".. / ..", answered, "Temperature: 1\n"}, {"hackenbush", "L R", answered, "Value: 1/2\n"}, {"domineering", "# . .", answered, "Value: -1\n"},
	} {
		quoted := cgtCommand(t.Context(), "", "value", test.kind, test.position)
		unquoted := cgtCommand(t.Context(), "", strings.Fields("value "+test.kind+" "+test.position)...)
		piped := cgtCommand(t.Context(), test.position, "value", test.kind, "-")
		if quoted != unquoted || quoted != piped || quoted.status != test.status || !strings.Contains(quoted.out+quoted.errors, test.says) {
			t.Errorf("%s %s: got %+v, %+v unquoted and %+v piped, want %q", test.kind, test.position, quoted, unquoted, piped, test.says)
		}
	}
}

func TestFormsOnSeveralLines(t *testing.T) {
	for text, want := range map[string]string{
		"3\n-1\n": "", "{1|0}\r\n +-2": "", "3 -\n1": "Value: 2\n", "3\n - 1": "Value: 2\n", "3 +\n-1": "Value: 2\n", "\uFEFF\n-2\n": "Value: -2\n", "{\n-2|\n-1}": "Value: -3/2\n",
	} {
		got := cgtCommand(t.Context(), text, "value", "form", "-")
		if !strings.HasPrefix(got.out, want) || (got.status == misused) != (want == "") {
			t.Errorf("%q: got %+v, want %q", text, got, want)
		}
	}
}

func TestValuePrintsWhatIsKnown(t *testing.T) {
	far := strings.Repeat("9", 400)
	for _, test := range [][3]string{
		{"-o " + filepath.Join(t.TempDir(), "a.svg") + " form " + far, "Value: " + far + "\nOutcome: L, Left wins, whoever starts\nMean: " + far + "\nTemperature: -1\n", "cgt: no picture: its numbers"},
		{"-json hackenbush " + strings.Repeat("EL", 15), `{"outcome":"N","mean":"0","temperature":"0","atomic_weight":"1"}` + "\n", "cgt: no value: over the limit"},
	} {
		got := cgtCommand(t.Context(), "", strings.Fields("value "+test[0])...)
		if got.status != failed || got.out != test[1] || !strings.Contains(got.errors, test[2]) {
			t.Errorf("%s: got %+v, want %q and an error that says %q", test[0], got, test[1], test[2])
		}
	}
}
