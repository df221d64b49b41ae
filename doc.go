// Package cgt solves two-player games of perfect information: who wins, by which
// move, and with what Grundy value or score.
//
// Write the rules as one function, or pick a built-in rule set, and ask a [Solver].
// It chooses the fastest exact method that it has.
//
//	// Take 1, 3 or 4 stones. Whoever cannot move loses.
//	game := cgt.Rules(func(heap int) (moves []int) {
//		for _, take := range []int{1, 3, 4} {
//			if take <= heap {
//				moves = append(moves, heap-take)
//			}
//		}
//		return moves
//	})
//	move, err := cgt.NewSolver(game).BestMove(ctx, 10) // 7
//
// # Terms
//
// A position is a value of any type, and a move is the position that it leads to.
// A position's [Outcome] is for the player to move. In normal play a player with no
// move loses; in misère play ([WithMisere]) that player wins. Endless play is a draw.
// The Grundy value of a position, a [Nimber], is the size of the Nim heap that
// plays like it. Its remoteness is the number of moves left under best play.
//
// # Which call
//
//	Who wins?                        Solver.Outcome
//	By which moves?                  Solver.WinningMoves
//	What is the best move?           Solver.BestMove, GoodMove and RankedMoves
//	What should a bot play in time?  Solver.ChooseMove
//	Is there a mate in n? By what?   Solver.WinsWithin, RankedWithin
//	How does best play go on?        Solver.Line, Solver.Remoteness
//	What is the Grundy value?        Solver.Grundy; where play repeats, Solver.Smith
//	Which positions can follow?      Solver.Positions, Solver.LosingPositions
//	What does the game look like?    Solver.WriteDOT
//	Are my rules sound?              Solver.Check
//	And for all heaps up to n?       NewOutcomeTable, NewGrundyTable
//	And for all positions?           Solver.SolveAll
//	Do the values repeat?            FindPeriod, FindArithmeticPeriod, FindOutcomePeriod
//	Do they seem to?                 GrundyTable.ApparentPeriod
//	How do misère sums play?         NewQuotient, Solver.Genus
//	Who gains how many points?       ScoringSolver.Margin, Totals, GoodMove and Line
//	Can I keep the results?          Solver.Save and Load, WithCheckpoint
//	Is this a legal move?            Solver.IsMove
//	What was that move?              Actions.Action, TakeOf, BiteOf, EndOf
//	What is a nim product?           Nimber.Mul
//	Why was that slow?               Solver.LastMethod, Solver.Stats
//	What went wrong?                 errors.Is, Explain
//
// # Games
//
// The built-in games on one heap are [SubtractSquare], [Bounded], [Subtraction],
// [SubtractionSeq], [AllBut] and [Race]. Those on [Piles] are [Nim], [Octal],
// [Hexadecimal], [GrundysGame] and [Chomp]. [CoinRow] is played for points.
//
// A game of your own is a [Game], from a method or from [Rules], [Actions], [SplitInTwo] or [SplitHeaps], or
// a [ScoringGame]. [Heaps] and [Sum] play games side by side, and [Regular] gives a rule
// for heaps a proved period. A game gains other
// endings with a [Referee], and speed with a [Canonicalizer], a [Splitter], a [Bounder], an [Estimator] or an
// [Indexer]. A type that embeds a built-in game gets only its Moves, and is searched.
// A large search can use [WithWorkers] and [WithEviction]. An [Enumerator] can be
// solved whole, saved, and then served from any number of goroutines; package
// [github.com/cgt/cgt/rank] helps to write one.
//
// For the values of games in which the two players have different moves, see package
// [github.com/cgt/cgt/partizan].
//
// # Promises
//
// An answer is exact, or it is an error: a limit is never read as a draw, a loss or
// zero. Two calls may guess, and say so: ChooseMove and ApparentPeriod. No depth of play
// overflows the stack. A job stays within its memory limit ([WithMemoryLimit]). It ends in a
// fraction of a second once its context does, plus the time to write its checkpoint if it has one.
// The package never prints, never modifies a caller's slice, and has no mutable global state.
package cgt
