package fleet

import (
	"context"
	"errors"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// setUp makes what the broker lacks, and leaves what it has as it is, so an operator can give it replicas.
//
// Only a crawl does this, and workers wait for it. If several clients make a stream at the same moment, NATS 2.9 may
// refuse one of them, or leave a queue that delivers nothing.
func (c *Conn) setUp(ctx context.Context) (jetstream.Stream, error) {
	_, err := c.js.ObjectStore(ctx, bucketName)
	if errors.Is(err, jetstream.ErrBucketNotFound) {
		_, err = c.js.CreateObjectStore(ctx, jetstream.ObjectStoreConfig{Bucket: bucketName, TTL: objectLife})
	}
	if err != nil {
		return nil, err
	}
	stream, err := c.js.Stream(ctx, streamName)
	if errors.Is(err, jetstream.ErrStreamNotFound) {
		stream, err = c.js.CreateStream(ctx, jetstream.StreamConfig{
			Name: streamName, Subjects: []string{jobsSubject + "*"}, Retention: jetstream.WorkQueuePolicy, MaxAge: time.Hour,
		})
	}
	if err != nil {
		return nil, err
	}
	if err := setUpConsumer(ctx, stream, Fetch); err != nil {
		return nil, err
	}
	return stream, setUpConsumer(ctx, stream, Render)
}

func setUpConsumer(ctx context.Context, stream jetstream.Stream, queue Queue) error {
	_, err := stream.Consumer(ctx, string(queue))
	if errors.Is(err, jetstream.ErrConsumerNotFound) {
		_, err = stream.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: string(queue), FilterSubject: jobsSubject + string(queue),
			AckPolicy: jetstream.AckExplicitPolicy, AckWait: ackWait, MaxAckPending: -1,
		})
	}
	return err
}

// awaitConsumer waits until a crawl has set up the queue, also through a restart of the broker.
// The consumer goes by its name, so it still serves if the broker loses it and a crawl makes it anew.
func (c *Conn) awaitConsumer(ctx context.Context, queue Queue) (jetstream.Consumer, error) {
	for first := true; ; first = false {
		consumer, err := c.js.Consumer(ctx, streamName, string(queue))
		missing := errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound)
		if err == nil || first && !missing || !pause(ctx, retryInterval) {
			return consumer, err
		}
	}
}
