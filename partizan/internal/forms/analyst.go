package forms

// An Analyst finds the thermographs and the weights of forms, and keeps those of their subgames until it is closed.
type Analyst struct {
	*Table
	graphs  *memo[Thermograph]
	weights *memo[ID]
	shapes  *memo[Shape]
}

// NewAnalyst returns one that has looked at no form.
func (t *Table) NewAnalyst() Analyst {
	return Analyst{t, newMemo[Thermograph](t), newMemo[ID](t), newMemo[Shape](t)}
}

// Close releases its memory.
func (a Analyst) Close() {
	a.graphs.close()
	a.weights.close()
	a.shapes.close()
}

// A Shape sums up the subgames of a form.
type Shape struct {
	// RemoteStar is past all the nimbers among them. Any larger nimber compares with the form as that one does.
	RemoteStar int64
	// Size counts those that are not simple, once for each way to reach them, up to 2^30.
	Size       int32
	IsAllSmall bool
}

// Shape returns that of a form.
func (a Analyst) Shape(g ID) Shape {
	if a.IsSimple(g) {
		s := a.AsSimple(g)
		return Shape{RemoteStar: (s.Star | 1) + 1, IsAllSmall: s.Number.Sign() == 0}
	}
	return a.shapes.of(g, 2*memoBytes, func() Shape {
		shape := Shape{Size: 1, IsAllSmall: true}
		for side := Left; side <= Right; side++ {
			for _, option := range a.Options(g, side) {
				below := a.Shape(option)
				shape.RemoteStar = max(shape.RemoteStar, below.RemoteStar)
				shape.Size = min(shape.Size, 1<<30-below.Size) + below.Size
				shape.IsAllSmall = shape.IsAllSmall && below.IsAllSmall
			}
		}
		return shape
	})
}
