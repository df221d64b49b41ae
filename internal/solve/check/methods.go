package check

import (
	"reflect"

	"github.com/cgt/cgt/internal/job"
)

// Methods are the type of a user's game, and the optional interfaces that it may implement.
type Methods struct {
	Game     reflect.Type
	Optional []reflect.Type
}

// Hidden refuses a game that lacks an interface which a pointer to it has.
func (m Methods) Hidden() error {
	pointer := PointerTo(m.Game)
	for _, ability := range m.Optional {
		if m.Game.Implements(ability) || !pointer.Implements(ability) {
			continue
		}
		for method := range ability.Methods() {
			if _, isSeen := m.Game.MethodByName(method.Name); !isSeen {
				return job.Invalid("the solver cannot see %s: it has a pointer receiver, and %v was passed by value", method.Name, m.Game).
					Advise("pass a pointer")
			}
		}
	}
	return nil
}

// PointerTo returns the type that has all the methods which are declared for t.
func PointerTo(t reflect.Type) reflect.Type {
	if t.Kind() == reflect.Pointer {
		return t
	}
	return reflect.PointerTo(t)
}

// Misnamed refuses a method that has the name of an optional one, but is not that. It may
// have another purpose, so only Check and SolveAll ask.
func (m Methods) Misnamed() error {
	t := m.Game
	for _, ability := range m.Optional {
		want, isPosition := ability.MethodByName("Position")
		if endgame, isEndgame := ability.MethodByName("IsEndgame"); isEndgame {
			want, isPosition = endgame, false
		} else if !isPosition {
			want = ability.Method(0)
		}
		got, exists := PointerTo(t).MethodByName(want.Name)
		// A game may well have a Position for another purpose, so only one that maps an index to a position counts.
		if exists && !t.Implements(ability) && (!isPosition || mapsAlike(got.Type, want.Type)) {
			return job.Invalid("the solver cannot see %s: %v has a method of that name but is not a %v", want.Name, t, ability).
				Advise("compare their methods")
		}
	}
	return nil
}

// mapsAlike compares a type's method, which has a receiver, with one of an interface that takes one value and returns two.
func mapsAlike(got, want reflect.Type) bool {
	return got.NumIn() == 2 && got.In(1) == want.In(0) && got.NumOut() == 2 && got.Out(0) == want.Out(0)
}
