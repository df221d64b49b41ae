package game

// Direct has listers for the two loops that do nothing with a move but look up its index. Packing each move, and
// one more call, would make those two fifths slower. They are nil unless the game has an index.
type Direct struct {
	// ListMoves and ListUnmoves add the indexes of stand-ins to a list.
	ListMoves, ListUnmoves func(*IndexList) func(from Position)
	// MarkValues is nil for a game with symmetries or points.
	MarkValues func(*ValueMarks) func(from Position)
}

// An IndexList takes the indexes of moves. It can sift them by a state of two bits for each index.
type IndexList struct {
	Indexes []int    // of which the first N are listed
	Rewards []Reward // beside those, in a game for points
	N       int
	Size    int // of the game's index, or 0 once the list has ended

	States []uint64 // 32 in a word; an index past their end has the state 0
	// These have a bit for each state: those that are listed, those at which the list has enough, and those that it has met.
	Keeps, Stops, Seen uint64

	// MakeRoom is called for an index that is out of range, or that there is no room for. It reports whether it can now be added.
	MakeRoom func(standIn Position, index int) bool
}

func (l *IndexList) hasRoom(index int) bool {
	return uint(index) < uint(l.Size) && uint(l.N) < uint(len(l.Indexes))
}

// Add takes the index of a stand-in, and reports whether more are wanted.
func (l *IndexList) Add(standIn Position, index int) (more bool) {
	return (l.hasRoom(index) || l.MakeRoom(standIn, index)) && l.add(index)
}

// add has no branch for whether the index stays, since that could not be predicted.
func (l *IndexList) add(index int) (more bool) {
	seen := uint64(1)
	if word := uint(index) >> 5; word < uint(len(l.States)) {
		seen = 1 << (l.States[word] >> (2 * index & 63) & 3)
	}
	l.Indexes[l.N] = index
	l.N += int(-(l.Keeps & seen) >> 63)
	l.Seen |= seen
	return l.Stops&seen == 0
}

// ValueMarks collect the Grundy values below 64 that a position can move to.
type ValueMarks struct {
	Entries []uint8 // by index, the value plus one
	Seen    uint64
	// Credit counts moves down. Once it is used up they all go to Other, which can thus poll.
	Credit int
	// Other takes a move that has no such value, and reports whether more are wanted.
	Other func(move Position, index int) bool
}

// mark reports whether a move has a small value, and so needs nothing else.
func (m *ValueMarks) mark(index int) bool {
	m.Credit--
	if uint(index) >= uint(len(m.Entries)) || m.Credit < 0 {
		return false
	}
	v := m.Entries[index] - 1
	if v >= 64 {
		return false
	}
	m.Seen |= 1 << v
	return true
}
