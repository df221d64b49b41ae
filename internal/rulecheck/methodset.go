package rulecheck

import (
	"reflect"

	"github.com/cgt/cgt/internal/job"
)

// MethodSet looks for methods of the optional interfaces that a type assertion on a game
// of type t misses.
func MethodSet(t reflect.Type, optional ...reflect.Type) error {
	pointer := t
	if t.Kind() != reflect.Pointer {
		pointer = reflect.PointerTo(t)
	}
	for _, ability := range optional {
		name := ability.Method(0).Name
		_, named := pointer.MethodByName(name)
		switch {
		case t.Implements(ability):
		case pointer.Implements(ability):
			return job.Invalid("the solver cannot see %s: it has a pointer receiver, and %v was passed by value; pass a pointer", name, t)
		case named:
			return job.Invalid("the solver cannot see %s: %v has a method of that name but is not a %v; compare their methods", name, t, ability)
		}
	}
	return nil
}
