"""Checks that a thousand seeds of Minigrid's DoorKey environment can all be finished. Needs `pip install minigrid`."""

from collections import Counter
from typing import Any

import numpy as np
from minigrid.envs import DoorKeyEnv

import gridreach as gr


def to_map(env: Any) -> gr.Map:
    """Minigrid counts x before y."""
    things = {(y, x): env.grid.get(x, y) for y in range(env.height) for x in range(env.width)}
    closed = [thing is not None and thing.type in ("wall", "lava") for thing in things.values()]
    level = gr.Map(~np.reshape(closed, (env.height, env.width))).add_starts(env.agent_pos[::-1])
    for at, thing in things.items():
        if thing is None:
            continue
        if thing.type == "goal":
            level.add_goals(at)
        elif thing.type == "key":
            level.add_keys(thing.color, at, touch=True)  # the agent picks up what is in front of it
        elif thing.type == "door" and thing.is_locked:
            level.add_doors(thing.color, at)
    return level


def main() -> int:
    env = DoorKeyEnv(size=16)
    verdicts: Counter[str] = Counter()
    for seed in range(1000):
        env.reset(seed=seed)
        found = gr.check(to_map(env))
        verdicts[found.verdict] += 1
        if not found:
            print(f"seed {seed}: {found.verdict}: {found.reason}")
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.items()))
    return int(set(verdicts) != {"always"})


if __name__ == "__main__":
    raise SystemExit(main())
