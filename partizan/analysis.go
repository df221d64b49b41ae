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
		graph := x.NewAnalyst().Thermograph(x.idOf(v))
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

// AtomicWeight returns about how many ups an infinitesimal is worth. Weights add, and Left wins with 2 or more. It simplifies a form for each subgame.
//
// Every value that [Value.IsAllSmall] has a weight. For another infinitesimal it finds one by the same rule, and proves it
// at the cost of a sum. It returns ErrInvalid if that fails or the value is no infinitesimal, and the errors of [Value.Add].
func (v Value) AtomicWeight(ctx context.Context, opts ...Option) (Value, error) {
	const advice = "ask for its thermograph"
	if left, right := v.Stops(); left.Outcome() != PreviousWins || right.Outcome() != PreviousWins {
		return Value{}, job.Invalid("%s is no infinitesimal, so it has no atomic weight", job.Brief(v)).Advise(advice)
	}
	return calculate(ctx, opts, func(x *exchange) Value {
		g, analyst := x.idOf(v), x.NewAnalyst()
		weight := analyst.AtomicWeight(g)
		if !v.IsAllSmall() && !analyst.HasWeight(g, weight) {
			x.Fail(job.Invalid("%s is not all-small, and the rule for those gives it no atomic weight", job.Brief(v)).Advise(advice))
		}
		return x.valueOf(weight)
	})
}
