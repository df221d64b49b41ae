// Package partizan finds the values of games in which the two players, Left and Right, have different
// moves, and whoever cannot move loses. Values are canonical forms, as in Winning Ways. They add, so
// the values of a position's parts tell who wins the whole, and by which move.
//
//	solver := partizan.NewSolver(partizan.Domineering{})
//	v, err := solver.Value(ctx, "2x3") // {2|-1/2}
//
// # Which call
//
//	What is this position worth?     Solver.Value
//	Who wins?                        Solver.Outcome, Value.Outcome, OutcomeOf
//	By which moves?                  Solver.WinningMoves
//	How do I write a value?          Parse, or Number, Up, Star and Form
//	How do values combine?           Value.Add, Neg, Compare and Equal
//	What is a value made of?         Value.Options, Stops, Birthday and Rat
//	How much does a move matter?     Value.Thermograph, Cool and AtomicWeight
//	How do I transform a value?      Value.Heat, Overheat, NortonProduct and Reduced
//	How do I key a map by value?     Value.Key
//	Are my rules sound?              Solver.Check
//
// # Games
//
// The built-in games are [Domineering], [ToadsAndFrogs], [Clobber], [Hackenbush], [Amazons], [Konane], [NoGo],
// [Snort], [Col] and [TopplingDominoes]. Their positions are strings. A game of your own is a [Game], from two methods or from [Rules]. It gains speed with
// a [Splitter] or a [Canonicalizer].
//
// # Limits and errors
//
// An answer is exact, or it is an error: [ErrInvalid], [ErrOverflow], [ErrLimit], [ErrCycle] or the context's.
//
// No depth of play overflows the stack. Values never change, so they are safe for concurrent use, and
// the package has no global state.
package partizan
