package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"math/bits"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/cgt/cgt"
)

type result struct {
	status      int
	out, errors string
}

func cgtCommand(ctx context.Context, input string, args ...string) result {
	var out, errs strings.Builder
	status := run(ctx, args, streams{in: strings.NewReader(input), out: &out, errors: &errs})
	return result{status, out.String(), errs.String()}
}

func TestOutput(t *testing.T) {
	for line, want := range map[string]string{
		"solve nim 5 7":              "Position: heaps 5 7\nOutcome: win for the player to move\nWinning moves:\n  take 2 from heap 2, leaving 5\n",
		"SOLVE -grundy Squares 17":   "Position: heap 17\nOutcome: loss for the player to move\nGrundy value: 0\n",
		"solve -misere take:2 17":    "Position: heap 17, misère play\nOutcome: win for the player to move\nWinning moves:\n  take 1, leaving 16\n",
		"solve race:21,3":            "Position: total 0 of 21\nOutcome: win for the player to move\nWinning moves:\n  add 1, making 1\n",
		"solve chomp 3 1":            "Position: rows 3 1\nOutcome: win for the player to move\nWinning moves:\n  bite row 1, column 3\n",
		"solve grundy 6":             "Position: heap 6\nOutcome: win for the player to move\nWinning moves:\n  split into 2 and 4\n",
		"solve -moves 1 octal:.77 2": "Position: heap 2\nOutcome: win for the player to move\nWinning moves:\n  take 2, leaving nothing\n",
		"solve -moves 0 nim 1":       "Position: heap 1\nOutcome: win for the player to move\nWinning moves:\n  ... and more; -moves sets how many are listed\n",
		"solve coins 3 9 1 2": "Position: coins 3 9 1 2\nOutcome: win for the player to move\nTotals: 11 to 4, a margin of 7\n" +
			"Best moves:\n  take the right coin, 2\n",

		"solve -json -grundy nim 1 1":               `{"outcome":"loss","grundy":0,"moves":[]}`,
		"solve -json -misere nim 0":                 `{"outcome":"win","moves":[]}`,
		"solve -json -moves 2 nim 1 1 1":            `{"outcome":"win","moves":[{"to":[0,1,1]},{"to":[1,0,1]}],"more":true}`,
		"solve -json -moves 3 nim 1 1 1":            `{"outcome":"win","moves":[{"to":[0,1,1]},{"to":[1,0,1]},{"to":[1,1,0]}]}`,
		"solve -json -moves -1 subtract:3,2 4":      `{"outcome":"win","moves":[{"to":[1]}]}`,
		"solve -json coins 1e19 -2e19 0":            `{"outcome":"loss","first":-10000000000000000000,"second":0,"moves":[{"end":"left"}]}`,
		"solve -json subtract:{} 4":                 `{"outcome":"loss","moves":[]}`,
		"solve -json octal:0.77 1":                  `{"outcome":"win","moves":[{"to":[]}]}`,
		"solve -json race:21,3 30":                  `{"outcome":"loss","moves":[]}`,
		"solve -json chomp 2X2":                     `{"outcome":"win","moves":[{"to":[2,1],"row":2,"col":2}]}`,
		"solve -json chomp 2 × 2":                   `{"outcome":"win","moves":[{"to":[2,1],"row":2,"col":2}]}`,
		"solve -json coins -9":                      `{"outcome":"loss","first":-9,"second":0,"moves":[{"end":"left"}]}`,
		"solve -json coins 0.1 0.3 0.2":             `{"outcome":"draw","first":0.3,"second":0.3,"moves":[{"end":"left"},{"end":"right"}]}`,
		"solve -json -moves 1 coins 0.05 5e-2":      `{"outcome":"draw","first":0.05,"second":0.05,"moves":[{"end":"left"}],"more":true}`,
		"period -json -memory 10MB octal:0.77":      `{"period":12,"preperiod":71}`,
		"period -json hex:0.3F":                     `{"period":6,"preperiod":0,"saltus":3}`,
		"period -json hex:0.a2":                     `{"period":4,"preperiod":1,"saltus":0}`,
		"period allbut:2,3,5,7":                     "Period: 10\nPreperiod: 2\nSaltus: 3\n",
		"period -json -outcomes subtract:4,6,11,14": `{"period":17,"preperiod":12}`,
		"period -json -outcomes -misere octal:0.33": `{"period":3,"preperiod":0}`,
		"quotient -json octal:0.77":                 `{"order":40,"losing":9,"period":12,"preperiod":71,"heaps":167}`,
		"quotient -json octal:0.3":                  `{"order":2,"losing":1,"period":2,"preperiod":0,"heaps":6}`,
		"quotient -json octal:0.77 11":              `{"order":18,"losing":6,"heaps":11}`,
		"quotient -json octal:0.77 200":             `{"order":40,"losing":9,"period":12,"preperiod":71,"heaps":200}`,
		"quotient nim 2":                            "Order: 6\nPresentation: ⟨a,b | a²=1, b³=b⟩\nLosing elements: 2, {a, b²}\nElements of heaps 0 to 2: 1 a b\n",
		"solve -json -genus -moves 0 octal:0.77 5":  `{"outcome":"win","genus":"4^146","moves":[],"more":true}`,
		"solve hex:0.8 4":                           "Position: heap 4\nOutcome: win for the player to move\nWinning moves:\n  take 1, leaving 1 and 1 and 1\n",
		"value -json domineering 2x3":               `{"value":"{2|-1/2}","outcome":"N","mean":"3/4","temperature":"5/4"}`,
		"value -json Clobber xox | ox.":             `{"value":"{^2*|*,v}","outcome":"N","mean":"0","temperature":"0","atomic_weight":"1/2"}`,
		"value form -v + ±1 - +-1":                  "Value: ^\nOutcome: L, Left wins, whoever starts\nMean: 0\nTemperature: 0\nAtomic weight: 1\n",
		"period nim":                                "Period: 1\nPreperiod: 0\nSaltus: 1\n",
		"period -outcomes -misere nim":              "Period: 1\nPreperiod: 2\n",
		"period -apparent -max 500 octal:0.77":      "Apparent period, not proved: 12\nSaltus: 0\nLast exception: heap 70\nHolds to: heap 500\n",
		"period -apparent -json -max 99 nim":        `{"proved":false,"period":1,"saltus":1,"last_exception":null,"holds_to":99}`,
		"value -outcome nogo 1x4":                   "Outcome: P, whoever starts loses\n",
		"value -outcome -json snort 1-2-3 2-4":      `{"outcome":"N"}`,
		"value -outcome form {9||3|-4} - 4 + ↑²":    "Outcome: N, whoever starts wins\n",
		"value toppling lrrlrrl":                    "Value: Tiny(1/2)\nOutcome: L, Left wins, whoever starts\nMean: 0\nTemperature: 0\nAtomic weight: 0\n",
		"value -json toppling xooxoox":              `{"value":"{0|{0|-1/2}}","outcome":"L","mean":"0","temperature":"0","atomic_weight":"0"}`,
		"value hackenbush 0L1 1R2":                  "Value: 1/2\nOutcome: L, Left wins, whoever starts\nMean: 1/2\nTemperature: -1/2\n",
		"solve -json -misere squares 30 20 11":      `{"outcome":"win","moves":[{"to":[5,20,11]},{"to":[30,4,11]},{"to":[30,19,11]}]}`,
		"period subtract:2,5,7":                     "Period: 22\nPreperiod: 0\n",
		"table squares 10":                          "0 0\n1 2\n2 5\n3 7\n4 10\n",
		"table -offset 1 squares 5":                 "1 0\n2 2\n3 5\n",
		"--version":                                 "cgt " + version() + "\n",
		"table -misere take:2 7":                    "0 1\n1 4\n2 7\n",
		"table -count -memory 1G squares 1_625":     "158\n",
		"table -grundy octal:0.77 4":                "0 0\n1 1\n2 2\n3 3\n4 1\n",
	} {
		if want[0] == '{' {
			want += "\n"
		}
		if got := cgtCommand(t.Context(), "", strings.Fields(line)...); got != (result{answered, want, ""}) {
			t.Errorf("cgt %s: got %+v, want %q", line, got, want)
		}
	}
}

// The digest is of the b-file of OEIS A030193.
func TestBFile(t *testing.T) {
	got := fmt.Sprintf("%x", sha256.Sum256([]byte(cgtCommand(t.Context(), "", "table", "squares", "8388562").out)))
	if want := "5ae7b8748744d84f1c7a63dba8d6e73363f1dca8450a2933f13abd3f18626ec7"; got != want {
		t.Errorf("the digest is %s, want %s", got, want)
	}
}

func TestErrors(t *testing.T) {
	for status, tests := range map[int]map[string]string{
		misused: {
			"": "no verb", "win nim 1": "not a verb", "-json solve": "before the verb", "solve subtract: 1,3 9": "no spaces", "solve subtract:1 ,3 9": "empty field", "period -max -1 take:1": "-max", "graph octal:9 1": "no point", "solve": "no game", "solve go 1": "not a game",
			"solve -count nim 1": "-count", "solve nim 1 -json": "after the game", "solve nim": "one or more heaps",
			"solve nim -3": "negative", "solve nim 1.5": "whole", "solve nim 1e19": "too large", "solve nim - 1": "only argument",
			"solve nim:3 1": "colon", "solve take 1": "take:3", "solve take:0 1": "at least 1", "solve subtract:1, 3 9": "no spaces",
			"solve subtract:0 1": "amount 0", "solve race:21 1": "race:21,3", "solve race:21,3 1 2": "one running total",
			"solve octal:0.9 1": "0 to 7", "solve chomp": "8x10", "solve chomp 0x3": "empty", "solve chomp 2 3": "write 2x3",
			"solve chomp 1.5x3": "whole", "solve coins": "one or more", "solve coins 1 NaN": "finite", "solve coins 1 -inf": "finite",
			"solve coins 1e999": "too large", "solve -misere coins 1": "misère", "solve -grundy coins 1": "Grundy",
			"solve -grundy -misere nim 1": "misère play; drop -grundy or -misere", "solve -memory lots nim 1": "512MiB", "solve -moves x nim 1": "not a number",
			"table chomp 3": "heaps", "table nim 1,500": "1_500", "table nim -1": "negative", "table -count -grundy nim 1": "-grundy",
			"value": "kind", "value nim 3": "partizan", "value toads": "position", "value -outcome -o a.svg nogo 2x2": "leave one out", "value form {1|": "end of the text", "value toads t.f -json": "after the game",
			"period squares": "no theorem", "period -misere take:3": "-outcomes", "quotient nim": "largest heap", "solve hex:0.G 1": "0 to F", "solve allbut:0 1": "at least 1",
			"period coins": "heaps", "quotient -max -5 octal:0.77": "-max", "period take:3 9": "-max", "graph coins 1": "points",
			"play nim -": "standard input", "play take:0 5": "at least 1", "play chomp 1 2": "row 2",
		},
		failed: {
			"table -memory 1MiB squares 1e9": "raise -memory", "solve chomp 30x30": "more than any machine has", "period -max 100 octal:0.6": "larger -max",
			"graph nim 9 9 9": "500 positions", "solve coins 9e18 1 9e18 1": "does not fit int64; use smaller coins", "solve coins 1e18 0.5 0 1e18": "rounding", "play coins 9e18 1 9e18": "too large",
			"solve -memory 1MiB -moves -1 octal:.77 1e9": "raise -memory or ask for less, as with -moves 0",
			"graph chomp 1000000x1":                      "500 positions", "solve -memory 1MiB chomp 1000000x1": "the bar takes more",
			"solve -misere octal:0.07 1000 1 1 1 1": "in any memory; ask for smaller heaps",
			"period -memory 100kB octal:0.6":        "heaps: over the limit: needs at least",
		},
	} {
		for line, says := range tests {
			got := cgtCommand(t.Context(), "", strings.Fields(line)...)
			if got.status != status || got.out != "" || !strings.HasPrefix(got.errors, "cgt: ") || !strings.Contains(got.errors, says) {
				t.Errorf("cgt %s: got %+v, want status %d and an error that says %q", line, got, status, says)
			}
		}
	}
}

func TestHelpExamplesRun(t *testing.T) {
	t.Chdir(t.TempDir())
	if got := cgtCommand(t.Context(), "", "--help"); got != (result{answered, overview, ""}) {
		t.Errorf("cgt --help: got %+v", got)
	}
	for name := range verbs() {
		help := cgtCommand(t.Context(), "", "help", name)
		_, examples, _ := strings.Cut(help.out, "Examples:\n")
		examples, flags, _ := strings.Cut(examples, "\n\nFlags:\n")
		if help != cgtCommand(t.Context(), "", name, "-h") || !strings.Contains(flags, "-memory") {
			t.Errorf("cgt help %s: got %+v", name, help)
		}
		for example := range strings.Lines(strings.NewReplacer("1e18", "1e9", "1e8", "1e5", "1e10", "1e5", "0.106", "0.77").Replace(examples)) {
			_, line, _ := strings.Cut(example, "cgt ")
			line, _, _ = strings.Cut(line, "|")
			if got := cgtCommand(t.Context(), "[3,9,1,2]", strings.Fields(line)...); got.status != answered || got.out == "" && name != "plot" {
				t.Errorf("%s: got %+v", example, got)
			}
		}
	}
}

func TestGraphMergesOrders(t *testing.T) {
	// 7 has 15 partitions, and a split into unequal parts cannot leave all ones.
	if got := cgtCommand(t.Context(), "", "graph", "grundy", "7"); strings.Count(got.out, "label=") != 14 {
		t.Errorf("got %+v, want 14 positions", got)
	}
}

func TestLongPositionsAreShortened(t *testing.T) {
	got := cgtCommand(t.Context(), strings.Repeat("7\n", 2000), "solve", "nim", "-")
	if want := "Position: heaps 7 7 7 7 7 7 7 7 7 7 ... 7 7 7 (2000 in all)\n"; !strings.HasPrefix(got.out, want) {
		t.Errorf("got %+v, want %q first", got, want)
	}
}

func TestFloatCoinsSaySo(t *testing.T) {
	got := cgtCommand(t.Context(), "", "solve", "-json", "coins", "1e30", "0.5")
	if !strings.Contains(got.out, `"first":1e+30,"second":0.5`) || !strings.Contains(got.errors, "rounded") {
		t.Errorf("got %+v", got)
	}
}

func TestInterrupt(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if got := cgtCommand(ctx, "", "table", "squares", "1e9"); got != (result{failed, "", "cgt: interrupted\n"}) {
		t.Errorf("got %+v", got)
	}
}

type fullDisk struct{}

func (fullDisk) Write([]byte) (int, error) { return 0, errors.New("no space left") }

func TestWriteError(t *testing.T) {
	var errs strings.Builder
	if status := run(t.Context(), []string{"solve", "nim", "1"}, streams{out: fullDisk{}, errors: &errs}); status != failed || errs.Len() == 0 {
		t.Errorf("got status %d and %q", status, &errs)
	}
}

func TestBar(t *testing.T) {
	var screen strings.Builder
	b := &bar{out: &screen}
	b.update(cgt.Progress{Done: 1, Total: 4})
	if screen.Len() > 0 {
		t.Errorf("short work drew %q", &screen)
	}
	b.started = time.Now().Add(-time.Minute)
	b.update(cgt.Progress{Done: 3, Total: 4})
	if _, err := fmt.Fprint(b.before(&screen), "done"); err != nil {
		t.Fatal(err)
	}
	if got := screen.String(); !strings.Contains(got, "75%") || !strings.HasSuffix(got, " \rdone") {
		t.Errorf("the bar is not drawn and then cleared: %q", got)
	}
}

func TestInputCountsAgainstTheLimit(t *testing.T) {
	input := strings.Repeat("7 ", 1_000_000)
	for _, game := range []string{"coins", "nim"} {
		if got := cgtCommand(t.Context(), input, "solve", "-memory", "8MiB", game, "-"); got.status != failed || !strings.Contains(got.errors, "standard input takes more") {
			t.Errorf("%s in 8 MiB: got %+v", game, got)
		}
		if got := cgtCommand(t.Context(), input, "solve", "-memory", "32MiB", game, "-"); got.status != answered {
			t.Errorf("%s in 32 MiB: got %+v", game, got)
		}
	}
}

// liveAtFirstWrite measures the heap when the command starts to print.
type liveAtFirstWrite struct{ bytes uint64 }

func (w *liveAtFirstWrite) Write(p []byte) (int, error) {
	if w.bytes == 0 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		w.bytes = stats.HeapAlloc
	}
	return len(p), nil
}

func TestLongListsOfMovesStayInTheLimit(t *testing.T) {
	var out liveAtFirstWrite
	status := run(t.Context(), strings.Fields("solve -memory 16MiB -moves -1 octal:0.77 2e6"), streams{out: &out, errors: io.Discard})
	if status != answered || out.bytes > 16<<20 {
		t.Errorf("got status %d with %d live bytes", status, out.bytes)
	}
}

func TestLimitAboveTheMachine(t *testing.T) {
	if runtime.GOOS != "linux" || bits.UintSize == 32 {
		t.Skip("needs 64-bit Linux")
	}
	got := cgtCommand(t.Context(), "", strings.Fields("table -memory 60T -grundy squares 4e13")...)
	if got.status != failed || !strings.Contains(got.errors, "the process can have only") || strings.Count(got.errors, "\n") != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestCheckpoint(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, line := range []string{
		"table -checkpoint a squares 100", "table -count -checkpoint a squares 1e6", "table -checkpoint a squares 10",
		"table -grundy -checkpoint b octal:.77 30", "period -json -checkpoint b octal:0.77",
	} {
		args := strings.Fields(line)
		at := slices.Index(args, "-checkpoint")
		got, want := cgtCommand(t.Context(), "", args...), cgtCommand(t.Context(), "", slices.Concat(args[:at], args[at+2:])...)
		if got != want || got.status != answered {
			t.Errorf("%s: got %+v, want %+v", line, got, want)
		}
	}
	if err := os.WriteFile("notes", []byte("a week of notes"), 0o600); err != nil {
		t.Fatal(err)
	}
	for line, want := range map[string]string{
		"table -checkpoint a take:3 9":          "cgt: checkpoint a: invalid input: the file is for another game: SubtractSquare, not Bounded(3);",
		"table -misere -checkpoint a squares 9": "not misère",
		"period -checkpoint b octal:0.07":       "Octal(0.77), not Octal(0.07)",
		"period -checkpoint notes take:3":       "not written by cgt",
		"period -checkpoint notes nim":          "not written by cgt",
	} {
		args := strings.Fields(line)
		path := args[slices.Index(args, "-checkpoint")+1]
		before, _ := os.ReadFile(path)
		got := cgtCommand(t.Context(), "", args...)
		if after, err := os.ReadFile(path); got.status != misused || got.out != "" || !strings.Contains(got.errors, want) || err != nil || !slices.Equal(after, before) {
			t.Errorf("%s: got %+v and %v, want %q and the file as it was", line, got, err, want)
		}
	}
	if got := cgtCommand(t.Context(), "", "table", "-checkpoint", "no/such", "squares", "9"); got.status != failed {
		t.Errorf("in a missing directory: got %+v", got)
	}
}
