package partizan

import (
	"context"

	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/partizan/internal/forms"
)

// Cool returns the game in which each move is taxed by t, and which is its mean once t passes its temperature. Above -1, the cooled parts of a sum add up to the
// cooled sum. It simplifies a form for each subgame and each of that one's. It returns ErrInvalid unless t is a number of -1 or more, and the errors of [Value.Add].
func (v Value) Cool(ctx context.Context, t Value, opts ...Option) (Value, error) {
	if t.form != nil || !t.simple.IsNumber() || t.simple.Number.Less(forms.Int(-1)) {
		return Value{}, job.Invalid("the temperature is %s", job.Brief(t)).Advise("it must be a number of -1 or more")
	}
	return calculate(ctx, opts, func(x *exchange) Value { return x.valueOf(x.Cool(x.idOf(v), t.simple.Number)) })
}

// Heat returns the game in which each move gains t, until a number is reached. T may be any value.
// It costs a [Value.Add] for each option of each subgame, and has its errors.
func (v Value) Heat(ctx context.Context, t Value, opts ...Option) (Value, error) {
	return calculate(ctx, opts, func(x *exchange) Value { return x.valueOf(x.Heat(x.idOf(v), x.idOf(t))) })
}

// Overheat returns v overheated from s to t: each move gains t, until an integer n is reached, which becomes n times s.
// It costs what [Value.Heat] does, and has its errors.
func (v Value) Overheat(ctx context.Context, s, t Value, opts ...Option) (Value, error) {
	return calculate(ctx, opts, func(x *exchange) Value { return x.valueOf(x.Overheat(x.idOf(v), x.idOf(s), x.idOf(t))) })
}

// NortonProduct returns v times a unit. An integer gives so many copies, and if the unit is positive, the product of a sum is the sum of the products.
// It costs a [Value.Heat] for each option of the unit, and has its errors.
func (v Value) NortonProduct(ctx context.Context, unit Value, opts ...Option) (Value, error) {
	return calculate(ctx, opts, func(x *exchange) Value { return x.valueOf(x.NortonProduct(x.idOf(v), x.idOf(unit))) })
}

// Reduced returns the reduced canonical form: the simplest value that differs from v by an infinitesimal.
// It costs two of [Value.Heat], and has its errors.
func (v Value) Reduced(ctx context.Context, opts ...Option) (Value, error) {
	return calculate(ctx, opts, func(x *exchange) Value { return x.valueOf(x.Reduced(x.idOf(v))) })
}
