package ranking

import (
	"math"
	"slices"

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
	share   []float64 // what each node of x sends along each of its edges
	tallies []tally   // by block
	workers []worker

	// These are worked out from x before each sweep.
	mass, jumping float64
	handed        []float64 // what reaches each of the heirs
}

// tally holds the sums over a block's nodes.
type tally struct{ mass, share, change float64 }

// worker is the scratch space of one core.
type worker struct {
	share   []float64 // a copy of the solver's, in which it may change a block
	arrived []float64 // for the nodes of that block
}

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
		transition: t, restart: restart, x: x, share: floats.MulTo(make([]float64, len(x)), x, t.split),
		tallies: make([]tally, len(t.blocks)), handed: make([]float64, len(t.heirs)),
		workers: make([]worker, workersFor((len(t.blocks)+waveCount-1)/waveCount)),
	}
	longest := 0
	for i, b := range t.blocks {
		s.tallies[i], longest = tally{mass: sum(b.of(x)), share: sum(b.of(s.share))}, max(longest, b.end-b.first)
	}
	inParallel(len(s.workers), len(s.workers), func(_, i int) {
		s.workers[i] = worker{slices.Clone(s.share), make([]float64, longest)}
	})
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
		inParallel(len(s.workers), (len(s.blocks)-wave+waveCount-1)/waveCount, func(worker, place int) {
			w, i := &s.workers[worker], wave+place*waveCount
			b := s.blocks[i]
			s.follow(b, s.land(b, w), w.share, allShares)
			// The worker's copy gets its old shares back, since results must not depend on which worker ran this block.
			copy(b.of(w.share), b.of(s.share))
			s.tallies[i] = s.accept(b, w.arrived, s.share)
		})
		inParallel(len(s.workers), len(s.workers), func(_, worker int) {
			for i := wave; i < len(s.blocks); i += waveCount {
				copy(s.blocks[i].of(s.workers[worker].share), s.blocks[i].of(s.share))
			}
		})
	}
	return s.total().change / s.mass
}

// step does one step of power iteration, and returns how far x moved (L1). No relax may follow it.
func (s *solver) step() float64 {
	s.prepare()
	next := s.workers[0].share
	inParallel(len(s.workers), len(s.blocks), func(worker, i int) {
		w, b := &s.workers[worker], s.blocks[i]
		s.follow(b, s.land(b, w), s.share, exactly)
		s.tallies[i] = s.accept(b, w.arrived, next)
	})
	s.share, s.workers[0].share = next, s.share
	return s.total().change / s.mass
}

// prepare works out what goes otherwise than along edges.
func (s *solver) prepare() {
	s.mass = s.total().mass
	if s.jumping = s.damping * sumAt(s.x, s.deadEnds); s.restart == noRestart {
		s.jumping += (1 - s.damping) * s.mass
	}
	for i, heir := range s.heirs {
		s.handed[i] = s.damping * sumAt(s.x, heir.sources)
	}
}

// land returns what reaches a block's nodes by jumps and through Only, in the worker's scratch space.
func (s *solver) land(b block, w *worker) []float64 {
	arrived := floats.ScaleTo(w.arrived[:b.end-b.first], s.jumping, b.of(s.jump))
	if b.first <= s.restart && s.restart < b.end {
		arrived[s.restart-b.first] += (1 - s.damping) * s.mass
	}
	for i := s.firstHeir(b.first); i < len(s.heirs) && s.heirs[i].node < b.end; i++ {
		arrived[s.heirs[i].node-b.first] += s.handed[i]
	}
	return arrived
}

// exactly stands for allShares in a step of power iteration, which renews no share and takes no short cut.
const exactly = -1

// follow adds what reaches a block's nodes along edges. In a Gauss–Seidel sweep, each node's share is brought up to
// date at once. Nearly all the time is spent here.
func (s *solver) follow(b block, arrived, share []float64, allShares float64) {
	start, sources := s.in.start[b.first:b.end+1], s.in.items
	split, own, damping := b.of(s.split), b.of(share), s.damping
	for i := range arrived {
		passed := 0.0
		switch row := sources[start[i]:start[i+1]]; {
		case s.weights != nil:
			passed = dotAt(share, row, s.weights[start[i]:])
		case len(row) > sumBlock:
			passed = s.sumLongRow(b.first+i, share, allShares)
		default: // A call for each short row would cost a quarter more.
			for _, u := range row {
				passed += share[u]
			}
		}
		if arrived[i] += damping * passed; allShares != exactly {
			own[i] = arrived[i] * split[i]
		}
	}
}

// sumLongRow sums the shares that reach a node. For a page in the menu, it is quicker to take those that don't from the
// sum of all. That is left to the early sweeps, and to cases where the difference is well above the rounding error.
func (s *solver) sumLongRow(v int, share []float64, allShares float64) float64 {
	if others, inMenu := s.menu[v]; inMenu && allShares != exactly {
		if passed := allShares - sumAt(share, others); passed > allShares/16 {
			return passed
		}
	}
	return sumAt(share, s.in.row(v))
}

// accept makes what arrived a block's part of x, and sets its shares.
func (s *solver) accept(b block, arrived, shares []float64) (t tally) {
	x, split, share := b.of(s.x), b.of(s.split), b.of(shares)
	for i, value := range arrived[:len(x)] {
		t.change += math.Abs(value - x[i])
		x[i], share[i] = value, value*split[i]
	}
	t.mass, t.share = sum(x), sum(share)
	return t
}
