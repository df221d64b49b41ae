package cgt

import "github.com/cgt/cgt/internal/solve"

// Stats is what a solver holds.
type Stats struct {
	// Positions counts those with a stored result, each once. Of tables and memos that
	// may overlap, it counts the largest.
	Positions int64
	Bytes     int64 // memory counted against the limit
}

// Stats returns what the solver held after its last query. It does not wait for a query
// that is running. A solver keeps its results after an error, and drops them only when a
// query needs their room, and never those from [Solver.SolveAll] or [Solver.Load].
func (solver *Solver[S]) Stats() Stats { return statsOf(solver.core.get()) }

// Stats is [Solver.Stats].
func (solver *ScoringSolver[S, T]) Stats() Stats { return statsOf(solver.core.get()) }

func statsOf(engine solve.Solver) Stats {
	positions, bytes := engine.Stats()
	return Stats{positions, bytes}
}

// LastMethod returns the method that has answered the last query, or was the last to try, and the reason why a faster
// one has not, if one has given up. It does not wait for a query that is running.
//
// Both are for people to read, and may change between releases. The method is "lookup" for a result that was known, "rule set" for
// a built-in game's formula or table, "sum", "Smith values", "Grundy search", "alpha-beta", "exhaustive", "retrograde",
// "guess" for such a move of [Solver.ChooseMove], or "" before the first query.
func (solver *Solver[S]) LastMethod() (method, reason string) { return solver.core.get().LastMethod() }

// LastMethod is [Solver.LastMethod].
func (solver *ScoringSolver[S, T]) LastMethod() (method, reason string) {
	return solver.core.get().LastMethod()
}
