package partizan_test

import (
	"slices"
	"testing"

	"github.com/cgt/cgt/partizan"
)

func TestSpacingWithOneReading(t *testing.T) {
	for _, test := range [][3]string{
		{"hackenbush", "L R E", "LRE"}, {"hackenbush", "\uFEFF LRE \r\n\r\n", "LRE"}, {"hackenbush", "0L1\n0R1\n", "0L1 0R1"},
		{"hackenbush", "0L1 1E2\n2R0", "0L1 1E2 2R0"}, {"hackenbush", "0L1 1R2\n0R3 3L4", "0L1 1R2 0R3 3L4"},
		{"clobber", "x o x", "xox"}, {"clobber", "xo | ox", "xo|ox"}, {"clobber", "| xox |", "xox"}, {"clobber", "\t\tx\to\t\t\n\t\to\tx\n", "xo|ox"},
		{"clobber", "xo ox\nox x.", "xoox|oxx."}, {"domineering", "# . .\n. . .", "#..|..."},
		{"toads", "Tt .. f", "tt..f"}, {"toads", "t\n.\n.\nf\nf\n", "t..ff"}, {"toads", "\n t.f \n \n", "t.f"},
	} {
		solver := partizan.NewSolver(games[test[0]])
		same(t, test[1], must(solver.Value(ctx, test[1]))(t), must(solver.Value(ctx, test[2]))(t))
	}
}

func TestSpacingWithTwoReadings(t *testing.T) {
	for _, test := range [][3]string{
		{"hackenbush", "LR RL", "one stalk or several"}, {"hackenbush", "LR\nRL", "as edges"}, {"hackenbush", "L RL", "several"},
		{"hackenbush", "L\rR", "several"}, {"hackenbush", "L R\nR L", "several"}, {"hackenbush", "0L1 1R2\n0R1 1L2", "one on each line"},
		{"snort", "1-2 2-3\n1-3 3-4", "one on each line"}, {"col", "0-1-2\n0-2-3", "one on each line"},
		{"toads", "t.f\nt.f", "one strip or several"}, {"toads", "t. .f", "several"}, {"toads", "t . f\r\nt . f", "several"}, {"toads", "t\t\tf", "empty cell"},
		{"clobber", "xo ox", "join several with |"}, {"clobber", "xo\u00A0ox|\n", "several"}, {"clobber", "x\t\to\no\t\tx", "empty cell"},
		{"domineering", "..# ...", "one row or several"}, {"amazons", "|x|.|\n|.|o|", "between its squares"}, {"nogo", "x..\r\n\r\n..o", "one board or several"},
	} {
		game := games[test[0]]
		fails(t, test[1], errorOf(partizan.NewSolver(game).Value(ctx, test[1])), partizan.ErrInvalid, test[2])
		equal(t, "the number of moves", len(slices.Collect(game.LeftMoves(test[1]))), 0)
	}
}
