package command

// commands has one row for each subcommand, in the order that help lists them.
var commands = []command{
	{"train", "[flags]", "train a bot by self-play, or continue a run", runTrain},
	{"export", "[flags] [AGENT]", "write a bot as one file to paste into CodinGame", runExport},
	{"eval", "[flags] [AGENT [OPPONENT...]]", "play a match and report the score", runEval},
	{"league", "[flags] [AGENT|RUN-FOLDER]...", "play all against all, and rate the players", runLeague},
	{"tune", "[flags] -vary KEY=LOW..HIGH... AGENT [OPPONENT...]", "search an agent's keys for the best values", runTune},
	{"check", "[flags] -referee COMMAND [AGENT...]", "compare a game's rules with its own referee", runCheck},
	{"referee", "[flags] [-p1 COMMAND -p2 COMMAND...]", "referee a game for cg-brutaltester, psyleague or cgarena", runReferee},
	{"bot", "[flags] [AGENT]", "play an agent on stdin and stdout", runBot},
	{"replay", "[flags] FILE|FOLDER", "show, verify or question a game, or sum up a folder of them", runReplay},
	{"features", "[flags] [MODEL]", "say which groups of features a model relies on", runFeatures},
	{"serve", "", "offer the gym on stdin and stdout, for Python", runServe},
	{"worker", "-nats URL [flags]", "play games for train, eval, league and tune on other machines", runWorker},
	{"new", "game|agent NAME [flags]", "start a Go module for a game or an agent of your own", runNew},
	{"agents", "[flags] [NAME]", "list the built-in agents, or one agent's settings", runAgents},
}
