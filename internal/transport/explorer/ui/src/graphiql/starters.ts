/** The tabs of a first visit. */
export const starters = [
  `# Ctrl-Enter runs it, and Ctrl-Space completes.
# A key goes under Headers:
#   {"Authorization": "Bearer KEY"}
query Shelf {
  wines(
    filter: {
      country: ["Italy"]
      descriptors: { all: ["cherry"], none: ["oak"] }
    }
    orderBy: { field: POINTS, direction: DESC }
    first: 5
  ) {
    totalCount
    nodes {
      title
      points
      price
      similar(first: 2) {
        reason
        wine {
          title
        }
      }
    }
  }
}
`,
  `query Varieties {
  reviewStats(groupBy: VARIETY, first: 10) {
    name
    count
    meanPoints
    distinctive(first: 3) {
      descriptor {
        name
      }
      lift
    }
  }
}
`,
  `query Analyze {
  analyze(text: "Black cherry and violets, with firm tannins and no oak. Drink 2028-2035.") {
    mentions {
      negated
      descriptor {
        name
      }
    }
    predictions {
      task
      value
      probability
    }
  }
}
`,
];
