package partizan

import (
	"context"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// A Thermograph shows the stops of a game when each move is taxed by a temperature. All its values are numbers.
type Thermograph struct {
	// Mean is about what each of many copies is worth. The means of a sum add.
	Mean Value
	// Temperature is where the walls meet: what a move is worth. It is -1 for an integer, and minus one over the denominator
	// for another number.
	Temperature Value
	// Left and Right are the walls, as their corners from the temperature -1 up to where they meet. They are straight in between,
	// and above they are one mast at the mean.
	Left, Right []Point
}

// A Point is a corner of a [Thermograph].
type Point struct {
	Temperature, Stop Value
}

// Thermograph returns the thermograph, mean and temperature, in time linear in the distinct subgames and their corners. It returns
// ErrLimit or the context's error.
func (v Value) Thermograph(ctx context.Context, opts ...Option) (Thermograph, error) {
	return calculate(ctx, opts, func(x *exchange) Thermograph {
		graph := x.Thermograph(x.idOf(v))
		var walls [2][]Point
		for side, wall := range graph.Walls {
			for _, s := range wall {
				if s.From.Less(graph.Temperature) {
					walls[side] = append(walls[side], Point{number(s.From), number(s.Value)})
				}
			}
			walls[side] = append(walls[side], Point{number(graph.Temperature), number(graph.Mean)})
		}
		return Thermograph{number(graph.Mean), number(graph.Temperature), walls[forms.Left], walls[forms.Right]}
	})
}

// Cool returns the game in which each move is taxed by t, and which is its mean once t passes its temperature. It simplifies a form for each
// subgame and each of that one's. It returns ErrInvalid unless t is a number of 0 or more, and the errors of [Value.Add].
func (v Value) Cool(ctx context.Context, t Value, opts ...Option) (Value, error) {
	if t.Rat() == nil || t.Outcome() == RightWins {
		return Value{}, job.Invalid("the temperature is %s", job.Brief(t)).Advise("it must be a number of 0 or more")
	}
	return calculate(ctx, opts, func(x *exchange) Value { return x.valueOf(x.Cool(x.idOf(v), t.simple.Number)) })
}

// AtomicWeight returns about how many ups an all-small game is worth. Weights add, and Left wins with 2 or more. It simplifies a form for
// each subgame. It returns ErrInvalid unless [Value.IsAllSmall], and the errors of [Value.Add].
func (v Value) AtomicWeight(ctx context.Context, opts ...Option) (Value, error) {
	if !v.IsAllSmall() {
		return Value{}, job.Invalid("%s is not all-small, so it has no atomic weight", job.Brief(v)).Advise("ask for its thermograph")
	}
	return calculate(ctx, opts, func(x *exchange) Value { return x.valueOf(x.AtomicWeight(x.idOf(v))) })
}
