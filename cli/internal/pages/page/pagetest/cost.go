package pagetest

import (
	"context"
	"strings"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"
)

// Cost runs a statement, waits until the page is painted, and returns the seconds
// of processor time that its main thread spent: in all as "Task", and parts such
// as "Script", "RecalcStyle" and "Layout". A busy machine sways that less than a clock.
func (b *Browser) Cost(statement string) map[string]float64 {
	b.t.Helper()
	before := b.durations()
	b.Get("(window.painted = false, setTimeout(() => {" + statement +
		"; requestAnimationFrame(() => setTimeout(() => window.painted = true)); }))")
	b.Await("window.painted", "true")
	cost := b.durations()
	for name := range cost {
		cost[name] -= before[name]
	}
	cost["Task"] -= cost["DevToolsCommand"] // which is our own asking
	return cost
}

func (b *Browser) durations() map[string]float64 {
	b.t.Helper()
	seconds := map[string]float64{}
	b.do(chromedp.Func(func(ctx context.Context, t *chromedp.Target) error {
		params := performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}
		if _, err := cdp.Call(ctx, t, performance.Enable, params); err != nil {
			return err
		}
		result, err := cdp.Call(ctx, t, performance.GetMetrics, cdp.Empty{})
		if err != nil {
			return err
		}
		for _, metric := range result.Metrics {
			if name, ok := strings.CutSuffix(metric.Name, "Duration"); ok {
				seconds[name] = metric.Value
			}
		}
		return nil
	}))
	return seconds
}
