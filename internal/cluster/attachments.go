package cluster

import (
	"bytes"
	"context"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"maps"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// objectLife clears away the chunks of uploads that were cut off.
const objectLife = time.Hour

// attachmentStore keeps in the object store just the attachments that open tasks need.
type attachmentStore struct {
	conn   *Conn
	id     jobID
	store  jetstream.ObjectStore
	stream jetstream.Stream

	mu    sync.Mutex
	items map[string]*attachment
}

type attachment struct {
	users    int // these two are guarded by the attachmentStore's lock
	lastUsed time.Time

	mu     sync.Mutex
	stored *jetstream.ObjectInfo // nil if it is not on the server
}

// hold keeps an attachment from being cleared until release is called.
func (s *attachmentStore) hold(name string) (release func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	item := s.items[name]
	if item == nil {
		item = new(attachment)
		s.items[name] = item
	}
	item.users++
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		item.users, item.lastUsed = item.users-1, time.Now()
	}
}

// put uploads a held attachment unless it is there. In doubt, it asks the server.
func (s *attachmentStore) put(ctx context.Context, name string, data []byte, doubt bool) (err error) {
	s.mu.Lock()
	item := s.items[name]
	s.mu.Unlock()
	item.mu.Lock()
	defer item.mu.Unlock()
	ctx, cancel := s.conn.attempt(ctx, len(data))
	defer cancel()
	if item.stored != nil && time.Since(item.stored.ModTime) < objectLife/2 {
		if doubt {
			_, err = s.store.GetInfo(ctx, name)
		}
		if !errors.Is(err, jetstream.ErrObjectNotFound) {
			return err
		}
	}
	meta := jetstream.ObjectMeta{Name: name, Opts: &jetstream.ObjectMetaOptions{ChunkSize: uint32(s.conn.partSize())}}
	item.stored, err = s.store.Put(ctx, meta, bytes.NewReader(data))
	return err
}

// tidy removes the attachments that no task has needed for a while.
func (s *attachmentStore) tidy(ctx context.Context) {
	s.mu.Lock()
	items := maps.Clone(s.items)
	s.mu.Unlock()
	for name, item := range items {
		s.mu.Lock()
		idle := item.users == 0 && time.Since(item.lastUsed) > s.conn.pulse && item.mu.TryLock()
		s.mu.Unlock()
		if !idle {
			continue
		}
		if item.stored != nil {
			s.purge(ctx, item.stored)
			item.stored = nil
		}
		s.mu.Lock()
		if item.users == 0 {
			delete(s.items, name)
		}
		s.mu.Unlock()
		item.mu.Unlock()
	}
}

// purge stands in for the store's Delete, which leaves a marker for every object there ever was.
func (s *attachmentStore) purge(ctx context.Context, object *jetstream.ObjectInfo) {
	ctx, cancel := s.conn.attempt(ctx, 0)
	defer cancel()
	for _, subject := range []string{"M." + base64.URLEncoding.EncodeToString([]byte(object.Name)), "C." + object.NUID} {
		_ = s.stream.Purge(ctx, jetstream.WithPurgeSubject("$O."+s.id.bucket()+"."+subject)) // or else it expires
	}
}

// partSize is the most data to put in one message.
func (c *Conn) partSize() int {
	return max(min(int(c.nc.MaxPayload())-partOverhead, maxPart), partOverhead)
}

// download reads an attachment.
func (c *Conn) download(ctx context.Context, id jobID, name string) ([]byte, error) {
	lookup, cancel := c.attempt(ctx, 0)
	defer cancel()
	store, err := c.js.ObjectStore(lookup, id.bucket())
	if err != nil {
		return nil, err
	}
	info, err := store.GetInfo(lookup, name)
	if errors.Is(err, jetstream.ErrObjectNotFound) && c.nc.ConnectedClusterName() != "" && c.rest(lookup) {
		info, err = store.GetInfo(lookup, name) // any replica may answer, and one can be a moment behind
	}
	if err != nil {
		return nil, err
	}
	if info.Size > maxAttachment || info.Opts != nil && info.Opts.Link != nil {
		return nil, fmt.Errorf("the attachment %.40q is a link, or is over %d bytes", name, maxAttachment)
	}
	ctx, cancel = c.attempt(ctx, int(info.Size))
	defer cancel()
	object, err := store.Get(ctx, name)
	if err != nil {
		return nil, err
	}
	// The reader heeds a deadline but not a cancellation, so it is left to finish alone.
	data, done := bytes.NewBuffer(make([]byte, 0, info.Size+bytes.MinRead)), make(chan error, 1)
	go func() {
		_, err := data.ReadFrom(io.LimitReader(object, int64(info.Size)+1))
		done <- errors.Join(err, object.Close())
	}()
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case err := <-done:
		return data.Bytes(), err
	}
}
