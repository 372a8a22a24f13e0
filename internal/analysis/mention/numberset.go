package mention

// A numberSet is a set of small numbers that is emptied for each page. It has a bit for every number, and lists those
// that it holds, so that emptying it costs no more than filling it did.
type numberSet struct {
	bits    []uint64
	members []int32
}

func newNumberSet(limit int) numberSet { return numberSet{bits: make([]uint64, limit/64+1)} }

func (s *numberSet) has(n int32) bool { return s.bits[n/64]>>(n%64)&1 != 0 }

// add reports whether the number is new.
func (s *numberSet) add(n int32) bool {
	if s.has(n) {
		return false
	}
	s.bits[n/64] |= 1 << (n % 64)
	s.members = append(s.members, n)
	return true
}

func (s *numberSet) clear() {
	for _, n := range s.members {
		s.bits[n/64] = 0
	}
	s.members = s.members[:0]
}
