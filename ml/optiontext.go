package ml

// Text reads any value that valid accepts; wanted says what that is.
func (o *Options) Text(name, fallback, wanted string, valid func(string) bool) string {
	return read(o, name, fallback, wanted, func(text string) (string, bool) { return text, valid(text) })
}
