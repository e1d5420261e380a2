package cli

// commands has one row for each subcommand, in the order that help lists them.
var commands = []command{
	{"bot", "[flags] [AGENT]", "play an agent on stdin and stdout", runBot},
	{"agents", "[flags] [NAME]", "list the built-in agents, or one agent's settings", runAgents},
}
