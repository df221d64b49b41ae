// Package file is the form of results on disk, which docs/format.md describes: a stream of
// compressed frames, each checked before any of it is used, and the values in it.
package file

import (
	"cmp"

	"github.com/cgt/cgt/internal/job"
)

const (
	magic   = "\x89cgt"
	version = 2
)

// Content is what a file is for. The numbers are stored.
type Content uint8

// The kinds of file.
const (
	Results Content = iota + 1
	OutcomeTable
	GrundyTable
	OutcomeCheckpoint
	ValueCheckpoint
	WholeCheckpoint
)

func (c Content) String() string {
	return cmp.Or(map[Content]string{
		Results:           "a solver's saved results",
		OutcomeTable:      "a table of outcomes",
		GrundyTable:       "a table of Grundy values",
		OutcomeCheckpoint: "a checkpoint of the outcomes of heaps",
		ValueCheckpoint:   "a checkpoint of the Grundy values of heaps",
		WholeCheckpoint:   "a checkpoint of SolveAll",
	}[c], "of an unknown kind")
}

// A Header says whose results a file holds.
type Header struct {
	Content Content
	Misere  bool
	Game    string // a built-in rule set with its parameters, or "" for a user's
	Key     string // as position.Type.Signature gives it
	Score   string // the kind of number that points are, or "" if the game is won or lost
}

func (h Header) write(w *Writer) {
	w.Uint(uint64(h.Content))
	w.Bool(h.Misere)
	w.Text(h.Game)
	w.Text(h.Key)
	w.Text(h.Score)
}

// expect reads a header, and refuses any other than h.
func (h Header) expect(r *Reader) error {
	saved := Header{Content(r.Below(256)), r.Bool(), r.Name(len(h.Game)), r.Name(len(h.Key)), r.Name(len(h.Score))}
	const advice = "use the file that was made for this, or solve it again"
	game := func(h Header) string { return job.Brief(cmp.Or(h.Game, "a game that is not built in")) }
	switch {
	case r.Err() != nil:
		return r.Err()
	case saved.Game != h.Game:
		return job.Invalid("the file is for another game: %s, not %s", game(saved), game(h)).Advise(advice)
	case saved.Misere != h.Misere:
		play := map[bool]string{false: "normal", true: "misère"}
		return job.Invalid("the file is for %s play, not %s", play[saved.Misere], play[h.Misere]).Advise(advice)
	case saved.Content != h.Content:
		return job.Invalid("the file is %v, not %v", saved.Content, h.Content).Advise(advice)
	case saved.Score != h.Score:
		return job.Invalid("the file is for a game %s, not one %s", saved.played(), h.played()).Advise(advice)
	case saved.Key != h.Key:
		return job.Invalid("the file has keys of the type %s, not %s", job.Brief(saved.Key), job.Brief(h.Key)).Advise(advice)
	}
	return nil
}

func (h Header) played() string {
	if h.Score == "" {
		return "that is won or lost"
	}
	return "with scores of the type " + job.Brief(h.Score)
}
