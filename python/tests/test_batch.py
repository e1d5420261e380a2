import numpy as np
import pytest

import broadside


def test_dense_features_count_the_indices(closing):
    batch = closing(broadside.Batch("caribbean", 8))
    rng = np.random.default_rng(0)
    state = batch.observe()
    for _ in range(40):
        state = batch.step((rng.random(state.mask().shape) * state.mask()).argmax(-1)).state
        size = batch.game.features
        counts = np.apply_along_axis(np.bincount, -1, state.indices(), minlength=size + 1)
        np.testing.assert_array_equal(state.features(), counts[..., :size])
        np.testing.assert_array_equal(state.features().any(-1), state.active())
    with pytest.raises(ValueError, match="without the view 'planes'"):
        state.planes()


def test_the_full_mask_is_the_cannons_range(closing):
    batch = closing(broadside.Batch(views=["planes"], full_actions=True, league=1))
    game, state = batch.game, batch.observe()
    ((y, x),) = np.argwhere(state.planes()[0, 0, game.planes.index("own-bow")])

    def in_range(to_x, to_y):
        dq, dr = (to_x - to_y // 2) - (x - y // 2), to_y - y
        return max(abs(dq), abs(dr), abs(dq + dr)) <= 10

    legal = {
        name for name, on in zip(batch.actions, state.mask()[0, 0, 0], strict=True) if on and "fire" in name
    }
    assert legal == {f"fire-{a}-{b}" for a, b in np.ndindex(game.width, game.height) if in_range(a, b)}


def test_a_copy_plays_on_alike(closing):
    batch = closing(broadside.Batch("caribbean", 2))
    batch.step(np.ones((2, 2, 3), int))
    batch.copy(source=1, target=0)
    state = batch.step(np.full((2, 2, 3), 3)).state
    assert state.seeds().tolist() == [1, 1]
    np.testing.assert_array_equal(*state.features())


def test_transposed_actions_are_refused(closing):
    with pytest.raises(ValueError, match=r"\(4, 1, 3\)"):
        closing(broadside.Batch("caribbean", 4, opponent="rule")).step(np.zeros((3, 4), int))
