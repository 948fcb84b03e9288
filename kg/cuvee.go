package kg

// Cuvee is the same wine over the years.
type Cuvee struct {
	Identity
	Name string
}

var cuveeSchema = declare[Cuvee, struct{}](KindCuvee,
	field("name", func(c *Cuvee) *string { return &c.Name }),
)
