package cluster

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
)

func TestTheSemaphoreAdmitsTheLowestRankFirst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var g semaphore
		var admitted []int
		impatient, giveUp := context.WithCancel(t.Context())
		for _, rank := range []int{3, 0, 1, 4, 2} {
			ctx := t.Context()
			if rank == 1 {
				ctx = impatient
			}
			go func() {
				if g.enter(ctx, func() int { return rank }) == nil {
					admitted = append(admitted, rank)
					g.leave()
				}
			}()
		}
		synctest.Wait()
		giveUp()
		synctest.Wait()
		g.resize(1)
		synctest.Wait()
		if !slices.Equal(admitted, []int{0, 2, 3, 4}) || g.free() != 1 {
			t.Errorf("admitted %v, leaving %d places", admitted, g.free())
		}
	})
}

func TestTheCacheKeepsTheLatestAndNoFailure(t *testing.T) {
	cache, loads := Cache[string]{Size: 2}, ""
	for key := range strings.SplitSeq("abacab!!", "") {
		got, err := cache.Get(key, func() (string, error) {
			loads += key
			if key == "!" {
				return "", errors.New("no")
			}
			return key, nil
		})
		if err == nil && got != key {
			t.Errorf("%s gave %s", key, got)
		}
	}
	if loads != "abcb!!" {
		t.Errorf("loaded %s", loads)
	}
}
