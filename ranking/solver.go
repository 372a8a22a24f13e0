package ranking

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

const (
	noRestart = -1 // the restart node of a surfer who jumps
	waveCount = 8
)

// A solver computes a surfer's stationary distribution. It sweeps blocks of nodes on all cores.
//
// Its time goes into reading memory, so a sweep passes over each vector once. For that, x is not scaled back to a sum of
// 1 after each sweep: what jumps is worked out from the sum that x has, which has the same effect.
type solver struct {
	*transition
	restart int // where the surfer goes in place of a random jump, or noRestart

	x       []float64
	share   []float64   // what each node of x sends along each of its edges, with the damping taken off
	fresh   []float64   // the shares that the blocks in progress have made, which no other block may see yet
	tallies []tally     // by block
	scratch [][]float64 // for each worker, a value for each node of a block

	// These are worked out from x before each sweep.
	mass, jumping, restarting float64
	handed                    []float64 // what reaches each of the heirs
}

// tally holds the sums over a block's nodes.
type tally struct{ mass, share, change float64 }

// solve returns the surfer's distribution within the tolerance (L1), starting
// from x, which it overwrites.
func (t *transition) solve(x []float64, restart int, tolerance float64) []float64 {
	s := newSolver(t, x, restart)
	// Gauss–Seidel sweeps converge faster, so they come first. Power iteration comes last, because it treats all nodes
	// alike, and its change·d/(1-d) bounds the error. For d near 1, rounding could keep that bound above the tolerance,
	// so each loop also stops after the number of sweeps that guarantees convergence from any start.
	d := t.damping
	enough := tolerance * (1 - d) / d
	for worst, last := 2.0, 0.0; worst > tolerance; worst *= d {
		change := s.relax()
		if change <= enough || change*change <= enough*last { // at this rate, the next will do
			break
		}
		last = change
	}
	for worst := 2.0; worst > tolerance; worst *= d {
		if s.step() <= enough {
			break
		}
	}
	floats.Scale(1/s.total().mass, x)
	return x
}

func newSolver(t *transition, x []float64, restart int) *solver {
	s := &solver{
		transition: t, restart: restart, x: x,
		share: floats.MulTo(make([]float64, len(x)), x, t.split), fresh: make([]float64, len(x)),
		tallies: make([]tally, len(t.blocks)), handed: make([]float64, len(t.heirs)),
	}
	floats.Scale(t.damping, s.share)
	for i, b := range t.blocks {
		s.tallies[i] = tally{mass: sum(b.of(x)), share: sum(b.of(s.share))}
	}
	for range workersFor(len(t.blocks)) {
		s.scratch = append(s.scratch, make([]float64, min(len(x), mostBlockNodes)))
	}
	return s
}

// total adds up the blocks' tallies, in their order.
func (s *solver) total() (all tally) {
	for _, t := range s.tallies {
		all = tally{all.mass + t.mass, all.share + t.share, all.change + t.change}
	}
	return all
}

// relax is a block Gauss–Seidel sweep, with the same fixed point as step. Blocks run in waves, and a node sees the new
// shares of the earlier waves and of those before it in its block. Adjacent blocks, which have the most edges between
// them, are in different waves. It returns how far x moved (L1).
func (s *solver) relax() float64 {
	s.prepare()
	for wave := range min(waveCount, len(s.blocks)) {
		allShares := s.total().share
		inParallel(len(s.scratch), (len(s.blocks)-wave+waveCount-1)/waveCount, func(worker, place int) {
			i := wave + place*waveCount
			b, tl := s.blocks[i], s.tiles[i]
			passed := s.land(b, s.scratch[worker])
			tl.gatherFar(passed, s.share)
			for _, v := range tl.long {
				passed[v-b.first] += s.sumLongRow(v, allShares)
			}
			s.gatherNear(b, tl, passed)
			s.tallies[i] = s.accept(b, passed)
		})
		for i := wave; i < len(s.blocks); i += waveCount {
			copy(s.blocks[i].of(s.share), s.blocks[i].of(s.fresh))
		}
	}
	return s.total().change / s.mass
}

// step does one step of power iteration, and returns how far x moved (L1). It adds up each row in the same way, so
// nodes with the same row get the same bits.
func (s *solver) step() float64 {
	s.prepare()
	inParallel(len(s.scratch), len(s.blocks), func(worker, i int) {
		b := s.blocks[i]
		passed := s.land(b, s.scratch[worker])
		for place := range passed {
			passed[place] += s.sumRow(b.first + place)
		}
		s.tallies[i] = s.accept(b, passed)
	})
	s.share, s.fresh = s.fresh, s.share
	return s.total().change / s.mass
}

// prepare works out what goes otherwise than along edges.
func (s *solver) prepare() {
	s.mass = s.total().mass
	s.jumping, s.restarting = s.damping*sumAt(s.x, s.deadEnds), (1-s.damping)*s.mass
	if s.restart == noRestart {
		s.jumping += s.restarting
	}
	for i, heir := range s.heirs {
		s.handed[i] = s.damping * sumAt(s.x, heir.sources)
	}
}

// land returns what reaches a block's nodes by jumps and through Only, in the scratch space.
func (s *solver) land(b block, scratch []float64) []float64 {
	passed := floats.ScaleTo(scratch[:b.end-b.first], s.jumping, b.of(s.jump))
	if b.first <= s.restart && s.restart < b.end {
		passed[s.restart-b.first] += s.restarting
	}
	for i := s.firstHeir(b.first); i < len(s.heirs) && s.heirs[i].node < b.end; i++ {
		passed[s.heirs[i].node-b.first] += s.handed[i]
	}
	return passed
}

// gatherNear adds what comes from within a block, and brings each node's fresh share up to date at once.
func (s *solver) gatherNear(b block, tl *tile, passed []float64) {
	own, split, start := b.of(s.fresh), b.of(s.split), s.in.start[b.first:b.end]
	copy(own, b.of(s.share))
	fresh, damping := s.fresh, s.damping
	for i, near := range tl.near {
		first := start[i] + int(near.skip)
		row := s.in.items[first : first+int(near.count)]
		if s.weights != nil {
			passed[i] += dotAt(fresh, row, s.weights[first:])
		} else {
			passed[i] += sumFew(fresh, row)
		}
		own[i] = damping * passed[i] * split[i]
	}
}

func (s *solver) sumRow(v int) float64 {
	if s.weights != nil {
		return dotAt(s.share, s.in.row(v), s.weights[s.in.start[v]:])
	}
	return sumAt(s.share, s.in.row(v))
}

// sumLongRow is sumRow for the early sweeps. For a page in the menu, it is quicker to take the shares that don't reach it
// from the sum of all, as long as the difference is well above the rounding error.
func (s *solver) sumLongRow(v int, allShares float64) float64 {
	if others, inMenu := s.menu[v]; inMenu && s.weights == nil {
		if passed := allShares - sumAt(s.share, others); passed > allShares/16 {
			return passed
		}
	}
	return s.sumRow(v)
}

// accept makes what was passed a block's part of x, and sets its fresh shares.
func (s *solver) accept(b block, passed []float64) (t tally) {
	x, split, fresh, damping := b.of(s.x), b.of(s.split), b.of(s.fresh), s.damping
	change := 0.0
	for i, value := range passed[:len(x)] {
		change += math.Abs(value - x[i])
		x[i], fresh[i] = value, damping*value*split[i]
	}
	return tally{sum(x), sum(fresh), change}
}
