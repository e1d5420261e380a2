package releases

var release1 = func() release {
	builtin := league{file: "builtin.league", players: "rule flee hoard,seed=2 random beam,iters=2 " +
		"heuristic,iters=1,rum=2.5 planner,depth=1 policy,model=caribbean/best.msgpack " +
		"caribbean/best.msgpack,iters=2,depth=2 search,model=none,iters=2,depth=2"}
	outside := league{file: "outside.league", players: "random waiter.go exec:./waiter.sh"}
	return release{
		number: "1",
		games:  []string{"caribbean", "shadows"},
		stored: []storedFile{
			{"caribbean", "train -config settings.toml -out caribbean -steps 6000"},
			{"shadows", "train -game shadows -out shadows -hidden1 32 -hidden2 8 -actors 2 -actor-games 2 " +
				"-actor-steps 128 -batch 128 -steps 200000 -eval-every 100000 -eval-games 20 -workers 1"},
			{"games", "eval -games 2 -seed 3 -save games policy,model=caribbean rule"},
			{"towers", "eval -game shadows -games 1 -save towers policy,model=shadows"},
			builtin.stored(""),
			outside.stored(""),
		},
		choices: []choices{
			{"caribbean", "-game caribbean -league 3", "caribbean/best.msgpack", "games/game-00001.json"},
			{"shadows", "-game shadows", "shadows/best.msgpack", "towers/game-00001.json"},
		},
		runs:    []run{{"caribbean", 9000}, {"shadows", 203000}},
		leagues: []league{builtin, outside},
		replays: []string{"games/game-00001.json", "games/game-00002.json", "towers/game-00001.json"},
		matches: map[string]string{
			"eval.json":         "eval -games 6 -seed 4 policy,model=caribbean rule",
			"eval-sprt.json":    "eval -games 8 -sprt -league 1 hoard flee",
			"eval-shadows.json": "eval -game shadows -games 20 policy,model=shadows",
		},
	}
}()
