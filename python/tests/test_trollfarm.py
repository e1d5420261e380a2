import gymnasium

import broadside


def test_a_step_is_one_errand_or_one_part_of_a_design(closing):
    env = closing(gymnasium.make("Broadside/TrollFarm-v0"))
    assert isinstance(env.unwrapped, broadside.Env)
    env.action_space.seed(0)
    _, info = env.reset(seed=0)
    keys, over = set(), False
    while not over:
        keys.add(int(info["key"]))
        _, _, over, _, info = env.step(env.action_space.sample(info["action_mask"]))
    assert {0, 484, 488} <= keys  # the first troll, whether to save, and the design's chop
    assert info["result"] == -1  # against greedy
