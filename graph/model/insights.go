package model

import (
	"github.com/winegraph/winegraph/internal/analysis/insights"
	"github.com/winegraph/winegraph/kg"
)

// Insights is a selection of reviews to find patterns in.
type Insights struct{ Source insights.Selected }

// GradeAttribute is a descriptor that marks a grade.
type GradeAttribute struct {
	Descriptor        string
	High              bool
	Share, OtherShare float64
}

// AssociationRule leads from descriptors to a grade.
type AssociationRule struct {
	Descriptors               []string
	High                      bool
	Count                     int
	Support, Confidence, Lift float64
}

// FlavourCluster is reviews with like descriptors.
type FlavourCluster struct {
	Count       int
	MeanPoints  *float64
	Descriptors []string
	// Typical holds the first of its reviews.
	Typical []kg.ID
}

// PriceRule is where to part prices.
type PriceRule string

// PriceBand counts the reviews within some prices.
type PriceBand struct {
	Name        string
	From, To    *float64
	Count, High int
}

// CriticAgreement compares two critics.
type CriticAgreement struct {
	Critics                                            []string
	Wines                                              int
	Difference, Gap, SameGrade, Overlap, ChanceOverlap float64
	Pearson, Spearman, Kappa                           *float64
}
