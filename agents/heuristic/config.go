package heuristic

import "github.com/broadside/broadside/agents"

// Config holds the agent's settings. An iteration of its Budget is one narrow beam for each ship.
type Config struct {
	agents.Budget
	Weights
}

// Weights sets the tactics, in units of the fleet's rum. A weight of 0 turns its tactic off.
type Weights struct {
	Rum     float64 `key:"rum" help:"each unit of the fleet's rum"`
	Richest float64 `key:"richest" help:"each unit of the richest ship's rum, besides"`
	Hurt    float64 `key:"hurt" help:"each unit of rum that the enemy is expected to lose"`
	Afloat  float64 `key:"afloat" help:"each ship kept afloat"`
	Grab    float64 `key:"grab" help:"each barrel drunk, even by a full ship"`
	Barrel  float64 `key:"barrel" help:"each turn nearer a barrel"`
	Thirst  float64 `key:"thirst" help:"added to barrel as a ship runs dry"`
	Poorest float64 `key:"poorest" help:"turns of detour to leave a barrel to a poorer ship"`
	Race    float64 `key:"race" help:"turns of detour to avoid a barrel that the enemy reaches first"`
	Linger  float64 `key:"linger" help:"each unit of rum spilt by drinking a last barrel before the enemy threatens it"`

	Way       float64 `key:"way" help:"each turn under way"`
	Adrift    float64 `key:"adrift" help:"each turn under way near an enemy, besides"`
	Standoff  float64 `key:"standoff" help:"keeping out of point-blank range"`
	Speed     float64 `key:"speed" help:"each turn at speed 2, besides"`
	Centre    float64 `key:"centre" help:"keeping to the middle of the board"`
	Spacing   float64 `key:"spacing" help:"keeping 4 to 7 cells from the nearest ally"`
	Clearance float64 `key:"clearance" help:"keeping clear of ships that it could collide with"`
	Wake      float64 `key:"wake" help:"keeping clear of where an enemy could lay a mine"`
	Exposure  float64 `key:"exposure" help:"keeping ways to dodge the shots that the enemy could fire now"`
	Block     float64 `key:"block" help:"lying across an enemy's path"`
	Pin       float64 `key:"pin" help:"leaving a stopped enemy no room to turn"`
	Surround  float64 `key:"surround" help:"joining an ally near the same enemy"`
	Chase     float64 `key:"chase" help:"closing on the enemy when behind with no barrel left"`
	Run       float64 `key:"run" help:"running away when ahead with no barrel left"`

	Fire     float64 `key:"fire" help:"the loss that a shot is expected to cause"`
	Volley   float64 `key:"volley" help:"any shot, the more the nearer the enemy"`
	Retreat  float64 `key:"retreat" help:"a shot at an enemy astern, besides"`
	Corner   float64 `key:"corner" help:"aiming where a ball leaves the enemy the worst courses"`
	Retro    float64 `key:"retro" help:"aiming where the search put the enemy when the ball lands"`
	Blast    float64 `key:"blast" help:"aiming at a mine beside an enemy"`
	Deny     float64 `key:"deny" help:"aiming at a barrel that the enemy reaches first"`
	Mine     float64 `key:"mine" help:"the loss that a mine is expected to cause"`
	Minebomb float64 `key:"minebomb" help:"laying a mine that can be shot next turn as an enemy passes"`
	Feed     float64 `key:"feed" help:"each unit of rum that a poor ship's wreck gives the richest"`
	Scuttle  float64 `key:"scuttle" help:"each unit of rum in a wreck that is shelled before the enemy drinks it"`
	Shipwise float64 `key:"shipwise" help:"1 judges each ship's place by itself; 0 adds its allies' places"`

	Dodge   bool `key:"dodge" help:"expect the enemy to dodge this turn's damage"`
	Predict bool `key:"predict" help:"expect the enemy to sail its likeliest course, rather than wait"`
	Spread  bool `key:"spread" help:"spread the fleet's shots over the enemy's courses"`
}

// Defaults returns the default settings.
func Defaults() Config {
	return Config{agents.Budget{Ms: agents.FullTime}, Weights{
		Rum: 1, Richest: 0.5, Hurt: 0.2, Afloat: 10, Grab: 4, Barrel: 0.5, Thirst: 0.5, Poorest: 3, Race: 3, Linger: 0.7,
		Way: 2, Adrift: 1, Standoff: 0.2, Speed: 0, Centre: 0.01, Spacing: 0.1, Clearance: 0.5, Wake: 6, Exposure: 0.5,
		Block: 0.5, Pin: 0.5, Surround: 0.2, Chase: 0.3, Run: 0.2,
		Fire: 0.6, Volley: 1, Retreat: 0.3, Corner: 1, Retro: 0.05, Blast: 1, Deny: 0.2, Mine: 0.8, Minebomb: 0.5,
		Feed: 1.8, Scuttle: 0.5, Shipwise: 1,
		Dodge: true, Predict: true, Spread: true,
	}}
}
