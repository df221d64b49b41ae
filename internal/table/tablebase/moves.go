package tablebase

import (
	"encoding/binary"
	"hash/crc32"
	"slices"

	"github.com/cgt/cgt/internal/game"
	"github.com/cgt/cgt/internal/position"
)

// bindMoves returns a function that shows yield each move from a position, with a checksum of all else that the move gives.
func bindMoves(r *game.Rules, yield func(to game.Position, reward uint64) bool) func(game.Position) {
	var b []byte
	switch {
	case r.Leaves != nil:
		return func(heap game.Position) {
			// Each move counts as one to the empty heap, with its parts for the reward.
			for parts := range r.Leaves(heap.Int()) {
				b = b[:0]
				for _, part := range slices.Sorted(slices.Values(parts)) {
					b = binary.AppendVarint(b, int64(part))
				}
				if !yield(position.Int(0), uint64(crc32.ChecksumIEEE(b))) {
					return
				}
			}
		}
	case r.IsScoring():
		return r.Moves.Bind(func(to game.Position, reward game.Reward) bool {
			b = append(r.Scale.Append(b[:0], reward.Gain), 0)
			if reward.Again {
				b[len(b)-1] = 1
			}
			return yield(to, uint64(crc32.ChecksumIEEE(b)))
		})
	}
	return r.Moves.Bind(func(to game.Position, _ game.Reward) bool { return yield(to, 0) })
}
