package releases

var release2 = func() release {
	const train = "train -hidden1 32 -hidden2 8 -actors 2 -actor-games 2 -actor-steps 128 -batch 128 -eval-games 2 -workers 1 "
	const eval = "eval -timeout 1m -workers 1 "
	sea := league{file: "caribbean.league", players: "rule flee hoard,seed=2 random beam,iters=2 " +
		"heuristic,iters=1,rum=2.5 planner,depth=1 policy,model=ppo/best.msgpack policy,model=first/best.msgpack " +
		"ppo/best.msgpack,iters=2,depth=2 search,model=none,iters=2,depth=2"}
	outside := league{file: "outside.league", players: "random exec:./waiter.sh exec:./quitter.sh"}
	board := league{file: "uttt.league", game: "uttt", players: "greedy random policy,model=search/best.msgpack " +
		"search/best.msgpack,iters=4 tree,model=none,iters=4 search,model=search/best.msgpack,iters=2,depth=2"}
	repeats := league{file: "repeats.league", game: "uttt", players: "greedy policy,model=search/best.msgpack " +
		"policy,model=exploit/best.msgpack"}
	return release{
		number: "2",
		games:  []string{"caribbean", "shadows", "uttt"},
		stored: []storedFile{
			{"ppo", train + "-out ppo -features caribbean/2 -steps 3000 -eval-every 2000 -past-policies 1 " +
				"-opponents rule -yardstick flee"},
			{"first/best.msgpack", train + "-out first -features caribbean/1 -steps 3000 -opponents rule -yardstick flee"},
			{"search", train + "-out search -game uttt -steps 1500 -yardstick greedy"},
			{"exploit", train + "-out exploit -game uttt -method ppo -steps 1000 -yardstick random " +
				"-exploit policy,model=search/best.msgpack"},
			{"shadows", train + "-out shadows -game shadows -steps 60000 -eval-every 30000"},
			{"init", train + "-out init -game shadows -init shadows -steps 1000 -anneal-steps 8000 " +
				"-round-from 500 -round-until 4000 -round-bits 3"},
			{"teacher", train + "-out teacher -game shadows -teacher shadows -steps 1000"},
			{"towers", eval + "-game shadows -games 20 -save towers bisect"},
			{"imitate", train + "-out imitate -game shadows -imitate towers -steps 1000"},
			{"games", eval + "-games 1 -seed 3 -save games policy,model=ppo rule"},
			{"wood", eval + "-games 1 -league 0 -save wood hoard random"},
			{"forfeit", eval + "-games 1 -save forfeit rule exec:./quitter.sh"},
			{"boards", eval + "-game uttt -games 2 -save boards greedy random"},
			{"board", eval + "-game uttt -games 1 -league 1 -save board greedy random"},
			{"submission.txt", "export -game shadows -o submission.txt bisect"},
			sea.stored(""),
			outside.stored("-league 2 -seed 5"),
			board.stored(""),
			repeats.stored("-league 1 -openings 0 -games 6"),
		},
		choices: []choices{
			{"caribbean-1", "-game caribbean -league 3", "first/best.msgpack", "games/game-00001.json"},
			{"caribbean-2", "-game caribbean -league 3", "ppo/best.msgpack", "games/game-00001.json"},
			{"shadows", "-game shadows", "shadows/best.msgpack", "towers/game-00001.json"},
			{"shadows-rounded", "-game shadows", "init/best.msgpack", "towers/game-00002.json"},
			{"builtin-caribbean-1", "-game caribbean -league 3", "builtin:caribbean/1", "games/game-00001.json"},
			{"builtin-caribbean-2", "-game caribbean -league 3", "builtin:caribbean/2", "games/game-00001.json"},
			{"builtin-shadows", "-game shadows", "builtin:shadows/1", "towers/game-00001.json"},
		},
		runs: []run{
			{"ppo", 4500}, {"search", 2500}, {"exploit", 2000}, {"shadows", 62000}, {"init", 5000},
			{"teacher", 2000}, {"imitate", 2000},
		},
		leagues: []league{sea, outside, board, repeats},
		replays: []string{
			"games/game-00001.json", "wood/game-00001.json", "forfeit/game-00001.json", "towers/game-00001.json",
			"boards/game-00001.json", "boards/game-00002.json", "board/game-00001.json",
		},
		matches: map[string]string{
			"eval-caribbean-1.json": "eval -games 6 -seed 4 policy,model=first/best.msgpack rule",
			"eval-caribbean-2.json": "eval -games 6 -seed 4 policy,model=ppo rule",
			"eval-shadows.json":     "eval -game shadows -games 20 policy,model=shadows",
			"eval-uttt.json":        "eval -game uttt -games 20 policy,model=search policy,model=exploit",
		},
		gyms: []gym{
			{"caribbean-1", "caribbean/1", message{}, "first/best.msgpack"},
			{"caribbean-1-own-side", "caribbean/1", message{"own_side": true}, ""},
			{"caribbean-1-league-0", "caribbean/1", message{"league": 0}, "first/best.msgpack"},
			{"caribbean-1-opponent", "caribbean/1", message{"opponent": "rule", "player": 1, "turn_limit": 20}, ""},
			{"caribbean-1-full", "caribbean/1", message{"full_actions": true, "own_side": true}, ""},
			{"caribbean-2", "caribbean/2", message{}, "ppo/best.msgpack"},
			{"caribbean-2-own-side", "caribbean/2", message{"own_side": true, "auto_reset": "next_step"}, ""},
			{"caribbean-2-league-1", "caribbean/2", message{"league": 1}, "ppo/best.msgpack"},
			{"caribbean-2-league-2", "caribbean/2", message{"league": 2, "opponent": "hoard"}, ""},
			{"caribbean-2-options", "caribbean/2", message{
				"options": message{"shipsPerPlayer": 3, "mineCount": 10}, "weights": message{"total": 2.0, "win": 0.0},
				"opponents": []string{"rule", "flee"},
			}, ""},
			{"shadows", "shadows/1", message{}, "shadows/best.msgpack"},
			{"shadows-full", "shadows/1", message{
				"full_actions": true, "options": message{"width": 40, "height": 7}, "auto_reset": "never",
			}, ""},
			{"uttt", "uttt/1", message{}, "search/best.msgpack"},
			{"uttt-league-1", "uttt/1", message{"league": 1}, "search/best.msgpack"},
			{"uttt-opponent", "uttt/1", message{"opponent": "greedy", "player": 1, "turn_limit": 31}, "exploit/best.msgpack"},
			{"builtin-caribbean-1", "caribbean/1", message{}, "builtin:caribbean/1"},
			{"builtin-caribbean-2", "caribbean/2", message{}, "builtin:caribbean/2"},
			{"builtin-shadows", "shadows/1", message{}, "builtin:shadows/1"},
			{"builtin-uttt", "uttt/1", message{}, "builtin:uttt/1"},
		},
	}
}()
