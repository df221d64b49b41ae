package main

import (
	"context"
	"flag"
)

// A verb defines its flags, and returns what to do once they are parsed.
type verb struct {
	define       func(c *call, flags *flag.FlagSet) func(context.Context) error
	help         string
	readsOwnArgs bool // its first argument need not be a GAME
}

const overview = `Usage: cgt VERB [flags] GAME ARGS...

Verbs:
  solve     who wins a position, and by which moves
  table     the losing heaps, or the Grundy values, up to a size
  period    the proved period of the Grundy values, or of wins and losses
  quotient  the misère quotient
  value     the value of a partizan game, such as Domineering
  plot      a picture of the Grundy values, or of the losing pairs of heaps
  play      a game against the solver
  graph     the game graph, for Graphviz
  version   the version of cgt

Games and their ARGS:
  squares HEAP...         take a square number from a heap
  take:K HEAP...          take 1 to K
  subtract:1,3,4 HEAP...  take one of these amounts; 1..5 is a range
  allbut:2,3 HEAP...      take any amount but these
  nim HEAP...             take any number
  octal:0.77 HEAP...      the octal game with this code; [3] repeats for ever
  hex:0.3F HEAP...        the hexadecimal game with this code
  grundy HEAP...          split a heap into two unequal ones
  race:N,K [TOTAL]        add 1 to K to a total; reaching N wins
  chomp 8x10              Chomp on a bar of rows by columns, or on row lengths
  coins VALUE...          take a coin from either end of a row

A lone - in place of ARGS reads them from standard input.
"cgt help VERB" shows a verb's flags and examples.
`

func verbs() map[string]verb {
	return map[string]verb{
		"solve": {define: defineSolve, help: `Usage: cgt solve [flags] GAME ARGS...

Prints the position, who wins, and the winning moves. With -input, the numbers are
  list           one position
  counted        a count, and then a position of so many
  cases          a number of cases, and for each a count and a position
  lines          a position on each line
  counted-lines  a number of positions, and then a position on each line
Without it they are one position, and are refused if they have another likely
reading, as 12,345 has. Brackets around the list, or -input list, settle that.

Examples:
  cgt solve nim 5 7
  cgt solve -misere take:2 17
  cgt solve -grundy -json octal:0.77 1e18
  cgt solve -misere octal:0.77 1e18 77
  cgt solve -genus octal:0.07 14
  cgt solve chomp 8x10
  echo '[3,9,1,2]' | cgt solve coins -
`},
		"table": {define: defineTable, help: `Usage: cgt table [flags] GAME N

Prints the losing heaps in 0..N as an OEIS b-file: lines of an index and a heap.

Examples:
  cgt table squares 100
  cgt table -offset 1 squares 100
  cgt table -count squares 1e8
  cgt table -grundy octal:0.137 50
  cgt table -count -checkpoint squares.cgt squares 1e10
`},
		"period": {define: definePeriod, help: `Usage: cgt period [flags] GAME

Proves the least period and preperiod of the Grundy values of a nim, take:,
subtract:, allbut:, octal: or hex: game, and the saltus by which they rise, if any.
It exits with status 1 if there is no proof within -max. With -apparent it gives
the period that a table of any game on heaps shows, which proves nothing.

Examples:
  cgt period subtract:2,5,7
  cgt period -json octal:0.77
  cgt period hex:0.3F
  cgt period -apparent -max 1000 octal:0.77
  cgt period -outcomes -misere subtract:4,6,11,14
  cgt period -max 1e9 -checkpoint 106.cgt octal:0.106
`},
		"quotient": {define: defineQuotient, help: `Usage: cgt quotient [flags] GAME [N]

Prints the misère quotient of all sums of heaps up to N. Without N it proves the
whole quotient of a take:, subtract:, octal: or hex: game, and its period.

Examples:
  cgt quotient octal:0.77
  cgt quotient -json octal:0.07 33
`},
		"value": {define: defineValue, readsOwnArgs: true, help: `Usage: cgt value [flags] KIND POSITION

Prints the canonical value of a position in which Left and Right have different
moves, who wins, its mean and temperature, and its atomic weight if it has one.
If a part cannot be had, it prints the rest, says why, and exits with status 1.

Kinds and their positions:
  domineering 2x3        rows by columns, or a shape such as '..#|...'
  toads tt..ff           Toads and Frogs
  clobber 'xox|ox.'      Left is x
  hackenbush LRE         a stalk, or edges such as 0L1 1E2 2R0
  amazons 'x..#|...o'    # is a blocked square
  konane '.ox.|xo..'
  nogo 2x9               an empty board, or rows of x, o, . and #
  snort 3x4              the same, or a graph as paths such as 1x-2-3 2-4
  col 3x4                as snort
  toppling lrre          Toppling Dominoes; e is for either player
  form '{2|0} + ^*'      values, their sums and differences
Join rows with | or /. A position that could be one or several, as LR RL could,
is refused.

Examples:
  cgt value domineering 4x4
  cgt value -outcome nogo 1x24
  cgt value -json toads ttt..ff
  cgt value -o thermograph.svg domineering 2x8
`},
		"plot": {define: definePlot, readsOwnArgs: true, help: `Usage: cgt plot -o FILE [flags] GAME N
       cgt plot -o FILE [flags] -

Draws the Grundy values of the heaps 0 to N, with their period if one is proved,
or a b-file on standard input. FILE ends in .svg, .png or .pdf. An old one is
replaced only by a whole new picture.

Examples:
  cgt plot -o kayles.svg octal:0.77 200
  cgt plot -o squares.png -title Squares squares 1e5
  cgt plot -o pairs.pdf -pairs -misere octal:0.77 60
`},
		"play": {define: definePlay, help: `Usage: cgt play [flags] GAME ARGS...

Plays a game against the solver. At the prompt, type a move, "hint" or "quit".

Examples:
  cgt play nim 3 4 5
  cgt play -second chomp 4x6
  cgt play coins 3 9 1 2
`},
		"graph": {define: defineGraph, help: `Usage: cgt graph [flags] GAME ARGS...

Writes the game graph in Graphviz's DOT language. Losing positions are red and
winning moves are bold. A graph may have 500 positions and 2,500 moves.

Examples:
  cgt graph chomp 2x3 | dot -Tsvg -o chomp.svg
  cgt graph -misere take:2 7
`},
	}
}
