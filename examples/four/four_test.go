package four_test

import (
	"context"
	"fmt"

	"github.com/cgt/cgt"
	"github.com/cgt/cgt/examples/four"
)

func Example() {
	solver := cgt.NewSolver(four.New(6, 4), cgt.WithWorkers(2))
	fmt.Println(solver.Outcome(context.Background(), four.Board{}))
	fmt.Println(solver.Remoteness(context.Background(), four.Board{}))
	// Output:
	// loss <nil>
	// 24 <nil>
}
