package cypher

import "maps"

// settlingSteps is how many steps of a reduce are followed before steady growth is extrapolated.
const settlingSteps = 4

// isLoop reports whether the tokens begin as in [x IN list].
func isLoop(ts tokens) bool { return ts.at(0).isName() && ts.at(1).is("IN") }

// loopHead reads `x IN list`.
func (e *estimator) loopHead() (name string, list size) {
	name = e.next().text
	e.next()
	return name, e.expression()
}

// step reads the body of a loop, which is all that remains, with some variables set.
func (e *estimator) step(values scope, reader func() size) size {
	outer := e.variables
	e.variables = maps.Clone(outer)
	maps.Copy(e.variables, values)
	e.steps += len(outer) / 16
	e.loops++
	defer func() { e.variables, e.loops = outer, e.loops-1 }()
	return e.read(e.rest, reader)
}

// comprehension reads `x IN list WHERE condition | result`. Since one item may hold nearly all of
// a list's data, the body is read for the largest item once, and for a typical one many times.
func (e *estimator) comprehension() size {
	name, list := e.loopHead()
	resultFor := func(item size) size {
		return e.step(scope{name: item}, func() size {
			if e.accept("WHERE") {
				e.expression()
			}
			if len(e.rest) == 0 {
				return item
			}
			return e.lastExpression()
		})
	}
	largest, typical := resultFor(list.part()), resultFor(list.typicalPart())
	result := listOf(list.items, typical)
	result.bytes += max(largest.bytes-typical.bytes, 0)
	result.largest = &largest
	return result
}

// predicate reads the arguments of all, any, none or single.
func (e *estimator) predicate() size {
	name, list := e.loopHead()
	e.step(scope{name: list.part()}, e.anyOf)
	return numberUpTo(1)
}

// reduction reads `total = initial, x IN list | next`. It follows the steps for as long as each
// adds more than the one before.
func (e *estimator) reduction() size {
	accumulator := e.next().text
	e.accept("=")
	total := e.expression()
	e.accept(",")
	name, list := e.loopHead()
	e.accept("|")
	nextAfter := func(total, item size) size {
		return e.step(scope{accumulator: total, name: item}, func() size {
			next := e.expression()
			e.anyOf() // The condition of allReduce.
			return next
		})
	}
	total = join(total, nextAfter(total, list.part()))
	var growth float64
	for done := 1.0; done < list.items && e.err == nil; done++ {
		before, lastGrowth := total, growth
		total = nextAfter(before, list.typicalPart())
		if growth = total.bytes - before.bytes; done >= settlingSteps && growth <= lastGrowth {
			return extrapolate(maxDetail, before, total, list.items-done-1)
		}
	}
	return total
}
