package train_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/broadside/broadside/env/shadows"
	"github.com/broadside/broadside/models"
	"github.com/broadside/broadside/train"
)

func ExampleRun() {
	dir, err := os.MkdirTemp("", "run")
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()

	spec := shadows.Spec()
	job := train.Job{Spec: spec, Dir: dir, Settings: train.DefaultSettings(spec)}
	job.Settings.Hidden1, job.Settings.EvalGames = 32, 4
	// The second call finds the run in the folder, and continues it.
	for _, steps := range []int64{10_000, 20_000} {
		job.Settings.Steps = steps
		summary, err := train.Run(context.Background(), job)
		if err != nil {
			fmt.Println(err)
			return
		}
		best, err := models.Load(summary.BestPath)
		if err != nil {
			fmt.Println(err)
			return
		}
		fmt.Println(best.FeatureSet, summary.Steps >= steps)
	}
	// Output:
	// shadows/1 true
	// shadows/1 true
}
