package snapshot

import (
	"sitegraph/internal/base/column"
	"sitegraph/internal/site"
	"sitegraph/ranking"
)

// The powers of the adjacency matrix that can be asked for.
const (
	DefaultPower = 3
	MaxPower     = 32
)

// CheckPower returns an Invalid error for a power out of range, and calls it by that name.
func CheckPower(name string, power int) error {
	if power < 1 || power > MaxPower {
		return site.Errorf(site.Invalid, "%s must be from 1 to %d, not %d", name, MaxPower, power)
	}
	return nil
}

// Sums holds the row and column sums of one power of the adjacency matrix, by node number.
type Sums struct {
	Active, Passive []float64
	Roles           []ranking.Role
}

// Sums returns the sums at that power.
func (s *Snapshot) Sums(power int) (*Sums, error) {
	if err := CheckPower("power", power); err != nil {
		return nil, err
	}
	return s.sumsAt(power), nil
}

func (s *Snapshot) sumsAt(power int) *Sums {
	return Memo(s, "sums", power, 32, func() *Sums {
		active, passive := s.graph().Sums(power)
		return &Sums{active, passive, ranking.Roles(active, passive)}
	})
}

// fill replaces a table's columns of sums and roles.
func (sums *Sums) fill(table *site.Table) {
	table.ActiveSum, table.PassiveSum, table.Role = byPage(table, sums.Active), byPage(table, sums.Passive), column.Labels{}
	for id := range table.Len() {
		if node := table.Node.At(id); node != site.NoNode {
			table.Role.Set(id, sums.Roles[node].String())
		}
	}
}

// NodesAtPower returns other handles on the graph's nodes, whose sums and roles are those of that power.
func (s *Snapshot) NodesAtPower(power int) ([]*site.Page, error) {
	sums, err := s.Sums(power)
	if err != nil {
		return nil, err
	}
	view := s.table.View()
	sums.fill(view)
	return pagesOf(view, &s.nodeIDs), nil
}
