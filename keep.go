package cgt

import (
	"context"
	"io"
)

// Save writes all that the solver knows, for [Solver.Load]: the results of searches, of
// [Solver.SolveAll], of earlier loads, and a built-in game's tables. It takes a call of Moves for each position of
// your own game, and a few megabytes; with a key function, some 20 bytes for each. The
// file is compressed, and any platform and later release can read it.
//
// After a large search it first finds again the small results which that has not stored, so that Load can compare them too. That
// takes three or four times as long as the search, and the solver then holds about five times the positions. If those do not fit, or if [WithEviction] has dropped results, the
// file needs [WithTrustedFiles].
//
// [Smith] values are left out, and are found again when they are needed.
//
// Keys may be made of numbers, strings, arrays, structs and [Piles], exported or not. A pointer or
// an interface in one is [ErrInvalid]. Save also returns the writer's error, and after any error
// it may have written part of a file.
func (solver *Solver[S]) Save(ctx context.Context, w io.Writer) error {
	return solver.core.get().Save(ctx, w)
}

// Load adds the results in a file from [Solver.Save], in linear time, and reads nothing past its end.
// They count against the memory limit and are never dropped, except that of two misère quotients of your rule it keeps the one that covers more heaps. Queries that they answer are lookups, as
// [Solver] describes, and other queries search only where they end.
//
// It returns [ErrInvalid] for a file that is cut short or damaged, of a newer format, or saved with
// another type of key, play convention or built-in game. It returns [ErrLimit] if the results do not fit,
// and the reader's error. After any error the solver is as it was. Where it has loaded or solved the whole
// game before, there must be room for those results, the file's, and the two merged.
//
// Load also runs your rules on every stored position, at a call of Moves each, on the workers. It returns
// ErrInvalid if any moves, results, keys or indexes have changed, or if it cannot find the positions, as when
// they hold interfaces and the game is no [Enumerator]. [WithTrustedFiles] skips that.
func (solver *Solver[S]) Load(ctx context.Context, r io.Reader) error {
	return solver.core.get().Load(ctx, r)
}

// Save is [Solver.Save].
func (solver *ScoringSolver[S, T]) Save(ctx context.Context, w io.Writer) error {
	return solver.core.get().Save(ctx, w)
}

// Load is [Solver.Load]. It also refuses a file with another type of score, or other gains.
func (solver *ScoringSolver[S, T]) Load(ctx context.Context, r io.Reader) error {
	return solver.core.get().Load(ctx, r)
}
