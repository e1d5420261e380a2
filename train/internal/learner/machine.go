package learner

import (
	"reflect"
	"unsafe"

	"gorgonia.org/gorgonia"
)

// compile returns a function that evaluates the graph on the calling thread.
//
// gorgonia's RunAll, for CUDA's sake, locks its thread and works on another.
// With every core busy, that thread queues behind an actor while a core idles.
// Run has no such hand-over, but the program that it takes is in an unexported field.
func compile(expression *gorgonia.ExprGraph) func() error {
	machine := gorgonia.NewTapeMachine(expression)
	field := reflect.ValueOf(machine.Prog()).Elem().FieldByName("instructions")
	program := []reflect.Value{reflect.NewAt(field.Type(), unsafe.Pointer(field.UnsafeAddr())).Elem()}
	run := reflect.ValueOf(machine.Run)
	return func() error {
		defer machine.Reset()
		err, _ := run.Call(program)[0].Interface().(error)
		return err
	}
}
