package alphabeta

import (
	"math"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/job"
	"github.com/cgt/cgt/internal/table"
)

// deepest is the longest win that deepening looks for. Without an end it would go on and on in a game that is drawn.
const deepest = 1 << 10

// Deepen spends about so much work on finding an end of the game that one player can force soon, and returns what
// is then known. It deepens the two questions, of a win and of a loss within so many moves, in turns.
func (s *Search) Deepen(root game.Position, work int64) (table.Bounds, error) {
	end := s.Work() + work
	b, err := s.begin(root)
	for err == nil && !s.isAnswered(b) && max(b.Hi, -b.Lo) > table.Won-deepest && s.Work() < end {
		t := b.Hi // a win in one more move than has been ruled out
		if -b.Lo > b.Hi {
			t = b.Lo + 1
		}
		before := s.Work()
		b, err = s.round(root, t, (end-before)/int64(len(s.workers))+1)
		s.balance.add(t > 0, s.Work()-before, b.Settle(t))
	}
	return b, err
}

// isAnswered reports whether deepening has come to its end.
func (s *Search) isAnswered(b table.Bounds) bool {
	_, hasLength := b.Length()
	return hasLength || b.IsExact() || b.Outcome() != job.Unknown && !s.NeedsLength
}

// LookNear is [Search.Deepen] beside a search to the end of the game, whose order of moves it leaves as it is.
func (s *Search) LookNear(root game.Position, work int64) (table.Bounds, error) {
	s.looksNear = true
	defer func() { s.looksNear = false }()
	return s.Deepen(root, work)
}

// Imbalance returns how many times as much work one of those questions has taken as the other, since the query began. A
// player who is losing has few ways to try for a win, so that is near 1 in an even game, and mostly past 3 in one that is won.
func (s *Search) Imbalance() float64 {
	return math.Exp(math.Abs(s.balance.afterWin+s.balance.afterLoss) / 2)
}

// A balance has the log of that ratio after the last answer to each question, since the deeper one always costs more.
type balance struct {
	onWins, onLosses    int64
	afterWin, afterLoss float64
}

func (b *balance) add(isOnWin bool, work int64, isAnswered bool) {
	const some = 256 // work, which says little yet
	spent, after := &b.onLosses, &b.afterLoss
	if isOnWin {
		spent, after = &b.onWins, &b.afterWin
	}
	*spent += work
	if isAnswered {
		*after = math.Log(float64(b.onWins+some) / float64(b.onLosses+some))
	}
}
