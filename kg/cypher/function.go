package cypher

import (
	"math"
	"strings"
)

// call reads a function's arguments. Its name is the first tokens of start.
func (e *estimator) call(start tokens, nameLength int) size {
	var name strings.Builder
	for _, t := range start[:nameLength] {
		name.WriteString(strings.ToLower(t.text))
	}
	inside := e.enclosed()
	switch name := name.String(); {
	case name == "reduce", name == "allreduce":
		failed := e.err != nil
		total := e.read(inside, e.reduction)
		if !failed && e.err != nil && e.steps <= maxEstimateSteps {
			e.err, total.bytes = nil, math.Inf(1) // The whole reduce is what to rewrite.
		}
		return e.build(total, start, adviceReduce)
	case isLoop(inside) && (name == "all" || name == "any" || name == "none" || name == "single"):
		return e.read(inside, e.predicate)
	}
	var arguments []size
	e.read(inside, func() size {
		arguments = e.expressions()
		return size{}
	})
	result, isNew := resultOf(name.String(), arguments)
	result.typical = joinAll(arguments).typical
	if isNew {
		e.build(result, start, adviceValue)
	}
	return result
}

// resultOf estimates what a function returns. isNew is false for a number, for a part of an
// argument, for a range, which is computed as it is read, and for an aggregate, which Neo4j counts.
func resultOf(function string, arguments []size) (result size, isNew bool) {
	given := len(arguments)
	either := joinAll(arguments)
	arguments = append(arguments, size{}, size{}, size{})
	first, second, third := arguments[0], arguments[1], arguments[2]
	switch function {
	case "collect", "collect_list":
		return collected(manyItems, first), false
	case "range":
		return rangeOf(first, second, third), false
	case "head", "last", "coll.min", "coll.max":
		return first.part(), false
	case "coalesce", "nullif", "min", "max", "tail":
		return either, false
	case "size", "length", "cardinality", "char_length", "character_length", "coll.indexof", "string.indexof":
		return numberUpTo(first.items), false
	case "count", "id":
		return numberUpTo(manyItems), false
	case "sum":
		return numberUpTo(manyItems * first.magnitude()), false
	case "tointeger", "tointegerornull", "tofloat", "tofloatornull":
		if first.kind == concatenable {
			return numberUpTo(math.Pow(10, first.bytes)), false
		}
		return numberUpTo(first.magnitude()), false
	case "abs", "avg", "ceil", "floor", "round", "sign", "sqrt", "log", "log10", "rand", "isempty", "exists",
		"percentilecont", "percentiledisc", "stdev", "stdevp":
		return numberUpTo(max(first.magnitude(), 1)), false
	case "exp":
		return numberUpTo(math.Exp(first.magnitude())), false
	case "timestamp":
		return numberUpTo(math.Inf(1)), false
	case "left":
		return shortened(first, second), true
	case "substring":
		return shortened(first, third), true
	case "replace":
		return replaced(first, second, third), true
	case "string.regexreplace":
		return replaced(first, size{}, third), true
	case "string.join":
		return textOf(first.bytes + first.items*second.bytes), true
	case "split":
		const wordBytes = 4
		words := listOf(first.bytes/wordBytes+1, textOf(wordBytes))
		words.largest = new(textOf(first.bytes))
		return words, true
	case "coll.flatten":
		first.items, first.largest = first.bytes/slotBytes, nil
		return first, true
	case "coll.insert":
		return plus(first, listOf(1, third)), true
	case "tostring", "tostringornull":
		return textOf(first.bytes), true
	}
	if given == 0 || either.kind < unknownKind {
		either = join(either, storedValue())
	}
	return either.as(either.kind), true
}

func textOf(bytes float64) size { return size{kind: concatenable, bytes: bytes, items: bytes} }

func shortened(text, length size) size {
	if length.exact {
		return textOf(min(text.bytes, length.magnitude()))
	}
	return textOf(text.bytes)
}

func replaced(text, search, replacement size) size {
	if search.exact && search.bytes > 0 {
		return textOf(text.bytes * max(replacement.bytes/search.bytes, 1))
	}
	return textOf(text.bytes + (text.bytes+1)*replacement.bytes)
}

func rangeOf(from, to, step size) size {
	span := from.magnitude() + to.magnitude()
	if from.exact && to.exact {
		span = math.Abs(to.number - from.number)
	}
	if step.exact {
		span /= max(step.magnitude(), 1)
	}
	return listOf(span+1, numberUpTo(max(from.magnitude(), to.magnitude())))
}
