package cypher

import (
	"maps"
	"math"
	"strconv"
	"strings"
)

// anyExpression skips a token that begins no expression, so that its callers always move on.
func (e *estimator) anyExpression() size {
	before := len(e.rest)
	value := e.expression()
	if len(e.rest) == before {
		e.next()
	}
	return value
}

// expressions reads all that remains, such as a function's arguments.
func (e *estimator) expressions() (values []size) {
	for e.more() {
		if e.rest[0].is(",", "|") || e.atKeyword() {
			e.next()
		} else {
			values = append(values, e.anyExpression())
		}
	}
	return values
}

// anyOf covers every expression that remains.
func (e *estimator) anyOf() size { return joinAll(e.expressions()) }

func joinAll(values []size) (either size) {
	if len(values) == 1 {
		return values[0]
	}
	for _, value := range values {
		either = join(either, value)
	}
	return either
}

func (e *estimator) expression() size {
	value := e.sum()
	for e.more() && e.acceptComparison() {
		e.sum()
		value = numberUpTo(1)
	}
	return value
}

func (e *estimator) acceptComparison() bool {
	switch {
	case e.accept("STARTS", "ENDS"):
		return e.accept("WITH")
	case e.accept("=", "<", ">"):
		e.accept("=", ">", "~")
		return true
	}
	return e.accept("AND", "OR", "XOR", "IN", "CONTAINS", "IS")
}

func (e *estimator) sum() size {
	start := e.rest
	value := e.product()
	for e.more() {
		switch {
		case e.accept("+"):
			value = e.build(plus(value, e.product()), start, adviceValue)
		case e.rest.at(0).is("|") && e.rest.at(1).is("|"):
			e.rest = e.rest[2:]
			value = e.build(plus(value.as(concatenable), e.product()), start, adviceValue)
		case e.accept("-"):
			value = arithmetic("-", value, e.product())
		default:
			return value
		}
	}
	return value
}

func (e *estimator) product() size {
	value := e.power()
	for e.more() && e.rest[0].is("*", "/", "%") {
		value = arithmetic(e.next().text, value, e.power())
	}
	return value
}

func (e *estimator) power() size {
	value := e.operand()
	for e.more() && e.accept("^") {
		value = arithmetic("^", value, e.operand())
	}
	return value
}

func arithmetic(operator string, a, b size) size {
	result := numberUpTo(a.magnitude())
	result.typical = a.typical || b.typical
	switch operator {
	case "-":
		if a.exact && b.exact {
			return exactNumber(a.number - b.number)
		}
		result.number += b.magnitude()
	case "*":
		result.number *= b.magnitude()
	case "^":
		result.number = math.Pow(a.magnitude(), b.magnitude())
	case "%":
		result.number = min(a.magnitude(), b.magnitude())
	case "/":
		if b.exact {
			result.number /= b.magnitude()
		}
	}
	return result
}

func (e *estimator) operand() size {
	switch {
	case !e.more() || e.atKeyword():
		return size{}
	case e.accept("-"):
		return arithmetic("-", exactNumber(0), e.operand())
	case e.accept("+", "NOT"):
		return e.operand()
	}
	peak := e.peak
	e.peak = 0
	value := e.primary()
	// A slice is a view, which keeps the whole of a list that was built for it.
	held := e.peak
	e.peak = max(peak, held)
	for e.more() {
		switch t := e.rest[0]; {
		case t.is(".") && e.rest.at(1).isName():
			value, e.rest = value.field(e.rest[1].text), e.rest[2:]
		case t.is("["):
			value = e.subscript(value, held)
		case t.is("{"):
			value = e.braces(value)
		case t.is(":"):
			e.skipLabels()
		default:
			return value
		}
	}
	return value
}

// skipLabels reads :A|B, but leaves the bar of [x IN list WHERE x:A | x.name].
func (e *estimator) skipLabels() {
	for e.more() && e.rest[0].is(":", "&", "|") {
		_, isVariable := e.variables[e.rest.at(1).text]
		if e.rest[0].is("|") && (isVariable || !e.rest.at(1).isName() || e.rest.at(1).is("CASE") || e.rest.at(2).is("(", ".", "{")) {
			return
		}
		e.next()
		if e.accept("!"); e.rest.at(0).isName() {
			e.next()
		}
	}
}

func (e *estimator) primary() size {
	start := e.rest
	switch t := e.rest.at(0); {
	case t.is("("):
		return e.read(e.enclosed(), e.anyOf)
	case t.is("["):
		return e.brackets()
	case t.is("{"):
		return e.braces(size{})
	case t.is("COLLECT", "COUNT", "EXISTS") && e.rest.at(1).is("{") && !isMap(e.rest[2:]):
		e.next()
		body := e.enclosed()
		row := e.subquery(body)
		if t.is("COLLECT") {
			return collected(e.rowsOf(body), row)
		}
		return numberUpTo(e.rowsOf(body))
	case e.accept("$"):
		return e.parameters[e.next().text]
	case t.kind == stringLiteral:
		return exactText(len(e.next().text) - len(`''`))
	case t.isNumber(), t.is(".") && e.rest.at(1).isNumber():
		return e.number()
	case !t.isName():
		return size{}
	}
	length := 1
	for e.rest.at(length).is(".") && e.rest.at(length+1).isName() {
		length += 2
	}
	value, isVariable := e.variables[start[0].text]
	switch {
	case !isVariable && e.accept("CASE"):
		return e.caseResult()
	case e.rest.at(length).is("("):
		e.rest = e.rest[length:]
		return e.call(start, length)
	case e.next().is("NULL") && !isVariable:
		return size{}
	case !isVariable:
		return storedValue()
	}
	return value
}

// number reads a literal, which the tokenizer splits at its point and at its exponent's sign.
func (e *estimator) number() size {
	text := e.next().text
	if text == "." {
		text += e.next().text
	} else if e.rest.at(0).is(".") && e.rest.at(1).isNumber() {
		text += e.next().text + e.next().text
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return exactNumber(float64(n))
	}
	if strings.HasSuffix(strings.ToLower(text), "e") && e.rest.at(0).is("+", "-") {
		text += e.next().text + e.next().text
	}
	if n, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64); err == nil {
		return exactNumber(n)
	}
	return numberUpTo(math.Inf(1))
}

func (e *estimator) caseResult() (result size) {
	for e.more() && !e.accept("END") {
		if e.accept("THEN", "ELSE") {
			result = join(result, e.expression())
		} else if !e.accept("WHEN") {
			e.anyExpression()
		}
	}
	return result
}

// subscript reads list[i] or list[from..to].
func (e *estimator) subscript(list size, held float64) size {
	start := e.rest
	inside := e.enclosed()
	if isLoop(inside) { // It follows a word that is no variable.
		e.rest = start
		return e.brackets()
	}
	dots := inside.find(func(i int) bool { return inside[i].is(".") && inside.at(i+1).is(".") })
	if dots < 0 {
		if e.read(inside, e.anyOf).typical {
			return list.typicalPart()
		}
		return list.part()
	}
	from, to := e.read(inside[:dots], e.anyOf), e.read(inside[dots+2:], e.anyOf)
	items := list.items
	switch open := len(inside) == dots+2; {
	case open && from.exact && from.number < 0:
		items = from.magnitude()
	case to.exact && to.number >= 0:
		if items = to.number; from.exact && from.number > 0 {
			items = max(items-from.number, 0)
		}
	case from.typical && to.typical: // A window that moves with a loop.
		items = fewItems
	}
	if items < list.items {
		typical := list.bytes / list.items
		list.bytes, list.items = min(list.bytes, max(held, list.part().bytes+items*typical)), items
	}
	return list
}

// brackets reads a list, a list comprehension or a pattern comprehension.
func (e *estimator) brackets() size {
	start := e.rest
	inside := e.enclosed()
	if isLoop(inside) {
		return e.build(e.read(inside, e.comprehension), start, adviceLoop)
	}
	bar := inside.find(func(i int) bool { return inside[i].is("|") && !inside.at(i+1).is("|") && !inside.at(i-1).is("|") })
	if bar >= 0 && (inside[0].is("(") || inside.at(1).is("=")) {
		return collected(e.rowsOf(inside), e.read(inside, e.lastExpression))
	}
	return e.build(e.read(inside, func() size {
		list := size{kind: concatenable}
		for _, item := range e.expressions() {
			list.add(item)
		}
		return list
	}), start, adviceValue)
}

func (e *estimator) lastExpression() size {
	values := append([]size{{}}, e.expressions()...)
	return values[len(values)-1]
}

// isMap tells what follows an opening brace from a subquery.
func isMap(ts tokens) bool {
	return len(ts) < 2 || ts[0].is(".", "}") || ts[0].isName() && ts[1].is(":", ",", "}")
}

// braces reads a map, a projection of base, or the body of CALL.
func (e *estimator) braces(base size) size {
	start := e.rest
	inside := e.enclosed()
	if !isMap(inside) {
		outer := e.variables
		e.variables = maps.Clone(outer)
		e.read(inside, e.query)
		outer.merge(e.variables)
		e.variables = outer
		return size{}
	}
	return e.build(e.read(inside, func() size {
		object := size{kind: concatenable}
		for e.more() {
			switch key := e.rest[0].text; {
			case e.accept(","):
			case e.rest.at(1).is(":"):
				e.rest = e.rest[2:]
				object.addField(key, e.expression())
			case e.accept("."):
				if key = e.next().text; key == "*" {
					object.add(base)
				} else {
					object.addField(key, base.field(key))
				}
			default:
				object.addField(key, e.anyExpression())
			}
		}
		return object
	}), start, adviceValue)
}
