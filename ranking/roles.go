package ranking

import "fmt"

// meanTolerance is how far, relatively, a sum must exceed the mean to be above
// it. Equal sums, and their mean, can differ in the last bits through rounding.
const meanTolerance = 1e-13

// Role says which of a node's sums are above their mean.
type Role uint8

// The roles.
const (
	Fringe      Role = iota // neither sum
	Hub                     // only the active sum
	Destination             // only the passive sum
	Crossroads              // both
)

// String returns FRINGE, HUB, DESTINATION or CROSSROADS.
func (r Role) String() string {
	if r > Crossroads {
		return fmt.Sprintf("Role(%d)", uint8(r))
	}
	return [...]string{"FRINGE", "HUB", "DESTINATION", "CROSSROADS"}[r]
}

// Roles returns each node's role, given the results of [Graph.Sums]. A sum that
// equals the mean, up to rounding, is not above it.
func Roles(active, passive []float64) []Role {
	if len(active) != len(passive) {
		panic(fmt.Sprintf("ranking: %d active sums but %d passive ones", len(active), len(passive)))
	}
	roles := make([]Role, len(active))
	markAboveMean(roles, active, Hub)
	markAboveMean(roles, passive, Destination)
	return roles
}

// markAboveMean relies on Crossroads being Hub|Destination.
func markAboveMean(roles []Role, sums []float64, role Role) {
	threshold := sum(sums) / float64(len(sums)) * (1 + meanTolerance)
	for v, s := range sums {
		if s > threshold {
			roles[v] |= role
		}
	}
}
