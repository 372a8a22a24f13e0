package fetch

import (
	"context"
	"time"

	"golang.org/x/sync/semaphore"
)

// A site's large pages tend to come together, such as the letters of an index. A fast server sends them quicker than
// they can be parsed, and they would all wait in memory. So they wait in the network instead, until there is room.
const (
	largePage = 256 << 10 // bytes from which a body needs room
	roomBytes = 6 << 20   // for all such bodies together; a larger one takes it all

	// A body waits for this share of its timeout at most, so that slow downloads can't hold up the others for long.
	patienceShare = 30
)

// A claim is the room that one request holds, from before its body is read until it is parsed.
type claim struct {
	room  *semaphore.Weighted
	bytes int64
}

// take waits for room for a body of that size. A request that no Parser made has a nil claim, and doesn't wait.
func (c *claim) take(ctx context.Context, size int, timeout time.Duration) {
	if c == nil || c.bytes > 0 {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, timeout/patienceShare)
	defer cancel()
	if bytes := int64(min(size, roomBytes)); c.room.Acquire(ctx, bytes) == nil {
		c.bytes = bytes
	}
}

func (c *claim) release() {
	if c.bytes > 0 {
		c.room.Release(c.bytes)
	}
}
