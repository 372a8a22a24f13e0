package layout

import (
	"cmp"
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"
)

// None is the parent of a root, and the ring of a circle that lies outside all rings.
const None = -1

// Branch is a circle of a radial tree. Its parent must be on an inner ring.
type Branch struct {
	Parent int
	Ring   int // 0 is the middle
	Radius float64
}

// Radial lays out a forest on rings, so that each subtree has a sector to itself. A crowded ring widens to a band,
// and no circles overlap. It also returns the radii of rings 1, 2 and so on.
func Radial(ctx context.Context, branches []Branch) (places []r2.Vec, rings []float64, err error) {
	count := 1
	for _, b := range branches {
		count = max(count, b.Ring+1)
	}
	members := make([][]int, count+1) // the last are the outsiders
	for i, b := range branches {
		ring := b.Ring
		if ring == None {
			ring = count
		}
		members[ring] = append(members[ring], i)
	}
	angles := sectors(branches, members[:count])
	for k, i := range members[count] {
		angles[i] = 2 * math.Pi * (float64(k) + 0.5) / float64(len(members[count]))
	}
	steps := float64(count - 1 + min(len(members[count]), 1))
	gap := 0.8 * Radius / max(steps, 1)

	places = make([]r2.Vec, len(branches))
	edge := gather(places, branches, members[0])
	for _, ring := range members[1:] {
		if err := ctx.Err(); err != nil {
			return nil, nil, err
		}
		slices.SortStableFunc(ring, func(a, b int) int { return cmp.Compare(angles[a], angles[b]) })
		var middle float64
		middle, edge = band(places, branches, angles, ring, edge, max(gap, roomy(branches, ring)-edge))
		rings = append(rings, middle)
	}
	return places, rings[:count-1], nil
}

// roomy returns a radius at which a ring's circles are not cramped, within what an inner ring can be given.
func roomy(branches []Branch, ring []int) (radius float64) {
	for _, i := range ring {
		radius += 0.7 * branches[i].Radius
	}
	return min(radius, 0.35*Radius)
}

// sectors returns the angle of each circle. A subtree's sector is as wide as its leaves need.
func sectors(branches []Branch, rings [][]int) []float64 {
	widths, total := make([]float64, len(branches)), 0.0
	for _, ring := range slices.Backward(rings) {
		for _, i := range ring {
			b := branches[i]
			if b.Ring > 0 { // an inner ring is shorter, so a circle on it takes a wider angle
				widths[i] = max(widths[i], b.Radius/float64(min(b.Ring, 4)))
			}
			if b.Parent == None {
				total += widths[i]
			} else {
				widths[b.Parent] += widths[i]
			}
		}
	}
	angles, next, nextRoot := make([]float64, len(branches)), make([]float64, len(branches)), 0.0
	for _, i := range slices.Concat(rings...) {
		free := &nextRoot
		if parent := branches[i].Parent; parent != None {
			free = &next[parent]
		}
		next[i], angles[i] = *free, 2*math.Pi*(*free+widths[i]/2)/cmp.Or(total, 1)
		*free += widths[i]
	}
	return angles
}

// gather packs the circles of the middle on a spiral, and returns how far out they reach.
func gather(places []r2.Vec, branches []Branch, middle []int) (edge float64) {
	slices.SortStableFunc(middle, func(a, b int) int { return cmp.Compare(branches[b].Radius, branches[a].Radius) })
	taken, turn := newGrid(branches, middle), 0.0
	for _, i := range middle {
		d := disc{radius: branches[i].Radius * breathing}
		for ; taken.hits(d); turn++ {
			d.center = Polar(taken.side/8*math.Sqrt(turn), turn*goldenAngle)
		}
		taken.add(d)
		places[i], edge = d.center, max(edge, r2.Norm(d.center)+d.radius)
	}
	return edge
}

// band puts each circle at its angle, as near to the ring as it finds room. It moves the ring out until all of that
// is clear of the last one's edge, and returns the ring's radius and its own outer edge.
func band(places []r2.Vec, branches []Branch, angles []float64, ring []int, last, gap float64) (middle, edge float64) {
	for middle = last + gap; ; {
		inner := middle
		edge = middle
		taken := newGrid(branches, ring)
		for _, i := range ring {
			d := disc{Polar(middle, angles[i]), branches[i].Radius * breathing}
			distance := middle
			for try := 1; taken.hits(d); try++ {
				distance = middle + float64((try+1)/2*(try%2*2-1))*d.radius/2
				d.center = Polar(distance, angles[i])
			}
			taken.add(d)
			places[i], inner, edge = d.center, min(inner, distance-d.radius), max(edge, distance+d.radius)
		}
		lack := last + gap/2 - inner
		if lack <= 0 {
			return middle, edge
		}
		middle += lack/2 + gap/8
	}
}

func newGrid(branches []Branch, members []int) grid {
	radii := make([]float64, len(members))
	for k, i := range members {
		radii[k] = branches[i].Radius
	}
	return gridFor(radii)
}
